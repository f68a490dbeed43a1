// Package scan finds what may have changed in a working tree or a commit since
// the index last saw it, without reading the files that have not.
//
// Each file has a stamp, which is a hash of what the file system or git says about the
// file and of the rules by which it was judged. An equal stamp means an equal result.
// Scan compares stamps and returns the suspects, and Result.Read then reads each of those.
//
// Blobs reads single files of any commit. Both read through the Gate, which keeps back what is private.
package scan

import (
	"context"
	"errors"

	"github.com/vidx/vidx/internal/tree/workspace"
)

// Request says what to scan.
type Request struct {
	Commit string   // It is empty for the working tree.
	Under  []string // If it is given, only these files and folders are looked at.
	Force  bool     // With Force, every file is a suspect, whatever its stamp.
	// Named reads a file that is skipped only for its size or its kind, since the user has asked for it.
	Named bool
	// KeepListing lets the scan write git's list of files to the index's folder, for the next scans to use.
	KeepListing bool
	// With TrustMonitor, only the files that the monitor of core.fsmonitor names are examined, where that is safe.
	// Generation is then that of the checkout whose files Known returns.
	TrustMonitor bool
	Generation   int64
	// Known returns the files that the index has at or below a path. It is called
	// while git lists the tree.
	Known func(under string) ([]Known, error)
}

// Known is a file as the index last saw it.
type Known struct {
	Path       string
	Stamp      int64
	IsOrdinary bool // It is false for a skipped or a generated file.
}

// Result is what a scan found. The caller closes it.
type Result struct {
	Head      string
	MidRebase bool
	Suspects  []Suspect // They are sorted by path.
	Vanished  []string  // These paths are known to the index but no longer count. They are sorted.
	Unchanged int       // This is the number of ordinary files whose stamp is the same.
	Excluded  []string  // A .vidxignore leaves these paths out.

	tree      tree
	gate      Gate
	rulesHash int64
	mark      *mark // It is nil unless the scan leaves a new one.
}

// Suspect is a file that is new or has a new stamp.
type Suspect struct {
	entry
	New bool // The index does not know the path.
}

// entry is what a tree says about a path without reading the file.
type entry struct {
	Path   string
	stamp  int64
	racy   bool   // The file could change again without changing its stamp.
	skip   string // This is a reason to skip the file unread, or "".
	object string // In a commit, this is the id of the file's blob.

	// The attributes say how git converts a file of the working tree.
	charset    string // This is its encoding, or "".
	isFiltered bool   // A filter or "ident" changes its text on the way into git.
	// They also say whether it is generated.
	isGenerated bool
}

// tree is a working tree or a commit.
type tree interface {
	// list returns the entries at or below the paths. Unless it fails, it has called loadKnown
	// exactly once. The files that loadKnown returns are sorted, and will probably be among the entries.
	list(ctx context.Context, under []string, loadKnown func() []Known) ([]entry, error)
	// ruleFiles returns the rule files that apply to the entries: those in the working tree, and those in the commit.
	ruleFiles(ctx context.Context, entries []entry) (onDisk, inCommit []ruleFile, err error)
	// prepare is told of all the entries that are going to be read.
	prepare(ctx context.Context, entries []*entry) error
	opener
	close()
}

// Scan compares a tree with what the index knows of it.
func Scan(ctx context.Context, w *workspace.Workspace, req Request) (*Result, error) {
	if req.Commit != "" {
		return scanCommit(ctx, w, req)
	}
	return scanFolder(ctx, w, req)
}

func scanCommit(ctx context.Context, w *workspace.Workspace, req Request) (*Result, error) {
	commit, err := openCommit(ctx, w.Repo, req.Commit)
	if err != nil {
		return nil, err
	}
	r := &Result{Head: req.Commit, tree: commit, gate: Gate{Workspace: w, isNamed: req.Named}}
	if err := r.compare(ctx, req, outermost(req.Under)); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func scanFolder(ctx context.Context, w *workspace.Workspace, req Request) (*Result, error) {
	tree := newFolder(w, req)
	r := &Result{tree: tree, gate: Gate{Workspace: w, isNamed: req.Named}}
	beganMidRebase := midRebase(w)

	// Asking for HEAD starts git, so it runs beside the comparison.
	headErr := make(chan error, 1)
	go func() {
		var err error
		r.Head, err = w.Head(ctx)
		headErr <- err
	}()
	var compareErr error
	if monitor, isOn := monitorOf(w, req); isOn {
		compareErr = r.compareMonitored(ctx, tree, monitor, req)
	} else {
		compareErr = r.compare(ctx, req, outermost(req.Under))
	}
	if err := errors.Join(<-headErr, compareErr); err != nil {
		r.Close()
		return nil, err
	}

	// A rebase may have ended or begun during the scan. Either way, the scan saw a tree that does not last.
	r.MidRebase = beganMidRebase || midRebase(w)
	return r, nil
}

func midRebase(w *workspace.Workspace) bool {
	return w.Repo != nil && w.Repo.MidRebase()
}

// Close releases what Read needs.
func (r *Result) Close() {
	r.tree.close()
}
