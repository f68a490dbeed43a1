package lsp

// This file starts and ends a session, and keeps its folders.

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// stage is how far a session has come.
type stage int

const (
	starting stage = iota
	serving
	shutDown
)

// refusal returns why a method is out of place, or nil.
func (s stage) refusal(method string) error {
	isInitialize := method == protocol.MethodInitialize
	switch {
	case s == starting && !isInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, `the first request must be "initialize"`)
	case s == serving && isInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case s == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	}
	return nil
}

func (s stage) exitError() error {
	if s != shutDown {
		return ErrNoShutdown
	}
	return nil
}

func (s *server) initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	dir, err := filepath.Abs(s.Dir)
	if err != nil {
		return nil, err
	}
	root := uri.File(dir)
	if params.RootURI != nil { //nolint:staticcheck // An editor without workspace folders has only this.
		root = *params.RootURI //nolint:staticcheck // As above.
	}
	s.firstFolders, _ = params.WorkspaceFolders.Get()
	if len(s.firstFolders) == 0 {
		s.firstFolders = []protocol.WorkspaceFolder{{URI: root}}
	}
	s.editor.learn(params.Capabilities)
	s.stage = serving
	return &protocol.InitializeResult{
		Capabilities: capabilities(),
		ServerInfo:   protocol.ServerInfo{Name: "vidx", Version: protocol.NewOptional(s.Version)},
	}, nil
}

func capabilities() protocol.ServerCapabilities {
	const yes = protocol.Boolean(true)
	folders := &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes}
	return protocol.ServerCapabilities{
		PositionEncoding: protocol.PositionEncodingKindUTF16,
		// A text is parsed whole anyway, and a whole text cannot drift from the editor's.
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes,
		},
		DefinitionProvider: yes, ReferencesProvider: yes, ImplementationProvider: yes, CallHierarchyProvider: yes,
		HoverProvider: yes, DocumentSymbolProvider: yes, WorkspaceSymbolProvider: yes,
		Workspace: &protocol.WorkspaceOptions{WorkspaceFolders: folders},
	}
}

func (s *server) initialized(ctx context.Context, _ *protocol.InitializedParams) {
	s.background(s.editor.watchFiles)
	s.setFolders(ctx, s.firstFolders, nil)
}

func (s *server) shutdown(ctx context.Context, _ *struct{}) (any, error) {
	clear(s.folders)
	s.setFolders(ctx, nil, nil)
	s.stage = shutDown
	return nothing()
}

func (s *server) changeFolders(ctx context.Context, params *protocol.DidChangeWorkspaceFoldersParams) {
	s.setFolders(ctx, params.Event.Added, params.Event.Removed)
}

// setFolders starts the working trees of new folders, and stops those that no folder is in any more.
func (s *server) setFolders(ctx context.Context, added, removed []protocol.WorkspaceFolder) {
	for _, folder := range removed {
		delete(s.folders, pathOf(folder.URI))
	}
	trees := slices.Clone(s.trees)
	for _, folder := range added {
		dir := pathOf(folder.URI)
		if dir == "" {
			continue
		}
		t, err := openTree(ctx, dir, s.Options, s.editor)
		if err != nil {
			s.editor.warn(ctx, err.Error())
			continue
		}
		if i := slices.IndexFunc(trees, t.isSame); i >= 0 {
			t = trees[i]
		} else {
			trees = append(trees, t)
			s.background(t.run)
		}
		s.folders[dir] = t
	}
	wanted := slices.Collect(maps.Values(s.folders))
	s.trees = nil
	for _, t := range trees {
		if slices.Contains(wanted, t) {
			s.trees = append(s.trees, t)
		} else {
			close(t.stopped)
		}
	}
}
