package lsp

// This file answers the requests that lead from a position to a list of places.

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/vidx/vidx/api"
)

// mostDefinitions limits the namesakes that are offered where the resolver cannot tell which is meant.
const mostDefinitions = 50

// atPosition calls use with a view of a document's tree, and the target for a position in it.
func atPosition[R any](
	ctx context.Context, s session, at protocol.TextDocumentPositionParams, use func(v view, target string) (R, error),
) (R, error) {
	return inDocument(ctx, s, at.TextDocument.URI, func(v view, path string) (result R, err error) {
		target, err := v.targetAt(ctx, path, at.Position)
		if err != nil {
			return result, err
		}
		return use(v, target)
	})
}

func (v view) definitions(ctx context.Context, target string, limit int) (api.Definitions, error) {
	return v.index.Definitions(ctx, target, api.ListOptions{Limit: limit, ExactColumn: true})
}

// related gives the certain results, and then the possible ones.
func (v view) related(ctx context.Context, relation api.Relation, target string) (api.References, error) {
	options := api.ReferenceOptions{ListOptions: api.ListOptions{ExactColumn: true}, CountMentions: true}
	return v.index.References(ctx, relation, target, options)
}

func (s session) definition(ctx context.Context, params *protocol.DefinitionParams) ([]protocol.Location, error) {
	at := params.TextDocumentPositionParams
	return atPosition(ctx, s, at, func(v view, target string) ([]protocol.Location, error) {
		found, err := v.definitions(ctx, target, mostDefinitions)
		var locations []protocol.Location
		for _, d := range found.Definitions {
			locations = append(locations, v.location(declarationOf(d), d.Name))
		}
		return locations, err
	})
}

func (s session) references(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	return s.locations(ctx, params.TextDocumentPositionParams, api.Refs, params.Context.IncludeDeclaration)
}

func (s session) implementations(
	ctx context.Context, params *protocol.ImplementationParams,
) ([]protocol.Location, error) {
	return s.locations(ctx, params.TextDocumentPositionParams, api.Impls, false)
}

// locations returns the places that have a relation to the name at a position, and perhaps its declarations first.
func (s session) locations(
	ctx context.Context, at protocol.TextDocumentPositionParams, relation api.Relation, withDeclarations bool,
) ([]protocol.Location, error) {
	return atPosition(ctx, s, at, func(v view, target string) (locations []protocol.Location, err error) {
		found, err := v.related(ctx, relation, target)
		var declarations []api.Line
		if err == nil && withDeclarations {
			declarations, err = v.index.DeclarationsOf(ctx, found.Targets)
		}
		for _, line := range declarations {
			locations = append(locations, v.location(line, line.Within.Name))
		}
		for _, reference := range found.Results {
			locations = append(locations, v.location(reference.Line, reference.Name))
		}
		return locations, err
	})
}
