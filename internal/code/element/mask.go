package element

import "github.com/vidx/vidx/internal/code/tokens"

// Mask is a text of which parts are being overwritten, so that a grammar does not see them. Its offsets never change.
type Mask []byte

// Blank overwrites the bytes between two offsets with spaces, and keeps the newlines.
func (m Mask) Blank(start, end int) {
	for i := start; i < min(end, len(m)); i++ {
		if m[i] != '\n' {
			m[i] = ' '
		}
	}
}

// BlankBraces blanks what is between a pair of braces. It does nothing for any other token.
func (m Mask) BlankBraces(t tokens.Token) {
	if t.Is("{") && !t.Unclosed {
		m.Blank(t.Start+1, t.End-1)
	}
}
