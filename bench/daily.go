package main

// The daily suite measures what a developer waits for every day: a sync, a search and a commit.

import (
	"context"
	_ "embed" // for the report
	"errors"
	"fmt"
	"os"

	"github.com/vidx/vidx/internal/test/rig"
)

// timedQuery is what every timed search asks for.
const timedQuery = "how are idle connections closed"

// timedReport is a bug report of about 500 words, written for this suite.
//
//go:embed report.txt
var timedReport string

func (b *bench) daily(ctx context.Context) error {
	tree, first, err := b.wholeTree()
	if err != nil {
		return err
	}
	fmt.Println("default model, when this index was first built:", first)
	printRatio("until source was embedded, and until fresh", "none", cost{Time: first.Source}, cost{Time: first.Fresh})

	// The suite works on a copy, so that every run starts from the same index.
	work, err := b.scratchCopy(tree, "daily")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work.Dir)
	work = work.With(ownCache(work)...)
	// Copying changes the files' metadata, which git and vidx now record again.
	if _, err := work.Run("sh", "-ec", "git status; vidx sync"); err != nil {
		return err
	}

	ripgrep := newTrial(work, "rg", "-c", "idle connection", ".")
	if err := runAll(searchComparisons(work, ripgrep)); err != nil {
		return err
	}
	if err := compareServedSearch(ctx, work, ripgrep); err != nil {
		return err
	}
	if err := b.compareUnwritable(work); err != nil {
		return err
	}
	edit := editFunction(work, editedFile)
	if err := runAll(syncComparisons(work, edit)); err != nil {
		return err
	}
	return compareCommits(work, edit)
}

func runAll(comparisons []comparison) error {
	for _, c := range comparisons {
		if err := c.run(); err != nil {
			return err
		}
	}
	return nil
}

func searchComparisons(work rig.Tree, ripgrep trial) []comparison {
	return []comparison{
		{
			name:     "hybrid search, and rg -c",
			goal:     "0.7, under 150 MB",
			subject:  newTrial(work, "vidx", "search", timedQuery),
			baseline: ripgrep,
		},
		{
			name:     "the same with --no-sync",
			goal:     "1",
			subject:  searchWithoutSync(work),
			baseline: ripgrep,
		},
		{
			name:     "the same with --path net/http",
			goal:     "none",
			subject:  newTrial(work, "vidx", "search", "--path", "net/http", timedQuery),
			baseline: ripgrep,
		},
		{
			name:     "hybrid search for a report, and rg -c",
			goal:     "3",
			subject:  newTrial(work, "vidx", "search", timedReport),
			baseline: ripgrep,
		},
	}
}

func syncComparisons(work rig.Tree, edit change) []comparison {
	gitStatus := newTrial(work, "git", "status")
	syncTrial := newTrial(work, "vidx", "sync")
	return []comparison{
		{
			name:     "sync of nothing, and git status",
			goal:     "1.4",
			subject:  syncTrial,
			baseline: gitStatus,
		},
		{
			name:     "sync of one edited function, and git status",
			goal:     "8",
			subject:  syncTrial.after(committed(work, edit)),
			baseline: gitStatus,
		},
		{
			name:     "sync of 2,000 moved files, and git status",
			goal:     "40",
			rounds:   5,
			subject:  syncTrial.after(committed(work, moveToNewFolder(work, "cmd", 2000))),
			baseline: gitStatus,
		},
	}
}

func searchWithoutSync(tree rig.Tree) trial {
	return newTrial(tree, "vidx", "search", "--no-sync", timedQuery)
}

// compareCommits measures how much the hooks slow a commit down.
func compareCommits(work rig.Tree, edit change) error {
	if _, err := work.Run("vidx", "hooks", "install"); err != nil {
		return err
	}
	// A worker that is still busy with the last commit would slow the next one down.
	waitForWorker := func() error {
		if _, err := work.Run("vidx", "sync"); err != nil {
			return err
		}
		return work.Settled()
	}
	prepare := func() error {
		if err := waitForWorker(); err != nil {
			return err
		}
		return edit()
	}
	commits := comparison{
		name:     "git commit with hooks, and without",
		goal:     "1.3",
		subject:  newTrial(work, "git", "commit", "-qam", "edit").after(prepare),
		baseline: newTrial(work, "git", "-c", "core.hooksPath=/dev/null", "commit", "-qam", "edit").after(prepare),
	}
	compareErr := commits.run()
	waitErr := waitForWorker() // The folder is about to be removed.
	return errors.Join(compareErr, waitErr)
}
