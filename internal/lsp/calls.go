package lsp

// This file answers for the call hierarchy. An item is found again by the place of its name, so the server keeps none.

import (
	"context"
	"fmt"
	"path"

	"go.lsp.dev/protocol"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/answer"
)

func (s session) prepareCalls(
	ctx context.Context, params *protocol.CallHierarchyPrepareParams,
) ([]protocol.CallHierarchyItem, error) {
	items := func(v view, target string) (items []protocol.CallHierarchyItem, err error) {
		found, err := v.definitions(ctx, target, mostDefinitions)
		for _, d := range found.Definitions {
			items = append(items, v.item(declarationOf(d), ""))
		}
		return items, err
	}
	return atPosition(ctx, s, params.TextDocumentPositionParams, items)
}

// item takes a declaration, and the reason for which its calls are only possible, if they are.
func (v view) item(declaration api.Line, doubt string) protocol.CallHierarchyItem {
	place := declaration.Within
	item := protocol.CallHierarchyItem{
		Name: answer.Label(place), Kind: symbolKind(declaration), URI: v.uri(place.Path),
		Range: wholeRange(place), SelectionRange: v.nameRange(declaration, place.Name),
	}
	if place.Name == "" { // The calls stand outside all elements.
		item.Name, item.Kind = path.Base(place.Path), protocol.SymbolKindFile
	}
	if doubt != "" {
		item.Detail = new("possible: " + doubt)
	}
	return item
}

func (s session) incomingCalls(
	ctx context.Context, params *protocol.CallHierarchyIncomingCallsParams,
) (incoming []protocol.CallHierarchyIncomingCall, err error) {
	caller := func(call api.Reference) *api.Place { return &call.Within }
	groups, err := s.calls(ctx, params.Item, api.Callers, caller)
	for _, group := range groups {
		incoming = append(incoming, protocol.CallHierarchyIncomingCall{From: group.item, FromRanges: group.ranges})
	}
	return incoming, err
}

func (s session) outgoingCalls(
	ctx context.Context, params *protocol.CallHierarchyOutgoingCallsParams,
) (outgoing []protocol.CallHierarchyOutgoingCall, err error) {
	callee := func(call api.Reference) *api.Place { return call.Target }
	groups, err := s.calls(ctx, params.Item, api.Callees, callee)
	for _, group := range groups {
		outgoing = append(outgoing, protocol.CallHierarchyOutgoingCall{To: group.item, FromRanges: group.ranges})
	}
	return outgoing, err
}

// callGroup is the calls that have the same element at their other end.
type callGroup struct {
	item   protocol.CallHierarchyItem
	ranges []protocol.Range
}

// calls returns the callers or the callees of an item. It leaves out a call whose other end is not known.
func (s session) calls(
	ctx context.Context, item protocol.CallHierarchyItem, relation api.Relation,
	otherEnd func(api.Reference) *api.Place,
) ([]callGroup, error) {
	return inDocument(ctx, s, item.URI, func(v view, path string) ([]callGroup, error) {
		target, err := v.targetOf(ctx, path, item.SelectionRange)
		if err != nil {
			return nil, err
		}
		found, err := v.related(ctx, relation, target)
		if err != nil {
			return nil, err
		}
		return v.group(ctx, found.Results, otherEnd)
	})
}

// targetOf takes the range of an element's name, which is empty if its line does not spell the name.
func (v view) targetOf(ctx context.Context, path string, name protocol.Range) (string, error) {
	if name.Start == name.End {
		return fmt.Sprintf("%s:%d", path, name.Start.Line+1), nil
	}
	return v.targetAt(ctx, path, name.Start)
}

func (v view) group(
	ctx context.Context, calls []api.Reference, otherEnd func(api.Reference) *api.Place,
) ([]callGroup, error) {
	var ends []api.Place
	byEnd := map[api.Place][]api.Reference{}
	for _, call := range calls {
		end := otherEnd(call)
		if end == nil {
			continue
		}
		if byEnd[*end] == nil {
			ends = append(ends, *end)
		}
		byEnd[*end] = append(byEnd[*end], call)
	}
	declarations, err := v.index.DeclarationsOf(ctx, ends)
	var groups []callGroup
	for _, declaration := range declarations {
		own := byEnd[declaration.Within]
		doubt := own[0].Reason // If any call is certain, the first is.
		if declaration.Within.Dependency != "" {
			doubt = ""
		}
		group := callGroup{item: v.item(declaration, doubt)}
		for _, call := range own {
			group.ranges = append(group.ranges, v.nameRange(call.Line, call.Name))
		}
		groups = append(groups, group)
	}
	return groups, err
}
