// Package past reads code from git's history, and says which element of one tree is which in another. The questions
// about the past are in the packages below it.
//
// Nothing here writes to the index, or embeds anything. File versions are read when they are needed, through one git
// process. The index only saves work: a version that it has need not be parsed.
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
	Repo  *git.Repo
	blobs *scan.Blobs
	index *storage.Reader // It is nil if there is none that can be read.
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
	return &Reader{Repo: repo, blobs: blobs, index: stored}, nil
}

// Close ends git's process.
func (r *Reader) Close() { r.blobs.Close() }

// File is a file as one tree has it. Unless it is Indexed it is skipped or absent, and has no text and no elements.
type File struct {
	scan.File
	Object  string
	outline *outline.Outline // It is nil until it is needed.
	similar *outline.Outline // This is that of another version, or nil.
}

// Pair is a file before and after. Either side may be Gone.
type Pair struct{ Old, New *File }

// Path returns that of the new side, or else of the old.
func (p Pair) Path() string { return cmp.Or(p.New.Path, p.Old.Path) }

// IsSkipped reports whether a side exists and is not read. What happened to the file's elements is then not known.
func (p Pair) IsSkipped() bool { return p.ReasonToSkip() != "" }

// ReasonToSkip is empty unless the pair is skipped.
func (p Pair) ReasonToSkip() string {
	for _, f := range []*File{p.New, p.Old} {
		if !f.Gone && !f.Indexed {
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
		files[i] = &File{File: read[i], Object: entries[i].Object}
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

// EntryAt returns what a commit or the working tree has at a path. In a commit, that may not exist.
func (r *Reader) EntryAt(ctx context.Context, commit, path string) (git.Entry, error) {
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
	entry, err := r.EntryAt(ctx, commit, path)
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
	f.parse(ctx)
	return f.outline
}

// outlineAll gives the files of the pairs their outlines, on all cores.
func (r *Reader) outlineAll(ctx context.Context, pairs []Pair) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range pairs {
		group.Go(func() error {
			r.lookUp(p.Old, p.New)
			p.New.takeAfter(p.Old)
			p.New.parse(ctx)
			p.Old.takeAfter(p.New)
			p.Old.parse(ctx)
			return ctx.Err()
		})
	}
	return group.Wait()
}

// lookUp takes the outlines of files from the index, as far as it has them.
func (r *Reader) lookUp(files ...*File) {
	for _, f := range files {
		if r.index == nil || f.outline != nil || !f.Indexed {
			continue
		}
		key := f.Key()
		read := func(v storage.View) *outline.Outline { return storedOutline(v, key, f.Text) }
		stored, err := storage.Get(r.index, read)
		if err == nil { // Otherwise the file is parsed.
			f.outline = stored
		}
	}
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
