package e2e

// This file has the editor that the tests of "vidx lsp" use.

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/test/rig"
)

type object = rig.Object

// editor fails the test if anything goes wrong.
type editor struct {
	*rig.Editor
	t *testing.T
}

var allCapabilities = object{
	"window":    object{"workDoneProgress": true},
	"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}},
	"textDocument": object{
		"hover":          object{"contentFormat": []string{"markdown"}},
		"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
	},
}

func startServer(t *testing.T, r repo) editor {
	t.Helper()
	e, err := rig.StartEditor(context.WithoutCancel(t.Context()), r.Tree, "vidx", "lsp")
	check(t, err)
	t.Cleanup(func() { e.Close() })
	return editor{Editor: e, t: t}
}

func newEditor(t *testing.T, r repo) editor {
	t.Helper()
	e := startServer(t, r)
	check(t, e.Initialize(t.Context(), allCapabilities, "."))
	return e
}

func (e editor) call(method string, params any) string {
	e.t.Helper()
	result, err := e.Call(e.t.Context(), method, params)
	check(e.t, err)
	return result
}

func (e editor) notify(method string, params any) {
	e.t.Helper()
	check(e.t, e.Notify(e.t.Context(), method, params))
}

func (e editor) document(path string) object {
	return object{"textDocument": object{"uri": e.URI(path)}}
}

func (e editor) open(path, text string) {
	e.t.Helper()
	check(e.t, e.Open(e.t.Context(), path, text))
}

func (e editor) change(path, text string) {
	e.t.Helper()
	check(e.t, e.Change(e.t.Context(), path, text))
}

func (e editor) save(path, text string) {
	e.t.Helper()
	check(e.t, os.WriteFile(filepath.Join(e.Dir, path), []byte(text), 0o666))
	e.notify("textDocument/didSave", e.document(path))
}

// on returns the position at which a text first stands in a saved file that is all ASCII.
func (e editor) on(path, text string) object {
	e.t.Helper()
	data, err := os.ReadFile(filepath.Join(e.Dir, path))
	check(e.t, err)
	before, _, found := strings.Cut(string(data), text)
	equal(e.t, text+" is in "+path, found, true)
	return e.At(path, strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")-1)
}

// places returns the locations of an answer as PATH:LINE:FROM-TO, which count from 0.
func (e editor) places(method string, params object) string {
	e.t.Helper()
	var locations []struct {
		URI   string
		Range struct{ Start, End struct{ Line, Character int } }
	}
	check(e.t, json.Unmarshal([]byte(e.call("textDocument/"+method, params)), &locations))
	var places []string
	for _, l := range locations {
		parsed, err := url.Parse(l.URI)
		check(e.t, err)
		path, start := strings.TrimPrefix(parsed.Path, e.Dir+"/"), l.Range.Start
		places = append(places, fmt.Sprintf("%s:%d:%d-%d", path, start.Line, start.Character, l.Range.End.Character))
	}
	return strings.Join(places, " ")
}

func (e editor) definition(at object) string {
	e.t.Helper()
	return e.places("definition", at)
}

func (e editor) references(at object, withDeclaration bool) string {
	e.t.Helper()
	at["context"] = object{"includeDeclaration": withDeclaration}
	return e.places("references", at)
}

// hears waits until the server's last message of a method, about a file if one is given, has some fields.
func (e editor) hears(method, path string, fields ...string) {
	e.t.Helper()
	check(e.t, rig.Eventually(func() error {
		last := "null"
		for _, heard := range e.Heard() {
			if heard.Method == method && (path == "" || field(heard.Params, "uri") == e.URI(path)) {
				last = heard.Params
			}
		}
		return hasFields(last, fields)
	}))
}
