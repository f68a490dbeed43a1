package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/excerpt"
)

// printer writes places and code as text. What only one command prints is in that command's file.
type printer struct {
	out  *terminal.Writer
	here string // the folder that printed paths are relative to, without symlinks
	root string // the root of the working tree, which the index's paths are relative to
}

// relativePath converts a path of the index into one that is relative to the user's folder.
func (p printer) relativePath(path string) string {
	if filepath.IsAbs(path) { // It is in a dependency.
		return path
	}
	relative, _ := filepath.Rel(p.here, filepath.Join(p.root, path))
	return cmp.Or(relative, path)
}

// styledPath is relativePath in the colour of paths.
func (p printer) styledPath(path string) terminal.Styled {
	return terminal.Path.Of(p.relativePath(path))
}

// path returns the path of a place as the user sees it. A place in the shared index is written REPO:PATH.
func (p printer) path(place api.Place) string {
	if place.Repo != "" {
		return place.Repo + ":" + place.Path
	}
	return p.relativePath(place.Path)
}

// location prints PATH:FROM-TO, without a line end.
func (p printer) location(place api.Place) {
	p.out.Printf("%s:%s", terminal.Path.Of(p.path(place)), lineRange(place))
}

// heading prints a line with a place's location, name and id.
func (p printer) heading(place api.Place) {
	p.location(place)
	origin := cmp.Or(place.Dependency, place.ID)
	p.out.Printf("  %s  %s\n", terminal.Bold.Of(answer.Label(place)), terminal.Dim.Of(origin))
}

func (p printer) headings(places []api.Place) {
	for _, place := range places {
		p.heading(place)
	}
}

// description prints an element's description, if it has one, in the column of the code.
func (p printer) description(text string) {
	if text != "" {
		p.out.Printf("%6s  %s\n", "", terminal.Dim.Of(text))
	}
}

// numberedLines prints lines of code after their numbers.
func (p printer) numberedLines(lines []excerpt.Line) {
	for _, line := range lines {
		p.out.Printf("%6s  ", terminal.Number.Of(line.Number))
		p.highlightedLine(line)
	}
}

// highlightedLine prints a line of code, and colours the words that match the query.
func (p printer) highlightedLine(line excerpt.Line) {
	p.highlighted(line)
	p.out.Printf("\n")
}

// highlighted is highlightedLine without the line end.
func (p printer) highlighted(line excerpt.Line) {
	printed := 0
	for _, match := range line.Matches {
		p.out.Printf("%s%s", line.Text[printed:match.Start], terminal.Match.Of(line.Text[match.Start:match.End]))
		printed = match.End
	}
	p.out.Printf("%s", line.Text[printed:])
}

func lineRange(place api.Place) terminal.Styled {
	return terminal.Number.Of(fmt.Sprintf("%d-%d", place.StartLine, place.EndLine))
}
