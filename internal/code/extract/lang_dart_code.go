package extract

// This file reads the statements and the expressions of Dart.

import (
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func dartStatement(r *tokenReader, rest phrase) int {
	first := rest[0]
	_, named := r.dartTyped(rest)
	switch {
	case first.Is("on") && startsWithCapital(rest.At(1)):
		r.take(first)
		_, length := r.namedType(rest[1:])
		return 1 + length
	case first.Is("await") && rest.At(1).Is("for"):
		return 1
	case r.startsDartFunction(named):
		return dartDeclaration(r, rest)
	default:
		return r.bracedStatement(rest, r.dartSimple)
	}
}

// startsDartFunction tells a local function from a call, by the body that follows its parameters.
func (r *tokenReader) startsDartFunction(named phrase) bool {
	afterName := named.From(named.AfterAngles(1))
	return r.isName(named.At(0)) && afterName.At(0).Is("(") && afterName.At(1).Is("{", "=>", "async", "sync")
}

// dartSimple reads a local declaration or an expression.
func (r *tokenReader) dartSimple(statement phrase, keyword string) {
	statement = statement.TrimSuffix(";")
	if keyword == "catch" {
		r.bindAll(statement)
		return
	}
	modifiers, rest := r.dartModifiers(statement)
	written, rest := r.dartTyped(rest)
	isNamed := r.isName(rest.At(0)) && rest.At(1).Is("=", ",", "in", "")
	if isNamed && len(modifiers)+len(written) > 0 {
		r.dartVariables(written, rest)
		return
	}
	if pattern, initial := cut(statement, "=", "in"); modifiers.Has("final", "var") {
		r.expression(initial)
		statement = pattern
	}
	r.expression(statement)
}

// dartCascade reads "cart..open()..size = 1", in which each section starts from the same value.
func dartCascade(r *tokenReader, list phrase) (value expr, isRead bool) {
	start := list.Index("..", "?..", "=>")
	if start == len(list) || list[start].Is("=>") {
		return unknown, false
	}
	head := list[:start]
	if head.At(0).Is("return") {
		head = head[1:]
	}
	value = r.expression(head)
	for rest := list[start:]; len(rest) > 0; {
		section := rest[:1+rest[1:].Index("..", "?..")]
		c := chain{value: value}
		length := 1
		if isWord(section.At(1)) {
			length = r.selecting(&c, section[1])
		}
		r.expression(section.From(r.suffixes(&c, section, length)))
		rest = rest[len(section):]
	}
	return value, true
}

func dartOperand(r *tokenReader, rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("(") && second.Is("=>", "{", "async", "sync"):
		length := rest.Index("=>", "{") + 1
		if rest.At(length - 1).Is("=>") {
			length += indexOutsideAngles(rest[length:], ",")
		}
		r.lambda(first, r.dartParameters(first, false), func() { r.dartBody(rest.UpTo(length)[1:]) })
		return unknown, length
	case first.Is("[", "{"):
		r.scoped(func() { r.dartItems(r.within(first)) })
		return unknown, 1
	case first.Is("if", "for", "switch") && second.Is("("):
		r.controlHead(rest, r.dartSimple)
		r.scoped(func() { r.expression(rest[2:]) })
		return unknown, len(rest)
	case first.Kind == tokens.Word:
		return r.dartWordOperand(rest)
	default:
		return unknown, 0
	}
}

// dartItems reads those of a collection, or the cases of a switch. Each may have variables of its own.
func (r *tokenReader) dartItems(list phrase) {
	for _, item := range list.SplitAtCommas() {
		r.scoped(func() {
			arrow := item.Index("=>")
			followsParameters := item.At(arrow-1).Is("(") && item.At(arrow-2).Kind == tokens.Mark
			if followsParameters || arrow == 1 {
				arrow = len(item) // It may be a function.
			}
			r.expression(item[:arrow])
			r.expression(item.From(arrow + 1))
		})
	}
}

func (r *tokenReader) dartWordOperand(rest phrase) (expr, int) {
	first := rest[0]
	switch {
	case first.Is("new", "const", "await"):
		value, length := r.operand(rest[1:])
		if first.Is("await") {
			value = r.apply(facts.OpUnwrap, value)
		}
		return value, 1 + length
	case first.Is("super", "this") && rest.At(1).Is("("):
		made := []expr{r.instance(r.ref(r.enclosingType()))}
		if first.Is("super") {
			made = r.file.Items(r.decl(r.enclosingType()).Bases)
		}
		passed := r.arguments(rest[1])
		if len(made) > 0 {
			r.use(r.take(first), r.call(facts.OpNew, made[0], passed))
		}
		return unknown, 2
	case first.Is("var", "final"):
		written, named := r.dartTyped(rest[1:])
		if r.isName(named.At(0)) && !named.At(1).Is("(", ".", "<") {
			r.local(named[0], r.typeOf(written))
			return unknown, 2 + len(written)
		}
		r.bindAll(rest[1:rest.Index("=", "=>", "when")])
		return unknown, 0
	}
	// In a pattern, a type before a name declares it.
	if written, named := r.dartTyped(rest); len(written) > 0 && r.isName(named[0]) && named.At(1).Is("", "when") {
		r.local(named[0], r.typeOf(written))
		return unknown, len(written) + 1
	}
	return unknown, 0
}

func dartSuffix(r *tokenReader, c *chain, rest phrase) int {
	switch first := rest[0]; {
	case first.Is("!") && first.Start == c.last.End:
		return 1
	case first.Is("as", "is"):
		start := 1
		if rest.At(1).Is("!") {
			start++
		}
		length := r.dartTypeLength(rest.From(start))
		*c = chain{value: r.typeOf(rest.UpTo(start + length).From(start))}
		return start + length
	default:
		return 0
	}
}
