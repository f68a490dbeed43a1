package main

import (
	"context"

	"github.com/vidx/vidx/indexing"
)

type similarCmd struct {
	citationArg
	searchFlags
}

func (similarCmd) Help() string {
	return "Example:\n\n\tvidx similar net/http/server.go:3120\n\tvidx similar chunk_3f2a9c --exclude '*_test.go'"
}

func (c *similarCmd) Run(ctx context.Context, a *app) error {
	return c.find(ctx, a, nil, func(ix *indexing.Index, options indexing.SearchOptions) (indexing.Results, error) {
		return ix.Similar(ctx, c.Chunk, options)
	})
}
