package history

// This file finds code in a commit. A path is read from git alone. Only a name or an id needs the commit indexed.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/outline"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// oldCode is what a target stands for in a commit.
type oldCode struct {
	commit  string
	element *past.Element
	line    int              // This is the line that was asked for, or else that of the element's name.
	lines   *outline.Element // It is nil unless a range of lines was asked for.
	others  []query.Place    // A name may stand for these too.
}

func (c oldCode) shown() past.Element {
	if c.lines != nil {
		return past.Element{Element: *c.lines, File: c.element.File}
	}
	return *c.element
}

func findAt(
	ctx context.Context, r *past.Reader, w *workspace.Workspace, index query.Index, rev, given string,
) (oldCode, error) {
	t := target.Parse(given)
	if err := t.Check(); err != nil {
		return oldCode{}, err
	}
	commit, err := r.Repo.Commit(ctx, rev)
	if err != nil {
		return oldCode{}, err
	}
	readings := t.Readings()
	if strings.ContainsAny(t.Given, "./") {
		const anyLength = 1 << 30
		readings = append(readings, target.FileLines{Path: t.Given, Range: target.Range{From: 1, To: anyLength}})
	}
	for _, at := range readings {
		file, err := fileNamed(ctx, r, w, commit, at.Path)
		if err != nil {
			return oldCode{}, err
		}
		if !file.Gone {
			return linesAt(ctx, r, commit, file, at)
		}
	}
	if cited := t.Readings(); len(cited) > 0 {
		return oldCode{}, target.AbsentError(rev + " has no file " + cited[len(cited)-1].Path)
	}
	return namedAt(ctx, r, w, index, commit, t)
}

// fileNamed takes a path as the user gives it.
func fileNamed(ctx context.Context, r *past.Reader, w *workspace.Workspace, commit, given string) (*past.File, error) {
	paths, err := w.Resolve(given)
	if err != nil {
		return nil, err
	}
	file, err := r.FileAt(ctx, commit, paths[0])
	if err == nil && !file.Indexed && len(paths) > 1 {
		return r.FileAt(ctx, commit, paths[1])
	}
	return file, err
}

func linesAt(
	ctx context.Context, r *past.Reader, commit string, file *past.File, at target.FileLines,
) (oldCode, error) {
	if !file.Indexed {
		return oldCode{}, fmt.Errorf("%s is skipped: %s", at.Path, file.Note)
	}
	if err := at.Check(); err != nil {
		return oldCode{}, err
	}
	o := r.Outline(ctx, file)
	e, found := o.At(at.From)
	if !found {
		const message = "in %s, %s has no text on or after line %d"
		return oldCode{}, target.AbsentError(fmt.Sprintf(message, past.Short(commit), at.Path, at.From))
	}
	code := oldCode{commit: commit, element: &past.Element{Element: e, File: file}, line: max(at.From, e.Start)}
	if at.To != 0 {
		to := min(at.To, o.LastLine())
		code.lines = &outline.Element{
			ID: o.SpanAt(at.From).ID, Kind: cite.KindLines,
			Line: at.From, Start: at.From, End: to, Text: o.Text(at.From, to),
		}
		if e.Start <= at.From && to <= e.End {
			code.lines.Name, code.lines.Symbol = e.Name, e.Symbol
		}
	}
	return code, nil
}

func namedAt(
	ctx context.Context, r *past.Reader, w *workspace.Workspace, index query.Index, commit string, t target.Target,
) (oldCode, error) {
	code := oldCode{commit: commit}
	var path string
	var meant chunk.Element
	need := query.Need{Rev: commit, KeywordsOnly: true}
	err := query.Read(ctx, index, need, func(v storage.View, s query.State) error {
		elements, err := target.Find(query.NewCheckout(w, v, s), t.Given)
		if err != nil {
			return err
		}
		path, meant, code.others = elements[0].File.Path, elements[0].Element, query.ElementPlaces(elements[1:])
		return nil
	})
	if err != nil {
		return oldCode{}, err
	}
	file, err := r.FileAt(ctx, commit, path)
	if err != nil {
		return oldCode{}, err
	}
	if code.element = r.Locate(ctx, file, meant); code.element == nil {
		return oldCode{}, fmt.Errorf("%s is skipped: %s", path, file.Note)
	}
	code.line = code.element.Line
	return code, nil
}

// sighting is a commit that may have a chunk.
type sighting struct {
	id           chunk.ID
	commit, path string
}

// sightingsOf returns the searched commits that have a chunk, and the one that was checked out when it was last seen.
func sightingsOf(v storage.View, id chunk.ID) []sighting {
	number := v.ChunkNums([]chunk.ID{id})[id]
	var sightings []sighting
	for _, key := range v.CheckoutKeys() {
		if commit, isCommit := strings.CutPrefix(key, storage.RevPrefix); isCommit {
			for _, place := range v.Places(key, []num.Chunk{number}) {
				sightings = append(sightings, sighting{id: id, commit: commit, path: place.Path})
			}
		}
	}
	if last := v.LastSeen(id); last.Commit != "" {
		sightings = append(sightings, sighting{id: id, commit: last.Commit, path: last.Path})
	}
	return sightings
}

// recall returns the code at the first sighting that git confirms. The chunk may never have been committed, and the
// commit may be gone.
func recall(ctx context.Context, r *past.Reader, sightings []sighting) (code oldCode, found bool) {
	for _, s := range sightings {
		file, err := r.FileAt(ctx, s.commit, s.path)
		if err != nil {
			continue
		}
		o := r.Outline(ctx, file)
		if i := slices.IndexFunc(o.Spans(), func(span chunk.Span) bool { return span.ID == s.id }); i >= 0 {
			line := o.Spans()[i].Start
			whole, _ := o.At(line)
			return oldCode{commit: s.commit, element: &past.Element{Element: whole, File: file}, line: line}, true
		}
	}
	return oldCode{}, false
}
