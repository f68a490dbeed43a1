package extract

// This file reads expressions from tokens. An expression is a row of operands, each with its members, calls and
// indexes. The operators between them are passed over, so only an expression of one operand has a known value.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// chain is an operand of which the start has been read.
type chain struct {
	value expr
	// uses is 0 unless the chain ends with the use of a name. That use is then file.Uses[uses-1].
	uses int
	last tokens.Token // This is the last token that has been read.
}

// expression reads any tokens as code, and returns their value.
func (r *tokenReader) expression(list phrase) expr {
	if r.rules.whole != nil {
		if value, isRead := r.rules.whole(r, list); isRead {
			return value
		}
	}
	for i := 0; i < len(list); {
		value, length := r.operand(list[i:])
		if length >= len(list) {
			return value
		}
		i += length
	}
	return unknown
}

// operand reads one operand with all that follows it, or else passes over one token.
func (r *tokenReader) operand(rest phrase) (value expr, length int) {
	if len(rest) == 0 {
		return unknown, 0
	}
	length = 1
	r.nested(func() {
		var c chain
		length = r.primary(&c, rest)
		if length == 0 {
			length = 1
			return
		}
		length = r.suffixes(&c, rest, length)
		value = c.value
	})
	return value, min(length, len(rest))
}

// suffixes goes on with a chain that has read some of the tokens, and returns how many it has read in the end.
func (r *tokenReader) suffixes(c *chain, list phrase, length int) int {
	for length < len(list) {
		c.last = list.At(length - 1)
		more := r.suffix(c, list[length:])
		if more == 0 {
			break
		}
		length += more
	}
	return length
}

func (r *tokenReader) primary(c *chain, rest phrase) int {
	value, length := r.rules.operand(r, rest)
	first := rest[0]
	switch {
	case length > 0:
		c.value = value
		return length
	case r.isName(first) || first.Kind == tokens.Word && r.isLocal(first):
		before := len(r.file.Uses)
		c.value = r.useName(r.take(first))
		if len(r.file.Uses) > before {
			c.uses = len(r.file.Uses)
		}
	case first.Is(r.rules.dots...) && isWord(rest.At(1)):
		return r.selecting(c, rest[1])
	case first.Is("("):
		c.value = r.bracketed(first)
	case first.Kind == tokens.Group:
		r.listed(r.within(first))
	case first.Kind == tokens.Literal:
		r.interpolations(first)
	case first.Kind == tokens.Mark, isWord(first):
		return 0
	}
	return 1
}

func (r *tokenReader) interpolations(literal tokens.Token) {
	for _, code := range r.source.Interpolations(literal) {
		if code.Kind == tokens.Group {
			r.scoped(func() { r.listed(r.within(code)) })
		} else {
			r.expression(phrase{code})
		}
	}
}

// bracketed reads an expression in brackets, or a tuple, whose parts may have labels.
func (r *tokenReader) bracketed(group tokens.Token) expr {
	list := r.within(group)
	if list.Has(",") && r.rules.labelEnd == ":" {
		r.passed(list)
		return unknown
	}
	return r.listed(list)
}

// listed reads the items of a tuple or the like. It has a value only if there is one item.
func (r *tokenReader) listed(list phrase) expr {
	if !list.Has(",") {
		return r.expression(list)
	}
	for _, item := range list.SplitAtCommas() {
		r.expression(item)
	}
	return unknown
}

func (r *tokenReader) suffix(c *chain, rest phrase) int {
	if length := r.rules.suffix(r, c, rest); length != 0 {
		return max(length, 0)
	}
	switch first := rest[0]; {
	case first.Is(r.rules.dots...) && rest.At(1).Kind == tokens.Word:
		return r.selecting(c, rest[1])
	case first.Is("("):
		r.calling(c, r.arguments(first))
		return 1
	case first.Is("["):
		r.listed(r.within(first))
		*c = chain{value: r.apply(facts.OpIndex, c.value)}
		return 1
	case first.Is("<") && c.uses > 0 && r.rules.hasGenerics:
		length := typeArgumentsLength(rest)
		r.typeArguments(rest.UpTo(length - 1).From(1))
		return length
	default:
		return 0
	}
}

// endsChain is returned by a language's rule for suffixes if the tokens start something new.
const endsChain = -1

// typeArgumentsLength returns the length of "<A, B>" at the start of a list, or 0 if that looks like a comparison.
func typeArgumentsLength(rest phrase) int {
	length := rest.AfterAngles(0)
	if !rest.At(length).Is("(", "{", "::", ".") || rest[:length].Has("&&", "||", "=", "==", "+") {
		return 0
	}
	return length
}

// selecting reads the name of a member, and returns the length of that with the dot before it.
func (r *tokenReader) selecting(c *chain, name tokens.Token) int {
	if isWord(name) {
		r.naming(c, r.take(name), r.member(c.value, r.take(name).text))
	} else {
		*c = chain{} // It is the fraction of a number, or a part of a tuple.
	}
	return 2
}

// naming records the use of a name, with which a chain now ends.
func (r *tokenReader) naming(c *chain, name word, named expr) {
	c.value = r.use(name, named)
	c.uses = len(r.file.Uses)
}

// calling makes a call of what a chain ends with.
func (r *tokenReader) calling(c *chain, passed arguments) {
	whole := r.call(facts.OpCall, c.value, passed)
	if c.uses > 0 {
		r.file.Uses[c.uses-1].Expr = whole
	} else {
		whole = unknown // Little is known about functions that are held in variables or returned.
	}
	*c = chain{value: whole}
}

// arguments reads what a call passes. Their values are left unknown, because the conversions of these languages would
// make it unsafe to choose an overload by them.
func (r *tokenReader) arguments(group tokens.Token) arguments {
	return r.passed(r.within(group))
}

func (r *tokenReader) passed(list phrase) arguments {
	var passed arguments
	for _, item := range list.SplitAtCommas() {
		value := unknown
		if isWord(item[0]) && item.At(1).Is(r.rules.labelEnd) {
			value = r.labelled(r.take(item[0]).text, unknown)
			item = item[2:]
		}
		// In "f(a < b, c > d)", nothing tells two arguments from one with type arguments.
		passed.uncounted = passed.uncounted || item.Has(",", "__VA_ARGS__") || item.Last().Is("...", "*")
		r.expression(item)
		passed.values = append(passed.values, value)
	}
	return passed
}

// labelled returns an argument or a parameter with its label, in a language in which that matters.
func (r *tokenReader) labelled(label string, value expr) expr {
	if !r.rules.hasLabels || label == "" || label == "_" {
		return value
	}
	return r.add(facts.Expr{Op: facts.OpLabel, Name: r.nameID(label), X: value})
}

// constructing turns the use of a type that has just been read into a construction, and returns the value.
func (r *tokenReader) constructing(made expr, passed func() arguments) expr {
	const mostBetween = 50 // The uses in its type arguments come after it.
	first := max(len(r.file.Uses)-mostBetween, 0)
	index := -1
	for i, use := range slices.Backward(r.file.Uses[first:]) {
		if made != unknown && r.file.Named(use.Expr) == r.file.Named(made) {
			index = first + i
			break
		}
	}
	whole := r.call(facts.OpNew, made, passed())
	if index >= 0 {
		r.file.Uses[index].Expr = whole
	}
	return made // A variable that starts with this value may later hold one of a subtype.
}

// passing returns a function that reads the arguments in a group. Any other token passes none.
func (r *tokenReader) passing(group tokens.Token) func() arguments {
	return func() arguments { return r.arguments(group) }
}

// namedType reads a type such as "shop.Cart<Item>" from the start of a list. The length is 0 if there is none.
func (r *tokenReader) namedType(list phrase) (value expr, length int) {
	if !r.isName(list.At(0)) {
		return unknown, 0
	}
	name := r.take(list[0])
	named := r.name(name.text) // A variable does not hide a type.
	for length = 1; ; length += 2 {
		index := len(r.file.Uses)
		r.use(name, named)
		end := list.AfterAngles(length)
		typeArguments := r.typeArguments(list.UpTo(end - 1).From(length + 1))
		length = end
		if !list.At(length).Is(r.rules.qualifier) || !isWord(list.At(length+1)) {
			r.file.Uses[index].Expr = r.instance(named)
			return r.generic(r.instance(named), typeArguments...), length
		}
		name = r.take(list[length+1])
		named = r.qualified(named, name.text)
	}
}

func (r *tokenReader) qualified(outer expr, name string) expr {
	if r.rules.qualifier == "::" {
		return r.path(outer, name)
	}
	return r.member(outer, name)
}

// typeOf reads a type, and returns a value of it.
func (r *tokenReader) typeOf(written phrase) (value expr) {
	if len(written) > 0 {
		r.nested(func() { value = r.rules.typeOf(r, written) })
	}
	return value
}

// typeArguments reads types that have commas between them.
func (r *tokenReader) typeArguments(list phrase) []expr {
	var values []expr
	for _, item := range list.SplitAtCommas() {
		values = append(values, r.typeOf(item))
	}
	return values
}
