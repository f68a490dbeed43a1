package extract

// This file reads the statements and the expressions of Swift.

import (
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func swiftOperand(r *tokenReader, rest phrase) (expr, int) {
	first := rest[0]
	switch {
	case first.Is("{"):
		r.swiftClosure(first)
		return unknown, 1
	case first.Is("if", "while", "for", "switch", "catch"):
		return unknown, r.swiftControl(rest)
	case first.Is("guard"):
		conditions, otherwise := cut(rest[1:], "else")
		r.expression(otherwise)
		r.swiftConditions(conditions)
		return unknown, len(rest)
	case first.Is("try", "await"):
		start := 1
		if rest.At(1).Is("?", "!") && rest.Touches(1) {
			start++
		}
		value, length := r.operand(rest.From(start))
		return value, start + length
	case first.Is("#") && rest.At(1).Is("available", "unavailable", "file", "line", "function"):
		r.take(rest[1])
		return unknown, 2
	case first.Kind == tokens.Word:
		return r.swiftWordOperand(rest)
	default:
		return unknown, 0
	}
}

func (r *tokenReader) swiftWordOperand(rest phrase) (expr, int) {
	first := rest[0]
	switch {
	case first.Is("_"), len(first.Text) > 1 && first.Text[0] == '$' && first.Text[1] <= '9':
		r.take(first)
		return unknown, 1
	case !r.isLocal(first) || !rest.At(1).Is("(") || rest[1].StartsLine:
		return unknown, 0
	}
	var c chain
	switch {
	case first.Is("Self"):
		self, _ := r.locals.find(first.Text)
		r.naming(&c, r.take(first), r.member(self, "init"))
	case r.within(rest[1]).At(1).Is(":") && r.isName(first):
		r.naming(&c, r.take(first), r.name(first.Text)) // A function in a variable has no labels, so this is another.
	default:
		return unknown, 0
	}
	length := r.suffixes(&c, rest, 1)
	return c.value, length
}

func swiftSuffix(r *tokenReader, c *chain, rest phrase) int {
	first := rest[0]
	switch {
	case first.Is("(", "[") && first.StartsLine:
		return endsChain
	case first.Is("?", "!") && first.Start == c.last.End:
		c.uses = 0
		return 1
	case first.Is(".") && rest.At(1).Is("self"):
		*c = chain{} // It is a type as a value, which a variable may later replace with any subtype.
		return 2
	case first.Is("as"):
		start := 1
		if rest.At(1).Is("?", "!") {
			start++
		}
		value, length := r.namedType(rest.From(start))
		*c = chain{value: value}
		return start + length
	case first.Is("(", "{"):
		return r.swiftCall(c, rest)
	default:
		return 0
	}
}

// swiftCall reads the arguments of a call with the closures after them.
func (r *tokenReader) swiftCall(c *chain, rest phrase) int {
	var passed arguments
	length := 0
	if rest[0].Is("(") {
		passed = r.arguments(rest[0])
		passed.uncounted = passed.uncounted || r.within(rest[0]).Last().Is(":") // As "add(item:)", it is only named.
		length++
	}
	for rest.At(length).Is("{") {
		r.swiftClosure(rest[length])
		passed.values = append(passed.values, r.labelled(facts.AnyLabel, unknown))
		length++
		if isWord(rest.At(length)) && rest.At(length+1).Is(":") && rest.At(length+2).Is("{") {
			r.take(rest[length])
			length += 2
		}
	}
	r.calling(c, passed)
	return length
}

func (r *tokenReader) swiftClosure(braces tokens.Token) {
	list := r.within(braces)
	head := list[:list.Index("in", "for", "{", "=")]
	if !list.At(len(head)).Is("in") {
		r.localCode(braces, func() { r.statements(list) })
		return
	}
	signature, result := cut(head, "->")
	r.localCode(braces, func() {
		r.typeOf(result)
		for _, t := range signature {
			switch {
			case t.Is("["):
				r.swiftCaptures(t)
			case t.Is("("):
				r.localInputs(r.swiftParameters(t))
			case r.isName(t):
				r.local(t, unknown)
			}
		}
		r.scoped(func() { r.statements(list[len(head)+1:]) })
	})
}

func (r *tokenReader) swiftCaptures(group tokens.Token) {
	for _, capture := range r.within(group).SplitAtCommas() {
		names, initial := cut(capture, "=")
		r.takeAll(names.UpTo(len(names) - 1))
		if len(initial) > 0 {
			r.local(names.Last(), r.expression(initial))
		} else {
			r.expression(names.From(max(len(names)-1, 0)))
		}
	}
}

// swiftControl reads a keyword such as "if", with its head and its block.
func (r *tokenReader) swiftControl(rest phrase) int {
	body := 1
	for ; body < len(rest); body++ {
		next := rest.At(body + 1)
		if rest[body].Is("{") && next.Kind != tokens.Mark && !next.Is("{", "where") {
			break
		}
	}
	head := rest[1:body]
	r.localCode(rest[0], func() {
		switch rest[0].Text {
		case "for":
			r.swiftFor(head)
		case "catch":
			r.locals.declare("error", unknown, true)
			r.swiftPattern(head)
		default:
			r.swiftConditions(head)
		}
		r.block(rest.At(body))
	})
	return body + 1
}

func (r *tokenReader) swiftFor(head phrase) {
	pattern, items := cut(head, "in")
	items, condition := cut(items, "where")
	item := r.apply(facts.OpItem, r.expression(items))
	switch {
	case len(pattern) == 1 && isWord(pattern[0]):
		r.local(pattern[0], item)
	case pattern.Has("case"):
		r.swiftPattern(pattern)
	default:
		names, written := cut(pattern, ":")
		r.typeOf(written)
		r.bindAll(names)
	}
	r.expression(condition)
}

func (r *tokenReader) swiftConditions(list phrase) {
	for _, condition := range list.SplitAtCommas() {
		pattern, initial := cut(condition, "=")
		switch {
		case condition[0].Is("let", "var") && len(condition) == 2:
			r.rebind(condition[1], r.expression(condition[1:]))
		case condition[0].Is("let", "var") && len(pattern) == 2 && isWord(pattern[1]):
			r.rebind(pattern[1], r.expression(initial))
		case condition[0].Is("let", "var"):
			r.swiftVariables(condition[1:])
		case condition[0].Is("case"):
			r.expression(initial)
			r.swiftPattern(pattern)
		default:
			r.expression(condition)
		}
	}
}

// swiftCase reads one case of a switch, with all its statements.
func (r *tokenReader) swiftCase(rest phrase) int {
	end := 1
	for ; end < len(rest); end++ {
		if rest[end].Is("case", "default") && rest[end].StartsLine && !rest[end-1].Is(",", "if", "guard") {
			break
		}
	}
	colon := rest[:end].Index(":")
	r.scoped(func() {
		r.swiftPattern(rest[1:max(colon, 1)])
		r.statements(rest[:end].From(colon + 1))
	})
	return end
}

// swiftPattern binds the names after a "let" or a "var", and reads the rest as code.
func (r *tokenReader) swiftPattern(list phrase) {
	pattern, condition := cut(list, "where")
	r.swiftBind(pattern)
	if len(pattern) == 4 && pattern[0].Is("let") && pattern[2].Is("as") {
		r.rebind(pattern[1], r.typeOf(pattern[3:]))
	} else {
		r.expression(pattern)
	}
	r.expression(condition)
}

func (r *tokenReader) swiftBind(pattern phrase) {
	for _, item := range pattern.SplitAtCommas() {
		keyword := item.Index("let", "var")
		r.bindAll(item.From(keyword + 1))
		for _, t := range item[:keyword] {
			if t.Is("(") {
				r.nested(func() { r.swiftBind(r.within(t)) })
			}
		}
	}
}
