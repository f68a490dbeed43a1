package scan

// This file reads single files of any commit, without listing that commit. It goes by the rules of the working tree, so
// what is left out of the index today is left out of the past too.

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Excluded is the note for a file that a .vidxignore or vidx.include leaves out.
const Excluded = "excluded"

// Blobs reads files from git's objects through one process, and from the working tree. It serves one goroutine.
type Blobs struct {
	rules     Result
	disk      *folder
	objects   *git.Objects
	isPartial bool
	judged    map[string]Suspect // This says, by path, whether a file is skipped unread.
	fetched   map[string]bool    // A partial clone is known to have these blobs.
}

// OpenBlobs returns a reader, which the caller closes. The workspace must have a repository.
func OpenBlobs(ctx context.Context, w *workspace.Workspace) (*Blobs, error) {
	objects, err := w.Repo.Objects(ctx, false)
	if err != nil {
		return nil, err
	}
	disk := newFolder(w, Request{})
	return &Blobs{
		rules: Result{tree: disk, workspace: w}, disk: disk, objects: objects, isPartial: w.Repo.IsPartialClone(),
		judged: map[string]Suspect{}, fetched: map[string]bool{},
	}, nil
}

// Close ends git's process.
func (b *Blobs) Close() { b.objects.Close() }

// Read returns a file for each entry. One for an entry that does not exist is Gone.
func (b *Blobs) Read(ctx context.Context, entries []git.Entry) ([]File, error) {
	if err := b.Prepare(ctx, entries); err != nil {
		return nil, err
	}
	if len(entries) == 1 { // A history reads one file after another, and a goroutine would only delay each.
		file, err := b.read(entries[0])
		return []File{file}, err
	}
	files := make([]File, len(entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // One waits for git while the others decode.
	for i, e := range entries {
		group.Go(func() (err error) {
			files[i], err = b.read(e)
			return err
		})
	}
	return files, group.Wait()
}

// Prepare has a partial clone download, in one request, what it lacks of the entries that are not skipped.
func (b *Blobs) Prepare(ctx context.Context, entries []git.Entry) error {
	if err := b.judgePaths(ctx, entries); err != nil || !b.isPartial {
		return err
	}
	var wanted []string
	for _, e := range entries {
		isBlob := e.Exists() && e.Object != git.WorkingTree
		if isBlob && b.reasonToSkip(e) == "" && !b.fetched[e.Object] {
			wanted = append(wanted, e.Object)
		}
	}
	if err := b.rules.workspace.Repo.Fetch(ctx, wanted); err != nil {
		return fmt.Errorf("this partial clone lacks older files, and cannot download them: %w", err)
	}
	for _, object := range wanted {
		b.fetched[object] = true
	}
	return nil
}

// judgePaths applies the ignore files, the attributes and the rules for names to the paths that are new.
func (b *Blobs) judgePaths(ctx context.Context, entries []git.Entry) error {
	var paths []entry
	r := b.rules
	for _, e := range entries {
		if _, known := b.judged[e.Path]; !known && e.Exists() {
			paths = append(paths, entry{Path: e.Path})
			r.Suspects = append(r.Suspects, Suspect{entry: entry{Path: e.Path}})
		}
	}
	if len(paths) == 0 {
		return nil
	}
	found, err := r.readRules(ctx, paths)
	if err != nil {
		return err
	}
	if err := r.applyAttributes(ctx, "", found); err != nil {
		return err
	}
	r.skipByName()
	for _, s := range r.Suspects {
		if !found.includes(s.Path) {
			s.skip = Excluded
		}
		b.judged[s.Path] = s
	}
	return nil
}

func (b *Blobs) reasonToSkip(e git.Entry) string {
	switch {
	case e.Symlink:
		return source.Symlink
	case e.Submodule:
		return source.Submodule
	default:
		return b.judged[e.Path].skip
	}
}

func (b *Blobs) read(e git.Entry) (File, error) {
	if !e.Exists() {
		return File{Gone: true}, nil
	}
	if reason := b.reasonToSkip(e); reason != "" {
		return File{Path: e.Path, Note: reason}, nil
	}
	if e.Object == git.WorkingTree {
		return b.readFromDisk(e.Path), nil
	}
	data, err := b.objects.ReadStart("blob", e.Object, b.rules.readLimit(e.Path)+1)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", e.Path, err)
	}
	return b.rules.judge(File{Path: e.Path}, data, ""), nil // git has converted a blob to UTF-8.
}

// Today returns what the working tree has at the path of a file that was read. It may be called from any goroutine,
// as long as none reads other files meanwhile.
func (b *Blobs) Today(old File) File { return b.readFromDisk(old.Path) }

func (b *Blobs) readFromDisk(path string) File {
	examined := []entry{{Path: path}}
	b.disk.statAll(examined)
	if examined[0].skip == isAbsent || examined[0].skip == isFolder {
		return File{Gone: true}
	}
	return b.rules.Read(Suspect{entry: examined[0], charset: b.judged[path].charset})
}
