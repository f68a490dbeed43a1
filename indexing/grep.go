package indexing

import (
	"context"
	"slices"

	"github.com/vidx/vidx/internal/query/grep"
	"github.com/vidx/vidx/internal/query/scope"
)

// GrepOptions are all optional.
type GrepOptions struct {
	// The kinds, and whether a line is in a test or has changed, are judged by the element or the chunk around it.
	ListOptions
	// Fixed takes the pattern as plain text, and not as a regular expression.
	Fixed      bool
	IgnoreCase bool
	// Word lets no letter, digit or underscore stand right before or after a match.
	Word bool
	// Before and After are the numbers of lines to give around each match.
	Before, After int
	// LinesOnly leaves Within empty, which saves time if many files match.
	LinesOnly bool
	// EachFile, if it is set, is called with the matches of one file after another, and Results stays empty. So a
	// pattern that is on millions of lines takes little memory. The index is held open meanwhile.
	EachFile func([]Match)
}

// Matches are the lines that match a pattern, by path and line.
type Matches struct {
	Standing
	// Files is the number of files with a match, also beyond the limit.
	Files int `json:"files"`
	// Skipped is the number of files that were not read because the index skips them.
	Skipped int     `json:"skipped"`
	Results []Match `json:"results"`
}

// Match is a line that matches.
type Match struct {
	Line
	// Before and After are the lines around it, as far as they are not given with another match.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
}

// Grep returns every line of the indexed files that matches a regular expression in the syntax of package regexp.
func (ix *Index) Grep(ctx context.Context, pattern string, options GrepOptions) (Matches, error) {
	compiled, err := grep.Compile(pattern, grep.Syntax{
		Fixed: options.Fixed, IgnoreCase: options.IgnoreCase, Word: options.Word,
	})
	if err != nil {
		return Matches{}, err
	}
	around := grep.Context{Before: max(options.Before, 0), After: max(options.After, 0)}
	req := grep.Request{
		Pattern: compiled, Context: around, Options: scope.Options(options.ListOptions), LinesOnly: options.LinesOnly,
	}
	var byFile [][]Match
	use := options.EachFile
	if use == nil {
		use = func(matches []Match) { byFile = append(byFile, matches) }
	}
	summary, err := grep.Find(ctx, ix.workspace, ix.updater, req, func(matches []grep.Match) {
		use(convertAll(matches, newMatch))
	})
	found := Matches{Standing: Standing(summary.Standing), Files: summary.Files, Skipped: summary.Skipped}
	found.Results = slices.Concat(byFile...)
	if found.Results == nil {
		found.Results = []Match{}
	}
	return found, err
}

func newMatch(m grep.Match) Match {
	return Match{Line: newLine(m.Line), Before: m.Before, After: m.After}
}
