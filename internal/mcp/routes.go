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
	worktreeArg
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
	for _, inFile := range answer.Runs(found.Results, func(route api.Route) string { return route.Path }) {
		r.line("%s", inFile[0].Path)
		for _, route := range inFile {
			r.line("%d:%s %s %s", route.Line.Line, route.Method, truncate(route.Route), answer.Handler(route, asIs))
		}
	}
	r.notes(found.Warnings)
	switch {
	case found.Total == 0:
		r.note("%s", answer.NoRoute(in.Target))
	case len(found.Results) < found.Total:
		r.note("%d of %d shown; give a target, or raise limit", len(found.Results), found.Total)
	}
	return err
}
