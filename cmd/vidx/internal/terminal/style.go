package terminal

import (
	"fmt"
)

// Style is a colour or a weight, given as the parameters of its ANSI code.
type Style string

// These are the styles. Paths, numbers and matches look as they do in ripgrep, and the lines of a diff as in git.
const (
	Path   Style = "35"
	Number Style = "32"
	Match  Style = "1;31"
	Bold   Style = "1"
	Dim    Style = "2"

	Added   Style = "32"
	Removed Style = "31"
	Hunk    Style = "36"
)

// Styled is an argument of Writer.Printf that is printed in a style.
type Styled struct {
	Style Style
	Text  string
}

// Of returns a value in this style.
func (s Style) Of(value any) Styled {
	return Styled{Style: s, Text: fmt.Sprint(value)}
}

// styleFormatter prints a Styled for package fmt, with or without colour.
type styleFormatter struct {
	Styled
	color bool
}

// Format pads the text before it adds the codes, so that the codes do not count towards a column's width.
func (s styleFormatter) Format(f fmt.State, verb rune) {
	text := fmt.Sprintf(fmt.FormatString(f, verb), Safe(s.Text))
	if s.color && s.Text != "" {
		text = "\x1b[" + string(s.Style) + "m" + text + "\x1b[0m"
	}
	fmt.Fprint(f, text)
}
