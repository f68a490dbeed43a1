package mcp

// This file has the parts that answers in plain text are made of.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/target"
)

// toolOutput is the answer of any tool. It is sent as JSON, or else it writes itself as plain text.
type toolOutput interface {
	writeText(*text)
}

// text is an answer in plain text. Its last lines are notes, which say what was left out and how to get it.
type text struct{ strings.Builder }

// line adds one line.
func (t *text) line(format string, args ...any) {
	fmt.Fprintf(t, format+"\n", args...)
}

// gap adds an empty line, unless the text is still empty.
func (t *text) gap() {
	if t.Len() > 0 {
		t.line("")
	}
}

// heading adds a line with a place's location, its name and its id.
func (t *text) heading(p indexing.Place) {
	t.line("%s %s %s", formatLocation(p), answer.Label(p), p.ID)
}

// code adds lines of code as grep -n prints them: each has its number, a colon, and then its own indentation.
func (t *text) code(first int, code string) {
	for i, line := range strings.Split(code, "\n") {
		t.line("%d:%s", first+i, line)
	}
}

func (t *text) notes(notes []string) {
	for _, note := range notes {
		t.line("[%s]", note)
	}
}

// hintFor returns what to tell an agent whose target does not exist. It returns "" for any other error.
func hintFor(err error) string {
	_, isAbsent := errors.AsType[target.AbsentError](err)
	switch {
	case isAbsent, errors.Is(err, target.ErrFolder):
		return err.Error() + " (outline lists what a folder or a file has; paths are from the root)"
	case errors.Is(err, indexing.ErrUnknownName):
		return err.Error() + " (grep finds a name that only a dependency defines, and search takes plain words)"
	case errors.Is(err, indexing.ErrUnknownChunk):
		return err.Error() + "; give a name or PATH:LINE instead"
	default:
		return ""
	}
}
