package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/past"
)

type historyCmd struct {
	Target string `arg:"" predictor:"path" help:"A name, a file, PATH:LINE or a chunk's id."`
	Limit  *int   `short:"n" placeholder:"N" help:"Only the latest N changes."`
	Patch  bool   `short:"p" help:"Also print each commit's whole message, and its change to this element."`
	Rev    string `placeholder:"REV" help:"Find the target in this commit. It may be gone since."`
	NoSync bool   `help:"Do not look for changes first."`
}

func (historyCmd) Help() string {
	return `The element is followed through edits, renames, moves and merges. The oldest commit comes first.

Example:

	vidx history Server.Serve
	vidx history -p net/http/server.go:3120`
}

// Validate is called by kong.
func (c *historyCmd) Validate() error { return checkLimit(c.Limit) }

func (c *historyCmd) Run(ctx context.Context, a *app) error {
	options := api.TraceOptions{Limit: limitOf(c.Limit), Patches: c.Patch, Rev: c.Rev, NoSync: c.NoSync}
	trace, p, err := withIndex(ctx, a, func(ix *indexing.Index) (api.Trace, error) {
		return ix.Trace(ctx, c.Target, options)
	})
	if err != nil {
		return err
	}
	defer a.warnAll(trace.Warnings)
	firstInFull := len(trace.Revisions)
	if c.Patch {
		firstInFull = c.firstInFull(trace.Revisions)
	}
	err = a.print(trace.Revisions, func() { p.revisions(trace.Revisions, firstInFull) })
	if c.Patch && firstInFull > 0 {
		all := len(trace.Revisions)
		const advice = "the latest %d of %d are shown in full; -n %d gives all"
		a.sayCutShort(fmt.Sprintf(advice, all-firstInFull, all, all), formatFlags{})
	}
	return err
}

// firstInFull returns from which change on the patches are printed. Unless their number is given, they fill a few
// screens.
func (c *historyCmd) firstInFull(revisions []api.Revision) int {
	room := 16_000
	for i, r := range slices.Backward(revisions) {
		room -= len(r.Patch)
		if r.ChangedBy != nil {
			room -= len(r.ChangedBy.Body)
		}
		if room < 0 && c.Limit == nil {
			return min(i+1, len(revisions)-1)
		}
	}
	return 0
}

// revisions prints a line for each change, under a heading wherever the element has a new name or file.
func (p printer) revisions(revisions []api.Revision, firstInFull int) {
	changeWidth, authorWidth := 0, 0
	for _, r := range revisions {
		changeWidth = max(changeWidth, len(describeRevision(r)))
		if r.ChangedBy != nil {
			authorWidth = max(authorWidth, min(len([]rune(r.ChangedBy.Author)), maxAuthorWidth))
		}
	}
	var previous api.Revision
	for i, r := range revisions {
		if r.Path != previous.Path || r.Symbol != previous.Symbol {
			p.out.Printf("%s  %s\n", terminal.Path.Of(p.path(r.Place)), terminal.Bold.Of(answer.Label(r.Place)))
		}
		previous = r
		if r.ChangedBy == nil {
			p.uncommitted(r, changeWidth)
		} else {
			p.out.Printf("  %s  %s  ", terminal.Number.Of(past.Short(r.ChangedBy.Commit)), day(r.ChangedBy.Date))
			p.out.Printf("%-*s  ", changeWidth, describeRevision(r))
			p.out.Printf("%-*s  %s", authorWidth, terminal.Dim.Of(r.ChangedBy.Author), r.ChangedBy.Subject)
		}
		if r.Ignored {
			p.out.Printf("  %s", terminal.Dim.Of("(ignored by blame)"))
		}
		p.out.Printf("\n")
		if i >= firstInFull {
			p.revisionInFull(r)
		}
	}
}

const maxAuthorWidth = 20

func day(date time.Time) string { return date.Format(time.DateOnly) }

func describeRevision(r api.Revision) string {
	if r.Shallow {
		return "there" // Whether this commit added the element is not known.
	}
	return strings.Join(r.Change, ", ")
}

// uncommitted prints a change that has no commit.
func (p printer) uncommitted(r api.Revision, changeWidth int) {
	p.out.Printf("  %-22s  %-*s  ", terminal.Number.Of("not committed"), changeWidth, describeRevision(r))
	p.out.Printf("%s  %s", terminal.Dim.Of(r.ID), r.State)
}

func (p printer) revisionInFull(r api.Revision) {
	if r.ChangedBy != nil {
		p.body(r.ChangedBy.Body)
	}
	p.patch(r.Patch)
	p.out.Printf("\n")
}

// body prints the rest of a commit's message, if it has any, between empty lines.
func (p printer) body(text string) {
	if text == "" {
		return
	}
	p.out.Printf("\n")
	for line := range strings.Lines(text) {
		p.out.Printf("%s\n", strings.TrimRight("      "+line, " \r\n"))
	}
	p.out.Printf("\n")
}

// patch prints the hunks of a diff in git's colours.
func (p printer) patch(hunks string) {
	styles := map[byte]terminal.Style{'+': terminal.Added, '-': terminal.Removed, '@': terminal.Hunk}
	for line := range strings.Lines(hunks) {
		text := strings.TrimSuffix(line, "\n")
		if style, isStyled := styles[line[0]]; isStyled {
			p.out.Printf("    %s\n", style.Of(text))
		} else {
			p.out.Printf("    %s\n", text)
		}
	}
}
