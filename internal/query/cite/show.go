// Package cite answers questions about a place that the user already has: what a
// cited chunk has become, which versions it has had, and what a file consists of.
//
// A citation is any target; see that package. An id stays valid for good: a move
// changes only its places, and after an edit the stored lineage leads to the
// chunk that replaced it.
package cite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/shared"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Options are those of indexing.ShowOptions, and a commit.
type Options struct {
	Context int
	NoSync  bool
	Shared  bool
	// Rev resolves the citation in a commit, in place of the working tree.
	Rev string
}

// Citation is what has become of a chunk. indexing.Citation explains the fields.
type Citation struct {
	ID                       chunk.ID
	State, Text, Description string
	Locations                []query.Place
	Element                  *Whole // It is nil if the code was removed, or is in the shared index.
	Others                   []query.Place

	Successor     *Successor // It is nil unless the chunk is superseded.
	LastPlace     *query.Place
	LastCommit    string
	Before, After []string
	Warnings      []string
}

// Successor is the live chunk that a superseded one became.
type Successor struct {
	ID        chunk.ID
	Text      string
	Locations []query.Place
}

// Show resolves a citation in the local index. It asks the shared index about an id that is unknown there.
func Show(
	ctx context.Context, w *workspace.Workspace, index query.Index, citation string, options Options,
) (Citation, error) {
	t := target.Parse(citation)
	sharedMayKnow := t.IsID && w.Settings.SharedURL != ""
	// Someone with no checkout should not get an index of the folder where they happen to stand.
	if options.Shared || sharedMayKnow && hasNoCheckout(w, index) {
		return showShared(ctx, w.Settings.SharedURL, t)
	}
	c, err := showLocal(ctx, w, index, t, options)
	if sharedMayKnow && errors.Is(err, target.ErrUnknownChunk) {
		return showShared(ctx, w.Settings.SharedURL, t)
	}
	return c, err
}

func hasNoCheckout(w *workspace.Workspace, index query.Index) bool {
	if w.Repo != nil {
		return false
	}
	_, err := index.Reader()
	return err != nil
}

func showLocal(
	ctx context.Context, w *workspace.Workspace, index query.Index, t target.Target, options Options,
) (Citation, error) {
	if err := t.Check(); err != nil {
		return Citation{}, err
	}
	var c Citation
	need := query.Need{Rev: options.Rev, NoSync: options.NoSync}
	err := query.Read(ctx, index, need, func(v storage.View, state query.State) error {
		var err error
		c, err = showIn(query.NewCheckout(w, v, state), t, options.Context)
		return err
	})
	return c, err
}

// showIn resolves a target in a checkout, with so many lines of context.
func showIn(checkout query.Checkout, t target.Target, context int) (Citation, error) {
	meant, err := elementsMeant(checkout, t)
	if err != nil {
		return Citation{}, err
	}
	id, path, err := chunkMeant(checkout, t, meant)
	if err != nil {
		return Citation{}, err
	}
	c, livePlaces := follow(newTracer(checkout), id, path)
	c.Warnings = slices.Concat(staleWarnings(livePlaces, checkout.State), checkout.State.Warnings)
	if len(livePlaces) == 0 {
		return c, nil
	}
	at := livePlaces[0]
	c.Before, c.After = linesAround(checkout.FileOf(at), at.Start, at.End, context)
	if len(meant) == 0 {
		meant = []query.Element{checkout.ElementOf(at)}
	}
	c.Element = newWhole(meant[0], context)
	c.Others = query.ElementPlaces(meant[1:])
	return c, nil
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

// follow says what has become of a chunk, and returns the places of the live code that it is or became.
func follow(t tracer, id chunk.ID, preferredPath string) (Citation, []storage.Place) {
	content := t.content(id)
	places := t.places(id, preferredPath)
	c := Citation{ID: id, Text: content.Text, Locations: query.PlacesOf(places)}
	if len(places) > 0 {
		c.State = Live
		c.Text += places[0].Closing
		c.Description = query.Description(places[0].Span, content)
		return c, places
	}
	last := t.lastSeen(id)
	if t.isFromEncryptedFile(id) {
		c.Text = ""
	} else {
		c.Description = query.Description(last.Span, content)
	}
	successor, found := t.liveSuccessor(id)
	if found {
		places = t.places(successor, last.Path)
		c.State = Superseded
		c.Successor = &Successor{successor, t.content(successor).Text + firstClosing(places), query.PlacesOf(places)}
	} else {
		c.State = Removed
		last = t.lastSighting(id)
	}
	if last.Path != "" {
		c.LastPlace = new(query.PlaceOf(last.Place))
		c.LastCommit = last.Commit
	}
	return c, places
}

func firstClosing(places []storage.Place) string {
	if len(places) == 0 {
		return ""
	}
	return places[0].Closing
}

// showShared looks an id up on the server. That keeps no lineage, so a chunk is either live or removed.
func showShared(ctx context.Context, url string, t target.Target) (Citation, error) {
	if !t.IsID {
		const message = "%q is not a chunk's id, and the shared index knows chunks by that alone"
		return Citation{}, fmt.Errorf(message, t.Given)
	}
	db, err := shared.Connect(ctx, url)
	if err != nil {
		return Citation{}, err
	}
	defer db.Close()
	var ids []chunk.ID
	var c Citation
	err = db.Read(ctx, shared.Scope{}, func(r *shared.Reader) error {
		ids = r.KnownIDs(t.Low, t.High, 2)
		if len(ids) == 1 {
			c = sharedCitation(r, ids[0])
		}
		return nil
	})
	if err != nil && !errors.Is(err, shared.ErrEmpty) {
		return Citation{}, err
	}
	_, err = t.Only(ids)
	return c, err
}

func sharedCitation(r *shared.Reader, id chunk.ID) Citation {
	ids := []chunk.ID{id}
	content := r.Contents(ids)[id]
	places := r.Places(ids)
	if len(places) == 0 {
		description := query.Description(chunk.Span{}, content)
		return Citation{ID: id, State: Removed, Text: content.Text, Description: description}
	}
	commits := query.Commits(r.Repos())
	c := Citation{ID: id, State: Live, Text: content.Text, Description: query.Description(places[0].Span, content)}
	for _, p := range places {
		place := query.PlaceAt(p.Span, p.Path, p.Language)
		place.Repo = p.Repo
		place.Commit = commits[p.Repo]
		c.Locations = append(c.Locations, place)
	}
	return c
}
