package mcp

import (
	"cmp"
	"context"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
)

type routesInput struct {
	Target string `json:"target,omitempty"`
	Limit  int    `json:"limit,omitempty"`
	commonArgs
}

func routesDoc() toolDoc {
	return toolDoc{
		name:        "routes",
		description: "List HTTP routes with their handlers.",
		arguments:   map[string]string{"target": "a URL to match, or a word"},
	}
}

func routes(ctx context.Context, ix *indexing.Index, in routesInput, r *reply) error {
	found, err := ix.Routes(ctx, in.Target, api.ListOptions{Limit: min(cmp.Or(in.Limit, defaultLines), maxLines)})
	r.data = found
	shown := 0
	for shown < len(found.Results) && r.fits(func(part *reply) {
		route := found.Results[shown]
		if shown == 0 || route.Path != found.Results[shown-1].Path {
			part.line("%s", route.Path)
		}
		part.line("%d:%s %s %s", route.Line.Line, route.Method, truncate(route.Route), answer.Handler(route, asIs))
	}) {
		shown++
	}
	r.notes(found.Warnings)
	switch {
	case found.Total == 0:
		r.note("%s", answer.NoRoute(in.Target))
	case shown < found.Total:
		r.note("%d of %d shown; give a target, or raise limit and bytes", shown, found.Total)
	}
	return err
}
