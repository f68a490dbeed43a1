package cite

import (
	"context"
	"slices"
	"time"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Version is one text that an element has had. indexing.Version explains the fields.
type Version struct {
	Place      query.Place
	State      string
	Until      time.Time
	LastCommit string
}

// History lists the versions of a cited element that the index has seen, oldest first.
func History(ctx context.Context, w *workspace.Workspace, index query.Index, citation string) ([]Version, error) {
	var versions []Version
	err := query.Read(ctx, index, query.Need{}, func(v storage.View, state query.State) (err error) {
		versions, err = Versions(query.NewCheckout(w, v, state), citation)
		return err
	})
	return versions, err
}

// Versions is History for a checkout that is open already.
func Versions(c query.Checkout, citation string) ([]Version, error) {
	id, path, err := target.Parse(citation).Chunk(c)
	if err != nil {
		return nil, err
	}
	return versionsOf(newTracer(c), id, path), nil
}

func versionsOf(t tracer, id chunk.ID, preferredPath string) []Version {
	earlier := reachable(id, t.index.Predecessors)
	// An older vidx made a chunk of a lone "}". That leads to the method before it, but was never a version of it.
	earlier = slices.DeleteFunc(earlier, func(id chunk.ID) bool { return chunk.OnlyCloses(t.content(id).Text) })
	slices.Reverse(earlier)
	later := reachable(id, t.index.Successors)

	var versions []Version
	listed := map[chunk.ID]bool{}
	for _, id := range slices.Concat(earlier, later) {
		if !listed[id] {
			listed[id] = true
			versions = append(versions, versionOf(t, id, preferredPath))
		}
	}
	slices.SortStableFunc(versions, byAge)
	return versions
}

func versionOf(t tracer, id chunk.ID, preferredPath string) Version {
	if places := t.places(id, preferredPath); len(places) > 0 {
		return Version{Place: query.PlaceOf(places[0]), State: Live}
	}
	last := t.lastSeen(id)
	version := Version{Place: query.PlaceOf(last.Place), State: Removed, Until: last.Time, LastCommit: last.Commit}
	if _, found := t.liveSuccessor(id); found {
		version.State = Superseded
	}
	return version
}

// byAge orders versions by when they left a checkout. Those that have not left come last.
func byAge(a, b Version) int {
	if a.Until.IsZero() != b.Until.IsZero() {
		return b.Until.Compare(a.Until)
	}
	return a.Until.Compare(b.Until)
}
