package dart

// This file reads the statements and the expressions of Dart.

import (
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func (r *reader) statement(rest phrase) int {
	first := rest[0]
	_, named := r.typed(rest)
	switch {
	case first.Is("on") && rest.At(1).StartsWithCapital():
		r.Take(first)
		_, length := r.NamedType(rest[1:])
		return 1 + length
	case first.Is("await") && rest.At(1).Is("for"):
		return 1
	case r.startsFunction(named):
		return r.declaration(rest)
	default:
		return r.BracedStatement(rest, r.simple)
	}
}

// startsFunction tells a local function from a call, by the body that follows its parameters.
func (r *reader) startsFunction(named phrase) bool {
	afterName := named.From(named.AfterAngles(1))
	return r.IsName(named.At(0)) && afterName.At(0).Is("(") && afterName.At(1).Is("{", "=>", "async", "sync")
}

// simple reads a local declaration or an expression.
func (r *reader) simple(statement phrase, keyword string) {
	statement = statement.TrimSuffix(";")
	if keyword == "catch" {
		r.BindAll(statement)
		return
	}
	modifiers, rest := r.leadingModifiers(statement)
	written, rest := r.typed(rest)
	isNamed := r.IsName(rest.At(0)) && rest.At(1).Is("=", ",", "in", "")
	if isNamed && len(modifiers)+len(written) > 0 {
		r.variables(written, rest)
		return
	}
	if pattern, initial := statement.Cut("=", "in"); modifiers.Has("final", "var") {
		r.Expression(initial)
		statement = pattern
	}
	r.Expression(statement)
}

// cascade reads "cart..open()..size = 1", in which each section starts from the same value.
func (r *reader) cascade(list phrase) (value expr, isRead bool) {
	start := list.Index("..", "?..", "=>")
	if start == len(list) || list[start].Is("=>") {
		return unknown, false
	}
	head := list[:start]
	if head.At(0).Is("return") {
		head = head[1:]
	}
	value = r.Expression(head)
	for rest := list[start:]; len(rest) > 0; {
		section := rest[:1+rest[1:].Index("..", "?..")]
		c := lexical.Chain{Value: value}
		length := 1
		if section.At(1).IsWord() {
			length = r.Selecting(&c, section[1])
		}
		r.Expression(section.From(r.Suffixes(&c, section, length)))
		rest = rest[len(section):]
	}
	return value, true
}

func (r *reader) ownOperand(rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("(") && second.Is("=>", "{", "async", "sync"):
		length := rest.Index("=>", "{") + 1
		if rest.At(length - 1).Is("=>") {
			length += rest[length:].IndexOutsideAngles(",")
		}
		r.Lambda(first, r.parameters(first, false), func() { r.body(rest.UpTo(length)[1:]) })
		return unknown, length
	case first.Is("[", "{"):
		r.Scoped(func() { r.items(r.Within(first)) })
		return unknown, 1
	case first.Is("if", "for", "switch") && second.Is("("):
		r.ControlHead(rest, r.simple)
		r.Scoped(func() { r.Expression(rest[2:]) })
		return unknown, len(rest)
	case first.Kind == tokens.Word:
		return r.wordOperand(rest)
	default:
		return unknown, 0
	}
}

// items reads those of a collection, or the cases of a switch. Each may have variables of its own.
func (r *reader) items(list phrase) {
	for _, item := range list.SplitAtCommas() {
		r.Scoped(func() {
			arrow := item.Index("=>")
			followsParameters := item.At(arrow-1).Is("(") && item.At(arrow-2).Kind == tokens.Mark
			if followsParameters || arrow == 1 {
				arrow = len(item) // It may be a function.
			}
			r.Expression(item[:arrow])
			r.Expression(item.From(arrow + 1))
		})
	}
}

func (r *reader) wordOperand(rest phrase) (expr, int) {
	first := rest[0]
	switch {
	case first.Is("new", "const", "await"):
		value, length := r.Operand(rest[1:])
		if first.Is("await") {
			value = r.Apply(facts.OpUnwrap, value)
		}
		return value, 1 + length
	case first.Is("super", "this") && rest.At(1).Is("("):
		made := []expr{r.Instance(r.Ref(r.EnclosingType()))}
		if first.Is("super") {
			made = r.File.Items(r.Decl(r.EnclosingType()).Bases)
		}
		passed := r.Arguments(rest[1])
		if len(made) > 0 {
			r.Use(r.Take(first), r.Call(facts.OpNew, made[0], passed))
		}
		return unknown, 2
	case first.Is("var", "final"):
		written, named := r.typed(rest[1:])
		if r.IsName(named.At(0)) && !named.At(1).Is("(", ".", "<") {
			r.DeclareLocal(named[0], r.OfType(written))
			return unknown, 2 + len(written)
		}
		r.BindAll(rest[1:rest.Index("=", "=>", "when")])
		return unknown, 0
	}
	// In a pattern, a type before a name declares it.
	if written, named := r.typed(rest); len(written) > 0 && r.IsName(named[0]) && named.At(1).Is("", "when") {
		r.DeclareLocal(named[0], r.OfType(written))
		return unknown, len(written) + 1
	}
	return unknown, 0
}

func (r *reader) ownSuffix(c *lexical.Chain, rest phrase) int {
	switch first := rest[0]; {
	case first.Is("!") && first.Start == c.Last.End:
		return 1
	case first.Is("as", "is"):
		start := 1
		if rest.At(1).Is("!") {
			start++
		}
		length := r.typeLength(rest.From(start))
		*c = lexical.Chain{Value: r.OfType(rest.UpTo(start + length).From(start))}
		return start + length
	default:
		return 0
	}
}
