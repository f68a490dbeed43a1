package scan

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// folder is a working tree on disk. It never follows a symlink, whether that is a file or a folder above one.
type folder struct {
	workspace           *workspace.Workspace
	root                string
	repo                *git.Repo // It is nil for a plain folder.
	submodules          bool      // The files inside submodules count too.
	force, keepsListing bool      // These are as in the Request.
	scanStart           time.Time
	rules               *ruleFinder
	listed              *listing // It is nil until the whole tree has been listed.
}

func newFolder(w *workspace.Workspace, req Request) *folder {
	return &folder{
		workspace:    w,
		force:        req.Force,
		keepsListing: req.KeepListing,
		root:         w.Root,
		repo:         w.Repo,
		submodules:   w.Settings.Submodules,
		scanStart:    time.Now(),
		rules:        newRuleFinder(w.Root),
	}
}

func (*folder) close() {}

func (*folder) prepare(context.Context, []*entry) error { return nil }

func (f *folder) ruleFiles(_ context.Context, entries []entry) (onDisk, inCommit []ruleFile, err error) {
	onDisk, err = f.rules.filesAbove(entries)
	return onDisk, nil, err
}

func (f *folder) list(ctx context.Context, under []string, loadKnown func() []Known) ([]entry, error) {
	var paths []string
	var folders []watchedFolder
	var listing errgroup.Group
	listing.Go(func() (err error) {
		paths, folders, err = f.listPaths(ctx, under)
		return err
	})

	// Most files are those of the last scan, so they are examined while git is still listing.
	known := loadKnown()
	examined := make([]entry, len(known))
	for i, file := range known {
		examined[i].Path = file.Path
	}
	f.statAll(examined)
	if err := listing.Wait(); err != nil {
		return nil, err
	}
	f.rules.lookIn(folders)
	return f.resolveFolders(ctx, f.entriesFor(paths, examined), under)
}

// entriesFor returns an entry for each path. It examines only the paths that have not been examined already.
// Both lists are sorted, and the result takes the place of the second.
func (f *folder) entriesFor(paths []string, examined []entry) []entry {
	entries := examined[:0]
	var others []entry
	for _, path := range paths {
		for len(examined) > 0 && examined[0].Path < path {
			examined = examined[1:]
		}
		if len(examined) > 0 && examined[0].Path == path {
			entries = append(entries, examined[0])
			examined = examined[1:]
		} else {
			others = append(others, entry{Path: path})
		}
	}
	f.statAll(others)
	return append(entries, others...)
}

// listPaths returns the paths in order, and the folders whose content it has learnt on the way.
func (f *folder) listPaths(ctx context.Context, under []string) ([]string, []watchedFolder, error) {
	if f.repo == nil {
		paths, err := f.walk(ctx, under)
		slices.Sort(paths)
		return paths, nil, err
	}
	if f.submodules {
		under = nil // git lists nothing for a path inside a submodule, so it has to list everything.
	}
	isWhole := len(under) == 0 || under[0] == ""
	if f.listed != nil || isWhole && trustsFolderTimes(f.workspace) {
		whole, err := f.listWhole(ctx)
		if !isWhole {
			return sortedWithin(whole.paths, under), whole.folders, err
		}
		return whole.paths, whole.folders, err
	}
	paths, _, err := f.repo.Files(ctx, under)
	return paths, nil, err
}

// resolveFolders drops the entries that are absent, and replaces each folder with what it stands for.
func (f *folder) resolveFolders(ctx context.Context, entries []entry, under []string) ([]entry, error) {
	var replacements []entry
	for i := range entries {
		if entries[i].skip != isFolder {
			continue
		}
		resolved, err := f.resolveFolder(ctx, entries[i].Path, under)
		if err != nil {
			return nil, err
		}
		replacements = append(replacements, resolved...)
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.skip == isAbsent || e.skip == isFolder })
	return append(entries, replacements...), nil
}

// resolveFolder returns the entries for a folder that git has listed. git lists
// a folder only if it has a ".git" of its own, or if it has taken the place of a tracked file.
func (f *folder) resolveFolder(ctx context.Context, dir string, under []string) ([]entry, error) {
	root := filepath.Join(f.root, dir)
	gitDir := filepath.Join(root, ".git")
	_, err := os.Lstat(gitDir)
	isRepository := err == nil

	if git.IsLinkedWorktree(root) {
		return []entry{{Path: dir, skip: source.Worktree, stamp: worktreeStamp}}, nil // It is a checkout of its own.
	}
	if isRepository && f.submodules {
		submodule := git.Repo{Root: root, GitDir: gitDir}
		paths, _, err := submodule.Files(ctx, nil)
		if err != nil {
			return nil, err
		}
		for i := range paths {
			paths[i] = dir + "/" + paths[i]
		}
		entries := f.entriesFor(onlyWithin(paths, under), nil)
		return f.resolveFolders(ctx, entries, under)
	}
	// A submodule that is not checked out is an empty folder.
	if isRepository || isEmptyFolder(root) {
		return []entry{{Path: dir, skip: source.Submodule}}, nil
	}
	return nil, nil // This was once a file. git lists the files inside it by themselves.
}

func isEmptyFolder(dir string) bool {
	content, _ := os.ReadDir(dir) // A folder that cannot be read counts as empty.
	return len(content) == 0
}

func (f *folder) open(e entry) (io.ReadCloser, int64, error) {
	// The flags matter if the file has just been replaced by a symlink or a pipe.
	file, err := os.OpenFile(filepath.Join(f.root, e.Path), os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, 0, fs.ErrNotExist
	}
	return file, info.Size(), nil
}
