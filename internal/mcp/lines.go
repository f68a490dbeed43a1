package mcp

// This file has the answer of the tools that list lines of code.

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/code/excerpt"
)

// lineList is the answer of grep and references.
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
}

func lineListDocs() fieldDocs {
	return fieldDocs{"total": "how many results there are in all", "results.within": "the element around the line"}
}

func (f pathFilters) listOptions() indexing.ListOptions {
	return indexing.ListOptions{
		Limit: min(cmp.Or(f.Limit, defaultLines), maxLines), Paths: f.Path, Excludes: f.Exclude,
		NoTests: f.NoTests, OnlyTests: f.OnlyTests, Rev: f.Rev,
	}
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

// newLineList takes as many lines as there is room for, and says if there are more.
func newLineList(lines []listedLine, standing indexing.Standing) lineList {
	list := lineList{Results: []listedLine{}, Total: standing.Total, Fresh: standing.Fresh}
	list.Notes = firstN(standing.Warnings, maxListed)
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
	return overhead + len(l.Path) + len(l.Text) + len(l.Within.Symbol) + context
}

// writeText names each file and each element once, above their lines.
func (l lineList) writeText(t *text) {
	var previous listedLine
	for _, line := range l.Results {
		if line.Path != previous.Path {
			t.line("%s", line.Path)
			previous = listedLine{}
		}
		if within := line.Within; within != previous.Within && within.Symbol+previous.Within.Symbol != "" {
			t.line(" %s %d-%d", cmp.Or(within.Symbol, within.Kind), within.StartLine, within.EndLine)
		}
		for i, text := range line.Before {
			t.line("%d-%s", line.Line-len(line.Before)+i, text)
		}
		t.code(line.Line, line.Text)
		for i, text := range line.After {
			t.line("%d-%s", line.Line+1+i, text)
		}
		previous = line
	}
	t.notes(l.Notes)
}
