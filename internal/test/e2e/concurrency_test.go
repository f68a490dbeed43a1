package e2e

// This file tests vidx while other processes use the index or change the files.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/test/rig"
)

// loops repeats functions in the background.
type loops struct {
	group   errgroup.Group
	stopped atomic.Bool
}

// start calls step with 0, 1, 2 and so on, until it fails or the loops are stopped.
func (l *loops) start(step func(round int) error) {
	l.group.Go(func() error {
		for round := 0; !l.stopped.Load(); round++ {
			if err := step(round); err != nil {
				return err
			}
		}
		return nil
	})
}

// stop ends all loops, and returns the first error that any of them met.
func (l *loops) stop() error {
	l.stopped.Store(true)
	return l.group.Wait()
}

// TestEverythingAtOnce commits and syncs in two worktrees, while hooks, searches and gc run beside that.
func TestEverythingAtOnce(t *testing.T) {
	t.Parallel()
	const searchersPerWorktree = 4
	r := newRepo(t)
	r.write("stays.go", goFile("stays", 1))
	r.fill("a", 5, 20)
	r.commit()
	r.run("vidx", "hooks", "install")
	r.sh("git worktree add -q ../linked")
	worktrees := []repo{r, r.beside("linked")}
	ownNames := []string{"own0", "own1"}

	var writers errgroup.Group
	var background loops
	for i, worktree := range worktrees {
		writers.Go(func() error { return commitAndSyncOften(worktree.Tree, ownNames[i]) })
		for range searchersPerWorktree {
			background.start(func(int) error { return checkSearch(worktree.Tree, ownNames[1-i]) })
		}
	}
	background.start(func(int) error {
		_, err := r.Run("vidx", "gc", "--keep-days", "0")
		return err
	})
	writeErr := writers.Wait()
	backgroundErr := background.stop()
	check(t, errors.Join(writeErr, backgroundErr))

	for _, worktree := range worktrees {
		check(t, worktree.Settled())
		worktree.converged()
	}
	embeddedTexts{}.addNew(r)
	r.run("vidx", "doctor")
}

// commitAndSyncOften keeps rewriting three files, whose paths and functions contain the given name.
func commitAndSyncOften(tree rig.Tree, name string) error {
	for round := range 12 {
		path := fmt.Sprintf("%s/f%d.go", name, round%3)
		text := goFile(fmt.Sprintf("%sn%dn", name, round), 20)
		if err := tree.Write(path, text); err != nil {
			return err
		}
		if err := tree.Commit(); err != nil {
			return err
		}
		if _, err := tree.Run("vidx", "sync"); err != nil {
			return err
		}
	}
	return nil
}

// checkSearch checks that a search finds stays.go first, that each hit has the text of its id, and that no hit
// contains the name that only the other worktree uses.
func checkSearch(tree rig.Tree, foreignName string) error {
	found, err := rig.JSON[api.Results](tree, "search", "-n", "50", "stays0")
	if err != nil {
		return err
	}
	if len(found.Results) == 0 || found.Results[0].Path != "stays.go" {
		return fmt.Errorf("the first hit is wrong: %+v", found)
	}
	for _, hit := range found.Results {
		if hit.ID != chunk.IDOf(hit.Text).String() {
			return fmt.Errorf("a hit's text is not that of its id: %+v", hit)
		}
		if strings.Contains(hit.Path+hit.Text, foreignName) {
			return fmt.Errorf("a hit is from the other worktree: %+v", hit)
		}
	}
	return nil
}

func TestFilesThatChangeDuringASync(t *testing.T) {
	t.Parallel()
	const files = 50
	r := newRepo(t)
	r.fill("a", files, 2)

	var writer loops
	writer.start(func(round int) error {
		written := fmt.Sprintf("a/f%d.go", round%files)
		removed := fmt.Sprintf("a/f%d.go", round*13%files)
		text := goFile(fmt.Sprintf("v%dn", round%7), 2)
		if err := r.Write(written, text); err != nil {
			return err
		}
		return os.RemoveAll(filepath.Join(r.Dir, removed))
	})
	for range 5 {
		r.sync()
	}
	check(t, writer.stop())

	r.sync()
	r.converged()
}

func TestNewChunksGoBeforeABacklog(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("old", 1, 30*batch)
	release := r.stallServer()
	r.run("vidx", "hooks", "install", "--background")

	r.write("new.go", goFile("urgent", 1))
	r.commit()
	err := rig.Eventually(func() error {
		_, err := r.Run("vidx", "ls", "new.go")
		return err
	})
	release()
	check(t, err)
	check(t, r.Settled())

	texts := r.server.Texts()
	firstHalf := texts[:len(texts)/2]
	contains(t, strings.Join(firstHalf, ""), "urgent0")
}
