package outline

import (
	"context"
	"slices"

	"github.com/vidx/vidx/internal/code/element"
)

// Edited finds a function of one text in another, where it has been edited, by parsing that function alone. It succeeds
// only if the line of its name stands once in each text, the function stands between the same lines in both, and the
// language's parser takes the lines in between for just that function.
func Edited(ctx context.Context, language string, e Element, text, other string) (found Element, ok bool) {
	if !element.IsFunction(e.Kind) || e.Shares {
		return Element{}, false
	}
	own, theirs := newLines(text), newLines(other)
	declaration := own.text(e.Line, e.Line)
	at := indexOfLines(other, declaration+"\n", 0)
	if at < 0 || standsTwice(declaration, text) || standsTwice(declaration, other) {
		return Element{}, false
	}
	start, end := theirs.paragraphAround(theirs.at(at))
	hasSameAbove := own.upToText(e.Start-1, -1) == theirs.upToText(start-1, -1)
	if !hasSameAbove || own.upToText(e.End+1, 1) != theirs.upToText(end+1, 1) {
		return Element{}, false
	}
	alone := Parse(ctx, language, theirs.text(start, end)+"\n", nil).Wholes()
	alone = slices.DeleteFunc(alone, func(nested Element) bool { return nested.Shares })
	if len(alone) != 1 || alone[0].Name != e.Name || alone[0].Start != 1 || alone[0].End != end-start+1 {
		return Element{}, false
	}
	e.ID, e.Text = alone[0].ID, alone[0].Text
	e.Line, e.Start, e.End = theirs.at(at), start, end
	return e, true
}

// paragraphAround guesses the lines of the function whose name stands on a line. They start after a blank line. They
// end before a line that is indented less, or that is indented as much and follows a blank one.
func (l lines) paragraphAround(line int) (start, end int) {
	depth := len(l.indentation(line))
	start, end = line, line
	for start > 1 && !l.isBlank(start-1) && len(l.indentation(start-1)) >= depth {
		start--
	}
	for next := line + 1; next < len(l.starts); next++ {
		if l.isBlank(next) {
			continue
		}
		if own := len(l.indentation(next)); own < depth || own == depth && next > end+1 {
			break
		}
		end = next
	}
	return start, end
}
