package kotlin

// This file makes the text that the grammar is shown.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

// simplified hides what makes the grammar lose whole classes. It takes "@Json annotation class Id" for an
// expression, it ends a class at a "constructor" on the line after its name, and it fails on code with a variable named
// "by" or "final". So annotations, the modifiers of types and the bodies of functions are hidden.
func simplified(text string) string {
	k := simplifier{source: tokens.Source{Text: text, Syntax: tokenSyntax()}, mask: element.Mask(text)}
	k.simplify(k.source.All(), 0)
	return string(k.mask)
}

func tokenSyntax() tokens.Syntax {
	return tokens.Syntax{NestedComments: true, TripleQuotes: true, Interpolation: "${", Raw: tokens.RawKotlin}
}

type simplifier struct {
	source tokens.Source
	mask   element.Mask
}

// simplify handles the top level of a file, or the body of a type.
func (k simplifier) simplify(list tokens.List, nesting int) {
	inCode := false // The next braces are not those of a type or of an enum's entry.
	for i, t := range list {
		switch {
		case t.Is("class", "interface", "object") && !list.At(i-1).Is(":"):
			inCode = false
			k.hideModifiers(list[:i+1])
			k.joinConstructor(list.From(list.AfterAngles(i+2) - 1))
		case t.Is("fun", "val", "var", "init"):
			inCode = true
		case t.Is("@") && !list.Touches(i): // In "this@Cart" it starts a label.
			k.mask.Blank(t.Start, list[min(list.AfterAnnotation(i), len(list))-1].End)
		case t.Is("{") && !inCode && nesting < element.MaxNesting:
			members := k.source.Inside(t)
			k.simplify(members, nesting+1)
			k.endLastMember(t, members)
			inCode = !list.At(i + 1).Is(",")
		default:
			k.mask.BlankBraces(t)
		}
	}
}

// endLastMember serves for a body such as "{ fun paid() }", which the grammar needs a line end in. If there is no room
// for one, the members are hidden, and are found by their tokens.
func (k simplifier) endLastMember(braces tokens.Token, members tokens.List) {
	hasDeclarations := members.Has("fun", "val", "var", "init", "constructor", "class", "interface", "object")
	if !hasDeclarations || members.Last().Is(";") {
		return
	}
	switch gap := k.source.Text[members.Last().End:braces.End]; {
	case strings.Contains(gap, "\n"):
	case strings.HasPrefix(gap, " "):
		k.mask[members.Last().End] = '\n'
	default:
		k.mask.BlankBraces(braces)
	}
}

// hideModifiers hides those that stand on the same line before the keyword with which a list ends.
func (k simplifier) hideModifiers(list tokens.List) {
	for i := len(list) - 1; !list[i].StartsLine && isTypeModifier(list[i-1].Text); i-- {
		k.mask.Blank(list[i-1].Start, list[i-1].End)
	}
}

// joinConstructor puts a primary constructor on the line of its class, whose name or type parameters end with the
// list's first token.
func (k simplifier) joinConstructor(list tokens.List) {
	i := 1
	for list.At(i).Is("@") || isTypeModifier(list.At(i).Text) {
		i = max(list.AfterAnnotation(i), i+1)
	}
	if !list.At(i).Is("constructor") {
		return
	}
	for offset := list[0].End; offset < list[i].Start; offset++ {
		k.mask[offset] = ' '
	}
}

// isTypeModifier reports whether a word is one of the modifiers that are hidden from the grammar.
func isTypeModifier(text string) bool {
	switch text {
	case "public", "private", "protected", "internal", "actual", "expect", "abstract", "open", "final", "sealed",
		"annotation", "data", "inner", "value", "inline":
		return true
	}
	return false
}
