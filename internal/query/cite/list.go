package cite

// This file lists the chunks of files.

import (
	"cmp"
	"context"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// List returns the chunks inside a filter, by path and line. It never syncs.
func List(ctx context.Context, w *workspace.Workspace, index query.Index, wanted api.Filter) ([]api.Listed, error) {
	var listed []api.Listed
	options := api.ListOptions{Scope: api.Scope{Filter: wanted, NoSync: true}}
	err := scope.Read(ctx, w, index, options, func(s *scope.Scope) error {
		for _, stored := range query.WithoutGenerated(s.Selected()) {
			for _, c := range chunksOf(query.OpenFile(s.View, stored)) {
				if s.HasKind(c.Path, c.Kind, c.Symbol) {
					listed = append(listed, c)
				}
			}
		}
		return nil
	})
	return listed, err
}

// Outline returns the outline of the file at a path as the user gives it.
func Outline(
	ctx context.Context, w *workspace.Workspace, index query.Index, path string, noSync bool,
) (outline api.Outline, err error) {
	err = query.Read(ctx, w, index, query.Need{NoSync: noSync}, func(checkout query.Checkout) error {
		file, err := target.File(checkout, path)
		if err != nil && target.IsStale(checkout, path) {
			return target.StaleError(path)
		}
		if err != nil {
			return err
		}
		v := checkout.View
		summary := v.Summary(v.SummaryKey(file.Version))
		outline = api.Outline{Path: file.ShownPath(), Summary: summary, Chunks: chunksOf(file)}
		if checkout.State.Stale[file.Path] {
			outline.Warnings = []string{target.HasChanged(file.Path) + "; this is the outline from before the change"}
		}
		contents := v.VersionContents(file.Version)
		if err := v.Err(); err != nil {
			return err
		}
		for i, content := range contents {
			outline.Chunks[i].Description = query.Description(file.Spans()[i].Span, content)
		}
		return nil
	})
	return outline, err
}

// chunksOf gives each chunk of a file those of its elements that it is not named after.
func chunksOf(file *query.File) []api.Listed {
	places := file.Spans()
	chunks := make([]api.Listed, len(places))
	for i, place := range places {
		chunks[i].Place = query.PlaceOf(place)
	}
	named := map[int]bool{} // A chunk is named after one element, even if an overload on the same line has its symbol.
	for _, e := range file.Elements() {
		i, found := slices.BinarySearchFunc(places, e.ChunkStart, func(p storage.Place, line int) int {
			return cmp.Compare(p.Start, line)
		})
		switch {
		case !found: // A read has failed, which the transaction reports.
		case places[i].Symbol == e.Symbol && !named[i]:
			named[i] = true
		default:
			chunks[i].Names = append(chunks[i].Names, api.Name{
				Kind: e.Kind, Name: e.Name, Symbol: e.Symbol, Line: e.Line, StartLine: e.Start, EndLine: e.End,
			})
		}
	}
	return chunks
}
