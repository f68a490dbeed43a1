package cite

// This file looks an id up in a team's index. That keeps no lineage, so a chunk there is either live or removed.

import (
	"context"
	"errors"
	"fmt"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/shared"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

func mayBeShared(w *workspace.Workspace, t target.Target) bool {
	return t.IsID && w.Settings.SharedURL != ""
}

// hasNoCheckout is true for someone who should not get an index of the folder where they happen to stand.
func hasNoCheckout(w *workspace.Workspace, index query.Index) bool {
	if w.Repo != nil {
		return false
	}
	_, err := index.Reader()
	return err != nil
}

func showShared(ctx context.Context, url string, t target.Target) (api.Citation, error) {
	found, err := readShared(ctx, url, t)
	c := api.Citation{ID: found.id.String(), State: api.Live, Locations: found.places}
	c.Description = query.Description(found.span, found.content)
	if len(found.places) == 0 {
		c.State, c.Text = api.Removed, found.content.Text
		return c, err
	}
	first := found.places[0]
	c.Element = &api.Whole{Definition: api.Definition{Place: first, Line: first.StartLine, Text: found.content.Text}}
	return c, err
}

type sharedChunk struct {
	id      chunk.ID
	content storage.Content
	span    chunk.Span // This is that of the first place.
	places  []api.Place
}

func readShared(ctx context.Context, url string, t target.Target) (found sharedChunk, err error) {
	if !t.IsID {
		return found, fmt.Errorf("%q is not a chunk's id, and the shared index knows chunks by that alone", t.Given)
	}
	db, err := shared.Connect(ctx, url)
	if err != nil {
		return found, err
	}
	defer db.Close()
	var ids []chunk.ID
	err = db.Read(ctx, shared.Scope{}, func(r *shared.Reader) error {
		if ids = r.KnownIDs(t.Low, t.High, 2); len(ids) != 1 {
			return nil
		}
		found.content = r.Contents(ids)[ids[0]]
		commits := query.Commits(r.Repos())
		for i, p := range r.Places(ids) {
			if i == 0 {
				found.span = p.Span
			}
			place := query.PlaceAt(p.Span, p.Path, p.Language)
			place.Repo, place.Commit = p.Repo, commits[p.Repo]
			found.places = append(found.places, place)
		}
		return nil
	})
	if err != nil && !errors.Is(err, shared.ErrEmpty) {
		return found, err
	}
	found.id, err = t.Only(ids)
	return found, err
}
