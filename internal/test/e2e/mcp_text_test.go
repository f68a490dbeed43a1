package e2e

// This file tests what the MCP server costs an agent, and what keeps an agent going.

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const cartSource = `class Cart:
    limit = 3

    def is_full(self):
        return len(self.items) > self.limit and "<&>"

    def add(self, item):
        assert not self.is_full()
`

func newTextAgent(t *testing.T, r repo) agent {
	t.Helper()
	return connectAgent(t, r.Command("vidx", "mcp"))
}

// read returns the text of a tool's answer, with "ID" in place of each chunk's id.
func (a agent) read(tool, arguments string) string {
	a.t.Helper()
	result := a.send(tool, arguments)
	text := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		a.t.Fatalf("%s failed: %s", tool, text)
	}
	const mostBytes = 40_000
	if len(text) > mostBytes {
		a.t.Fatalf("%s gave %d bytes", tool, len(text))
	}
	return regexp.MustCompile(`chunk_[0-9a-f]{16}`).ReplaceAllString(text, "ID")
}

func TestMCPText(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write("shop/cart.py", cartSource)
	r.write("long.py", "def long():\n"+strings.Repeat("    step_by_step_until_the_end()\n", 1000))
	r.run("vidx", "sync")
	a := newTextAgent(t, r)

	const isFull = `shop/cart.py:4-5 Cart.is_full ID
4:    def is_full(self):
5:        return len(self.items) > self.limit and "<&>"
`
	equal(t, "show", a.read("show", `{"target": "Cart.is_full"}`), isFull)
	equal(t, "search", a.read("search", `{"query": "is_full", "limit": 1, "full": true}`),
		isFull+"callers: Cart.add shop/cart.py:8\n")
	contains(t, a.read("similar", `{"target": "Cart.add", "path": "shop"}`), "shop/cart.py:4-5 Cart.is_full ID\n")
	equal(t, "outline", a.read("outline", `{"path": "shop/cart.py"}`),
		"1-2 class Cart: limit\n 4-5 is_full()\n 7-8 add()\n")
	const shop = "shop/ 1 file\n  cart.py\n    1 class Cart\n      4 def is_full(self)\n      7 def add(self, item)\n"
	equal(t, "the outline of a folder", a.read("outline", `{"path": "shop/"}`), shop)
	contains(t, a.read("outline", `{"path": "."}`), "./ 2 files\n")
	contains(t, a.read("status", `{}`), "2 files, 0 changed")

	// The last line says what was left out, and how to get it.
	equal(t, "grep", a.read("grep", `{"pattern": "is_full", "limit": 1}`), `shop/cart.py
 Cart.is_full 4-5
4:    def is_full(self):
[1 of 2 shown; narrow it with path or no_tests, or raise limit]
`)
	long := a.read("show", `{"target": "long"}`)
	contains(t, long, "182:    step_by_step_until_the_end()\n[819 more lines: show long.py:183-1001")

	// A doc comment is not given twice.
	r.write("rack.go", "package p\n\n// Stack piles up the crates.\nfunc Stack() {}\n")
	stack := a.read("search", `{"query": "piles up crates", "mode": "keyword", "limit": 1, "full": true}`)
	equal(t, "search", stack, "rack.go:3-4 Stack ID\n3:// Stack piles up the crates.\n4:func Stack() {}\n")

	// JSON has no needless escapes either.
	contains(t, newJSONAgent(t, r).read("show", `{"target": "Cart.is_full"}`), `<&>`)
}

func TestMCPReferences(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write("shop/cart.py", cartSource)
	r.write("tests/test_cart.py", `from shop.cart import Cart

def test_add():
    Cart().add(1)

def check(thing):
    thing.is_full() or thing.is_full()
`)
	a := newTextAgent(t, r)
	equal(t, "callers", a.read("references", `{"target": "is_full", "relation": "callers"}`),
		`callers of Cart.is_full shop/cart.py:4-5
shop/cart.py
 Cart.add 7-8
8:        assert not self.is_full()

Possible: only the name agrees
tests/test_cart.py
 check 6-7
7:    thing.is_full() or thing.is_full()
`)
	equal(t, "a tree", a.read("references", `{"target": "is_full", "depth": 2, "certain": true}`),
		`callers of Cart.is_full shop/cart.py:4-5
Cart.add shop/cart.py:8
 test_add tests/test_cart.py:4 (test)
[2 possible ones left out; ask without certain]
`)
	callees := a.read("references", `{"target": "shop/cart.py:7", "relation": "callees"}`)
	contains(t, callees, "self.is_full()\n  -> Cart.is_full shop/cart.py:4-5\n")
	a.callFails("references", `{"target": "Cart", "relation": "uses"}`, "refs, callers, callees and impls")

	// An answer does not grow without bound.
	call := "    self.is_full()  # " + strings.Repeat("and so on ", 50) + "\n"
	r.write("shop/more.py", "def more(self):\n"+strings.Repeat(call, 500))
	contains(t, a.read("references", `{"target": "is_full", "limit": 100000}`), " of 503 shown; narrow it")
}

func TestMCPGivesHintsForNothingFound(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write("shop/cart.py", cartSource)
	r.write(".env", "TOKEN=1\n")
	cases := []struct{ tool, arguments, hint string }{
		{"search", `{"query": "zebra", "mode": "keyword"}`, "try other words"},
		{"grep", `{"pattern": "zebra"}`, "try ignore_case"},
		{"grep", `{"pattern": "Cart", "path": "shops"}`, "matches no file"},
		{"show", `{"target": "is_ful"}`, "did you mean is_full?"},
		{"show", `{"target": "chunk_0123456789abcdef"}`, "give a name"},
		{"show", `{"target": "shop/cart.py:99"}`, "no text on or after line 99"},
		{"show", `{"target": "card.py:1"}`, "paths are from the root"},
		{"show", `{"target": ".env:1"}`, "likely secret"},
		{"references", `{"target": "is_ful"}`, "did you mean is_full?"},
		{"references", `{"target": "card.py:1"}`, "not in the index"},
		{"references", `{"target": "Cart", "relation": "impls"}`, "nothing implements Cart"},
		{"similar", `{"target": "zebra"}`, "nothing is named"},
		{"outline", `{"path": "card.py"}`, "not in the index"},
		{"outline", `{"path": "shop/cart.py", "from_line": 99}`, "no text on or after line 99"},
	}
	a := newTextAgent(t, r)
	for _, c := range cases {
		contains(t, a.read(c.tool, c.arguments), c.hint)
	}
	a.callFails("grep", `{"pattern": "("}`, "missing closing )")
	a.callFails("grep", `{"regex": "a"}`, "the arguments are pattern, ")
	contains(t, newJSONAgent(t, r).read("show", `{"target": "is_ful"}`), "did you mean is_full?")
}

func TestMCPToolsAreCheapAndPlain(t *testing.T) {
	t.Parallel()
	const maxTokens = 2000
	const bytesPerToken = 4 // OpenAI's tokenizer o200k_base takes 4.2 bytes of these texts for a token.
	a := newTextAgent(t, newRepo(t))
	size := len(a.session.InitializeResult().Instructions)
	notPlain := regexp.MustCompile(`"(anyOf|oneOf|allOf|\$ref)"|"type":\[`)
	for tool, err := range a.session.Tools(t.Context(), nil) {
		check(t, err)
		declared, err := json.Marshal(tool)
		check(t, err)
		size += len(declared)
		equal(t, "what is not plain in "+tool.Name, string(notPlain.Find(declared)), "")
	}
	if size > maxTokens*bytesPerToken {
		t.Errorf("the tools take %d bytes, which is about %d tokens", size, size/bytesPerToken)
	}
}
