// Package past reads code from git's history, and says which element of one tree is which in another. The questions
// about the past are in the packages below it.
//
// Nothing here writes to the index, or embeds anything. File versions are read when they are needed, through one git
// process. The index and a small cache only save work: a version that they have need not be parsed.
package past

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/outline"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Reader reads the past of one working tree. It serves one goroutine.
type Reader struct {
	Repo     *git.Repo
	blobs    *scan.Blobs
	index    *storage.Reader // It is nil if there is none that can be read.
	outlines outlineCache
}

// Open returns a reader, which the caller closes. Outside a repository, the error names the purpose.
func Open(ctx context.Context, w *workspace.Workspace, index query.Index, purpose string) (*Reader, error) {
	repo, err := w.Git(purpose)
	if err != nil {
		return nil, err
	}
	blobs, err := scan.OpenBlobs(ctx, w)
	if err != nil {
		return nil, err
	}
	stored, _ := index.Reader() // Without it, the answers are the same.
	return &Reader{Repo: repo, blobs: blobs, index: stored, outlines: outlineCache{w.Index}}, nil
}

// Close ends git's process.
func (r *Reader) Close() { r.blobs.Close() }

// File is a file as one tree has it. Unless it is Indexed it is skipped or absent, and has no text and no elements.
type File struct {
	scan.File
	version *chunk.VersionKey // It is nil until it is needed, like the next.
	outline *outline.Outline
	similar *outline.Outline // This is that of another version, or nil.
}

// Pair is a file before and after. Either side may be Gone.
type Pair struct{ Old, New *File }

// Path returns that of the new side, or else of the old.
func (p Pair) Path() string { return cmp.Or(p.New.Path, p.Old.Path) }

// IsSkipped reports whether a side exists, and is generated or not read. What happened to the file's elements is then
// not known.
func (p Pair) IsSkipped() bool { return p.ReasonToSkip() != "" }

// ReasonToSkip is empty unless the pair is skipped.
func (p Pair) ReasonToSkip() string {
	for _, f := range []*File{p.New, p.Old} {
		if !f.Gone && !f.IsOrdinary() {
			return f.Note
		}
	}
	return ""
}

// Read returns a file for each entry.
func (r *Reader) Read(ctx context.Context, entries ...git.Entry) ([]*File, error) {
	read, err := r.blobs.Read(ctx, entries)
	if err != nil {
		return nil, err
	}
	files := make([]*File, len(read))
	for i := range read {
		files[i] = &File{File: read[i]}
		files[i].Object = cmp.Or(files[i].Object, entries[i].Object)
	}
	return files, nil
}

// ReadPairs returns both sides of each change. For a merge, the old side is that of the first parent.
func (r *Reader) ReadPairs(ctx context.Context, changes []git.Change) ([]Pair, error) {
	var entries []git.Entry
	for _, change := range changes {
		entries = append(entries, change.Old[0], change.New)
	}
	files, err := r.Read(ctx, entries...)
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(changes))
	for i := range pairs {
		pairs[i] = Pair{Old: files[2*i], New: files[2*i+1]}
	}
	return pairs, nil
}

// entryAt returns what a commit or the working tree has at a path. In a commit, that may not exist.
func (r *Reader) entryAt(ctx context.Context, commit, path string) (git.Entry, error) {
	if commit == git.WorkingTree {
		return git.Entry{Path: path, Object: git.WorkingTree}, nil
	}
	entries, err := r.Repo.Tree(ctx, commit, []string{path})
	if err != nil || len(entries) != 1 || entries[0].Path != path {
		return git.Entry{}, err
	}
	return entries[0], nil
}

// FileAt returns the file that a commit or the working tree has at a path.
func (r *Reader) FileAt(ctx context.Context, commit, path string) (*File, error) {
	entry, err := r.entryAt(ctx, commit, path)
	if err != nil {
		return nil, err
	}
	files, err := r.Read(ctx, entry)
	if err != nil {
		return nil, err
	}
	return files[0], nil
}

// Outline returns the outline of a file.
func (r *Reader) Outline(ctx context.Context, f *File) *outline.Outline {
	r.lookUp(f)
	r.takeAfterToday(f)
	f.parse(ctx)
	return f.outline
}

// outlineAll gives the files of the pairs their outlines, on all cores.
func (r *Reader) outlineAll(ctx context.Context, pairs []Pair) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range pairs {
		group.Go(func() error {
			r.lookUp(p.Old)
			r.lookUp(p.New)
			p.New.takeAfter(p.Old)
			r.parseAndKeep(ctx, p.New)
			p.Old.takeAfter(p.New)
			r.parseAndKeep(ctx, p.Old)
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (r *Reader) parseAndKeep(ctx context.Context, f *File) {
	if f.outline != nil {
		return
	}
	r.takeAfterToday(f)
	f.parse(ctx)
	if ctx.Err() == nil { // Otherwise the outline is incomplete.
		r.outlines.store(f)
	}
}

// lookUp takes the outline of a file from the cache or from the index, if either has it.
func (r *Reader) lookUp(f *File) {
	if f.outline != nil || !f.Indexed {
		return
	}
	if f.outline = r.outlines.load(f); f.outline != nil || r.index == nil {
		return
	}
	read := func(v storage.View) *outline.Outline { return storedOutline(v, f.key(), f.Text) }
	if stored, err := storage.Get(r.index, read); err == nil { // Otherwise the file is parsed.
		f.outline = stored
	}
}

// key is Key, but hashes the text only once.
func (f *File) key() chunk.VersionKey {
	if f.version == nil {
		f.version = new(f.Key())
	}
	return *f.version
}

func storedOutline(v storage.View, key chunk.VersionKey, text string) *outline.Outline {
	version := v.VersionNum(key)
	if version == 0 {
		return nil
	}
	var spans []chunk.Span
	for _, place := range v.Spans(version) {
		spans = append(spans, place.Span)
	}
	return outline.New(text, spans, v.Elements(version))
}

// takeAfterToday helps a file of which no other version has been parsed. The index may have the one that the working
// tree has at its path.
func (r *Reader) takeAfterToday(f *File) {
	needsHelp := f.Indexed && f.outline == nil && f.similar == nil
	if !needsHelp || r.index == nil || f.Object == git.WorkingTree {
		return
	}
	today := &File{File: r.blobs.Today(f.File)}
	r.lookUp(today)
	f.takeAfter(today)
}

// takeAfter notes that a file is another version of one that may have been parsed.
func (f *File) takeAfter(other *File) {
	switch {
	case f.outline != nil || f.Language != other.Language:
	case other.outline == nil && other.similar != nil:
		f.similar = other.similar
	case other.outline == nil:
	case f.Text == other.Text:
		f.outline = other.outline
	default:
		f.similar = other.outline
	}
}

func (f *File) parse(ctx context.Context) {
	switch {
	case f.outline != nil:
	case f.Indexed:
		f.outline = outline.Parse(ctx, f.Language, f.Text, f.similar)
	default:
		f.outline = outline.New("", nil, nil)
	}
}

// Element is an element in a file.
type Element struct {
	outline.Element
	File *File
}
