package main

import (
	"context"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
)

type similarCmd struct {
	citationArg
	searchFlags
}

func (similarCmd) Help() string {
	return `Example:

	vidx similar net/http/server.go:3120
	vidx similar chunk_3f2a9c --exclude '*_test.go'`
}

func (c *similarCmd) Run(ctx context.Context, a *app) error {
	return c.runSearch(ctx, a, nil, func(ix *indexing.Index) (api.Results, error) {
		return ix.Similar(ctx, c.Chunk, c.options())
	})
}
