package extract

// This file records the names in text that no parser has read, so that none of them is overlooked.

import (
	"iter"
	"unicode"
)

// NamesIn returns all that looks like a name in a piece of the code.
func NamesIn(piece Word) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		start := -1
		for i, c := range piece.Text + " " {
			isInName := c == '_' || unicode.IsLetter(c) || start >= 0 && unicode.IsDigit(c)
			switch {
			case isInName && start < 0:
				start = i
			case !isInName && start >= 0:
				if !yield(Word{Text: piece.Text[start:i], Offset: piece.Offset + start}) {
					return
				}
				start = -1
			}
		}
	}
}

// ReadUnparsed records the names in code that no parser reads.
func (b *Builder) ReadUnparsed(code Code) {
	b.Start(code)
	for name := range NamesIn(Word{Text: code.Text}) {
		b.UseUnread(name)
	}
}
