package cite

import (
	"context"

	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Outline is the chunks of one file, in order.
type Outline struct {
	Path     string
	Summary  string // It is empty unless a model has written one.
	Entries  []Entry
	Names    []Name
	Warnings []string
}

// Entry is one line of an outline.
type Entry struct {
	Place       query.Place
	Description string
}

// OutlineOf returns the outline of the file at a path as the user gives it.
func OutlineOf(
	ctx context.Context, w *workspace.Workspace, index query.Index, path string, noSync bool,
) (Outline, error) {
	var outline Outline
	err := query.Read(ctx, index, query.Need{NoSync: noSync}, func(v storage.View, state query.State) error {
		checkout := query.NewCheckout(w, v, state)
		file, err := target.File(checkout, path)
		if err != nil && target.IsStale(checkout, path) {
			return target.StaleError(path)
		}
		if err != nil {
			return err
		}
		outline = Outline{Path: file.Path, Summary: v.Summary(v.SummaryKey(file.Version))}
		if state.Stale[file.Path] {
			outline.Warnings = []string{target.HasChanged(file.Path) + "; this is the outline from before the change"}
		}
		contents := v.VersionContents(file.Version)
		places := file.Spans()
		if err := v.Err(); err != nil {
			return err
		}
		outline.Names = sharedNames(file.Elements(), places, 0)
		for i, place := range places {
			entry := Entry{query.PlaceOf(place), query.Description(place.Span, contents[i])}
			outline.Entries = append(outline.Entries, entry)
		}
		return nil
	})
	return outline, err
}
