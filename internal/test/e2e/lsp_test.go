package e2e

// These tests ask "vidx lsp" what an editor asks. Those in lsp_protocol_test.go are about the session.

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/test/rig"
)

const (
	cartGo = `package shop

// Priced is what has a price.
type Priced interface {
	Total() int
}

type Cart struct{ items []int }

// Total adds up the items.
//
// An empty cart costs nothing.
func (c *Cart) Total() int {
	return sum(c.items)
}

func sum(items []int) int { return len(items) }
`
	payGo = `package shop

import "strings"

func Pay(cart *Cart) int {
	name := strings.ToUpper("x")
	return cart.Total() + cart.Total() + len(name)
}
`
)

func shop(t *testing.T) repo {
	t.Helper()
	r := newRepo(t)
	r.write("go.mod", "module shop\n")
	r.write("cart.go", cartGo)
	r.write("pay.go", payGo)
	r.sh("git add -A; git commit -qm 'Add a cart'")
	return r
}

func TestAnEditorFollowsNames(t *testing.T) {
	t.Parallel()
	e := newEditor(t, shop(t))
	e.open("pay.go", payGo)
	equal(t, "a method", e.definition(e.on("pay.go", "Total")), "cart.go:12:15-20")
	equal(t, "the end of a name", e.definition(e.on("pay.go", "() + cart")), "cart.go:12:15-20")
	equal(t, "in a file that is not open", e.definition(e.on("cart.go", "sum(c")), "cart.go:16:5-8")
	for _, text := range []string{"return", "name)", "+ len", "{\n"} {
		equal(t, "the definition of "+text, e.definition(e.on("pay.go", text)), "")
		equal(t, "the references to "+text, e.references(e.on("pay.go", text), true), "")
	}
	equal(t, "beyond the last line", e.definition(e.At("pay.go", 99, 0)), "")
	equal(t, "beyond a line's end", e.definition(e.At("pay.go", 4, 999)), "")

	const uses = "pay.go:6:13-18 pay.go:6:28-33"
	equal(t, "references", e.references(e.At("cart.go", 12, 16), false), uses)
	equal(t, "with the declaration", e.references(e.on("pay.go", "Total"), true), "cart.go:12:15-20 "+uses)
	equal(t, "of a type", e.places("implementation", e.on("cart.go", "Priced interface")), "cart.go:7:5-9")
	equal(t, "of a method", e.places("implementation", e.on("cart.go", "Total() int")), "cart.go:12:15-20")
}

func TestAnEditorGoesIntoADependency(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write(".gitignore", "node_modules\n")
	r.write("node_modules/pad/package.json", `{"name": "pad", "version": "1.2.0", "main": "index.js"}`)
	const pad = "/** Pads a text. */\nexport function pad(text) {\n  return fill(text)\n}\nfunction fill(text) {}\n"
	r.write("node_modules/pad/index.js", pad)
	r.write("main.js", "import {pad} from 'pad'\npad('x')\nfunction fill() {}\n")
	e := newEditor(t, r)
	ends := func(got, want string) { t.Helper(); contains(t, got+".", want+".") } // The folder may be behind a link.
	ends(e.definition(e.on("main.js", "pad('x')")), "node_modules/pad/index.js:1:16-19")
	ends(e.definition(e.on("main.js", "pad'")), "node_modules/pad/index.js:0:0-0")
	contains(t, e.call("textDocument/hover", e.on("main.js", "pad('x')")), `Pads a text.\n\nFrom pad`)

	e.open("node_modules/pad/index.js", pad)
	ends(e.definition(e.on("node_modules/pad/index.js", "fill")), "node_modules/pad/index.js:4:9-13")
}

func TestAnEditorGoesToTemplatesAndRoutes(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write("app.py", "from flask import Flask\napp = Flask(__name__)\n\n@app.get('/carts/<id>')\ndef show(id):\n"+
		"    return render_template('cart.html')\n")
	r.write("templates/cart.html", "<script>\nfetch('/carts/7')\n</script>\n")
	e := newEditor(t, r)
	equal(t, "a template", e.definition(e.on("app.py", "cart.html")), "templates/cart.html:0:0-0")
	equal(t, "a URL", e.definition(e.on("templates/cart.html", "carts")), "app.py:4:4-8")
}

func TestTheCallHierarchy(t *testing.T) {
	t.Parallel()
	e := newEditor(t, shop(t))
	var items []json.RawMessage
	prepared := e.call("textDocument/prepareCallHierarchy", e.on("pay.go", "Total"))
	check(t, hasFields(prepared, []string{"len=1", "0.name=Cart.Total", "0.kind=6", "0.range.start.line=9"}))
	check(t, json.Unmarshal([]byte(prepared), &items))

	incoming := e.call("callHierarchy/incomingCalls", object{"item": items[0]})
	check(t, hasFields(incoming, []string{
		"len=1", "0.from.name=Pay", "0.from.selectionRange.start.line=4", "0.from.selectionRange.start.character=5",
		"0.from.detail=<nil>", "0.fromRanges.len=2", "0.fromRanges.1.start.character=28",
	}))
	outgoing := e.call("callHierarchy/outgoingCalls", object{"item": items[0]})
	check(t, hasFields(outgoing, []string{"len=1", "0.to.name=sum", "0.fromRanges.0.start.line=13"}))

	var callees []struct{ To json.RawMessage }
	check(t, json.Unmarshal([]byte(outgoing), &callees))
	back := e.call("callHierarchy/incomingCalls", object{"item": callees[0].To})
	check(t, hasFields(back, []string{"len=1", "0.from.name=Cart.Total", "0.from.selectionRange.start.line=12"}))

	e.open("any.go", "package shop\n\nfunc any(p Priced) int { return p.Total() }\n")
	incoming = e.call("callHierarchy/incomingCalls", object{"item": items[0]})
	check(t, hasFields(incoming, []string{"len=2", "1.from.name=any", "1.from.detail=possible: interface"}))
}

func TestSymbols(t *testing.T) {
	t.Parallel()
	r := shop(t)
	e := newEditor(t, r)
	check(t, hasFields(e.call("textDocument/documentSymbol", e.document("cart.go")), []string{
		"len=5", "1.name=Priced", "1.kind=11", "1.range.start.line=2", "1.children.0.name=Total",
		"2.name=Cart", "2.children.0.name=items", "3.detail=Cart.Total", "3.selectionRange.start.character=15",
	}))
	for query, fields := range map[string][]string{
		"cart":     {"len=1", "0.name=Cart", "0.location.range.start.line=7"},
		"pcd":      {"len=1", "0.name=Priced"},
		"p":        {"0.name=Pay", "1.name=Priced", "2.name=shop"},
		"Cart.tot": {"0.containerName=Cart", "0.name=Total"},
		"none":     {"len=0"},
		"":         {"len=0"},
	} {
		check(t, hasFields(e.call("workspace/symbol", object{"query": query}), fields))
	}

	plain := startServer(t, r)
	check(t, plain.Initialize(t.Context(), object{}))
	check(t, hasFields(plain.call("textDocument/documentSymbol", e.document("cart.go")), []string{
		"len=7", "2.containerName=Priced", "2.location.range.start.line=4",
	}))
	check(t, hasFields(plain.call("textDocument/hover", e.on("pay.go", "Total")), []string{"contents.kind=plaintext"}))
	equal(t, "what an editor without capabilities is sent", len(plain.Heard()), 0)
}

func TestHoverNamesTheLastCommitOfTheElement(t *testing.T) {
	t.Parallel()
	r := shop(t)
	r.sh(`perl -pi -e 's/sum\(c.items\)/sum(c.items) + 1/' cart.go; git commit -qam 'Charge for the bag'
		perl -pi -e 's/len\(items\)/cap(items)/' cart.go; git commit -qam 'Count the room'`)
	last := strings.Fields(r.run("git", "log", "-1", "--abbrev=10", "--format=%h %as", "HEAD~"))
	e := newEditor(t, r)
	want := "```go\nfunc (c *Cart) Total() int\n```\n\nTotal adds up the items.\n\nAn empty cart costs nothing.\n\n" +
		fmt.Sprintf("Last changed in %s by %s on %s: Charge for the bag", last[0],
			strings.TrimSpace(r.run("git", "log", "-1", "--format=%an")), last[1])
	isRight := func() error { // On a busy machine, git may be too slow for one hover.
		return hasFields(e.call("textDocument/hover", e.on("pay.go", "Total")), []string{"contents.value=" + want})
	}
	check(t, rig.Eventually(isRight))

	// The method is now on the line where the saved file has sum.
	e.open("cart.go", strings.Replace(cartGo, "\n", "\n\n\n\n\n", 1))
	check(t, rig.Eventually(isRight))
	e.save("cart.go", strings.Replace(cartGo, "sum(c.items)", "0", 1)) // An uncommitted change is passed over.
	check(t, rig.Eventually(isRight))
	equal(t, "a keyword", e.call("textDocument/hover", e.on("pay.go", "return")), "null")
}

func TestUnsavedTextIsSeenAndNotStored(t *testing.T) {
	t.Parallel()
	r := shop(t)
	r.write("empty.go", "")
	e := newEditor(t, r)
	e.open("cart.go", cartGo)
	for lines := 1; lines <= 5; lines++ { // No answer is awaited between a change and the question.
		e.change("cart.go", strings.Repeat("\n", lines)+cartGo)
		equal(t, "a moved method", e.definition(e.on("pay.go", "Total")), fmt.Sprintf("cart.go:%d:15-20", 12+lines))
	}
	e.open("new.go", "package shop\n\nfunc neverSaved() { Pay(nil) }\n")
	e.open("empty.go", "package shop\n\nfunc firstWords() { neverSaved() }\n")
	equal(t, "a use in a new file", e.references(e.on("pay.go", "Pay"), false), "new.go:2:20-23")
	equal(t, "between two unsaved texts", e.definition(e.At("empty.go", 2, 21)), "new.go:2:5-15")
	check(t, hasFields(e.call("workspace/symbol", object{"query": "never"}), []string{"0.name=neverSaved"}))
	equal(t, "the status of a command that looks for it", r.Try("vidx", "grep", "neverSaved").Status, 1)

	e.notify("textDocument/didClose", e.document("cart.go"))
	e.notify("textDocument/didClose", e.document("new.go"))
	equal(t, "after closing", e.definition(e.on("pay.go", "Total")), "cart.go:12:15-20")
	equal(t, "after closing the new file", e.references(e.on("pay.go", "Pay"), false), "")
	equal(t, "what git sees", r.run("git", "status", "--short"), "?? empty.go\n")
}

func TestPositionsCountUTF16(t *testing.T) {
	t.Parallel()
	const (
		mark = "\uFEFF"
		defs = "const s = '😀é'; function 𝒻é() {}\r\nfunction second() {}\r\n"
		uses = "f('😀😀😀😀😀😀', 𝒻é(), second())\r\nsecond()\r\n"
	)
	r := newRepo(t)
	r.write("a b/dé%f#.js", mark+defs+uses)
	e := newEditor(t, r)
	const path = "a b/dé%f#.js"
	asks := func(firstLine string) {
		t.Helper()
		for character := 18; character <= 21; character++ { // The second of these is inside a pair of surrogates.
			equal(t, fmt.Sprint("at ", character), e.definition(e.At(path, 2, character)), path+firstLine)
		}
		equal(t, "on the emoji", e.definition(e.At(path, 2, 13)), "")
		equal(t, "references", e.references(e.At(path, 1, 9), false), path+":2:25-31 "+path+":3:0-6")
	}
	asks(":0:26-29")
	e.open(path, defs+uses) // Most editors keep the mark to themselves.
	asks(":0:26-29")
	e.change(path, mark+defs+uses+"// An edit\r\n")
	asks(":0:27-30")
	equal(t, "the end of a name after the mark", e.definition(e.At(path, 0, 30)), path+":0:27-30")
	equal(t, "the space before it", e.definition(e.At(path, 0, 26)), "")
}

func TestDiagnosticsComeAndGoOnSave(t *testing.T) {
	t.Parallel()
	const method = "textDocument/publishDiagnostics"
	e := newEditor(t, shop(t))
	e.save("cart.go", strings.ReplaceAll(cartGo, "Total", "Price"))
	e.hears(method, "pay.go", "diagnostics.len=1", "diagnostics.0.code=gone", "diagnostics.0.severity=1",
		"diagnostics.0.source=vidx", "diagnostics.0.range.start.character=13", "diagnostics.0.range.end.character=18")
	e.save("cart.go", strings.ReplaceAll(cartGo, "Total()", "Total(tax int)"))
	e.hears(method, "pay.go", "diagnostics.0.code=arguments", "diagnostics.0.relatedInformation.0.message=Cart.Total")
	e.save("pay.go", strings.ReplaceAll(payGo, "Total()", "Total(1)"))
	e.hears(method, "pay.go", "diagnostics.len=0")
}

func TestChangesOnDiskArePickedUp(t *testing.T) {
	t.Parallel()
	r := shop(t)
	e := newEditor(t, r)
	e.hears("client/registerCapability", "", "registrations.0.method=workspace/didChangeWatchedFiles")
	total := e.on("pay.go", "Total")
	equal(t, "at first", e.definition(total), "cart.go:12:15-20")

	e.save("cart.go", "\n"+cartGo)
	equal(t, "after a save", e.definition(total), "cart.go:13:15-20")

	r.sh("git mv cart.go moved.go")
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.URI("moved.go"), "type": 1}}})
	equal(t, "after an event", e.definition(total), "moved.go:13:15-20")

	r.sh("git mv moved.go synced.go; vidx sync")
	equal(t, "after another process's sync", e.definition(total), "synced.go:13:15-20")

	becomes := func(want string) {
		t.Helper()
		check(t, rig.Eventually(func() error {
			got, _ := e.Call(t.Context(), "textDocument/definition", total) // It may fail while the index is gone.
			return hasFields(got, []string{"0.uri=" + e.URI(want)})
		}))
	}
	r.sh("git mv synced.go untold.go")
	becomes("untold.go")
	r.Try("vidx", "stop")
	check(t, os.Rename(r.index(), filepath.Join(t.TempDir(), "old")))
	r.sh("git mv untold.go rebuilt.go")
	becomes("rebuilt.go")
}
