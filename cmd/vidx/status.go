package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/query/past"
)

// maxNotesPerReason is how many files status lists for each reason without --all.
const maxNotesPerReason = 5

type statusCmd struct {
	All bool `help:"List every skipped file, not only the first few for each reason."`
}

func (statusCmd) Help() string {
	return `It never syncs.

Example:

	vidx status
	vidx status --json`
}

func (c *statusCmd) Run(ctx context.Context, a *app) error {
	status, p, err := withIndex(ctx, a, func(ix *indexing.Index) (api.Status, error) {
		return ix.Status(ctx)
	})
	if err != nil {
		return err
	}
	return a.print(status, func() {
		p.status(status)
		p.notes("skipped", status.Skipped, c.All)
		p.notes("indexed", status.Notes, c.All)
	})
}

func (p printer) status(s api.Status) {
	p.statusRow("state", describeState(s))
	if s.Progress != nil {
		activity, _ := describeProgress(*s.Progress)
		p.statusRow("worker", activity)
	} else if s.Busy {
		p.statusRow("worker", "running")
	}
	if s.LastError != "" {
		p.statusRow("error", s.LastError)
	}
	if s.Head != "" {
		p.statusRow("commit", past.Short(s.Head))
	}
	content := fmt.Sprintf("%s, %s, %s, %s retired",
		counted(s.Files, "file"), counted(s.Chunks, "chunk"), counted(s.Vectors, "vector"), formatNumber(s.Retired))
	p.statusRow("content", content)
	p.statusRow("model", s.Model)

	size := indexdir.At(s.IndexDir).Size()
	p.statusRow("index", fmt.Sprintf("%s (%s)", s.IndexDir, formatSize(size)))
	p.statusRow("cache", describeCache(s.Cache))
	if s.LastSync != nil {
		files := describeFiles(s.LastSync.Files)
		chunks := describeChunks(s.LastSync.Chunks)
		p.statusRow("last sync", "files: "+files+"; chunks: "+chunks)
	}
}

func (p printer) statusRow(title, text string) {
	p.out.Printf("%-10s %s\n", terminal.Bold.Of(title), text)
}

func describeCache(c api.Cache) string {
	if c.MaxBytes == 0 {
		return "off"
	}
	return fmt.Sprintf("%s (%s of %s)", c.Dir, formatSize(c.Bytes), formatSize(c.MaxBytes))
}

func describeState(s api.Status) string {
	if s.Fresh {
		return "fresh"
	}
	var reasons []string
	if s.Changed > 0 {
		reasons = append(reasons, counted(s.Changed, "file")+" changed since the last sync")
	}
	if s.Pending > 0 {
		reasons = append(reasons, counted(s.Pending, "chunk")+" pending")
	}
	if len(reasons) == 0 {
		return `not indexed yet; run "vidx hooks install" or "vidx sync"`
	}
	return "behind: " + strings.Join(reasons, ", ")
}

// notes lists files with what is noted about them. Unless all is set, it lists only a few for each reason.
func (p printer) notes(title string, notes []api.Note, all bool) {
	perReason := map[string]int{}
	hidden := 0
	for _, note := range notes {
		perReason[note.Reason]++
		if perReason[note.Reason] > maxNotesPerReason && !all {
			hidden++
			continue
		}
		path := p.styledPath(note.Path)
		p.out.Printf("%-10s %s: %s\n", terminal.Bold.Of(title), path, note.Reason)
		title = "" // Only the first row has the title.
	}
	if hidden > 0 {
		p.out.Printf("%-10s and %s more, which --all lists\n", "", formatNumber(hidden))
	}
}
