// Package cite answers questions about a place that the user already has: what code a target stands for, in the working
// tree or in a commit, what has become of that code, and what a file consists of.
//
// An id stays valid for good. A move changes only its places, and after an edit the stored lineage leads to the chunk
// that replaced it. Where the index has not seen the edit, git's history leads there.
package cite

import (
	"context"
	"errors"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Show returns the code of a target. It asks the shared index about an id that is unknown here.
func Show(
	ctx context.Context, w *workspace.Workspace, index query.Index, given string, o api.ShowOptions,
) (api.Citation, error) {
	t := target.Parse(given)
	if err := t.Check(); err != nil {
		return api.Citation{}, err
	}
	l := lookup{workspace: w, index: index, options: o}
	switch {
	case o.Rev != "":
		return l.inCommit(ctx, t)
	case o.Shared, mayBeShared(w, t) && hasNoCheckout(w, index):
		return showShared(ctx, w.Settings.SharedURL, t)
	}
	c, err := l.inCheckout(ctx, t)
	switch {
	case mayBeShared(w, t) && errors.Is(err, target.ErrUnknownChunk):
		return showShared(ctx, w.Settings.SharedURL, t)
	case err == nil && c.State == api.Removed && w.Repo != nil:
		return l.throughGit(ctx, c)
	default:
		return c, err
	}
}

// lookup is one call of Show.
type lookup struct {
	workspace *workspace.Workspace
	index     query.Index
	options   api.ShowOptions
}

func (l lookup) inCheckout(ctx context.Context, t target.Target) (c api.Citation, err error) {
	need := query.Need{NoSync: l.options.NoSync}
	err = query.Read(ctx, l.workspace, l.index, need, func(checkout query.Checkout) error {
		cited, err := findCited(ctx, checkout, t)
		if err != nil {
			return err
		}
		c = cited.Citation
		c.Warnings = slices.Concat(staleWarnings(cited.livePlaces, checkout.State), checkout.State.Warnings)
		if len(cited.elements) > 0 {
			c.Element = wholeOf(cited.elements[0], l.options.Context)
			c.Others = query.ElementPlaces(cited.elements[1:])
		}
		return nil
	})
	return c, err
}

// Chunk returns the chunk that a target cites or, after an edit, the one that it became. Its text may be gone.
func Chunk(
	ctx context.Context, w *workspace.Workspace, index query.Index, given string, need query.Need,
) (id chunk.ID, text string, err error) {
	t := target.Parse(given)
	if err := t.Check(); err != nil {
		return 0, "", err
	}
	isShared := mayBeShared(w, t) && hasNoCheckout(w, index)
	if !isShared {
		err = query.Read(ctx, w, index, need, func(checkout query.Checkout) error {
			cited, err := findCited(ctx, checkout, t)
			id, text = cited.latest, cited.latestText
			return err
		})
	}
	if isShared || mayBeShared(w, t) && errors.Is(err, target.ErrUnknownChunk) {
		found, err := readShared(ctx, w.Settings.SharedURL, t)
		return found.id, found.content.Text, err
	}
	return id, text, err
}

// findCited returns what a target cites in a checkout.
func findCited(ctx context.Context, c query.Checkout, t target.Target) (cited, error) {
	elements, err := elementsMeant(ctx, c, t)
	if err != nil {
		return cited{}, err
	}
	if len(elements) > 0 && elements[0].File.Version == 0 {
		return citedOutsideIndex(elements), nil
	}
	id, path, err := chunkMeant(c, t, elements)
	if err != nil {
		return cited{}, err
	}
	found, err := newTracer(c).follow(ctx, id, path)
	found.elements = elements
	if len(elements) == 0 && len(found.livePlaces) > 0 {
		found.elements = []query.Element{c.ElementOf(found.livePlaces[0])}
	}
	return found, err
}

// citedOutsideIndex cites the first of some elements, whose file the index does not have.
func citedOutsideIndex(elements []query.Element) cited {
	e := elements[0]
	span := e.File.SpanAt(e.ChunkStart)
	found := cited{latest: span.ID, latestText: e.File.Text(span.Start, span.End), elements: elements}
	found.Citation = api.Citation{ID: span.ID.String(), State: api.Live, Locations: []api.Place{e.Place()}}
	return found
}

// staleWarnings names the files among some places that have changed since the index saw them.
func staleWarnings(places []storage.Place, state query.State) []string {
	var warnings []string
	for _, place := range places {
		if state.Stale[place.Path] {
			warnings = append(warnings, target.HasChanged(place.Path)+"; this code may no longer be there")
		}
	}
	return slices.Compact(warnings)
}
