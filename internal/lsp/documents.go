package lsp

// This file keeps the texts that the editor has open, and leads from a document to its working tree.

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/query/target"
)

// session is what the editor has open at one moment. Its map and its list are replaced and never changed, so that a
// request can keep them.
type session struct {
	editor *editor
	trees  []*tree
	texts  map[string]string // The keys are absolute paths.
}

// pathOf returns "" for a document that is no file.
func pathOf(document uri.URI) string {
	if !document.IsFile() {
		return ""
	}
	return filepath.Clean(document.FsPath())
}

func (s *server) open(_ context.Context, params *protocol.DidOpenTextDocumentParams) {
	s.setText(pathOf(params.TextDocument.URI), params.TextDocument.Text)
}

func (s *server) change(ctx context.Context, params *protocol.DidChangeTextDocumentParams) {
	path := pathOf(params.TextDocument.URI)
	for _, change := range params.ContentChanges {
		if whole, isWhole := change.(*protocol.TextDocumentContentChangeWholeDocument); isWhole {
			s.setText(path, whole.Text)
		} else {
			s.editor.log(ctx, "a change to a part of "+path+" is ignored, since the server has asked for whole texts")
		}
	}
}

func (s *server) setText(path, text string) {
	texts := map[string]string{}
	maps.Copy(texts, s.texts)
	texts[path] = text
	s.texts = texts
	if t := s.treeOf(path); t != nil {
		t.noteUse()
		t.setMarked(path, strings.HasPrefix(text, byteOrderMark))
	}
}

func (s *server) close(_ context.Context, params *protocol.DidCloseTextDocumentParams) {
	path := pathOf(params.TextDocument.URI)
	s.texts = maps.Clone(s.texts)
	delete(s.texts, path)
	if t := s.treeOf(path); t != nil {
		t.setMarked(path, false)
	}
}

func (s *server) save(_ context.Context, params *protocol.DidSaveTextDocumentParams) {
	if t := s.treeOf(pathOf(params.TextDocument.URI)); t != nil {
		t.noteChange()
		ask(t.checkWanted) // The check first waits for a look, as any request does.
	}
}

// noticeFiles starts no look, since a build may write thousands of files. The next request or the next pause does.
func (s *server) noticeFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) {
	for _, event := range params.Changes {
		path := pathOf(event.URI)
		if t := s.treeOf(path); t != nil && t.isSource(path) {
			t.noteChange()
		}
	}
}

// treeOf returns the innermost working tree that has a path, or nil.
func (s session) treeOf(path string) (inner *tree) {
	for _, t := range s.trees {
		if _, isInside := t.relative(path); isInside && (inner == nil || len(t.realRoot) > len(inner.realRoot)) {
			inner = t
		}
	}
	return inner
}

// view is a working tree as one request sees it.
type view struct {
	*tree
	// index has the editor's texts, and saved does not.
	index, saved *indexing.Index
	texts        map[string]string
}

// inTree calls use with a view of a tree.
func inTree[R any](ctx context.Context, s session, t *tree, use func(view) (R, error)) (result R, err error) {
	t.noteUse()
	own := map[string]string{}
	for path, text := range s.texts {
		if relative, isInside := t.relative(path); isInside {
			own[filepath.Join(t.realRoot, relative)] = text
		}
	}
	err = t.read(ctx, func(saved *indexing.Index) error {
		result, err = use(view{tree: t, index: saved.WithTexts(own), saved: saved, texts: s.texts})
		return err
	})
	return result, err
}

// inDocument calls use with a view of a document's tree, and the document's path. A file outside all trees may be in a
// dependency of any.
func inDocument[R any](
	ctx context.Context, s session, document uri.URI, use func(v view, path string) (R, error),
) (result R, err error) {
	path := pathOf(document)
	withPath := func(v view) (R, error) { return use(v, path) }
	if t := s.treeOf(path); t != nil {
		return inTree(ctx, s, t, withPath)
	}
	for _, t := range s.trees {
		if result, err = inTree(ctx, s, t, withPath); path != "" && err == nil {
			return result, nil
		}
	}
	return result, errors.Join(target.AbsentError(path+" is in no folder of the workspace"), err)
}
