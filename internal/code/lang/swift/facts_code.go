package swift

// This file reads the statements and the expressions of Swift.

import (
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func (r *reader) ownOperand(rest phrase) (expr, int) {
	first := rest[0]
	switch {
	case first.Is("{"):
		r.closure(first)
		return unknown, 1
	case first.Is("if", "while", "for", "switch", "catch"):
		return unknown, r.control(rest)
	case first.Is("guard"):
		conditions, otherwise := rest[1:].Cut("else")
		r.Expression(otherwise)
		r.conditions(conditions)
		return unknown, len(rest)
	case first.Is("try", "await"):
		start := 1
		if rest.At(1).Is("?", "!") && rest.Touches(1) {
			start++
		}
		value, length := r.Operand(rest.From(start))
		return value, start + length
	case first.Is("#") && rest.At(1).Is("available", "unavailable", "file", "line", "function"):
		r.Take(rest[1])
		return unknown, 2
	case first.Kind == tokens.Word:
		return r.wordOperand(rest)
	default:
		return unknown, 0
	}
}

func (r *reader) wordOperand(rest phrase) (expr, int) {
	first := rest[0]
	switch {
	case first.Is("_"), len(first.Text) > 1 && first.Text[0] == '$' && first.Text[1] <= '9':
		r.Take(first)
		return unknown, 1
	case !r.IsLocal(first) || !rest.At(1).Is("(") || rest[1].StartsLine:
		return unknown, 0
	}
	var c lexical.Chain
	switch {
	case first.Is("Self"):
		self, _ := r.Locals.Find(first.Text)
		r.Naming(&c, r.Take(first), r.Member(self, "init"))
	case r.Within(rest[1]).At(1).Is(":") && r.IsName(first):
		r.Naming(&c, r.Take(first), r.Name(first.Text)) // A function in a variable has no labels, so this is another.
	default:
		return unknown, 0
	}
	length := r.Suffixes(&c, rest, 1)
	return c.Value, length
}

func (r *reader) ownSuffix(c *lexical.Chain, rest phrase) int {
	first := rest[0]
	switch {
	case first.Is("(", "[") && first.StartsLine:
		return lexical.EndsChain
	case first.Is("?", "!") && first.Start == c.Last.End:
		c.Uses = 0
		return 1
	case first.Is(".") && rest.At(1).Is("self"):
		*c = lexical.Chain{} // It is a type as a value, which a variable may later replace with any subtype.
		return 2
	case first.Is("as"):
		start := 1
		if rest.At(1).Is("?", "!") {
			start++
		}
		value, length := r.NamedType(rest.From(start))
		*c = lexical.Chain{Value: value}
		return start + length
	case first.Is("(", "{"):
		return r.callExpression(c, rest)
	default:
		return 0
	}
}

// callExpression reads the arguments of a call with the closures after them.
func (r *reader) callExpression(c *lexical.Chain, rest phrase) int {
	var passed extract.Arguments
	length := 0
	if rest[0].Is("(") {
		passed = r.Arguments(rest[0])
		passed.Uncounted = passed.Uncounted || r.Within(rest[0]).Last().Is(":") // As "add(item:)", it is only named.
		length++
	}
	for rest.At(length).Is("{") {
		r.closure(rest[length])
		passed.Values = append(passed.Values, r.Labelled(facts.AnyLabel, unknown))
		length++
		if rest.At(length).IsWord() && rest.At(length+1).Is(":") && rest.At(length+2).Is("{") {
			r.Take(rest[length])
			length += 2
		}
	}
	r.Calling(c, passed)
	return length
}

func (r *reader) closure(braces tokens.Token) {
	list := r.Within(braces)
	head := list[:list.Index("in", "for", "{", "=")]
	if !list.At(len(head)).Is("in") {
		r.LocalCode(braces, func() { r.Statements(list) })
		return
	}
	signature, result := head.Cut("->")
	r.LocalCode(braces, func() {
		r.OfType(result)
		for _, t := range signature {
			switch {
			case t.Is("["):
				r.captures(t)
			case t.Is("("):
				r.LocalParameters(r.parameters(t))
			case r.IsName(t):
				r.DeclareLocal(t, unknown)
			}
		}
		r.Scoped(func() { r.Statements(list[len(head)+1:]) })
	})
}

func (r *reader) captures(group tokens.Token) {
	for _, capture := range r.Within(group).SplitAtCommas() {
		names, initial := capture.Cut("=")
		r.TakeAll(names.UpTo(len(names) - 1))
		if len(initial) > 0 {
			r.DeclareLocal(names.Last(), r.Expression(initial))
		} else {
			r.Expression(names.From(max(len(names)-1, 0)))
		}
	}
}

// control reads a keyword such as "if", with its head and its block.
func (r *reader) control(rest phrase) int {
	body := 1
	for ; body < len(rest); body++ {
		next := rest.At(body + 1)
		if rest[body].Is("{") && next.Kind != tokens.Mark && !next.Is("{", "where") {
			break
		}
	}
	head := rest[1:body]
	r.LocalCode(rest[0], func() {
		switch rest[0].Text {
		case "for":
			r.forHead(head)
		case "catch":
			r.Locals.Declare("error", unknown, true)
			r.pattern(head)
		default:
			r.conditions(head)
		}
		r.Block(rest.At(body))
	})
	return body + 1
}

func (r *reader) forHead(head phrase) {
	pattern, items := head.Cut("in")
	items, condition := items.Cut("where")
	item := r.Apply(facts.OpItem, r.Expression(items))
	switch {
	case len(pattern) == 1 && pattern[0].IsWord():
		r.DeclareLocal(pattern[0], item)
	case pattern.Has("case"):
		r.pattern(pattern)
	default:
		names, written := pattern.Cut(":")
		r.OfType(written)
		r.BindAll(names)
	}
	r.Expression(condition)
}

func (r *reader) conditions(list phrase) {
	for _, condition := range list.SplitAtCommas() {
		pattern, initial := condition.Cut("=")
		switch {
		case condition[0].Is("let", "var") && len(condition) == 2:
			r.Rebind(condition[1], r.Expression(condition[1:]))
		case condition[0].Is("let", "var") && len(pattern) == 2 && pattern[1].IsWord():
			r.Rebind(pattern[1], r.Expression(initial))
		case condition[0].Is("let", "var"):
			r.variables(condition[1:])
		case condition[0].Is("case"):
			r.Expression(initial)
			r.pattern(pattern)
		default:
			r.Expression(condition)
		}
	}
}

// switchCase reads one case of a switch, with all its statements.
func (r *reader) switchCase(rest phrase) int {
	end := 1
	for ; end < len(rest); end++ {
		if rest[end].Is("case", "default") && rest[end].StartsLine && !rest[end-1].Is(",", "if", "guard") {
			break
		}
	}
	colon := rest[:end].Index(":")
	r.Scoped(func() {
		r.pattern(rest[1:max(colon, 1)])
		r.Statements(rest[:end].From(colon + 1))
	})
	return end
}

// pattern binds the names after a "let" or a "var", and reads the rest as code.
func (r *reader) pattern(list phrase) {
	pattern, condition := list.Cut("where")
	r.bind(pattern)
	if len(pattern) == 4 && pattern[0].Is("let") && pattern[2].Is("as") {
		r.Rebind(pattern[1], r.OfType(pattern[3:]))
	} else {
		r.Expression(pattern)
	}
	r.Expression(condition)
}

func (r *reader) bind(pattern phrase) {
	for _, item := range pattern.SplitAtCommas() {
		keyword := item.Index("let", "var")
		r.BindAll(item.From(keyword + 1))
		for _, t := range item[:keyword] {
			if t.Is("(") {
				r.Nested(func() { r.bind(r.Within(t)) })
			}
		}
	}
}
