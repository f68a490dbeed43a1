package indexing

import (
	"context"

	"github.com/vidx/vidx/internal/search"
)

func (t *turn) borrow(context.Context) error                           { return nil }
func (ix *Index) showShared(context.Context, string) (Citation, error) { return Citation{}, nil }
func (ix *Index) searchShared(context.Context, string, search.Request, SearchOptions) (Results, error) {
	return Results{}, nil
}
