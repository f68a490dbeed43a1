// Package lsp serves the Language Server Protocol. Like the other front ends it reads arguments, calls package
// indexing, and translates the answers. It never asks the editor to change a file.
//
// Messages are taken in the order of their arrival. A notification changes the session at once. A request gets the
// session as it then is, and is answered beside the messages that follow it. Each working tree has a goroutine that
// picks up changes (tree.go), and another that reports what they have broken (diagnostics.go).
package lsp

import (
	"context"
	"errors"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
)

// Options say what a server needs of its program.
type Options struct {
	Version string
	// Dir is served if the editor names no folder.
	Dir string
	// Open opens the index around a folder.
	Open func(ctx context.Context, dir string, listener func(api.Progress)) (*indexing.Index, error)
}

// ErrNoShutdown means that the editor told the server to exit, and had not asked it to shut down.
var ErrNoShutdown = errors.New("the editor did not ask for a shutdown")

// server is one editor's session. Its fields belong to the goroutine that reads the messages.
type server struct {
	Options
	session
	stage stage
	// firstFolders waits for the editor to say that it is ready.
	firstFolders []protocol.WorkspaceFolder
	folders      map[string]*tree // Several folders may be in one working tree.
	routes       map[string]route
	// cancellers has a context.CancelFunc for the id of each request that is being answered. Those remove their own.
	cancellers sync.Map
	// background starts work that ends with the server.
	background func(work func(context.Context))
	exit       context.CancelCauseFunc
}

// Serve answers an editor until that says "exit", or closes the input.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, exit := context.WithCancelCause(ctx)
	var running sync.WaitGroup
	conn := connect(endingReader{Reader: in, end: func() { exit(io.EOF) }}, out)
	s := &server{Options: options, folders: map[string]*tree{}, exit: exit}
	s.editor = &editor{Client: protocol.ClientDispatcher(conn)}
	s.background = func(work func(context.Context)) { running.Go(func() { work(ctx) }) }
	s.routes = s.allRoutes()
	conn.Go(ctx, func(own context.Context, received *jsonrpc2.Request) (any, error) {
		// The library reuses a message's own context, and fails if another was derived from it.
		return s.handle(ctx, message{Request: received, release: func() { jsonrpc2.Async(own) }})
	})
	select {
	case <-ctx.Done():
	case <-conn.Done():
		exit(conn.Err())
	}
	running.Wait()
	if err := context.Cause(ctx); !errors.Is(err, io.EOF) && !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (s *server) allRoutes() map[string]route {
	return map[string]route{
		protocol.MethodInitialize:                         inOrder(s.initialize),
		protocol.MethodInitialized:                        notification(s.initialized),
		protocol.MethodShutdown:                           inOrder(s.shutdown),
		protocol.MethodCancelRequest:                      notification(s.cancel),
		protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification(s.changeFolders),
		protocol.MethodWorkspaceDidChangeWatchedFiles:     notification(s.noticeFiles),
		protocol.MethodTextDocumentDidOpen:                notification(s.open),
		protocol.MethodTextDocumentDidChange:              notification(s.change),
		protocol.MethodTextDocumentDidSave:                notification(s.save),
		protocol.MethodTextDocumentDidClose:               notification(s.close),

		protocol.MethodTextDocumentDefinition:           request(s, session.definition),
		protocol.MethodTextDocumentReferences:           request(s, session.references),
		protocol.MethodTextDocumentImplementation:       request(s, session.implementations),
		protocol.MethodTextDocumentHover:                request(s, session.hover),
		protocol.MethodTextDocumentDocumentSymbol:       request(s, session.documentSymbols),
		protocol.MethodWorkspaceSymbol:                  request(s, session.workspaceSymbols),
		protocol.MethodTextDocumentPrepareCallHierarchy: request(s, session.prepareCalls),
		protocol.MethodCallHierarchyIncomingCalls:       request(s, session.incomingCalls),
		protocol.MethodCallHierarchyOutgoingCalls:       request(s, session.outgoingCalls),
	}
}
