package main

import (
	"context"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/githooks"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/rename"
)

// maxMoves is how many moves the text of a sync's report lists.
const maxMoves = 10

type syncCmd struct {
	DryRun  bool   `help:"Change nothing, and say how many texts and tokens would be sent."`
	Force   bool   `help:"Hash and parse every file again. Vectors and descriptions are kept."`
	Reembed bool   `help:"Discard this model's vectors first, as when a server has changed what stands behind its name."`
	Rev     string `placeholder:"REV" help:"Index this commit, for search --rev."`
}

func (syncCmd) Help() string {
	return `Exit status 3 means that it is done, with chunks still pending.

Example:

	vidx sync
	vidx sync --dry-run`
}

func (c *syncCmd) Run(ctx context.Context, a *app) error {
	report, err := a.sync(ctx, api.SyncOptions{DryRun: c.DryRun, Force: c.Force, Reembed: c.Reembed, Rev: c.Rev})
	defer a.warnAll(report.Warnings) // The warnings follow the report, and a sync that failed can have some too.
	if err != nil {
		return err
	}
	if err := a.print(report, func() { a.printReport(report) }); err != nil {
		return err
	}
	if report.Chunks.Pending > 0 {
		return errPending
	}
	return nil
}

// sync runs a sync in this process. Unless it is a dry run, it also ends the pause that "vidx stop" began.
func (a *app) sync(ctx context.Context, options api.SyncOptions) (api.Report, error) {
	report, _, err := withIndex(ctx, a, func(ix *indexing.Index) (api.Report, error) {
		if !options.DryRun {
			githooks.Resume(indexdir.At(ix.Dir()))
		}
		return ix.Sync(ctx, options)
	})
	return report, err
}

func (a *app) printReport(report api.Report) {
	listed := report.Moves[:min(len(report.Moves), maxMoves)]
	a.printMoves("", listed, report.Files.Moved)
	if report.Fallback != "" {
		a.out.Printf("moves were paired by hash: %s\n", report.Fallback)
	}
	a.out.Printf("files: %s\n", describeFiles(report.Files))

	estimate := report.Estimate // Only a dry run has one.
	if estimate == nil {
		a.out.Printf("chunks: %s\n", describeChunks(report.Chunks))
		return
	}
	a.out.Printf("would embed %s, about %s\n", counted(estimate.Texts, "text"), counted(estimate.Tokens, "token"))
	if estimate.Prompts > 0 {
		prompts := counted(estimate.Prompts, "prompt")
		a.out.Printf("would send %s, about %s\n", prompts, counted(estimate.PromptTokens, "token"))
	}
}

// printMoves lists moves, and says how many of the total are not among them.
func (a *app) printMoves(indent string, moves []rename.Move, total int) {
	for _, move := range moves {
		how := string(move.Signal)
		if move.Edited {
			how += ", edited"
		}
		a.out.Printf("%smoved %s -> %s (%s)\n", indent, terminal.Path.Of(move.From), terminal.Path.Of(move.To), how)
	}
	if total > len(moves) {
		a.out.Printf("%sand %s\n", indent, counted(total-len(moves), "more move"))
	}
}
