package scala

// This file reads the packages and the imports of Scala.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
)

// packageClause reads a package clause. All but the first of a file open a namespace, and so does a package object.
func (r *reader) packageClause(rest phrase) {
	isObject := rest[0].Is("object")
	head, body := r.body(rest)
	if isObject {
		head = head[1:]
	}
	path := head[:head.Index("extends")]
	r.TakeAll(path)
	var name strings.Builder
	for _, t := range path {
		name.WriteString(strings.Trim(t.Text, "`"))
	}
	isClause := len(head) == len(rest)
	if isClause && r.Parent == 0 && r.Decl(0).Name == 0 {
		r.SetPackage(name.String())
		return
	}
	id := r.Declare(facts.KindNamespace, extract.Word{Text: name.String(), Offset: rest[0].Start}, unknown)
	if isClause {
		r.Parent = id
		return
	}
	r.Inside(id, func() {
		for _, base := range r.bases(head.From(len(path))) {
			r.Declare(facts.KindWildcard, extract.Word{Offset: rest[0].Start}, base)
		}
		r.Declarations(body)
	})
}

func (r *reader) importPath(path phrase, isPrivate bool) {
	dot := len(path) - 1
	for dot > 0 && !path[dot].Is(".") {
		dot--
	}
	owner := r.Importing(func() expr { return r.Expression(path[:dot]) })
	selectors := path[dot+1:]
	if selectors.At(0).Is("{") {
		selectors = r.Within(selectors[0])
	}
	for _, selector := range selectors.SplitAtCommas() {
		r.TakeAll(selector)
		if selector[0].Is("_", "*", "given") {
			// As a value, the name of a class is that of its companion.
			r.Declare(facts.KindWildcard, extract.Word{Offset: path[0].Start}, r.Apply(facts.OpExact, owner))
			continue
		}
		member := r.Importing(func() expr { return r.UseMember(owner, r.Take(selector[0])) })
		id := r.Declare(facts.KindAlias, r.Take(selector.Last()), member)
		if isPrivate {
			r.Flag(id, facts.Private)
		}
	}
}
