package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxAnswerBytes is a size that no answer of a tool may pass.
const maxAnswerBytes = 40_000

// agent is a client of "vidx mcp". Its methods fail the test.
type agent struct {
	t       *testing.T
	session *sdk.ClientSession
}

func newAgent(t *testing.T, r repo) agent {
	t.Helper()
	return connectAgent(t, r.Command("vidx", "mcp"))
}

func connectAgent(t *testing.T, server *exec.Cmd) agent {
	t.Helper()
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	check(t, err)
	t.Cleanup(func() { check(t, session.Close()) })
	return agent{t: t, session: session}
}

func (a agent) send(tool, arguments string) *sdk.CallToolResult {
	a.t.Helper()
	params := &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
	result, err := a.session.CallTool(a.t.Context(), params)
	check(a.t, err)
	return result
}

// call returns a tool's structured answer, after checking it against pairs of the form PATH=VALUE.
func (a agent) call(tool, arguments string, fields ...string) string {
	a.t.Helper()
	result := a.send(tool, arguments)
	if result.IsError {
		a.t.Fatalf("%s failed: %v", tool, result.Content[0])
	}
	answer, err := json.Marshal(result.StructuredContent)
	check(a.t, err)
	check(a.t, hasFields(string(answer), fields))
	if len(answer) > maxAnswerBytes {
		a.t.Fatalf("%s gave %d bytes", tool, len(answer))
	}
	return string(answer)
}

// callFails checks that a tool fails with an error that contains the message.
func (a agent) callFails(tool, arguments, message string) {
	a.t.Helper()
	result := a.send(tool, arguments)
	equal(a.t, tool+" fails", result.IsError, true)
	contains(a.t, result.Content[0].(*sdk.TextContent).Text, message)
}

func TestMCP(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("a", 2, 200)
	r.commit()
	a := newAgent(t, r)

	// During the first index, search answers by keywords and says so.
	release := r.stallServer()
	first := a.call("search", `{"query": "a1n7"}`,
		"results.0.path=a/f1.go", "results.0.text=<nil>", "fresh=false", "pending=401")
	release()
	contains(t, first, "indexing is not finished")
	check(t, r.Settled())
	id := field(first, "results.0.id")

	// Each call sees the commits, edits and worktrees that were made since the last one.
	r.sh(`git mv a b; git commit -qm move
		sed 's/x + 7$/x - 7/' b/f1.go >b/new.go; rm b/f1.go
		git worktree add -q ../linked HEAD~`)
	a.call("show", `{"id": "`+id+`"}`, "state=superseded", "locations.0.path=b/new.go")
	a.call("show", `{"id": "`+id+`", "worktree": "linked"}`, "state=live", "locations.0.path=a/f1.go")
	a.call("similar", `{"id": "b/f0.go:3", "limit": 2, "path": "b/new.go"}`, "results.len=2", "results.0.path=b/new.go")

	// Answers are bounded, whatever is asked for.
	a.call("search", `{"query": "func", "limit": 100000, "full": true, "kind": ["function"]}`, "results.len=30")
	a.call("search", `{"query": "a0n1 `+strings.Repeat("word ", 200_000)+`"}`, "fresh=true")
	a.call("outline", `{"path": "b/f0.go"}`, "elements.len=150", "next_line=748")
	a.call("grep", `{"pattern": "."}`, "results.len=50", "total=1602", "results.1.within.symbol=a0n0")
	a.call("grep", `{"pattern": ".", "limit": 100000, "context": 100000}`)
	contains(t, a.call("outline", `{"path": "b", "tokens": 200}`, "elements.len=0"), "or raise tokens")
	a.call("status", `{}`, "fresh=true", "files=2")

	// An outline has the names that share a chunk.
	r.write("limits.go", "package p\n\nconst Low, High = 1, 2\n")
	a.call("outline", `{"path": "limits.go"}`, "elements.1.symbol=Low", "elements.1.names.0=3 const High")

	// Nothing outside the repository can be read.
	r.sh("mkdir ../outside; echo secret >../outside/file; ln -s ../outside link")
	a.callFails("outline", `{"path": "../outside/file"}`, "outside the working tree")
	contains(t, a.call("show", `{"id": "link/file:1"}`, "state=unknown", "text="), "not in the index")
	a.callFails("search", `{"query": "secret", "worktree": "../outside"}`, "not a worktree of this repository")
	a.callFails("search", `{"query": "x", "shared": true}`, "there is no shared index")
}

func TestMCPWithAnotherSDK(t *testing.T) {
	t.Parallel()
	python := os.Getenv("VIDX_TEST_PYTHON")
	need(t, python != "", "a Python with the package mcp in VIDX_TEST_PYTHON")
	client, err := filepath.Abs(filepath.Join(projectRoot, "testdata", "mcp_client.py"))
	check(t, err)
	r := newRepo(t)
	r.fill("a", 2, 2)

	const want = `grep history outline references search show similar status
a/f1.go a1n0
grep answered
references answered
show answered
similar answered
outline answered
status answered
`
	equal(t, "output", r.run(python, client, "a1n0"), want)
}
