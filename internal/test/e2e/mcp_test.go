package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/vidx/vidx/internal/test/rig"
)

// agent is a client of "vidx mcp". Its methods fail the test.
type agent struct {
	t       *testing.T
	session *sdk.ClientSession
	pid     int
}

func newJSONAgent(t *testing.T, r repo) agent {
	t.Helper()
	return connectAgent(t, r.Command("vidx", "mcp", "--json"))
}

func connectAgent(t *testing.T, server *exec.Cmd) agent {
	t.Helper()
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	check(t, err)
	t.Cleanup(func() { check(t, session.Close()) })
	return agent{t: t, session: session, pid: server.Process.Pid}
}

func (a agent) send(tool, arguments string) *sdk.CallToolResult {
	a.t.Helper()
	params := &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
	result, err := a.session.CallTool(a.t.Context(), params)
	check(a.t, err)
	return result
}

// call returns a tool's JSON, after checking it against pairs of the form PATH=VALUE.
func (a agent) call(tool, arguments string, fields ...string) string {
	a.t.Helper()
	result := a.send(tool, arguments)
	answer := result.Content[0].(*sdk.TextContent).Text
	if result.IsError {
		a.t.Fatalf("%s failed: %s", tool, answer)
	}
	check(a.t, hasFields(answer, fields))
	return answer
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
	a, text := newJSONAgent(t, r), newTextAgent(t, r)

	// During the first index, search answers by keywords and says so.
	release := r.stallServer()
	first := a.call("search", `{"query": "a1n7"}`, "results.0.path=a/f1.go", "fresh=false", "pending=401")
	contains(t, text.read("search", `{"query": "a1n7"}`), "indexing is not finished")
	release()
	check(t, r.Settled())
	id := field(first, "results.0.id")

	// Each call sees the commits, edits and worktrees that were made since the last one.
	r.sh(`git mv a b; git commit -qm move
		sed 's/x + 7$/x - 7/' b/f1.go >b/new.go; rm b/f1.go
		git worktree add -q ../linked HEAD~`)
	a.call("show", `{"target": "`+id+`"}`, "state=superseded", "element.path=b/new.go")
	a.call("show", `{"target": "`+id+`", "worktree": "linked"}`, "state=live", "locations.0.path=a/f1.go")
	a.call("similar", `{"target": "b/f0.go:3", "limit": 2, "path": "b/new.go"}`,
		"results.len=2", "results.0.path=b/new.go")

	// Answers are bounded, whatever is asked for.
	hits := text.read("search", `{"query": "func", "limit": 100000, "full": true, "kind": ["function"]}`)
	equal(t, "hits", strings.Count(hits, " ID\n"), 30)
	a.call("search", `{"query": "a0n1 `+strings.Repeat("word ", 200_000)+`"}`, "fresh=true")
	contains(t, text.read("outline", `{"path": "b/f0.go", "bytes": 2000}`), "[there is more: outline with from_line ")
	for tool, arguments := range map[string]string{
		"grep": `"pattern": ".", "limit": 200, "context": 5`, "show": `"target": "b/f0.go"`,
		"search": `"query": "func", "limit": 30, "full": true`, "history": `"base": "HEAD~", "patch": true`,
	} {
		usual := text.read(tool, "{"+arguments+"}")
		equal(t, tool+" stays under 8 kB", len(usual) < 8000, true)
		equal(t, tool+" is cut in the middle", strings.Contains(usual, "[cut short; raise"), false)
	}
	equal(t, "more on request", len(text.read("show", `{"target": "b/f0.go", "bytes": 50000}`)) > 8000, true)

	// An absolute path leads into its worktree, and the answer names that.
	linked := strings.TrimSpace(r.sh("cd ../linked && pwd -P"))
	shown := text.read("show", `{"target": "`+linked+`/a/f1.go:40"}`)
	contains(t, shown, "[in the worktree "+linked+", one of 2]\na/f1.go")
	contains(t, text.read("grep", `{"pattern": "x . 7$", "path": "`+linked+`/a"}`), "x + 7")
	a.call("grep", `{"pattern": "."}`, "results.len=50", "total=1602", "results.1.within.symbol=a0n0")
	contains(t, text.read("grep", `{"pattern": ".", "limit": 100000, "context": 100000}`), " of 1602 shown")
	contains(t, text.read("outline", `{"path": "b", "tokens": 200}`), "or raise tokens")

	// An outline has the names that share a chunk.
	r.write("limits.go", "package p\n\nconst Low, High = 1, 2\n")
	contains(t, text.read("outline", `{"path": "limits.go"}`), "3-3 const Low: High\n")

	// Nothing outside the repository can be read.
	r.sh("mkdir ../outside; echo secret >../outside/file; ln -s ../outside link")
	a.callFails("outline", `{"path": "../outside/file"}`, "outside the working tree")
	contains(t, a.call("show", `{"target": "link/file:1"}`), "not in the index")
	a.callFails("search", `{"query": "secret", "worktree": "../outside"}`, "not a worktree of this repository")
	a.callFails("search", `{"query": "x", "shared": true}`, "there is no shared index")
}

func TestMCPGivesTheJSONOfTheCommands(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write("shop/cart.py", cartSource)
	r.commit()
	r.write("shop/cart.py", cartSource+"        self.items.append(item)\n")
	r.sync()
	a := newJSONAgent(t, r)
	for _, c := range []struct{ tool, arguments, command string }{
		{"search", `{"query": "full cart", "lang": "py"}`, "search full cart --lang py"},
		{"similar", `{"target": "add"}`, "similar add"},
		{"grep", `{"pattern": "limit", "context": 1}`, "grep limit --context 1"},
		{"show", `{"target": "is_full"}`, "show is_full"},
		{"references", `{"target": "is_full", "relation": "callers"}`, "callers is_full"},
		{"outline", `{"path": "shop/cart.py"}`, "ls shop/cart.py"},
		{"outline", `{"path": "shop"}`, "map shop"},
		{"history", `{"target": "add"}`, "history add"},
		{"history", `{"target": "add", "rev": "HEAD"}`, "show add --rev HEAD"},
		{"history", `{"query": "cart"}`, "commits cart"},
		{"history", `{"base": "HEAD", "impact": true}`, "diff HEAD --impact"},
		{"status", `{}`, "status"},
	} {
		printed := r.run("vidx", strings.Fields("--json "+c.command)...)
		equal(t, c.command, a.call(c.tool, c.arguments)+"\n", printed)
		equal(t, c.command+" is structured", a.send(c.tool, c.arguments).StructuredContent != nil, printed[0] == '{')
	}
}

func TestMCPWithAnotherSDK(t *testing.T) {
	t.Parallel()
	python := os.Getenv("VIDX_TEST_PYTHON")
	rig.Need(t, python != "", "a Python with the package mcp in VIDX_TEST_PYTHON")
	client, err := filepath.Abs(filepath.Join(projectRoot, "testdata", "mcp_client.py"))
	check(t, err)
	r := newRepo(t)
	r.fill("a", 2, 2)

	const want = `grep history outline references routes search show similar status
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

func TestMCPInASubmodule(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write("shop/cart.py", cartSource)
	r.commit()
	root := r.sh(`git init -q ../outer; cd ../outer
		git -c protocol.file.allow=always submodule -q add ../repo lib; cd lib; pwd -P`)
	root = strings.TrimSpace(root)
	a := connectAgent(t, r.Command("vidx", "-C", root, "mcp"))
	shown := a.read("show", `{"target": "is_full", "worktree": "`+root+`"}`)
	equal(t, "the start of the answer", strings.HasPrefix(shown, "shop/cart.py:4-5"), true)
}
