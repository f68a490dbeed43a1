package scala

// This file reads the expressions of Scala.

import (
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func (r *reader) ownOperand(rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case second.Is("=>") && lambdaHead(rest) > 0:
		r.lambdaExpression(rest)
		return unknown, len(rest)
	case first.Is("{"):
		r.Block(first)
		return unknown, 1
	case first.Is("_"):
		return unknown, 1
	case first.Is("new"):
		return r.construction(rest)
	case first.Is("for"):
		r.LocalCode(first, func() { r.forComprehension(rest[1:]) })
		return unknown, len(rest)
	case first.Is("if", "while") && second.Is("(") && !rest.At(2).Is("."):
		r.Expression(r.Within(second))
		return unknown, 2 + r.branch(rest[2:])
	case first.Is("def", "val", "var", "class", "object", "import", "case"):
		return unknown, r.indented(rest)
	case first.IsWord() && second.Kind == tokens.Literal && rest.Touches(1):
		r.Take(first)
		r.Interpolations(second)
		return unknown, 2
	default:
		return unknown, 0
	}
}

// branch reads the operand after a condition, so that it is not taken for an operator or for arguments.
func (r *reader) branch(rest phrase) int {
	_, length := r.Operand(rest)
	return length
}

// indented reads the statements of a block without braces, which ends before a line that is indented less.
func (r *reader) indented(rest phrase) int {
	indent := r.column(rest[0])
	end := 1
	for end < len(rest) && (!rest[end].StartsLine || !rest[0].StartsLine || r.column(rest[end]) >= indent) {
		end++
	}
	r.LocalCode(rest[0], func() { r.Statements(rest[:end]) })
	return end
}

// lambdaHead returns the index of the arrow in "x =>", "x: Cart =>" or "(x, y) =>", or else 0.
func lambdaHead(rest phrase) int {
	first := rest.At(0)
	if rest.At(1).Is("=>") && (first.IsWord() || first.Is("(")) {
		return 1
	}
	if !first.IsWord() || !rest.At(1).Is(":") {
		return 0
	}
	for i := 2; i < len(rest) && !rest[i].StartsLine; i++ {
		if rest[i].Is("=>") {
			return i
		}
	}
	return 0
}

func (r *reader) lambdaExpression(rest phrase) {
	arrow := lambdaHead(rest)
	parameters := []lexical.Parameter{{Name: rest[0], Value: r.ReadingType(rest[:arrow].From(2))}}
	if rest[0].Is("(") {
		parameters = r.parameters(rest[0])
	}
	r.Lambda(rest[0], parameters, func() { r.Statements(rest[arrow+1:]) })
}

// matchCase reads one case of a match, with all its statements.
func (r *reader) matchCase(rest phrase) int {
	indent := r.column(rest[0])
	end := 1
	for ; end < len(rest); end++ {
		isNext := rest[end].Is("case") && !rest.At(end+1).Is("class", "object")
		if isNext && (!rest[end].StartsLine || r.column(rest[end]) <= indent) {
			break
		}
	}
	arrow := max(rest[:end].Index("=>"), 1)
	pattern, guard := rest[1:arrow].Cut("if")
	r.LocalCode(rest[0], func() {
		r.pattern(pattern)
		r.Expression(guard)
		r.Statements(rest[:end].From(arrow + 1))
	})
	return end
}

func (r *reader) pattern(pattern phrase) {
	if pattern.At(1).Is(":") && pattern[0].IsWord() {
		r.DeclareLocal(pattern[0], r.OfType(pattern[2:]))
		return
	}
	r.BindAll(pattern)
	r.Expression(pattern)
}

// forComprehension reads what follows a "for".
func (r *reader) forComprehension(rest phrase) {
	end := rest.Index("do", "yield")
	head := rest[:end]
	if rest.At(0).Is("(", "{") && !rest.At(1).Is("<-") {
		head, end = r.Within(rest[0]), 1
	}
	for len(head) > 0 {
		length := r.splitter.statementLength(head)
		enumerator := head[:length].TrimSuffix(";")
		head = head[length:]
		sign := enumerator.Index("<-", "=")
		if sign == len(enumerator) {
			r.Expression(enumerator)
			continue
		}
		source, guard := enumerator[sign+1:].Cut("if")
		if len(source) == 0 {
			source, guard = guard, nil
		}
		r.Expression(source)
		r.pattern(enumerator[:sign])
		r.Expression(guard)
	}
	r.Expression(rest.From(end))
}

// newHeadLength returns the number of tokens in "new Cart(1) with Priced".
func (r *reader) newHeadLength(rest phrase) int {
	end := 1
	for {
		for r.IsName(rest.At(end)) && rest.At(end+1).Is(".") {
			end += 2
		}
		if r.IsName(rest.At(end)) {
			end++
		}
		for rest.At(end).Is("(", "[") && !rest[end].StartsLine {
			end++
		}
		if !rest.At(end).Is("with") {
			return end
		}
		end++
	}
}

// construction reads a construction, which may have the body of a class after it.
func (r *reader) construction(rest phrase) (expr, int) {
	end := r.newHeadLength(rest)
	head := rest[1:end]
	hasBody := rest.At(end).Is("{") || rest.At(end).Is(":") && rest.At(end+1).StartsLine
	if !hasBody && !head.Has("with") && !head.Has("(") {
		return r.Constructing(r.OfType(head), r.Passing(tokens.Token{})), end
	}
	bases := r.bases(head)
	if !hasBody {
		return r.Either(bases...), end
	}
	_, body := r.body(rest[end:])
	name := extract.Word{Text: extract.UnnamedCode, Offset: rest[0].Start}
	id := r.Class(facts.KindType, name, unknown, func(id facts.DeclID) {
		r.Decl(id).Bases = r.List(bases)
		r.Declarations(body)
	})
	if rest[end].Is(":") {
		return unknown, len(rest)
	}
	return r.Instance(r.Ref(id)), end + 1
}

func (r *reader) ownSuffix(c *lexical.Chain, rest phrase) int {
	first := rest[0]
	switch {
	case first.StartsLine && !first.Is("."):
		return lexical.EndsChain
	case first.Is(".") && rest.At(1).Is("asInstanceOf") && rest.At(2).Is("["):
		r.Take(rest[1])
		*c = lexical.Chain{Value: r.OfType(r.Within(rest[2]))}
		return 3
	case first.Is("["):
		r.TypeArguments(r.Within(first))
		return 1
	case first.Is("{"):
		r.Block(first)
		r.Calling(c, extract.Arguments{Values: []expr{unknown}})
		return 1
	case first.Is("("):
		callee := c.Value
		isMethod := c.Uses > 0 && !tokens.Token{Text: r.NameOf(callee)}.StartsWithCapital()
		passed := r.Arguments(first)
		r.Calling(c, passed)
		if isMethod && len(passed.Values) == 0 {
			c.Value = callee // A getter has been called by being named.
		}
		return 1
	case r.IsName(first):
		// It is a method that is written as an operator. What its receiver is depends on the operators before it.
		*c = lexical.Chain{}
		r.Selecting(c, first)
		r.Calling(c, extract.Arguments{Uncounted: true})
		*c = lexical.Chain{}
		return 1 + r.branch(rest[1:])
	default:
		return 0
	}
}
