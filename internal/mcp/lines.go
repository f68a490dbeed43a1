package mcp

// This file writes the lines of code that grep and references list.

import (
	"cmp"
	"sort"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/excerpt"
)

// listedLine is a line that was found, with the lines around it.
type listedLine struct {
	api.Match
	remark string // It says what the line refers to.
}

func (l listedLine) text() string { return excerpt.Around(l.Text, l.Column-1) }

// fitting returns how many of some lines there is room for.
func (r *reply) fitting(lines []listedLine) int {
	const forHeadings = 300
	return sort.Search(len(lines), func(i int) bool {
		var written reply
		written.listedLines(lines[:i+1])
		return i > 0 && written.Len() > r.room()-forHeadings
	})
}

// noteRest says how to get the other lines, if only some of those that were given are shown, or more exist.
func (r *reply) noteRest(shown, given, total int) {
	if shown >= total {
		return
	}
	advice := "narrow it with path or no_tests"
	if shown < given {
		advice += ", or raise bytes"
	} else if given < maxLines {
		advice += ", or raise limit"
	}
	r.note("%d of %d shown; %s", shown, total, advice)
}

// listedLines names each file and each element once, above their lines.
func (r *reply) listedLines(lines []listedLine) {
	var previous listedLine
	for _, line := range lines {
		if line.Path != previous.Path {
			r.line("%s", line.Path)
			previous = listedLine{}
		}
		if within := line.Within; within != previous.Within && within.Symbol+previous.Within.Symbol != "" {
			r.line(" %s %d-%d", cmp.Or(within.Symbol, within.Kind), within.StartLine, within.EndLine)
		}
		isRepeated := line.Line.Line == previous.Line.Line // One line may have several references.
		if !isRepeated {
			r.withContext(line)
		}
		if line.remark != "" && (!isRepeated || line.remark != previous.remark) {
			r.line("  -> %s", line.remark)
		}
		previous = line
	}
}

func (r *reply) withContext(line listedLine) {
	number := line.Line.Line
	for i, text := range line.Before {
		r.line("%d-%s", number-len(line.Before)+i, excerpt.Around(text, 0))
	}
	r.code(number, line.text())
	for i, text := range line.After {
		r.line("%d-%s", number+1+i, excerpt.Around(text, 0))
	}
}
