package tokens

// This file recognises the forms that several languages write alike.

import "strings"

// WithoutAngles returns a list without the type arguments in it.
func (l List) WithoutAngles() List {
	var kept List
	for i := l.AfterAngles(0); i < len(l); i = l.AfterAngles(i + 1) {
		kept = append(kept, l[i])
	}
	return kept
}

// AfterArguments returns the index after word i, and after its arguments if it has any.
func (l List) AfterArguments(i int) int {
	if l.At(i + 1).Is("(") {
		return i + 2
	}
	return i + 1
}

// AfterAnnotation returns the index after an annotation such as "@a.b(c)" that starts at index i, or i if none does.
func (l List) AfterAnnotation(i int) int {
	if !l.At(i).Is("@") {
		return i
	}
	i += 2
	for l.At(i).Is(".", ":") && l.Touches(i) && l.Touches(i+1) { // Kotlin has "@get:JvmName".
		i += 2
	}
	i = l.AfterAngles(i)
	for l.Touches(i) && l.At(i).Is("(", "[") {
		i++
	}
	return i
}

// AfterAnnotations returns the index of the first token that is not part of an annotation.
func (l List) AfterAnnotations() int {
	i := 0
	for l.At(i).Is("@") {
		i = l.AfterAnnotation(i)
	}
	return i
}

// Joined returns one token with the text of several, and without the space between them.
func (l List) Joined() Token {
	var text strings.Builder
	for _, t := range l {
		text.WriteString(t.Text)
		if t.Is("[") {
			text.WriteString("]")
		}
	}
	return Token{Kind: Word, Text: text.String(), Start: l.At(0).Start, End: l.Last().End}
}

// IsWord reports whether a token is a name or a keyword, and not a number.
func (t Token) IsWord() bool {
	return t.Kind == Word && (t.Text[0] < '0' || t.Text[0] > '9')
}

// StartsWithCapital reports whether a token does, after any underscores.
func (t Token) StartsWithCapital() bool {
	name := strings.TrimLeft(t.Text, "_")
	return name != "" && name[0] >= 'A' && name[0] <= 'Z'
}

// Cut returns the tokens before and after the first that is one of some texts, outside angle brackets.
func (l List) Cut(texts ...string) (before, after List) {
	i := l.IndexOutsideAngles(texts...)
	return l[:i], l.From(i + 1)
}

// IndexOutsideAngles is Index for the tokens that are outside angle brackets.
func (l List) IndexOutsideAngles(texts ...string) int {
	i := 0
	for i < len(l) && !l[i].Is(texts...) {
		i = max(i+1, l.AfterAngles(i))
	}
	return i
}

// InAngles returns what is between the angle brackets that start a list, if any do.
func (l List) InAngles() List {
	return l.UpTo(l.AfterAngles(0) - 1).From(1)
}
