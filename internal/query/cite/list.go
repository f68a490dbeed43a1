package cite

import (
	"cmp"
	"context"
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Listing is some places, and the names that are declared in them without being their own.
type Listing struct {
	Places []query.Place
	Names  []Name
}

// Name is an element that shares a chunk.
type Name struct {
	chunk.Element
	Chunk int // This is the index of the chunk in the listing or the outline.
}

// List returns the places in some files, folders or globs, or in all files, by path and line. It never syncs.
func List(
	ctx context.Context, w *workspace.Workspace, index query.Index, paths []string, withNames bool,
) (Listing, error) {
	wanted, err := filter.New(filter.Options{Paths: paths}, w.Resolve)
	if err != nil {
		return Listing{}, err
	}
	matcher := wanted.Matcher()
	var listing Listing
	err = query.Read(ctx, index, query.Need{NoSync: true}, func(v storage.View, state query.State) error {
		files := query.NewCheckout(w, v, state).Files()
		for _, f := range files {
			matcher.See(f.Path)
		}
		for _, f := range files {
			if !matcher.Keep(f.Path, f.Language) {
				continue
			}
			places := v.FilePlaces(f)
			if withNames {
				names := sharedNames(v.Elements(f.Version), places, len(listing.Places))
				listing.Names = append(listing.Names, names...)
			}
			listing.Places = append(listing.Places, query.PlacesOf(places)...)
		}
		return nil
	})
	return listing, err
}

// sharedNames returns those elements of a file that no place is named after. The file's places are listed from the
// given index on.
func sharedNames(elements []chunk.Element, places []storage.Place, firstIndex int) []Name {
	var names []Name
	named := map[int]bool{} // A place is named after one element, even if an overload on the same line has its symbol.
	for _, e := range elements {
		i, found := slices.BinarySearchFunc(places, e.ChunkStart, func(p storage.Place, line int) int {
			return cmp.Compare(p.Start, line)
		})
		if !found {
			continue // A read has failed, which the transaction reports.
		}
		if places[i].Symbol == e.Symbol && !named[i] {
			named[i] = true
			continue
		}
		names = append(names, Name{Element: e, Chunk: firstIndex + i})
	}
	return names
}
