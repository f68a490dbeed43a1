package excerpt

// This file tells code from documentation, and finds the line that declares an element.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
)

// Text is some consecutive lines of a file.
type Text struct {
	First int // This is the number of the first line.
	Lines string
}

// Declaration returns the line that declares an element, given its pieces in order. That is the first line of code
// with its name. A long doc comment may put that line into a later piece, and attributes may stand before it.
func Declaration(kind, name string, pieces []Text) Line {
	var all []Line
	for _, piece := range pieces {
		all = append(all, All(piece.Lines, piece.First, nil)...)
	}
	if kind == element.Section {
		return all[0]
	}
	var code []Line
	for i, isDoc := range documentation(all) {
		if !isDoc && hasContent(all[i]) {
			code = append(code, all[i])
		}
	}
	if len(code) == 0 {
		return all[0]
	}
	// A name stands near the start of its declaration. Further down, it would be a use.
	const maxLinesBeforeName = 40
	for _, line := range code[:min(len(code), maxLinesBeforeName)] {
		if words.CountWhole(line.Text, name) > 0 {
			return line
		}
	}
	return code[0]
}

// hasContent reports whether a line has more than punctuation.
func hasContent(line Line) bool { return content(line) != "" }

func content(line Line) string { return strings.Trim(line.Text, " \t/*#-;,!\"'{}()[]") }

// documentation reports for each line whether it is part of a comment, a docstring or an attribute.
func documentation(lines []Line) []bool {
	isDoc := make([]bool, len(lines))
	closer := "" // This ends the comment or the docstring that is open.
	for i, line := range lines {
		text := strings.TrimSpace(line.Text)
		if closer == "" {
			text, closer = cutOpener(text)
		}
		isAttribute := strings.HasPrefix(text, "#[")
		isDoc[i] = closer != "" || isAttribute || annotatesOnly(text)
		if strings.Contains(text, closer) {
			closer = ""
		}
	}
	return isDoc
}

// cutOpener removes what starts a block comment or a docstring from a line, and returns what will end that.
func cutOpener(text string) (rest, closer string) {
	for _, marks := range [][2]string{{"/*", "*/"}, {`"""`, `"""`}, {`r"""`, `"""`}, {`'''`, `'''`}} {
		if rest, found := strings.CutPrefix(text, marks[0]); found {
			return rest, marks[1]
		}
	}
	return text, ""
}

// annotatesOnly is element.Annotates, but for a line such as "@Override public void run() {", which also declares.
func annotatesOnly(text string) bool {
	declares := strings.HasPrefix(text, "@") && strings.HasSuffix(text, " {")
	return element.Annotates(text) && !declares
}
