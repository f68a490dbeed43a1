package rig

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/indexing"
)

// Converged checks the invariant, and syncs nothing: the index is fresh, every
// live chunk has its vector, and it lists and finds what one built from nothing does.
func (t Tree) Converged() error {
	status, err := JSON[indexing.Status](t, "status")
	if err != nil {
		return err
	} else if !status.Fresh || status.Vectors != status.Chunks {
		return fmt.Errorf("the index is not complete: %+v", status)
	}
	scratch, err := os.MkdirTemp("", "vidx-fresh-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	fresh, err := t.fromNothing(scratch)
	if err != nil {
		return err
	}
	got, err := t.Run("vidx", "ls", "--json")
	want, freshErr := fresh.Run("vidx", "ls", "--json")
	if err = errors.Join(err, freshErr); err != nil {
		return err
	} else if got != want {
		return fmt.Errorf("the index lists\n%.4000s\nand a fresh one\n%.4000s", got, want)
	} else if status.Chunks == 0 {
		return nil
	}
	return t.findsAs(fresh)
}

// fromNothing indexes the same files in place, under a new git directory.
func (t Tree) fromNothing(gitDir string) (Tree, error) {
	root, config := t.Dir, os.DevNull
	if out, err := t.Run("git", "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"); err == nil {
		paths := strings.Split(out, "\n")
		root, config = paths[0], filepath.Join(paths[1], "config")
	}
	fresh := t.With("GIT_DIR="+gitDir, "GIT_WORK_TREE="+root, "VIDX_API_KEY="+yardstickKey, "VIDX_SHARED_URL= ")
	_, err := fresh.Run("sh", "-c", `git init -q && git config include.path "$0" && vidx sync`, config)
	return fresh, err
}

func (t Tree) findsAs(fresh Tree) error {
	search := []string{"search", "--no-sync", "--mode", "semantic", "--vectors", "exact", "func return the"}
	got, err := JSON[indexing.Results](t, search...)
	want, freshErr := JSON[indexing.Results](fresh, search...)
	if err = errors.Join(err, freshErr); err != nil {
		return err
	}
	if !slices.EqualFunc(got.Results, want.Results, func(a, b indexing.Result) bool { return math.Abs(a.Score-b.Score) < 1e-6 }) {
		return fmt.Errorf("the index finds\n%+v\nand a fresh one\n%+v", got.Results, want.Results)
	}
	return nil
}

// Eventually waits for a condition, and returns its last error if that takes a minute.
func Eventually(condition func() error) (err error) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if err = condition(); err == nil {
			break
		}
	}
	return err
}

// Settled waits until the hooks alone have brought the index up to date and the worker has ended.
func (t Tree) Settled() error {
	head := strings.TrimSpace(t.Try("git", "rev-parse", "--quiet", "--verify", "HEAD").Stdout)
	return Eventually(func() error {
		status, err := JSON[indexing.Status](t, "status")
		if err == nil && (!status.Fresh || status.Busy || status.Head != head) {
			return fmt.Errorf("the index has not settled on %s: %+v", head, status)
		}
		return err
	})
}
