// Package syntax runs tree-sitter within a budget of work, and gives the resulting tree as plain Go values.
package syntax

import (
	"context"
	"sync"
	"unsafe"

	pointer "github.com/mattn/go-pointer"
	sitter "github.com/tree-sitter/go-tree-sitter"
)

// These are the limits on one parse. They count work and never time, so a file has the same tree, or none, on every
// machine and under any load.
const (
	// Tree-sitter reports its progress every hundred operations. Real code needs fewer than 15 reports for a kilobyte.
	maxReportsPerKB = 60
	// The file may be read this many times over. The Go binding keeps each piece that it reads in memory.
	maxRereads = 16
)

// Grammar is the function Language of a grammar's Go binding.
type Grammar func() unsafe.Pointer

// HasType reports whether a grammar has nodes of a type, which may be a keyword.
func (g Grammar) HasType(nodeType string) bool {
	language := sitter.NewLanguage(g())
	return language.IdForNodeKind(nodeType, true) != 0 || language.IdForNodeKind(nodeType, false) != 0
}

// Parse returns the syntax tree of a text, which the caller must close. It returns nil if the parse exceeds a limit, or
// if ctx ends. The grammar reads prepared, in which the caller may have overwritten what it would stumble over. The
// nodes have the text at the same offsets of the original.
func Parse(ctx context.Context, grammar Grammar, prepared, original string) *Tree {
	parsed := parseTree(ctx, sitter.NewLanguage(grammar()), prepared)
	if parsed == nil {
		return nil
	}
	return &Tree{parsed: parsed, cursor: parsed.Walk(), text: original}
}

func parseTree(ctx context.Context, grammar *sitter.Language, text string) *sitter.Tree {
	useCAllocator()
	p := sitter.NewParser()
	defer p.Close()
	err := p.SetLanguage(grammar)
	if err != nil {
		return nil
	}

	const (
		readSize  = 2048
		allowance = 20 // Every file counts as this many kilobytes, or reads, larger, so that a small one has room.
	)
	readsLeft := (len(text)/readSize + allowance) * maxRereads
	read := func(offset int, _ sitter.Point) []byte {
		readsLeft--
		if readsLeft == -1 {
			return []byte("\n") // Kotlin's scanner loops for ever if the text ends in the middle of an annotation.
		}
		if readsLeft < 0 || offset >= len(text) {
			return nil
		}
		end := min(offset+readSize, len(text))
		return []byte(text[offset:end])
	}
	reportsLeft := (len(text)/1000 + allowance) * maxReportsPerKB
	shouldStop := func(sitter.ParseState) bool {
		reportsLeft--
		return reportsLeft < 0 || ctx.Err() != nil
	}

	options := &sitter.ParseOptions{ProgressCallback: shouldStop}
	defer release(options)
	tree := p.ParseWithOptions(read, nil, options)
	if tree != nil && readsLeft < 0 {
		// Tree-sitter took the refused read for the end of the file, so the tree is incomplete.
		tree.Close()
		return nil
	}
	return tree
}

// The Go binding registers the options of a parse with go-pointer, and neither releases them nor tells their handle.
// These two variables are that package's registry, in which the handle can be looked up.
//
//nolint:gochecknoglobals // They belong to go-pointer.
var (
	//go:linkname handles github.com/mattn/go-pointer.store
	handles map[unsafe.Pointer]any
	//go:linkname handlesLock github.com/mattn/go-pointer.mutex
	handlesLock sync.RWMutex
)

// release frees the options of a parse that has ended.
func release(options *sitter.ParseOptions) {
	pointer.Unref(handleOf(options))
}

// handleOf returns nil if the options are not registered. The registry holds only the parses that are under way.
func handleOf(options *sitter.ParseOptions) unsafe.Pointer {
	handlesLock.RLock()
	defer handlesLock.RUnlock()
	for handle, value := range handles {
		if value == options {
			return handle
		}
	}
	return nil
}
