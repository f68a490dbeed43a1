package extract

// This file reads the packages and the imports of Scala.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// scalaPackage reads a package clause. All but the first of a file open a namespace, and so does a package object.
func (r *tokenReader) scalaPackage(rest phrase) {
	isObject := rest[0].Is("object")
	head, body := r.scalaBody(rest)
	if isObject {
		head = head[1:]
	}
	path := head[:head.Index("extends")]
	r.takeAll(path)
	var name strings.Builder
	for _, t := range path {
		name.WriteString(strings.Trim(t.Text, "`"))
	}
	isClause := len(head) == len(rest)
	if isClause && r.parent == 0 && r.decl(0).Name == 0 {
		r.setPackage(name.String())
		return
	}
	id := r.declare(facts.KindNamespace, word{text: name.String(), offset: rest[0].Start}, unknown)
	if isClause {
		r.parent = id
		return
	}
	r.inside(id, func() {
		for _, base := range r.scalaBases(head.From(len(path))) {
			r.declare(facts.KindWildcard, word{offset: rest[0].Start}, base)
		}
		r.declarations(body)
	})
}

func (r *tokenReader) scalaImport(path phrase, isPrivate bool) {
	dot := len(path) - 1
	for dot > 0 && !path[dot].Is(".") {
		dot--
	}
	owner := r.importing(func() expr { return r.expression(path[:dot]) })
	selectors := path[dot+1:]
	if selectors.At(0).Is("{") {
		selectors = r.within(selectors[0])
	}
	for _, selector := range selectors.SplitAtCommas() {
		r.takeAll(selector)
		if selector[0].Is("_", "*", "given") {
			// As a value, the name of a class is that of its companion.
			r.declare(facts.KindWildcard, word{offset: path[0].Start}, r.apply(facts.OpExact, owner))
			continue
		}
		member := r.importing(func() expr { return r.useMember(owner, r.take(selector[0])) })
		id := r.declare(facts.KindAlias, r.take(selector.Last()), member)
		if isPrivate {
			r.flag(id, facts.Private)
		}
	}
}
