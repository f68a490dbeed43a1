package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/shared"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

type sharedPushCmd struct {
	Name    *string `placeholder:"NAME" help:"The repository's name there. The default is that of its origin, else of its folder."`
	Rev     string  `default:"HEAD" help:"The commit."`
	NoIndex bool    `help:"Leave the new rows out of the server's indexes until the next push or gc. It speeds up loading many repositories."`
}

func (sharedPushCmd) Help() string {
	return "Only committed content is sent, and only what the server lacks. " +
		`Exit status 3 means that chunks are pending, and nothing was pushed.

Example:

	vidx shared push --name payments`
}

func (c *sharedPushCmd) Run(ctx context.Context, a *app) error {
	if err := c.checkArguments(ctx, a); err != nil {
		return err
	}
	report, err := a.sync(ctx, api.SyncOptions{Rev: cmp.Or(c.Rev, "HEAD"), Trigger: "push"})
	a.warnAll(report.Warnings)
	if err != nil {
		return err
	}
	if report.Chunks.Pending > 0 {
		a.warn("nothing was pushed, because of %s", counted(report.Chunks.Pending, "pending chunk"))
		return errPending
	}

	pushed, err := c.push(ctx, a, report.Head)
	if err != nil {
		return err
	}
	return a.print(pushed, func() {
		sent := listCounts("nothing", []count{
			{pushed.Chunks, "chunks"},
			{pushed.Vectors, "vectors"},
			{pushed.Descriptions, "descriptions"},
			{pushed.Paths, "paths"},
		})
		a.out.Printf("%s is at %s; sent: %s\n", pushed.Repo, past.Short(pushed.Commit), sent)
	})
}

// checkArguments reports a wrong URL or name before any time is spent on embedding.
func (c *sharedPushCmd) checkArguments(ctx context.Context, a *app) error {
	db, err := a.connectShared(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	if c.Name != nil && strings.TrimSpace(*c.Name) == "" {
		return errors.New("--name is empty")
	}
	return nil
}

// push sends a commit that the local index already holds.
func (c *sharedPushCmd) push(ctx context.Context, a *app, commit string) (shared.Pushed, error) {
	w, err := a.workspace(ctx)
	if err != nil {
		return shared.Pushed{}, err
	}
	db, err := shared.Connect(ctx, w.Settings.SharedURL)
	if err != nil {
		return shared.Pushed{}, err
	}
	defer db.Close()
	store, err := storage.Open(w.Index)
	if err != nil {
		return shared.Pushed{}, err
	}
	defer store.Close()

	a.progress.Set("pushing", terminal.NoBar)
	defer a.progress.Clear()
	name := c.repoName(ctx, w)
	var pushed shared.Pushed
	err = store.Snapshot(func(snap *storage.Snapshot) (err error) {
		pushed, err = db.Push(ctx, snap, name, commit)
		return err
	})
	if err != nil {
		return shared.Pushed{}, err
	}
	if c.NoIndex {
		return pushed, nil
	}

	a.progress.Set("pushed; extending the server's indexes", terminal.NoBar)
	if err := db.Index(ctx); err != nil {
		return shared.Pushed{}, fmt.Errorf("the commit is pushed, but its vectors are not indexed: %w", err)
	}
	return pushed, nil
}

// repoName returns the name that the repository gets in the shared index.
func (c *sharedPushCmd) repoName(ctx context.Context, w *workspace.Workspace) string {
	if c.Name != nil {
		return *c.Name
	}
	return w.Repo.Name(ctx)
}
