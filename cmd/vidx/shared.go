package main

import (
	"context"
	"time"

	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/shared"
)

type sharedCmd struct {
	Push   sharedPushCmd   `cmd:"" help:"Publish a commit."`
	List   sharedListCmd   `cmd:"" help:"List the pushed repositories."`
	Remove sharedRemoveCmd `cmd:"" help:"Take a repository out."`
	GC     sharedGCCmd     `cmd:"" name:"gc" help:"Remove the content that no repository has."`
}

func (sharedCmd) Help() string {
	return `Example:

	git config vidx.sharedUrl postgres://vidx@db.example.com/vidx
	vidx shared push
	vidx search --shared retry with back-off`
}

// connectShared connects to the shared index that the settings name. The caller closes it.
func (a *app) connectShared(ctx context.Context) (*shared.DB, error) {
	w, err := a.workspace(ctx)
	if err != nil {
		return nil, err
	}
	return shared.Connect(ctx, w.Settings.SharedURL)
}

type sharedListCmd struct{}

func (sharedListCmd) Help() string {
	return `Example:

	vidx shared list`
}

func (sharedListCmd) Run(ctx context.Context, a *app) error {
	db, err := a.connectShared(ctx)
	if err != nil {
		return err
	}
	defer db.Close()

	repos, err := db.List(ctx)
	if err != nil {
		return err
	}
	return a.print(repos, func() {
		for _, repo := range repos {
			pushed := repo.Pushed.Format(time.DateTime)
			a.out.Printf("%-24s %s  %s  ", terminal.Bold.Of(repo.Name), past.Short(repo.Commit), pushed)
			a.out.Printf("%s, %s, %s\n", counted(repo.Files, "file"), counted(repo.Chunks, "chunk"), repo.Model)
		}
	})
}

type sharedRemoveCmd struct {
	Name string `arg:"" help:"As \"vidx shared list\" gives it."`
}

func (sharedRemoveCmd) Help() string {
	return `Example:

	vidx shared remove payments`
}

func (c *sharedRemoveCmd) Run(ctx context.Context, a *app) error {
	db, err := a.connectShared(ctx)
	if err != nil {
		return err
	}
	defer db.Close()

	if err := db.Remove(ctx, c.Name); err != nil {
		return err
	}
	return a.print(map[string]string{"removed": c.Name}, func() {
		a.out.Printf("%s is removed. Its content stays until \"vidx shared gc\".\n", c.Name)
	})
}

type sharedGCCmd struct{}

func (sharedGCCmd) Help() string {
	return `It also brings the HNSW indexes up to date.

Example:

	vidx shared gc`
}

func (sharedGCCmd) Run(ctx context.Context, a *app) error {
	db, err := a.connectShared(ctx)
	if err != nil {
		return err
	}
	defer db.Close()

	collected, err := db.GC(ctx)
	if err != nil {
		return err
	}
	if err := db.Index(ctx); err != nil {
		return err
	}
	return a.print(collected, func() {
		a.out.Printf("%s\n", describeRemoved(collected.Chunks, collected.Versions, collected.Models))
	})
}
