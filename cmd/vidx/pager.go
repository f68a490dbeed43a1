package main

import (
	"cmp"
	"context"
	"os"

	"github.com/alecthomas/kong"

	"github.com/vidx/vidx/internal/tree/git"
)

// usePager sends the text of a command that has the tag "paged" through the user's pager.
func (a *app) usePager(ctx context.Context, command *kong.Context) {
	if a.NoPager || a.JSON || !command.Selected().Tag.Has("paged") {
		return
	}
	a.pager = a.out.Page(os.Stdout, func() string { return choosePager(ctx, a.dir) })
}

// choosePager returns VIDX_PAGER if that is set, and otherwise the pager that git would use.
func choosePager(ctx context.Context, dir string) string {
	if own, isSet := os.LookupEnv("VIDX_PAGER"); isSet {
		return own
	}
	pager, err := git.Pager(ctx, dir)
	if err != nil { // A plain folder can be searched without git.
		return cmp.Or(os.Getenv("PAGER"), "less")
	}
	return pager
}
