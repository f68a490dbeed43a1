package e2e

import (
	"encoding/json"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestMCPHistory(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("a", 2, 400)
	r.commit()
	r.sh(`git tag old; git switch -qc topic
		sed 's/x + 7$/x - 7/' a/f1.go >a/new.go; rm a/f1.go
		git add -A; git commit -qm 'Subtract seven' -m "$(seq 20000)"`)
	a := newAgent(t, r)

	a.call("history", `{"target": "a1n7", "patch": true}`, "results.len=2",
		"results.0.change=edited,moved a/new.go:38-41 a1n7 was in a/f1.go")
	contains(t, a.call("history", `{"target": "a/f1.go:40", "rev": "old"}`), "now at a/new.go:40 in a1n7")
	contains(t, a.call("history", `{"query": "subtracting", "patch": true}`, "results.len=1"), "x - 7")
	a.call("history", `{}`, "results.len=2")
	contains(t, a.call("history", `{"target": "noSuchName"}`, "results.len=0"), "nothing is named")
	a.callFails("history", `{"target": "a1n7", "query": "seven"}`, "target goes with")

	// What does not fit is left for the next call.
	r.sh("rm a/f0.go")
	contains(t, a.call("history", `{"base": "HEAD", "patch": true}`), " more: offset ")
	a.call("history", `{"base": "HEAD", "offset": 399}`, "results.len=1")

	r.write("a/use.go", "package p\n\nfunc use() int { return a0n3(1) }\n")
	contains(t, a.call("history", `{"base": "HEAD", "impact": true, "offset": 400}`), "a0n3 is gone")

	plain := connectAgent(t, r.Command("vidx", "mcp", "--text"))
	text := plain.send("history", `{"target": "a1n7"}`).Content[0].(*sdk.TextContent).Text
	contains(t, text, ": Subtract seven\n  edited,moved a/new.go:38-41 a1n7 was in a/f1.go\n")
}

func TestMCPHistoryIsDeclaredBriefly(t *testing.T) {
	t.Parallel()
	const mostBytes = 1300 // JSON like this has about four bytes to a token.
	size := 0
	for tool, err := range newAgent(t, newRepo(t)).session.Tools(t.Context(), nil) {
		check(t, err)
		if tool.Name == "history" {
			declared, err := json.Marshal(tool)
			check(t, err)
			size = len(declared)
		}
	}
	if size == 0 || size > mostBytes {
		t.Errorf("the declaration has %d bytes", size)
	}
}
