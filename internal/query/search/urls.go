package search

// This file leads from a URL in a query to the code that answers it.

import (
	"context"
	"fmt"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/route"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// withHandler adds to a query the name and the place of the handler of its URL, as a stack trace would have them.
func withHandler(
	ctx context.Context, w *workspace.Workspace, index query.Index, text string, in api.Scope,
) (string, error) {
	line := lineWithRequest(text)
	if line == "" {
		return text, nil
	}
	options := api.ListOptions{Scope: api.Scope{Rev: in.Rev, NoSync: in.NoSync}, Limit: 1}
	found, err := follow.Routes(ctx, w, index, line, options)
	if err != nil || len(found.Results) == 0 {
		return text, err
	}
	best := found.Results[0]
	handler := best.Within
	if best.Handler != nil && best.Handler.Name != "" {
		handler = *best.Handler
	}
	return fmt.Sprintf("%s %s\n    at %[2]s (%s:%d:1)", text, handler.Symbol, handler.Path, handler.EndLine), nil
}

// lineWithRequest returns a short query that has a URL, or the first line of a long one that has a method with it.
// The other URLs and paths in a report are mostly links and files.
func lineWithRequest(text string) string {
	const short = 12
	isShort := len(strings.Fields(text)) <= short
	for line := range strings.Lines(text) {
		if request, found := route.ParseRequest(line); found && (isShort || request.Method != "") {
			return line
		}
	}
	return ""
}
