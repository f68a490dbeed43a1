package mcp

// This file has the answer of the tools that list lines of code.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/code/excerpt"
)

// lineList is the answer of grep, and what that of references is made from.
type lineList struct {
	Results []listedLine `json:"results"`
	Total   int          `json:"total"`
	Fresh   bool         `json:"fresh"`
	Notes   []string     `json:"notes,omitempty"`
}

type listedLine struct {
	Path   string   `json:"path"`
	Line   int      `json:"line"`
	Text   string   `json:"text"`
	Within place    `json:"within"`
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`

	remark string // It says what the line refers to.
}

func lineListDocs() fieldDocs {
	return fieldDocs{"total": "how many results there are in all", "results.within": "the element around the line"}
}

func newListedLine(l indexing.Line) listedLine {
	l.Within.Path = "" // The line names the file.
	return listedLine{Path: l.Path, Line: l.Line, Text: excerpt.Around(l.Text, l.Column-1), Within: newPlace(l.Within)}
}

func shortenAll(lines []string) []string {
	var short []string
	for _, line := range lines {
		short = append(short, excerpt.Around(line, 0))
	}
	return short
}

// newLineList takes as many lines as there is room for, and says after the other notes if there are more.
func newLineList(lines []listedLine, standing indexing.Standing, notes []string) lineList {
	list := lineList{Results: []listedLine{}, Total: standing.Total, Fresh: standing.Fresh}
	list.Notes = slices.Concat(firstN(standing.Warnings, maxListed), notes)
	room := maxAnswerBytes
	for _, line := range lines {
		room -= line.size()
		if room < 0 && len(list.Results) > 0 {
			break
		}
		list.Results = append(list.Results, line)
	}
	if len(list.Results) < list.Total {
		advice := "narrow it with path or no_tests"
		if room >= 0 && len(lines) < maxLines {
			advice += ", or raise limit"
		}
		list.Notes = append(list.Notes, fmt.Sprintf("%d of %d shown; %s", len(list.Results), list.Total, advice))
	}
	return list
}

// size is about the number of bytes that the line takes in an answer.
func (l listedLine) size() int {
	const overhead = 60
	context := len(strings.Join(l.Before, "    ")) + len(strings.Join(l.After, "    "))
	return overhead + len(l.Path) + len(l.Text) + len(l.Within.Symbol) + len(l.remark) + context
}

func skippedNotes(files int) []string {
	if files == 0 {
		return nil
	}
	return []string{fmt.Sprintf("skipped files not read: %d; see status", files)}
}

func (l lineList) writeText(t *text) {
	t.listedLines(l.Results)
	t.notes(l.Notes)
}

// listedLines names each file and each element once, above their lines.
func (t *text) listedLines(lines []listedLine) {
	var previous listedLine
	for _, line := range lines {
		if line.Path != previous.Path {
			t.line("%s", line.Path)
			previous = listedLine{}
		}
		if within := line.Within; within != previous.Within && within.Symbol+previous.Within.Symbol != "" {
			t.line(" %s %d-%d", cmp.Or(within.Symbol, within.Kind), within.StartLine, within.EndLine)
		}
		isRepeated := line.Line == previous.Line // One line may have several references.
		if !isRepeated {
			t.withContext(line)
		}
		if line.remark != "" && (!isRepeated || line.remark != previous.remark) {
			t.line("  -> %s", line.remark)
		}
		previous = line
	}
}

func (t *text) withContext(line listedLine) {
	for i, text := range line.Before {
		t.line("%d-%s", line.Line-len(line.Before)+i, text)
	}
	t.code(line.Line, line.Text)
	for i, text := range line.After {
		t.line("%d-%s", line.Line+1+i, text)
	}
}
