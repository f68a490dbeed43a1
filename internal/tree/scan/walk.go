package scan

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/tree/workspace"
)

// walk lists a plain folder as git would list a repository, so it obeys the .gitignore files.
func (f *folder) walk(ctx context.Context, under []string) ([]string, error) {
	w := walker{folder: f, scope: under}
	err := fs.WalkDir(os.DirFS(f.root), ".", func(path string, d fs.DirEntry, readErr error) error {
		if err := w.visit(path, d, readErr); err != nil {
			return err
		}
		return ctx.Err()
	})
	return w.paths, err
}

// walker collects the paths of a plain folder.
type walker struct {
	folder  *folder
	scope   []string
	ignorer ignorer
	paths   []string
}

// visit is an fs.WalkDirFunc.
func (w *walker) visit(path string, d fs.DirEntry, readErr error) error {
	switch {
	case readErr != nil && path == ".":
		return readErr
	case readErr != nil:
		// This stands for the files of a folder that cannot be read. Examining it fails, so it is reported.
		w.paths = append(w.paths, path+"/…")
	case d.IsDir():
		return w.enter(path, d)
	case !w.excludes(path, d) && within(path, w.scope):
		w.paths = append(w.paths, path)
	}
	return nil
}

// enter reads a folder's .gitignore, or returns fs.SkipDir if nothing in the folder counts.
func (w *walker) enter(path string, d fs.DirEntry) error {
	if w.excludes(path, d) {
		return fs.SkipDir
	}
	dir := strings.TrimPrefix(path+"/", "./")
	leadsToScope := slices.ContainsFunc(w.scope, func(under string) bool { return strings.HasPrefix(under, dir) })
	if !leadsToScope && !within(path, w.scope) {
		return fs.SkipDir
	}
	text, err := readRuleFile(w.folder, entry{Path: dir + gitIgnoreFile})
	if err == nil {
		w.ignorer.add(dir, text)
	}
	if errors.Is(err, errTooManyRules) {
		return err
	}
	return nil // Most folders have no such file, and git too goes on without one that it cannot read.
}

func (w *walker) excludes(path string, d fs.DirEntry) bool {
	if d.Name() == ".git" || d.Name() == workspace.JJFolder || d.Name() == workspace.PlainIndex {
		return true
	}
	return path != "." && w.ignorer.ignores(path, d.IsDir())
}
