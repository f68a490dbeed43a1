package define

// This file says where elements have their names, which is what an editor's lists of symbols show.

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// InFile returns the declarations of a file's elements and keys.
func InFile(ctx context.Context, w *workspace.Workspace, index query.Index, path string) (lines []api.Line, err error) {
	err = scope.Read(ctx, w, index, api.ListOptions{}, func(s *scope.Scope) error {
		file, err := target.File(s.Checkout, path)
		if err != nil {
			return err
		}
		file.Text(1, file.LastLine()) // One read of all its chunks is faster than one for each element.
		for _, e := range slices.Concat(file.Elements(), file.Keys()) {
			if e.Name != "" {
				lines = append(lines, declaration(file.PlaceOf(e), e.Line, file.Line(e.Line)))
			}
		}
		return nil
	})
	return lines, err
}

// OfPlaces returns a declaration for each of some places. For one that is no element's, that is its first line.
func OfPlaces(
	ctx context.Context, w *workspace.Workspace, index query.Index, places []api.Place,
) (lines []api.Line, err error) {
	err = scope.Read(ctx, w, index, api.ListOptions{}, func(s *scope.Scope) error {
		files := map[string]*query.File{}
		for _, place := range places {
			file := files[place.Path]
			if file == nil {
				if file, err = target.File(s.Checkout, absolute(w, place)); err != nil {
					return err
				}
				files[place.Path] = file
			}
			line := lineOfName(file.ElementsNamed(place.Name), place)
			lines = append(lines, declaration(place, line, file.Line(line)))
		}
		return ctx.Err()
	})
	return lines, err
}

func absolute(w *workspace.Workspace, place api.Place) string {
	if place.Dependency != "" {
		return place.Path
	}
	return filepath.Join(w.Root, place.Path)
}

func lineOfName(namesakes []chunk.Element, place api.Place) int {
	for _, e := range namesakes {
		if e.Start == place.StartLine && e.Symbol == place.Symbol {
			return e.Line
		}
	}
	return place.StartLine
}

// Like returns the declarations of the elements whose names are most like a text.
func Like(
	ctx context.Context, w *workspace.Workspace, index query.Index, text string, limit int,
) (lines []api.Line, err error) {
	err = scope.Read(ctx, w, index, api.ListOptions{}, func(s *scope.Scope) error {
		for _, e := range target.Like(ctx, s.Checkout, text, limit) {
			lines = append(lines, declaration(e.Place(), e.Line, e.File.Line(e.Line)))
		}
		return ctx.Err()
	})
	return lines, err
}

func declaration(place api.Place, line int, text string) api.Line {
	column := follow.DeclaredAt(text, place.Name)
	return api.Line{Path: place.Path, Line: line, Column: column, Text: text, Within: place}
}
