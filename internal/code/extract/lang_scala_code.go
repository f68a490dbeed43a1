package extract

// This file reads the expressions of Scala.

import (
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func scalaOperand(r *tokenReader, rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case second.Is("=>") && scalaLambdaHead(rest) > 0:
		r.scalaLambda(rest)
		return unknown, len(rest)
	case first.Is("{"):
		r.block(first)
		return unknown, 1
	case first.Is("_"):
		return unknown, 1
	case first.Is("new"):
		return r.scalaNew(rest)
	case first.Is("for"):
		r.localCode(first, func() { r.scalaFor(rest[1:]) })
		return unknown, len(rest)
	case first.Is("if", "while") && second.Is("(") && !rest.At(2).Is("."):
		r.expression(r.within(second))
		return unknown, 2 + r.scalaBranch(rest[2:])
	case first.Is("def", "val", "var", "class", "object", "import", "case"):
		return unknown, r.scalaIndented(rest)
	case isWord(first) && second.Kind == tokens.Literal && rest.Touches(1):
		r.take(first)
		r.interpolations(second)
		return unknown, 2
	default:
		return unknown, 0
	}
}

// scalaBranch reads the operand after a condition, so that it is not taken for an operator or for arguments.
func (r *tokenReader) scalaBranch(rest phrase) int {
	_, length := r.operand(rest)
	return length
}

// scalaIndented reads the statements of a block without braces, which ends before a line that is indented less.
func (r *tokenReader) scalaIndented(rest phrase) int {
	indent := r.column(rest[0])
	end := 1
	for end < len(rest) && (!rest[end].StartsLine || !rest[0].StartsLine || r.column(rest[end]) >= indent) {
		end++
	}
	r.localCode(rest[0], func() { r.statements(rest[:end]) })
	return end
}

// scalaLambdaHead returns the index of the arrow in "x =>", "x: Cart =>" or "(x, y) =>", or else 0.
func scalaLambdaHead(rest phrase) int {
	first := rest.At(0)
	if rest.At(1).Is("=>") && (isWord(first) || first.Is("(")) {
		return 1
	}
	if !isWord(first) || !rest.At(1).Is(":") {
		return 0
	}
	for i := 2; i < len(rest) && !rest[i].StartsLine; i++ {
		if rest[i].Is("=>") {
			return i
		}
	}
	return 0
}

func (r *tokenReader) scalaLambda(rest phrase) {
	arrow := scalaLambdaHead(rest)
	parameters := []input{{name: rest[0], value: r.typed(rest[:arrow].From(2))}}
	if rest[0].Is("(") {
		parameters = r.scalaParameters(rest[0])
	}
	r.lambda(rest[0], parameters, func() { r.statements(rest[arrow+1:]) })
}

// scalaCase reads one case of a match, with all its statements.
func (r *tokenReader) scalaCase(rest phrase) int {
	indent := r.column(rest[0])
	end := 1
	for ; end < len(rest); end++ {
		isNext := rest[end].Is("case") && !rest.At(end+1).Is("class", "object")
		if isNext && (!rest[end].StartsLine || r.column(rest[end]) <= indent) {
			break
		}
	}
	arrow := max(rest[:end].Index("=>"), 1)
	pattern, guard := cut(rest[1:arrow], "if")
	r.localCode(rest[0], func() {
		r.scalaPattern(pattern)
		r.expression(guard)
		r.statements(rest[:end].From(arrow + 1))
	})
	return end
}

func (r *tokenReader) scalaPattern(pattern phrase) {
	if pattern.At(1).Is(":") && isWord(pattern[0]) {
		r.local(pattern[0], r.typeOf(pattern[2:]))
		return
	}
	r.bindAll(pattern)
	r.expression(pattern)
}

// scalaFor reads what follows a "for".
func (r *tokenReader) scalaFor(rest phrase) {
	end := rest.Index("do", "yield")
	head := rest[:end]
	if rest.At(0).Is("(", "{") && !rest.At(1).Is("<-") {
		head, end = r.within(rest[0]), 1
	}
	for len(head) > 0 {
		enumerator := head[:r.scalaStatementEnd(head, 0)]
		head = head[len(enumerator):]
		sign := enumerator.Index("<-", "=")
		if sign == len(enumerator) {
			r.expression(enumerator)
			continue
		}
		if enumerator[0].Is(";") {
			enumerator, sign = enumerator[1:], sign-1
		}
		source, guard := cut(enumerator[sign+1:], "if")
		if len(source) == 0 {
			source, guard = guard, nil
		}
		r.expression(source)
		r.scalaPattern(enumerator[:sign])
		r.expression(guard)
	}
	r.expression(rest.From(end))
}

// scalaNewHeadLength returns the number of tokens in "new Cart(1) with Priced".
func (r *tokenReader) scalaNewHeadLength(rest phrase) int {
	end := 1
	for {
		for r.isName(rest.At(end)) && rest.At(end+1).Is(".") {
			end += 2
		}
		if r.isName(rest.At(end)) {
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

// scalaNew reads a construction, which may have the body of a class after it.
func (r *tokenReader) scalaNew(rest phrase) (expr, int) {
	end := r.scalaNewHeadLength(rest)
	head := rest[1:end]
	hasBody := rest.At(end).Is("{") || rest.At(end).Is(":") && rest.At(end+1).StartsLine
	if !hasBody && !head.Has("with") && !head.Has("(") {
		return r.constructing(r.typeOf(head), r.passing(tokens.Token{})), end
	}
	bases := r.scalaBases(head)
	if !hasBody {
		return r.either(bases...), end
	}
	_, body := r.scalaBody(rest[end:])
	id := r.owner(facts.KindType, word{text: unnamedCode, offset: rest[0].Start}, unknown, func(id declID) {
		r.decl(id).Bases = r.list(bases)
		r.declarations(body)
	})
	if rest[end].Is(":") {
		return unknown, len(rest)
	}
	return r.instance(r.ref(id)), end + 1
}

func scalaSuffix(r *tokenReader, c *chain, rest phrase) int {
	first := rest[0]
	switch {
	case first.StartsLine && !first.Is("."):
		return endsChain
	case first.Is(".") && rest.At(1).Is("asInstanceOf") && rest.At(2).Is("["):
		r.take(rest[1])
		*c = chain{value: r.typeOf(r.within(rest[2]))}
		return 3
	case first.Is("["):
		r.typeArguments(r.within(first))
		return 1
	case first.Is("{"):
		r.block(first)
		r.calling(c, arguments{values: []expr{unknown}})
		return 1
	case first.Is("("):
		callee := c.value
		isMethod := c.uses > 0 && !startsWithCapital(tokens.Token{Text: r.nameOf(callee)})
		passed := r.arguments(first)
		r.calling(c, passed)
		if isMethod && len(passed.values) == 0 {
			c.value = callee // A getter has been called by being named.
		}
		return 1
	case r.isName(first):
		// It is a method that is written as an operator. What its receiver is depends on the operators before it.
		*c = chain{}
		r.selecting(c, first)
		r.calling(c, arguments{uncounted: true})
		*c = chain{}
		return 1 + r.scalaBranch(rest[1:])
	default:
		return 0
	}
}
