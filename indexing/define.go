package indexing

import (
	"context"

	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/define"
	"github.com/vidx/vidx/internal/query/scope"
)

// Definitions are the elements that have a name, the most likely first.
type Definitions struct {
	Standing
	Definitions []Definition `json:"definitions"`
	// Suggestions has near names if nothing has the one that was given.
	Suggestions []string `json:"suggestions"`
}

// Definition is a whole element. Its place and its text include its doc comment and its members.
type Definition struct {
	Place
	// Line is where its name stands.
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Definitions returns the definitions of a name, such as Serve, Server.Serve, http.Server or server.go:Serve.
// A name that nothing has is no error.
func (ix *Index) Definitions(ctx context.Context, name string, options ListOptions) (Definitions, error) {
	found, err := define.Find(ctx, ix.workspace, ix.updater, name, scope.Options(options))
	return Definitions{
		Standing:    Standing(found.Standing),
		Definitions: convertAll(found.Definitions, newDefinition),
		Suggestions: append([]string{}, found.Suggestions...),
	}, err
}

func newDefinition(d query.Definition) Definition {
	return Definition{Place: Place(d.Place), Line: d.Line, Text: d.Text}
}
