package rig

// This file plays an editor that talks to a language server.

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// Object is a JSON object.
type Object = map[string]any

// Editor is a client of a language server. Its messages are plain JSON, so that it shares no encoder with the server.
type Editor struct {
	Dir     string // Relative paths start here.
	server  *exec.Cmd
	input   io.Closer
	conn    jsonrpc2.Conn
	version int

	mu    sync.Mutex
	heard []Heard
}

// Heard is a request or a notification that the server has sent.
type Heard struct{ Method, Params string }

// StartEditor starts a server in a tree, and does not initialize it. The caller closes it.
func StartEditor(ctx context.Context, tree Tree, program string, args ...string) (*Editor, error) {
	e := &Editor{Dir: tree.Dir, server: tree.Command(program, args...)}
	e.server.Stderr = os.Stderr
	input, inputErr := e.server.StdinPipe()
	output, outputErr := e.server.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, e.server.Start()); err != nil {
		return nil, err
	}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{output, input}
	e.input, e.conn = input, jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes))
	e.conn.Go(ctx, func(_ context.Context, message *jsonrpc2.Request) (any, error) {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.heard = append(e.heard, Heard{Method: message.Clone().Method(), Params: string(message.Params())})
		return jsonrpc2.RawMessage("null"), nil
	})
	return e, nil
}

// Initialize opens some folders, as an editor with some capabilities.
func (e *Editor) Initialize(ctx context.Context, capabilities Object, folders ...string) error {
	params := Object{"processId": nil, "rootUri": nil, "capabilities": capabilities}
	params["workspaceFolders"] = e.Folders(folders...)
	_, err := e.Call(ctx, "initialize", params)
	return errors.Join(err, e.Notify(ctx, "initialized", Object{}))
}

// Folders returns workspace folders.
func (e *Editor) Folders(paths ...string) []Object {
	folders := []Object{}
	for _, path := range paths {
		folders = append(folders, Object{"uri": e.URI(path), "name": path})
	}
	return folders
}

// URI returns that of a file.
func (e *Editor) URI(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(e.Dir, path)
	}
	return uri.File(path).String()
}

// At returns the parameters for a position, which counts from 0.
func (e *Editor) At(path string, line, character int) Object {
	return Object{"textDocument": Object{"uri": e.URI(path)}, "position": Object{"line": line, "character": character}}
}

// Call returns the JSON of a request's result. If the context ends first, the server is told to cancel the request.
func (e *Editor) Call(ctx context.Context, method string, params any) (string, error) {
	data, err := json.Marshal(params)
	if err != nil {
		return "", err
	}
	var result jsonrpc2.RawMessage
	err = protocol.Call(ctx, e.conn, method, jsonrpc2.RawMessage(data), &result)
	return string(result), err
}

// Notify sends a notification.
func (e *Editor) Notify(ctx context.Context, method string, params any) error {
	data, err := json.Marshal(params)
	if err != nil {
		return err
	}
	return e.conn.Notify(ctx, method, jsonrpc2.RawMessage(data))
}

// Open opens a document with a text.
func (e *Editor) Open(ctx context.Context, path, text string) error {
	document := Object{"uri": e.URI(path), "languageId": "go", "version": e.version, "text": text}
	return e.Notify(ctx, "textDocument/didOpen", Object{"textDocument": document})
}

// Change replaces the text of an open document.
func (e *Editor) Change(ctx context.Context, path, text string) error {
	e.version++
	params := Object{"textDocument": Object{"uri": e.URI(path), "version": e.version}}
	params["contentChanges"] = []Object{{"text": text}}
	return e.Notify(ctx, "textDocument/didChange", params)
}

// Heard returns what the server has sent of its own accord, in order.
func (e *Editor) Heard() []Heard {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.heard)
}

// Usage returns what the server holds now.
func (e *Editor) Usage() (Usage, error) { return usageOf(e.server.Process.Pid) }

// Wait returns the exit status of the server, once that has ended.
func (e *Editor) Wait() int {
	<-e.conn.Done()
	_ = e.server.Wait() // The status says the same.
	return e.server.ProcessState.ExitCode()
}

// Close ends the server's input, and returns its exit status.
func (e *Editor) Close() int {
	_ = e.input.Close() // The server may have ended already.
	return e.Wait()
}
