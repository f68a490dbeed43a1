package history

// This file shows code as a commit has it, and says what has become of it in the working tree.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/outline"
	"github.com/vidx/vidx/internal/code/patch"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Citation is a citation with what git adds to it. indexing.Citation explains the fields.
type Citation struct {
	cite.Citation
	Commit    string
	Now       *query.Definition
	RemovedBy *past.Commit
}

// Show is cite.Show with the help of git. It reads the target in a commit if rev names one, and it follows code that
// the index takes for removed through the commits that the index has not seen.
func Show(
	ctx context.Context, w *workspace.Workspace, index query.Index, given, rev string, o cite.Options,
) (Citation, error) {
	s := shower{workspace: w, index: index, options: o}
	if rev != "" {
		return s.showAt(ctx, rev, given)
	}
	found, err := cite.Show(ctx, w, index, given, o)
	if err != nil || found.State != cite.Removed || o.Shared || w.Repo == nil {
		return Citation{Citation: found}, err
	}
	return s.showLost(ctx, found)
}

type shower struct {
	workspace *workspace.Workspace
	index     query.Index
	options   cite.Options
}

func (s shower) showAt(ctx context.Context, rev, given string) (Citation, error) {
	r, err := past.Open(ctx, s.workspace, s.index, "reading a commit")
	if err != nil {
		return Citation{}, err
	}
	defer r.Close()
	old, err := findAt(ctx, r, s.workspace, s.index, rev, given)
	if err != nil {
		return Citation{}, err
	}
	o := r.Outline(ctx, old.element.File)
	span := o.SpanAt(old.line)
	c := Citation{Commit: old.commit}
	c.ID, c.Text, c.Others = span.ID, o.Text(span.Start, span.End), old.others
	c.Description = query.Description(span, storage.Content{Text: c.Text})
	c.Before, c.After = linesAround(o, span.Start, span.End, s.options.Context)
	c.Element = s.whole(o, old.shown())
	if err := s.follow(ctx, r, old, &c); err != nil {
		return Citation{}, err
	}
	if c.State != cite.Live {
		file := old.element.File
		c.LastPlace, c.LastCommit = new(query.PlaceAt(span, file.Path, file.Language)), old.commit
	}
	return c, nil
}

// showLost takes a chunk that the index cannot follow, such as one that it knows only from a search of a commit.
func (s shower) showLost(ctx context.Context, lost cite.Citation) (Citation, error) {
	c := Citation{Citation: lost}
	r, err := past.Open(ctx, s.workspace, s.index, "following old code")
	if err != nil {
		return Citation{}, err
	}
	defer r.Close()
	old, found := recall(ctx, r, sightingsIn(s.index, lost.ID))
	if !found {
		return c, nil
	}
	s.options.NoSync = true // That has just been done.
	if err := s.follow(ctx, r, old, &c); err != nil {
		return Citation{}, err
	}
	if c.LastPlace == nil {
		file := old.element.File
		span := r.Outline(ctx, file).SpanAt(old.line)
		c.LastPlace, c.LastCommit = new(query.PlaceAt(span, file.Path, file.Language)), old.commit
	}
	if c.Successor == nil {
		return c, nil
	}
	// From here on, it is a citation like one that the index has followed itself.
	now, err := cite.Show(ctx, s.workspace, s.index, c.Successor.ID.String(), s.options)
	c.Element, c.Before, c.After, c.Now = now.Element, now.Before, now.After, nil
	return c, err
}

func sightingsIn(index query.Index, id chunk.ID) []sighting {
	reader, err := index.Reader()
	if err != nil {
		return nil // The answer came from the shared index.
	}
	// The index was just read, and without sightings the citation stays as it is.
	sightings, _ := storage.Get(reader, func(v storage.View) []sighting { return sightingsOf(v, id) })
	return sightings
}

// follow gives a citation its state, and all else that it says of the working tree.
func (s shower) follow(ctx context.Context, r *past.Reader, old oldCode, c *Citation) error {
	fate, err := forward(ctx, r, old.commit, old.element)
	if err != nil && (ctx.Err() != nil || !r.Repo.IsPartialClone()) {
		return err
	}
	if err != nil {
		c.Warnings = append(c.Warnings, fmt.Sprintf("the code may live on in another place or form: %v", err))
	}
	if fate.now != nil {
		c.Now = new(fate.now.Definition())
		c.Now.Line = patch.LineAfter(old.element.Element, fate.now.Element, old.line)
	}
	need := query.Need{NoSync: s.options.NoSync, KeywordsOnly: true}
	return query.Read(ctx, s.index, need, func(v storage.View, state query.State) error {
		c.Warnings = slices.Concat(c.Warnings, slices.DeleteFunc(slices.Clone(state.Warnings), c.hasWarning))
		c.Locations = placesNear(v, state, c.ID, c.Now)
		switch {
		case len(c.Locations) > 0:
			c.State = cite.Live
		case fate.now != nil:
			o := r.Outline(ctx, fate.now.File)
			span := o.SpanAt(c.Now.Line)
			c.State = cite.Superseded
			c.Successor = &cite.Successor{ID: span.ID, Text: o.Text(span.Start, span.End)}
			c.Successor.Locations = placesNear(v, state, span.ID, c.Now)
		default:
			c.State, c.RemovedBy = cite.Removed, fate.removedBy
		}
		return nil
	})
}

func (c *Citation) hasWarning(warning string) bool { return slices.Contains(c.Warnings, warning) }

// placesNear returns the places of a chunk in the checkout. That in the given element comes first.
func placesNear(v storage.View, state query.State, id chunk.ID, near *query.Definition) []query.Place {
	number := v.ChunkNums([]chunk.ID{id})[id]
	places := query.PlacesOf(v.Places(state.Checkout, []num.Chunk{number}))
	own := slices.IndexFunc(places, func(p query.Place) bool {
		return near != nil && p.Path == near.Place.Path && p.StartLine <= near.Line && near.Line <= p.EndLine
	})
	if own > 0 {
		places[0], places[own] = places[own], places[0]
	}
	return places
}

func (s shower) whole(o *outline.Outline, e past.Element) *cite.Whole {
	whole := &cite.Whole{Definition: e.Definition()}
	whole.Before, whole.After = linesAround(o, e.Start, e.End, s.options.Context)
	return whole
}

// linesAround returns up to n lines on each side of a range.
func linesAround(o *outline.Outline, from, to, n int) (before, after []string) {
	lines := func(from, to int) []string {
		from, to = max(from, 1), min(to, o.LastLine())
		if from > to {
			return nil
		}
		return strings.Split(o.Text(from, to), "\n")
	}
	return lines(from-n, from-1), lines(to+1, to+n)
}
