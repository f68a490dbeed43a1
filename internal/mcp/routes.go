package mcp

import (
	"context"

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
	found, err := ix.Routes(ctx, in.Target, filters{Limit: in.Limit}.listOptions())
	r.data = found
	shown := 0
	for i, route := range found.Results {
		write := func(part *reply) {
			if i == 0 || route.Path != found.Results[i-1].Path {
				part.line("%s", route.Path)
			}
			part.line("%d:%s %s %s", route.Line.Line, route.Method, truncate(route.Route), answer.Handler(route, asIs))
		}
		if !r.addIfRoom(write) {
			break
		}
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
