package indexing

// This file has what the methods that list code share.

import "github.com/vidx/vidx/internal/query"

// ListOptions say what a list of code is about. All are optional.
type ListOptions struct {
	// Limit is the most results to give. By default there is no limit.
	Limit int

	// Paths and Excludes are files, folders or globs, relative to the folder that was opened.
	Paths, Excludes  []string
	Languages, Kinds []string
	// NoTests leaves tests out, and OnlyTests all else. Their fixtures and benchmarks count as tests.
	NoTests, OnlyTests bool

	// Rev names a commit to read in place of the working tree.
	Rev string
	// Changed keeps only the chunks that were added or changed since the merge base with this revision.
	Changed string
	// NoSync does not look for changes first.
	NoSync bool
}

// Standing is what every list of code says besides its results.
type Standing struct {
	// Fresh means that the index matches the working tree.
	Fresh bool `json:"fresh"`
	// Total is the number of results there would be without a limit.
	Total    int      `json:"total"`
	Warnings []string `json:"warnings"`
}

// Line is a line of code that was found.
type Line struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	// Column is where the match starts. It counts bytes, from 1.
	Column int    `json:"column"`
	Text   string `json:"text"`
	// Within is the innermost element around the line, with all of its lines. Outside any element it has no name.
	Within Place `json:"within"`
}

func newLine(l query.Line) Line {
	return Line{Path: l.Path, Line: l.Line, Column: l.Column, Text: l.Text, Within: Place(l.Within)}
}
