package lsp

// This file lists the elements of a document, and finds those of the workspace by a part of their names.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/element"
)

// mostSymbols limits a search in each working tree. An editor asks again with every letter.
const mostSymbols = 100

func (s session) documentSymbols(ctx context.Context, params *protocol.DocumentSymbolParams) (any, error) {
	return inDocument(ctx, s, params.TextDocument.URI, func(v view, path string) (any, error) {
		declarations, err := v.index.Declarations(ctx, path)
		if !s.editor.nestsSymbols {
			return v.flatSymbols(declarations), err
		}
		slices.SortStableFunc(declarations, func(a, b api.Line) int {
			return cmp.Or(a.Within.StartLine-b.Within.StartLine, b.Within.EndLine-a.Within.EndLine)
		})
		return v.nestedSymbols(declarations), err
	})
}

func (s session) workspaceSymbols(
	ctx context.Context, params *protocol.WorkspaceSymbolParams,
) (symbols []protocol.SymbolInformation, err error) {
	for _, t := range s.trees {
		found, treeErr := inTree(ctx, s, t, func(v view) ([]protocol.SymbolInformation, error) {
			declarations, err := v.index.DeclarationsLike(ctx, params.Query, mostSymbols)
			return v.flatSymbols(declarations), err
		})
		symbols = append(symbols, found...)
		err = cmp.Or(err, treeErr)
	}
	if len(symbols) > 0 {
		return symbols, nil // A tree that cannot be indexed has said so already.
	}
	return symbols, err
}

func (v view) flatSymbols(declarations []api.Line) []protocol.SymbolInformation {
	var symbols []protocol.SymbolInformation
	for _, line := range declarations {
		place := line.Within
		symbol := protocol.SymbolInformation{Location: v.location(line, place.Name)}
		symbol.Name, symbol.Kind = place.Name, symbolKind(line)
		if owner, isMember := strings.CutSuffix(place.Symbol, "."+place.Name); isMember {
			symbol.ContainerName = &owner
		}
		symbols = append(symbols, symbol)
	}
	return symbols
}

// nestedSymbols takes declarations in which each element comes before those inside it.
func (v view) nestedSymbols(declarations []api.Line) []protocol.DocumentSymbol {
	var symbols []protocol.DocumentSymbol
	for len(declarations) > 0 {
		line, place := declarations[0], declarations[0].Within
		end := 1
		for end < len(declarations) && isInside(declarations[end].Within, place) {
			end++
		}
		symbol := protocol.DocumentSymbol{
			Name: place.Name, Kind: symbolKind(line), Range: wholeRange(place),
			SelectionRange: v.nameRange(line, place.Name), Children: v.nestedSymbols(declarations[1:end]),
		}
		if place.Symbol != place.Name {
			symbol.Detail = &place.Symbol
		}
		symbols = append(symbols, symbol)
		declarations = declarations[end:]
	}
	return symbols
}

// isInside takes an element that starts no earlier than the other. On the same lines, only their symbols tell.
func isInside(inner, outer api.Place) bool {
	if inner.StartLine == outer.StartLine && inner.EndLine == outer.EndLine {
		return strings.HasPrefix(inner.Symbol, outer.Symbol+".")
	}
	return inner.EndLine <= outer.EndLine
}

func symbolKind(declaration api.Line) protocol.SymbolKind {
	kind := declaration.Within.Kind
	words := strings.Fields(strings.ReplaceAll(declaration.Text, "{", " "))
	for _, keyword := range []string{"interface", "struct"} {
		if kind == element.Type && slices.Contains(words, keyword) { // The line says more, as in "type Cart struct {".
			kind = keyword
		}
	}
	switch kind {
	case element.Method:
		return protocol.SymbolKindMethod
	case element.Test, element.Prototype:
		return protocol.SymbolKindFunction
	case element.Const:
		return protocol.SymbolKindConstant
	case element.Key:
		return protocol.SymbolKindKey
	case element.WholeFile:
		return protocol.SymbolKindFile
	case "interface", "trait", "protocol":
		return protocol.SymbolKindInterface
	case "struct":
		return protocol.SymbolKindStruct
	case "enum":
		return protocol.SymbolKindEnum
	}
	return map[element.Class]protocol.SymbolKind{
		element.ClassClause:   protocol.SymbolKindPackage,
		element.ClassTitle:    protocol.SymbolKindString,
		element.ClassAddition: protocol.SymbolKindObject,
		element.ClassField:    protocol.SymbolKindField,
		element.ClassModule:   protocol.SymbolKindModule,
		element.ClassValue:    protocol.SymbolKindVariable,
		element.ClassFunction: protocol.SymbolKindFunction,
		element.ClassType:     protocol.SymbolKindClass,
	}[element.ClassOf(kind)]
}
