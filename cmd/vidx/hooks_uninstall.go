package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/vidx/vidx/githooks"
	"github.com/vidx/vidx/install"
	"github.com/vidx/vidx/internal/disk/indexfiles"
	"github.com/vidx/vidx/internal/tree/workspace"
)

type hooksUninstallCmd struct {
	Purge bool `help:"Remove the index too."`
	Force bool `help:"Edit the hook folder even if it is tracked or serves other repositories."`
}

func (hooksUninstallCmd) Help() string {
	return `Example:

	vidx hooks uninstall --purge`
}

func (c *hooksUninstallCmd) Run(ctx context.Context, a *app) error {
	w, err := workspace.Locate(ctx, a.dir)
	if err != nil {
		return err
	}
	status := install.Status{Hooks: []install.Hook{}}
	var removeErr error
	if w.Repo != nil {
		status, removeErr = install.Remove(ctx, a.dir, install.Options{Force: c.Force})
	}
	// The worker is stopped even if the hooks could not be removed.
	_, stopErr := githooks.Stop(ctx, w.Index)
	if err := errors.Join(removeErr, stopErr); err != nil {
		return err
	}

	outcome := "The hooks are removed. The index stays; --purge removes it too."
	if c.Purge {
		others, err := indexfiles.Remove(w.Index, ".")
		if err != nil {
			return err
		}
		outcome = "The hooks and the index are removed."
		if len(others) > 0 {
			outcome += fmt.Sprintf(" %s keeps what vidx did not make: %s.", w.Index.Path(), strings.Join(others, ", "))
		}
	}
	return a.print(status, func() {
		a.printLines(status.Advice)
		a.printLines(outcome)
	})
}
