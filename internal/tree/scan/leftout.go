package scan

// This file is about what a scan leaves out.

import (
	"context"

	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// ReadNamed reads a file that the user has named, in a commit or else in the working tree. It is still skipped if it
// is private, or no text.
func ReadNamed(ctx context.Context, w *workspace.Workspace, commit, path string) (File, error) {
	nothingKnown := func(string) ([]Known, error) { return nil, nil }
	found, err := Scan(ctx, w, Request{Commit: commit, Under: []string{path}, Named: true, Known: nothingKnown})
	if err != nil {
		return File{}, err
	}
	defer found.Close()
	if len(found.Suspects) != 1 || found.Suspects[0].Path != path {
		return File{Path: path, Note: source.Excluded}, nil
	}
	return found.Read(found.Suspects[0]), nil
}

// Unlisted returns the files that a scan does not even list, by the reason for that. A scan of a commit lists those
// that a sparse checkout lacks.
func Unlisted(ctx context.Context, w *workspace.Workspace, commit string) (map[string][]string, error) {
	included := outermost(w.Settings.Include)
	isSparse := commit == "" && w.Repo != nil && w.Repo.MayBeSparse()
	if included[0] == "" && !isSparse {
		return map[string][]string{}, nil
	}
	var all, sparse []string
	var err error
	if w.Repo == nil {
		all, err = newFolder(w, Request{}).walk(ctx, []string{""})
	} else {
		all, sparse, err = w.Repo.TrackedAndSparse(ctx)
	}
	unlisted := map[string][]string{}
	for _, path := range all {
		if !within(path, included) {
			unlisted[source.NotIncluded] = append(unlisted[source.NotIncluded], path)
		}
	}
	if isSparse {
		unlisted[source.Sparse] = onlyWithin(sparse, included)
	}
	return unlisted, err
}
