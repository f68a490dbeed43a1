package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/githooks"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// workerCmd is the detached process that syncs in the background. Users do not run it; wakeWorker does.
type workerCmd struct {
	Index string `arg:""`
}

func (c *workerCmd) Run(ctx context.Context) error {
	return githooks.Work(ctx, indexdir.At(c.Index), c.sync)
}

// sync brings the index up to date with the worktree that a hook was called in.
func (c *workerCmd) sync(ctx context.Context, call githooks.Call, keywordsOnly bool) error {
	ix, err := indexing.Open(ctx, call.Worktree, indexing.Options{})
	if err != nil {
		return err
	}
	if ix.Dir() != c.Index {
		_ = ix.Close() // The index was not used.
		return fmt.Errorf("%s does not lead to this index without git's variables", call.Worktree)
	}
	_, err = ix.Sync(ctx, api.SyncOptions{Background: true, KeywordsOnly: keywordsOnly, Trigger: call.Trigger})
	closeErr := ix.Close()
	return errors.Join(err, closeErr)
}

// wakeMode says what a wake-up does after the user has run "vidx stop".
type wakeMode int

const (
	stayStopped wakeMode = iota
	resumeIfStopped
)

// wakeWorker asks the worker to sync the working tree around dir, and starts the worker if none is running.
func (a *app) wakeWorker(ctx context.Context, dir, trigger string, mode wakeMode) error {
	// "vidx hooks install" wakes the worker after Ctrl-C, when ctx is already cancelled.
	w, err := workspace.Locate(context.WithoutCancel(ctx), dir)
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	worker := exec.Command(program, "worker", w.Index.Path()) //nolint:noctx // it outlives this process
	for key, value := range a.settings() {
		worker.Env = append(worker.Env, settings.Variable(key)+"="+value)
	}
	call := githooks.Call{Trigger: trigger, Worktree: w.Root}
	if w.Repo != nil {
		call.GitDir = w.Repo.GitDir
	}
	if mode == resumeIfStopped {
		githooks.Resume(w.Index)
	}
	return githooks.Wake(w.Index, call, worker)
}
