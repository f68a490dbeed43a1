package main

import (
	"context"
	"os"
	"slices"
	"strconv"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/query/grep"
)

type grepCmd struct {
	Pattern string   `arg:"" help:"A regular expression in Go's syntax. Put -- before one that starts with a dash."`
	Paths   []string `arg:"" optional:"" sep:"none" predictor:"path" help:"Only in these files, folders or globs."`

	Fixed      bool   `short:"F" name:"fixed-strings" help:"Take the pattern as plain text."`
	IgnoreCase bool   `short:"i" help:"Ignore letter case."`
	Word       bool   `short:"w" name:"word-regexp" help:"Match whole words only."`
	Before     uint16 `short:"B" name:"before-context" placeholder:"N" help:"Also print N lines before each match."`
	After      uint16 `short:"A" name:"after-context" placeholder:"N" help:"Also print N lines after each match."`
	Context    uint16 `placeholder:"N" help:"Also print N lines before and after. -C N does too, unless N is a folder."`
	listFlags
}

func (grepCmd) Help() string {
	return `Every matching line of the indexed files is listed, under the element that it is in. ` +
		`Exit status 1 means that there is none.

Example:

	vidx grep -w ErrServerClosed
	vidx grep -F 'defer mu.Unlock()' net/http --no-tests
	vidx grep -i 'todo|fixme' --changed main`
}

func (c *grepCmd) Run(ctx context.Context, a *app) error {
	pattern, err := grep.Compile(c.Pattern, grep.Syntax{Fixed: c.Fixed, IgnoreCase: c.IgnoreCase, Word: c.Word})
	if err != nil {
		return err
	}
	c.takeContext(a)
	options := indexing.GrepOptions{
		ListOptions: c.options(), Fixed: c.Fixed, IgnoreCase: c.IgnoreCase, Word: c.Word,
		Before: int(max(c.Before, c.Context)), After: int(max(c.After, c.Context)),
		LinesOnly: !a.JSON && (c.Files || c.Vimgrep),
	}
	options.Paths = slices.Concat(c.Paths, options.Paths)
	found, p, err := withIndex(ctx, a, func(ix *indexing.Index) (indexing.Matches, error) {
		return ix.Grep(ctx, c.Pattern, options)
	})
	if err != nil {
		return err
	}
	if err := a.print(found, func() { p.matches(found.Results, pattern, c.formatFlags) }); err != nil {
		return err
	}
	found.Warnings = append(found.Warnings, skippedNotes(found.Skipped)...)
	return a.endList(len(found.Results), found.Standing, c.formatFlags)
}

// takeContext reads "-C 3" as every other grep does, unless there is a folder of that name.
func (c *grepCmd) takeContext(a *app) {
	if len(a.Dirs) == 0 {
		return
	}
	last := len(a.Dirs) - 1
	lines, err := strconv.ParseUint(a.Dirs[last], 10, 16)
	if err != nil {
		return
	}
	if info, err := os.Stat(a.dir); err == nil && info.IsDir() {
		return
	}
	c.Context = uint16(lines)
	a.Dirs = a.Dirs[:last]
	a.dir = a.startDir()
}

// matches prints file by file, so that a long list is not held twice.
func (p printer) matches(matches []indexing.Match, pattern *grep.Pattern, format formatFlags) {
	var lines []listedLine
	for i, m := range matches {
		line := listedLine{Line: m.Line, before: m.Before, after: m.After}
		if p.out.Colors() {
			line.matches = pattern.Matches(m.Text)
		}
		lines = append(lines, line)
		isLast := i == len(matches)-1
		if !isLast && matches[i+1].Path == m.Path {
			continue
		}
		p.lines(lines, format)
		lines = lines[:0]
		if !isLast && format == (formatFlags{}) {
			p.out.Printf("\n")
		}
	}
}
