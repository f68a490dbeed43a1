package outline

import "strings"

// Unchanged finds an element of one text in another without parsing either. It succeeds only if the element stands
// between the same lines in both, and only once. Without its neighbours, a function would also be found in a version
// where it has one more annotation above it or, in Python, one more statement below it.
func Unchanged(e Element, text, other string) (found Element, ok bool) {
	if e.Shares {
		return Element{}, false // Its id is that of a chunk with other lines in it.
	}
	own := indexOfLines(text, e.Text+"\n", 0)
	if own < 0 {
		return Element{}, false
	}
	end := own + len(e.Text) + 1
	from := strings.LastIndexByte(strings.TrimRight(text[:own], " \t\n"), '\n') + 1
	rest := strings.TrimLeft(text[end:], " \t\n")
	to := len(text) - len(rest) + strings.IndexByte(rest, '\n') + 1
	surrounded := text[from:to]

	at := indexOfLines(other, surrounded, 0)
	if at < 0 || standsTwice(e.Text, text) || standsTwice(e.Text, other) {
		return Element{}, false
	}
	gainedAbove := from == 0 && at > 0
	gainedBelow := rest == "" && at+len(surrounded) < len(other)
	if gainedAbove || gainedBelow {
		return Element{}, false
	}
	shift := strings.Count(other[:at+own-from], "\n") + 1 - e.Start
	e.Line += shift
	e.Start += shift
	e.End += shift
	return e, true
}
