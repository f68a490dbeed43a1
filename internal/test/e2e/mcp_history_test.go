package e2e

import (
	"strings"
	"testing"
)

func TestMCPHistory(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.fill("a", 2, 400)
	r.commit()
	r.sh(`git tag old; git switch -qc topic
		sed 's/x + 7$/x - 7/' a/f1.go >a/new.go; rm a/f1.go
		git add -A; git commit -qm 'Subtract seven' -m "$(seq 20000)"`)
	a := connectAgent(t, r.Command("vidx", "mcp", "--text"))

	const subtracted = ": Subtract seven\n  edited,moved a/new.go:38-41 a1n7 was in a/f1.go\n"
	contains(t, a.read("history", `{"target": "a1n7"}`), subtracted)
	contains(t, a.read("history", `{"target": "a1n7", "patch": true}`), "+\treturn x - 7\n")
	contains(t, a.read("history", `{"target": "a/f1.go:40", "rev": "old"}`), "now at a/new.go:40 in a1n7")
	contains(t, a.read("history", `{"query": "subtracting", "patch": true}`), "x - 7")
	contains(t, a.read("history", `{}`), "\nedited,moved a/new.go:38-41 a1n7")
	contains(t, a.read("history", `{"target": "noSuchName"}`), "nothing is named")
	a.callFails("history", `{"target": "a1n7", "query": "seven"}`, "target goes with")

	// What does not fit is left for the next call.
	r.sh("rm a/f0.go")
	contains(t, a.read("history", `{"base": "HEAD", "patch": true}`), " more: offset ")
	equal(t, "rows", strings.Count(a.read("history", `{"base": "HEAD", "offset": 399}`), "removed a/f0.go"), 1)

	r.write("a/use.go", "package p\n\nfunc use() int { return a0n3(1) }\n")
	contains(t, a.read("history", `{"base": "HEAD", "impact": true}`), "a0n3 is gone")
}
