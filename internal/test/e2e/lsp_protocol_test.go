package e2e

// These tests are about a session of "vidx lsp": its start and its end, its folders, progress and cancellation.

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/lock"
)

func (e editor) refuses(method string, params any, code jsonrpc2.Code) {
	e.t.Helper()
	_, err := e.Call(e.t.Context(), method, params)
	refusal, isRefused := errors.AsType[*jsonrpc2.Error](err)
	equal(e.t, fmt.Sprintf("%s is refused (%v)", method, err), isRefused, true)
	equal(e.t, "the code for "+method, refusal.Code, code)
}

func TestASessionStartsAndEndsInOrder(t *testing.T) {
	t.Parallel()
	r := shop(t)
	e := startServer(t, r)
	at := e.on("pay.go", "Total")
	e.refuses("textDocument/definition", at, jsonrpc2.ServerNotInitialized)
	check(t, e.Initialize(t.Context(), allCapabilities, "."))
	e.refuses("initialize", object{"capabilities": object{}}, jsonrpc2.InvalidRequest)
	e.refuses("textDocument/rename", at, jsonrpc2.MethodNotFound)
	e.refuses("textDocument/definition", object{"position": "here"}, jsonrpc2.InvalidParams)
	for _, method := range []string{"$/unknown", "textDocument/didOpen", "$/cancelRequest"} {
		e.notify(method, object{"textDocument": 7, "id": true})
	}
	at["textDocument"] = object{"uri": "untitled:Untitled-1"}
	equal(t, "in a document that is no file", e.definition(at), "")
	equal(t, "outside the workspace", e.definition(e.At("/etc/passwd", 0, 1)), "")
	equal(t, "after all that", e.definition(e.on("pay.go", "Total")), "cart.go:12:15-20")

	equal(t, "the answer to shutdown", e.call("shutdown", nil), "null")
	e.refuses("textDocument/definition", at, jsonrpc2.InvalidRequest)
	e.notify("exit", nil)
	equal(t, "the status", e.Wait(), 0)

	hasty := newEditor(t, r)
	hasty.notify("exit", nil)
	equal(t, "the status without a shutdown", hasty.Wait(), 1)
	equal(t, "the status when the input ends", newEditor(t, r).Close(), 0)
}

func TestTheFirstIndexIsReportedAsProgress(t *testing.T) {
	t.Parallel()
	r := shop(t)
	r.fill("many", 30, 2)
	e := newEditor(t, r)
	equal(t, "an answer that has waited", e.definition(e.on("pay.go", "Total")), "cart.go:12:15-20")
	e.hears("$/progress", "", "value.kind=end")
	var kinds []string
	for _, heard := range e.Heard() {
		switch heard.Method {
		case "window/workDoneProgress/create":
			kinds = append(kinds, "create")
		case "$/progress":
			kinds = append(kinds, field(heard.Params, "value.kind")+" "+field(heard.Params, "value.message"))
		}
	}
	contains(t, strings.Join(kinds, ", "), "create, begin <nil>, report ")
	contains(t, strings.Join(kinds, ", "), " of 33 files, end")
}

// The messages are written by hand here, because a client of the library does not wait for a cancelled answer.
func TestARequestCanBeCancelled(t *testing.T) {
	t.Parallel()
	r := shop(t)
	check(t, os.MkdirAll(r.index(), 0o777))
	unlock, err := lock.Publish.Wait(t.Context(), indexdir.At(r.index())) // The first index has to wait for this.
	check(t, err)
	server := r.Command("vidx", "lsp", "--stdio")
	input, inputErr := server.StdinPipe()
	output, outputErr := server.StdoutPipe()
	check(t, errors.Join(inputErr, outputErr, server.Start()))
	defer input.Close()
	send := func(members string) {
		message := `{"jsonrpc": "2.0", ` + members + `}`
		fmt.Fprintf(input, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	answers := bufio.NewReader(output)
	receive := func(fields ...string) {
		t.Helper()
		var length int
		_, err := fmt.Fscanf(answers, "Content-Length: %d\r\n\r\n", &length)
		check(t, err)
		var message json.RawMessage
		check(t, json.NewDecoder(io.LimitReader(answers, int64(length))).Decode(&message))
		check(t, hasFields(string(message), fields))
	}
	send(`"id": 1, "method": "initialize", "params": {"capabilities": {}}`)
	receive("id=1", "result.capabilities.positionEncoding=utf-16", "result.capabilities.renameProvider=<nil>")
	send(`"method": "initialized", "params": {}`)
	for _, id := range []string{`2`, `"three"`, `4`} {
		send(`"id": ` + id + `, "method": "workspace/symbol", "params": {"query": "Pay"}`)
	}
	send(`"method": "$/cancelRequest", "params": {"id": "three"}`)
	receive("id=three", "error.code=-32800")
	send(`"method": "$/cancelRequest", "params": {"id": 2}`)
	receive("id=2", "error.code=-32800")
	unlock()
	receive("id=4", "result.0.name=Pay")
	check(t, errors.Join(input.Close(), server.Wait()))
}

func TestSeveralWorkspaceFolders(t *testing.T) {
	t.Parallel()
	r := shop(t)
	r.write("sub/more.go", "package sub\n\nfunc PayMore() {}\n")
	other := r.beside("other")
	other.write("pay.py", "def Payout(): pass\n")
	other.write("use.py", "from pay import Payout\nPayout()\n")
	other.sh("git init -q; git add -A; git commit -qm start; ln -s other ../link; echo >pay.py")
	t.Cleanup(func() { other.Try("vidx", "stop") })

	e := startServer(t, r)
	check(t, e.Initialize(t.Context(), allCapabilities, ".", "sub", "../missing"))
	e.hears("window/showMessage", "", "type=2")
	change := func(added, removed []object) {
		e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": added, "removed": removed}})
	}
	pay := object{"query": "pay"}
	check(t, hasFields(e.call("workspace/symbol", pay), []string{"len=2"}))

	change(e.Folders("../link"), e.Folders("."))
	e.hears("textDocument/publishDiagnostics", "../link/use.py", "diagnostics.len=2")
	e.open("../link/pay.py", "def Payout(): pass\n")
	check(t, hasFields(e.call("workspace/symbol", pay), []string{"len=3", "2.location.uri=" + e.URI("../link/pay.py")}))
	contains(t, e.definition(e.At("../link/use.py", 1, 0)), "/link/pay.py:0:4-10")
	equal(t, "in the first tree", e.definition(e.on("pay.go", "Total")), "cart.go:12:15-20")

	change(e.Folders(), e.Folders("../link"))
	e.hears("textDocument/publishDiagnostics", "../link/use.py", "diagnostics.len=0")
	check(t, hasFields(e.call("workspace/symbol", pay), []string{"len=2"}))
}
