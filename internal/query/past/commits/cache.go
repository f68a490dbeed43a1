package commits

// This file keeps the log on disk, brings it up to date, and bounds it. Only a search of the commits writes it, so no
// sync and no hook gets slower for a long history. It may be deleted at any time.

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/renameio/v2"

	"github.com/vidx/vidx/internal/disk/mapped"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/tree/workspace"
)

const cacheFile = "log"

// commitsFolder is the folder that the file has to itself. Emptying it also removes what a killed writer has left.
const commitsFolder = "commits"

func folderOf(w *workspace.Workspace) string { return w.Index.Path(past.CacheFolder, commitsFolder) }

// Progress is told how many commits have been read since it was last called, and how many are left.
type Progress func(done, left int)

type cache struct {
	workspace *workspace.Workspace
	key       uint32
	file      mapped.File
	log       *log
	saved     int // So many of the log's entries are in the file.
}

// openCache returns a cache, which the caller closes.
func openCache(ctx context.Context, w *workspace.Workspace) (*cache, error) {
	overrides, err := w.Repo.Overrides(ctx)
	if err != nil {
		return nil, err
	}
	c := &cache{workspace: w, key: keyOf(overrides)}
	c.file, _ = mapped.Open(c.path()) // One that cannot be read is as good as none.
	c.log = decode(c.file, c.key)
	c.saved = len(c.log.entries)
	return c, nil
}

func (c *cache) path() string { return filepath.Join(folderOf(c.workspace), cacheFile) }

func (c *cache) close() { _ = c.file.Close() } // Nothing was written through it.

// extend adds a commit and its ancestors to the log, as far as it lacks them.
func (c *cache) extend(ctx context.Context, head string, progress Progress) error {
	if c.log.position(head) >= 0 {
		return nil
	}
	const commitsInReport = 500
	repo, tips := c.workspace.Repo, c.log.tips()
	shallowEnds := repo.ShallowEnds()
	b := newBuilder(c.log)
	read, total := 0, 0
	for commit, err := range repo.LogExcept(ctx, head, tips) {
		if err != nil {
			return err
		}
		if slices.Contains(shallowEnds, commit.ID) {
			commit.Changes = nil // It only seems to have added every file.
		}
		b.add(commit)
		if read++; read%commitsInReport != 0 {
			continue
		}
		if total == 0 {
			total, _ = repo.CountExcept(ctx, head, tips) // It only serves to show the progress.
		}
		progress(commitsInReport, max(total-read, 0))
	}
	c.log = b.finish()
	return nil
}

// keep writes the log if it has grown enough, and otherwise notes that the file is in use. A few commits are read from
// git again in less time than it takes to write all of them.
func (c *cache) keep(ctx context.Context) error {
	const savedForEachUnsaved = 1000
	if len(c.log.entries)-c.saved <= c.saved/savedForEachUnsaved {
		_ = os.Chtimes(c.path(), time.Time{}, time.Now()) // At worst, gc removes the file too early.
		return nil
	}
	if c.saved == 0 {
		return c.write(c.log)
	}
	return c.writeReachable(ctx)
}

// writeReachable leaves out the commits that no branch, tag or worktree leads to any more.
func (c *cache) writeReachable(ctx context.Context) error {
	reachable, err := c.workspace.Repo.Reachable(ctx)
	if err != nil {
		return err
	}
	return c.write(c.log.only(reachable))
}

func (c *cache) write(l *log) error {
	folder := folderOf(c.workspace)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(c.path(), encode(l, c.key), 0o666, renameio.WithTempDir(folder))
}

// Collect removes the cache if it was last used before a time, and otherwise the commits that have been abandoned.
func Collect(ctx context.Context, w *workspace.Workspace, before time.Time) error {
	info, err := os.Stat(filepath.Join(folderOf(w), cacheFile))
	if err != nil || w.Repo == nil || info.ModTime().Before(before) {
		return w.Index.EmptyCache(past.CacheFolder, commitsFolder)
	}
	c, err := openCache(ctx, w)
	if err != nil {
		return err
	}
	defer c.close()
	if err := w.Index.EmptyCache(past.CacheFolder, commitsFolder); err != nil {
		return err
	}
	if err := c.writeReachable(ctx); err != nil {
		return err
	}
	return os.Chtimes(c.path(), time.Time{}, info.ModTime()) // This was no use of it.
}
