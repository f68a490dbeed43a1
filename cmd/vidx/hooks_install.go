package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/install"
)

// installTrigger is how the sync log names the syncs of "vidx hooks install".
const installTrigger = "install"

type hooksInstallCmd struct {
	Background bool `help:"Return once keyword search is ready, and leave the rest to the worker."`
	Force      bool `help:"Write into the hook folder even if it is tracked or serves other repositories."`
}

func (hooksInstallCmd) Help() string {
	return `Existing hooks keep working. Once keyword search is ready, Ctrl-C leaves the rest to the worker.

Example:

	vidx hooks install --background`
}

func (c *hooksInstallCmd) Run(ctx context.Context, a *app) error {
	if err := c.installHooks(ctx, a); err != nil {
		return err
	}
	if err := c.indexKeywords(ctx, a); err != nil {
		return err
	}
	if c.Background {
		return leaveToWorker(ctx, a)
	}

	report, err := a.sync(ctx, api.SyncOptions{Trigger: installTrigger})
	if ctx.Err() != nil {
		return leaveToWorker(ctx, a) // The user has pressed Ctrl-C.
	}
	a.warnAll(report.Warnings)
	if err != nil {
		return err
	}
	if report.Chunks.Pending == 0 {
		a.announce("The index is up to date.")
	}
	return nil
}

func (c *hooksInstallCmd) installHooks(ctx context.Context, a *app) error {
	program, err := programPath()
	if err != nil {
		return err
	}
	status, err := install.Hooks(ctx, a.dir, install.Options{Program: program, Force: c.Force})
	if err != nil {
		return err
	}
	return a.print(status, func() {
		if status.Installed {
			a.announce("Hooks are installed: commits, merges and checkouts now update the index.")
		} else {
			a.printLines("The hooks are not installed. " + status.Advice)
		}
	})
}

// indexKeywords builds the part of the index that needs no model, so that the user can search early.
func (c *hooksInstallCmd) indexKeywords(ctx context.Context, a *app) error {
	report, err := a.sync(ctx, api.SyncOptions{KeywordsOnly: true, Trigger: installTrigger})
	a.warnAll(report.Warnings)
	if err != nil {
		return err
	}
	files := counted(report.Files.Added+report.Files.Modified+report.Files.Moved+report.Files.Unchanged, "file")
	if report.Chunks.Pending == 0 || c.Background {
		a.announce("Keyword search is ready: %s.", files)
		return nil
	}
	pending := counted(report.Chunks.Pending, "chunk")
	a.announce("Keyword search is ready: %s. Embedding %s; Ctrl-C leaves that to the background.", files, pending)
	return nil
}

// leaveToWorker has the worker finish the first index.
func leaveToWorker(ctx context.Context, a *app) error {
	if err := a.wakeWorker(ctx, a.dir, installTrigger, resumeIfStopped); err != nil {
		return err
	}
	a.announce(`The worker does the rest; "vidx status" says how far it has come.`)
	return nil
}

// programPath returns the path by which the hooks call this program. It prefers the one on PATH, which may be a link
// that outlasts upgrades.
func programPath() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	onPath, _ := exec.LookPath("vidx") // The path is empty if there is none.
	if filepath.IsAbs(onPath) && resolvesTo(onPath, program) {
		return onPath, nil
	}
	return program, nil
}

// resolvesTo reports whether path leads to target once its symbolic links are followed.
func resolvesTo(path, target string) bool {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	return resolved == target
}
