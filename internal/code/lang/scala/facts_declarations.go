package scala

// This file reads the declarations and the types of Scala. An object is a static type, and its "apply" is its
// constructor. A method that takes no arguments is a getter, with or without its brackets.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// body separates the head of a type from its members, which are in braces or on indented lines.
func (r *reader) body(rest phrase) (head, body phrase) {
	for i, t := range rest {
		next := rest.At(i + 1)
		switch {
		case t.Is("{"):
			return rest[:i], r.Within(t)
		case next.StartsLine && (t.Is(":") || t.Is("with") && r.splitter.startsDeclaration(rest[i+1:])):
			return rest[:i], rest[i+1:]
		}
	}
	return rest, nil
}

func (r *reader) typeDeclaration(keyword string, rest phrase) {
	head, body := r.body(rest)
	kind := facts.KindType
	if keyword == "trait" {
		kind = facts.KindInterface
	}
	r.Class(kind, r.Take(rest[0]), unknown, func(id facts.DeclID) {
		r.typeParameterList(head.At(1))
		bases := head.From(head.Index("extends", "derives"))
		if keyword == "object" {
			r.Flag(id, facts.Static)
		} else {
			r.classParameters(head[:len(head)-len(bases)])
		}
		stated := r.List(r.bases(bases))
		r.Decl(id).Bases = stated
		r.Declarations(body)
	})
}

// classParameters declares the parameters of a class as its fields, and its first constructor.
func (r *reader) classParameters(head phrase) {
	nameless := extract.Word{Offset: head.At(0).Start}
	constructor := lexical.Function{Kind: facts.KindConstructor, Name: nameless, Body: func() {}}
	for i, t := range head {
		if !t.Is("(") {
			continue
		}
		for _, p := range r.parameters(t) {
			r.Expression(p.Initial)
			r.DeclareVariable(p.Name, p.Value(), 0)
			if i == head.Index("(") {
				counted := lexical.Parameter{IsOptional: p.IsOptional || len(p.Initial) > 0, IsVariadic: p.IsVariadic}
				constructor.Parameters = append(constructor.Parameters, counted)
			}
		}
	}
	r.Function(constructor)
}

// bases reads "extends Box(1) with Priced", or that without its first word.
func (r *reader) bases(list phrase) []expr {
	var bases []expr
	for len(list) > 0 {
		base, rest := list.Cut("extends", "with", "derives", ",")
		r.Take(list.At(len(base)))
		list = rest
		if len(base) == 0 {
			continue
		}
		end := base.Index("(")
		value := r.OfType(base[:end])
		if end < len(base) {
			r.Constructing(value, r.Passing(base[end]))
			r.Expression(base[end+1:])
		}
		bases = append(bases, value)
	}
	return bases
}

func (r *reader) typeParameterList(group tokens.Token) {
	if !group.Is("[") {
		return
	}
	for _, item := range r.Within(group).SplitAtCommas() {
		if item[0].Is("+", "-") {
			item = item[1:]
		}
		r.Declare(facts.KindTypeParam, r.Take(item.At(0)), unknown)
		r.OfType(item.From(1))
	}
}

func (r *reader) parameters(group tokens.Token) []lexical.Parameter {
	list := r.Within(group)
	isImplicit := list.At(0).Is("implicit", "using")
	var parameters []lexical.Parameter
	for _, item := range list.SplitAtCommas() {
		start := modifiersLength(item)
		r.Modifiers(item.UpTo(start))
		head, initial := item.From(start).Cut("=")
		name, written := head.Cut(":")
		p := lexical.Parameter{Name: name.Last(), Value: r.ReadingType(written), Initial: initial}
		p.IsOptional = isImplicit
		if p.IsVariadic = written.Last().Is("*"); p.IsVariadic {
			p.Value = func() expr { return r.Builtin("Seq", r.OfType(written)) }
		}
		parameters = append(parameters, p)
	}
	return parameters
}

func (r *reader) functionDeclaration(rest phrase) {
	nameEnd := 1
	takesMarks := !rest[0].IsWord() || strings.HasSuffix(rest[0].Text, "_")
	for takesMarks && rest.Touches(nameEnd) && rest[nameEnd].Kind == tokens.Mark {
		nameEnd++
	}
	f := lexical.Function{Kind: facts.KindFunction, Name: r.Take(rest[0])}
	switch owner := r.Decl(r.Parent); {
	case nameEnd > 1 || !rest[0].IsWord():
		f.Name.Text = extract.UnnamedCode // The uses of an operator are not recorded, so its text is searched for.
	case rest[0].Is("this"), rest[0].Is("apply") && owner.Kind == facts.KindType && owner.Flags.Has(facts.Static):
		f.Kind = facts.KindConstructor
	}
	head := rest[nameEnd:]
	head = head[:head.Index("=", "{")]
	body := rest[nameEnd+len(head):]
	lists, written := head.Cut(":")
	f.TypeParameters = func() { r.typeParameterList(head.At(0)) }
	first := lists.Index("(")
	f.Parameters = r.parameters(lists.At(first))
	if f.Kind == facts.KindFunction && (len(f.Parameters) == 0 || f.Parameters[0].IsOptional) {
		f.Flags = facts.Getter
	}
	f.Result = func() expr {
		for _, further := range lists.From(first + 1) {
			r.LocalParameters(r.parameters(further))
		}
		return r.OfType(written)
	}
	if len(body) > 0 {
		f.Body = func() { r.rightSide(body) }
	}
	r.Function(f)
}

// rightSide reads an expression or an indented block, with the "=" before it.
func (r *reader) rightSide(list phrase) expr {
	if list.At(0).Is("=") {
		list = list[1:]
	}
	if !list.At(0).StartsLine || !r.isBlock(list) {
		return r.Expression(list)
	}
	r.LocalCode(list[0], func() { r.Statements(list) })
	return unknown
}

func (r *reader) isBlock(list phrase) bool {
	return r.splitter.startsDeclaration(list) || r.splitter.statementLength(list) < len(list)
}

func (r *reader) variableDeclaration(rest phrase) {
	end := rest.Index("=")
	value := r.rightSide(rest[end:])
	pattern, written := rest[:end].Cut(":")
	if len(written) > 0 {
		value = r.OfType(written)
	}
	if len(pattern) == 1 && pattern[0].IsWord() {
		r.DeclareVariable(pattern[0], value, 0)
		return
	}
	r.BindAll(pattern)
	if pattern.At(1).Is("(") {
		r.Expression(pattern[:1])
	}
}

// extensionDeclaration reads "(c: Cart) def total = …".
func (r *reader) extensionDeclaration(rest phrase) {
	end := 0
	for rest.At(end).Is("(", "[") {
		end++
	}
	parameters := r.parameters(rest.At(rest.Index("(")))
	body := rest[end:]
	if body.At(0).Is("{") {
		body = r.Within(body[0])
	}
	id := r.Declare(facts.KindExtension, extract.Word{Offset: rest[0].Start}, unknown)
	r.Inside(id, func() {
		r.typeParameterList(rest[0])
		if len(parameters) > 0 {
			extended := r.Parameter(parameters[0])
			r.Decl(id).Value = extended
		}
		r.Declarations(body)
	})
}

// given reads an instance of a type class, which has a value or members.
func (r *reader) given(rest phrase) {
	end := rest.Index("=")
	head, body := r.body(rest[:end])
	name, written := head.Cut(":")
	if len(written) == 0 {
		name, written = nil, head
	}
	written = written.TrimSuffix("with")
	if end < len(rest) && len(body) == 0 {
		r.DeclareVariable(name.At(0), r.OfType(written), 0)
		r.rightSide(rest[end:])
		return
	}
	_, body = r.body(rest)
	declared := extract.Word{Text: r.Take(name.At(0)).Text, Offset: rest[0].Start}
	r.Class(facts.KindType, declared, unknown, func(id facts.DeclID) {
		r.Flag(id, facts.Static)
		r.SetBases(id, written)
		r.Declarations(body)
	})
}

func (r *reader) enumCases(rest phrase) {
	cases := rest[:rest.Index("extends")]
	r.bases(rest[len(cases):])
	for _, item := range cases.SplitAtCommas() {
		if len(item) == 1 {
			r.DeclareVariable(item[0], r.Instance(r.Ref(r.Parent)), facts.Static)
			continue
		}
		enum := r.List([]expr{r.Instance(r.Ref(r.Parent))})
		r.Class(facts.KindType, r.Take(item[0]), unknown, func(id facts.DeclID) {
			r.typeParameterList(item[1])
			r.Decl(id).Bases = enum
			r.classParameters(item)
		})
	}
}

func (r *reader) writtenType(written phrase) expr {
	if written[0].Is("=>") {
		written = written[1:] // It is passed by name.
	}
	var values []expr
	isPlain := true
	for i := 0; i < len(written); i++ {
		t := written[i]
		value, length := r.NamedType(written[i:])
		switch {
		case length > 0:
			i += length - 1
			if written[i].Is("type") {
				value = unknown
			}
			if written.At(i + 1).Is("[") {
				i++
				value = r.Generic(value, r.TypeArguments(r.Within(written[i]))...)
			}
			values = append(values, value)
		case t.Is("(", "["):
			r.TypeArguments(r.Within(t))
			isPlain = false
		default:
			isPlain = isPlain && t.Is("with", "&", "|", "*")
		}
	}
	if !isPlain {
		return unknown
	}
	return r.Either(values...)
}
