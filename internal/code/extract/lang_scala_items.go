package extract

// This file reads the declarations and the types of Scala. An object is a static type, and its "apply" is its
// constructor. A method that takes no arguments is a getter, with or without its brackets.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// scalaBody separates the head of a type from its members, which are in braces or on indented lines.
func (r *tokenReader) scalaBody(rest phrase) (head, body phrase) {
	for i, t := range rest {
		next := rest.At(i + 1)
		switch {
		case t.Is("{"):
			return rest[:i], r.within(t)
		case next.StartsLine && (t.Is(":") || t.Is("with") && startsScalaDeclaration(rest[i+1:])):
			return rest[:i], rest[i+1:]
		}
	}
	return rest, nil
}

func (r *tokenReader) scalaOwner(keyword string, rest phrase) {
	head, body := r.scalaBody(rest)
	kind := facts.KindType
	if keyword == "trait" {
		kind = facts.KindInterface
	}
	r.owner(kind, r.take(rest[0]), unknown, func(id declID) {
		r.scalaGenerics(head.At(1))
		bases := head.From(head.Index("extends", "derives"))
		if keyword == "object" {
			r.flag(id, facts.Static)
		} else {
			r.scalaClassParameters(head[:len(head)-len(bases)])
		}
		stated := r.list(r.scalaBases(bases))
		r.decl(id).Bases = stated
		r.declarations(body)
	})
}

// scalaClassParameters declares the parameters of a class as its fields, and its first constructor.
func (r *tokenReader) scalaClassParameters(head phrase) {
	constructor := routine{kind: facts.KindConstructor, name: word{offset: head.At(0).Start}, body: func() {}}
	for i, t := range head {
		if !t.Is("(") {
			continue
		}
		for _, p := range r.scalaParameters(t) {
			r.expression(p.initial)
			r.holder(p.name, p.value(), 0)
			if i == head.Index("(") {
				counted := input{isOptional: p.isOptional || len(p.initial) > 0, isVariadic: p.isVariadic}
				constructor.parameters = append(constructor.parameters, counted)
			}
		}
	}
	r.routine(constructor)
}

// scalaBases reads "extends Box(1) with Priced", or that without its first word.
func (r *tokenReader) scalaBases(list phrase) []expr {
	var bases []expr
	for len(list) > 0 {
		base, rest := cut(list, "extends", "with", "derives", ",")
		r.take(list.At(len(base)))
		list = rest
		if len(base) == 0 {
			continue
		}
		end := base.Index("(")
		value := r.typeOf(base[:end])
		if end < len(base) {
			r.constructing(value, r.passing(base[end]))
			r.expression(base[end+1:])
		}
		bases = append(bases, value)
	}
	return bases
}

func (r *tokenReader) scalaGenerics(group tokens.Token) {
	if !group.Is("[") {
		return
	}
	for _, item := range r.within(group).SplitAtCommas() {
		if item[0].Is("+", "-") {
			item = item[1:]
		}
		r.declare(facts.KindTypeParam, r.take(item.At(0)), unknown)
		r.typeOf(item.From(1))
	}
}

func (r *tokenReader) scalaParameters(group tokens.Token) []input {
	list := r.within(group)
	isImplicit := list.At(0).Is("implicit", "using")
	var parameters []input
	for _, item := range list.SplitAtCommas() {
		start := scalaModifiersLength(item)
		r.modifiers(item.UpTo(start))
		head, initial := cut(item.From(start), "=")
		name, written := cut(head, ":")
		p := input{name: name.Last(), value: r.typed(written), initial: initial, isOptional: isImplicit}
		if p.isVariadic = written.Last().Is("*"); p.isVariadic {
			p.value = func() expr { return r.builtin("Seq", r.typeOf(written)) }
		}
		parameters = append(parameters, p)
	}
	return parameters
}

func (r *tokenReader) scalaFunction(rest phrase) {
	nameEnd := 1
	takesMarks := !isWord(rest[0]) || strings.HasSuffix(rest[0].Text, "_")
	for takesMarks && rest.Touches(nameEnd) && rest[nameEnd].Kind == tokens.Mark {
		nameEnd++
	}
	f := routine{kind: facts.KindFunction, name: r.take(rest[0])}
	switch owner := r.decl(r.parent); {
	case nameEnd > 1 || !isWord(rest[0]):
		f.name.text = unnamedCode // The uses of an operator are not recorded, so its text is searched for.
	case rest[0].Is("this"), rest[0].Is("apply") && owner.Kind == facts.KindType && owner.Flags.Has(facts.Static):
		f.kind = facts.KindConstructor
	}
	head := rest[nameEnd:]
	head = head[:head.Index("=", "{")]
	body := rest[nameEnd+len(head):]
	lists, written := cut(head, ":")
	f.generics = func() { r.scalaGenerics(head.At(0)) }
	first := lists.Index("(")
	f.parameters = r.scalaParameters(lists.At(first))
	if f.kind == facts.KindFunction && (len(f.parameters) == 0 || f.parameters[0].isOptional) {
		f.flags = facts.Getter
	}
	f.result = func() expr {
		for _, further := range lists.From(first + 1) {
			r.localInputs(r.scalaParameters(further))
		}
		return r.typeOf(written)
	}
	if len(body) > 0 {
		f.body = func() { r.scalaValue(body) }
	}
	r.routine(f)
}

// scalaValue reads an expression or an indented block, with the "=" before it.
func (r *tokenReader) scalaValue(list phrase) expr {
	if list.At(0).Is("=") {
		list = list[1:]
	}
	isBlock := list.At(0).StartsLine && (startsScalaDeclaration(list) || r.scalaStatementEnd(list, 0) < len(list))
	if !isBlock {
		return r.expression(list)
	}
	r.localCode(list[0], func() { r.statements(list) })
	return unknown
}

func (r *tokenReader) scalaVariable(rest phrase) {
	end := rest.Index("=")
	value := r.scalaValue(rest[end:])
	pattern, written := cut(rest[:end], ":")
	if len(written) > 0 {
		value = r.typeOf(written)
	}
	if len(pattern) == 1 && isWord(pattern[0]) {
		r.holder(pattern[0], value, 0)
		return
	}
	r.bindAll(pattern)
	if pattern.At(1).Is("(") {
		r.expression(pattern[:1])
	}
}

// scalaExtension reads "(c: Cart) def total = …".
func (r *tokenReader) scalaExtension(rest phrase) {
	end := 0
	for rest.At(end).Is("(", "[") {
		end++
	}
	parameters := r.scalaParameters(rest.At(rest.Index("(")))
	body := rest[end:]
	if body.At(0).Is("{") {
		body = r.within(body[0])
	}
	id := r.declare(facts.KindExtension, word{offset: rest[0].Start}, unknown)
	r.inside(id, func() {
		r.scalaGenerics(rest[0])
		if len(parameters) > 0 {
			extended := r.input(parameters[0])
			r.decl(id).Value = extended
		}
		r.declarations(body)
	})
}

// scalaGiven reads an instance of a type class, which has a value or members.
func (r *tokenReader) scalaGiven(rest phrase) {
	end := rest.Index("=")
	head, body := r.scalaBody(rest[:end])
	name, written := cut(head, ":")
	if len(written) == 0 {
		name, written = nil, head
	}
	written = written.TrimSuffix("with")
	if end < len(rest) && len(body) == 0 {
		r.holder(name.At(0), r.typeOf(written), 0)
		r.scalaValue(rest[end:])
		return
	}
	_, body = r.scalaBody(rest)
	declared := word{text: r.take(name.At(0)).text, offset: rest[0].Start}
	r.owner(facts.KindType, declared, unknown, func(id declID) {
		r.flag(id, facts.Static)
		r.setBases(id, written)
		r.declarations(body)
	})
}

func (r *tokenReader) scalaEnumCases(rest phrase) {
	cases := rest[:rest.Index("extends")]
	r.scalaBases(rest[len(cases):])
	for _, item := range cases.SplitAtCommas() {
		if len(item) == 1 {
			r.holder(item[0], r.instance(r.ref(r.parent)), facts.Static)
			continue
		}
		enum := r.list([]expr{r.instance(r.ref(r.parent))})
		r.owner(facts.KindType, r.take(item[0]), unknown, func(id declID) {
			r.scalaGenerics(item[1])
			r.decl(id).Bases = enum
			r.scalaClassParameters(item)
		})
	}
}

func scalaType(r *tokenReader, written phrase) expr {
	if written[0].Is("=>") {
		written = written[1:] // It is passed by name.
	}
	var values []expr
	isPlain := true
	for i := 0; i < len(written); i++ {
		t := written[i]
		value, length := r.namedType(written[i:])
		switch {
		case length > 0:
			i += length - 1
			if written[i].Is("type") {
				value = unknown
			}
			if written.At(i + 1).Is("[") {
				i++
				value = r.generic(value, r.typeArguments(r.within(written[i]))...)
			}
			values = append(values, value)
		case t.Is("(", "["):
			r.typeArguments(r.within(t))
			isPlain = false
		default:
			isPlain = isPlain && t.Is("with", "&", "|", "*")
		}
	}
	if !isPlain {
		return unknown
	}
	return r.either(values...)
}
