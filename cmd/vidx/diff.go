package main

import (
	"context"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/past"
)

type diffCmd struct {
	Base   string `arg:"" optional:"" help:"A branch or a commit, A..B or A...B. By default, the default branch."`
	Patch  bool   `short:"p" help:"Also print the lines that changed in each element."`
	Impact bool   `help:"Also list the callers of what changed, the tests that reach it, and references to what is gone."`
	Limit  *int   `short:"n" placeholder:"N" help:"At most N changes."`
	api.Filter
	formatFlags
}

func (diffCmd) Help() string {
	return `It compares the merge base of BASE and HEAD with the working tree, so uncommitted work counts. ` +
		`Code that was moved or renamed is listed as that, and has no patch beyond its real edits.

Example:

	vidx diff
	vidx diff -p origin/main
	vidx diff --impact
	vidx diff v1.2..v1.3 --no-tests`
}

// Validate is called by kong.
func (c *diffCmd) Validate() error { return checkLimit(c.Limit) }

func (c *diffCmd) Run(ctx context.Context, a *app) error {
	options := api.DiffOptions{Filter: c.Filter, Patches: c.Patch, Impact: c.Impact}
	if c.Limit != nil {
		options.Limit = *c.Limit
	}
	diff, p, err := withIndex(ctx, a, func(ix *indexing.Index) (api.Diff, error) {
		return ix.Diff(ctx, c.Base, options)
	})
	if err != nil {
		return err
	}
	if err := a.print(diff, func() { p.diff(diff, c.formatFlags) }); err != nil {
		return err
	}
	err = a.endList(len(diff.Changes), api.Standing{Total: diff.Total, Warnings: diff.Warnings}, c.formatFlags)
	if len(diff.Skipped) > 0 {
		return nil
	}
	if diff.Total == 0 && !a.JSON {
		a.warn("no element has changed %s", describeEnds(diff))
	}
	return err
}

func describeEnds(d api.Diff) string {
	if d.To != "" {
		return "from " + past.Short(d.From) + " to " + past.Short(d.To)
	}
	return "since " + d.Base + " (" + past.Short(d.From) + ")"
}

func (p printer) diff(d api.Diff, format formatFlags) {
	if format.isForPrograms() {
		lines := p.changedLines(d.Changes)
		if d.Impact != nil {
			lines = append(lines, impactLines(*d.Impact)...)
		}
		p.lines(lines, format)
		return
	}
	for _, changes := range answer.ByFile(d.Changes) {
		p.out.Printf("%s\n", terminal.Path.Of(p.path(answer.Latest(changes[0]))))
		p.changes(changes)
		p.out.Printf("\n")
	}
	for _, file := range d.Skipped {
		p.out.Printf("%s  %s\n", terminal.Path.Of(p.relativePath(file.Path)), terminal.Dim.Of("not read: "+file.Reason))
	}
	if len(d.Skipped) > 0 && len(d.Changes) > 0 {
		p.out.Printf("\n")
	}
	if len(d.Changes) > 0 && len(d.Changes) == d.Total {
		p.out.Printf("%s %s\n", answer.Tally(d.Changes), describeEnds(d))
	}
	if d.Impact != nil && d.Total > 0 {
		p.impact(*d.Impact)
	}
}

// changedLines gives each change the first line of its element.
func (p printer) changedLines(changes []api.Change) []listedLine {
	lines := make([]listedLine, len(changes))
	for i, c := range changes {
		place := answer.Latest(c)
		text := strings.Join(c.Change, ", ") + " " + answer.Label(place)
		line := api.Line{Path: place.Path, Line: place.StartLine, Column: 1, Text: text}
		lines[i] = listedLine{Line: line, remark: answer.Origin(c, p.relativePath)}
	}
	return lines
}

// changes prints the changes of one file.
func (p printer) changes(changes []api.Change) {
	const mostNames = 5
	width := len("removed")
	for _, c := range changes {
		width = max(width, len(strings.Join(c.Change, ", ")))
	}
	for _, group := range answer.Grouped(changes) {
		c := group[0]
		p.out.Printf("  %-*s  ", width, styleOf(c).Of(strings.Join(c.Change, ", ")))
		if len(group) > 1 {
			p.out.Printf("%s  from %s\n", answer.Names(group, mostNames), terminal.Path.Of(p.path(*c.Before)))
			continue
		}
		place := answer.Latest(c)
		p.out.Printf("%s  %s", terminal.Bold.Of(answer.Label(place)), terminal.Dim.Of(lineRange(place).Text))
		if origin := answer.Origin(c, p.relativePath); origin != "" {
			p.out.Printf("  %s", origin)
		}
		p.out.Printf("\n")
		p.patch(c.Patch)
	}
}

func styleOf(c api.Change) terminal.Style {
	switch {
	case c.Before == nil:
		return terminal.Added
	case c.After == nil:
		return terminal.Removed
	case answer.IsPlainMove(c):
		return terminal.Dim
	default:
		return terminal.Hunk
	}
}
