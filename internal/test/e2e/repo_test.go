package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/test/rig"
)

// batch is how many texts vidx sends to an embedding server in one request.
const batch = 32

// repo is a git repository whose index embeds with a loopback server. Its methods in lower case fail the test if
// anything goes wrong; those of rig.Tree return errors.
type repo struct {
	rig.Tree
	t      tester
	server *rig.Server
}

// newRepo returns an empty repository, which is removed when the test ends.
func newRepo(t tester) repo {
	t.Helper()
	home, err := os.MkdirTemp("", "vidx-test-")
	check(t, err)
	server := rig.NewServer()
	tree := rig.Tree{Dir: filepath.Join(home, "repo"), Env: rig.Environ(bin, home)}
	r := repo{Tree: tree.With(server.Environ()...), t: t, server: server}
	t.Cleanup(func() {
		r.Try("vidx", "stop")
		server.Close()
		_ = os.RemoveAll(home)
	})
	check(t, os.Mkdir(r.Dir, 0o777))
	r.run("git", "init", "-q")
	return r
}

// beside returns a folder next to the repository's, with the same variables and server.
func (r repo) beside(name string) repo {
	r.Dir = filepath.Join(filepath.Dir(r.Dir), name)
	return r
}

// with returns the repository with more variables.
func (r repo) with(env ...string) repo {
	r.Tree = r.With(env...)
	return r
}

// describing returns the repository with descriptions switched on.
func (r repo) describing() repo {
	return r.with("VIDX_DESCRIBE_URL="+r.server.URL, "VIDX_DESCRIBE_MODEL=chat")
}

func (r repo) run(program string, args ...string) string {
	r.t.Helper()
	out, err := r.Run(program, args...)
	check(r.t, err)
	return out
}

func (r repo) sh(script string) string {
	r.t.Helper()
	return r.run("sh", "-ec", script)
}

func (r repo) write(path, text string) {
	r.t.Helper()
	check(r.t, r.Write(path, text))
}

func (r repo) commit() {
	r.t.Helper()
	check(r.t, r.Commit())
}

// converged checks that the index equals one built from nothing.
func (r repo) converged() {
	r.t.Helper()
	check(r.t, converged(r.Tree))
}

// index returns the path of the index's folder, or of a file in it.
func (r repo) index(parts ...string) string {
	return filepath.Join(r.Dir, ".git", "vidx", filepath.Join(parts...))
}

// ask runs a vidx command with --json, and returns its answer.
func ask[T any](r repo, args ...string) T {
	r.t.Helper()
	result, err := rig.JSON[T](r.Tree, args...)
	check(r.t, err)
	return result
}

func (r repo) sync() api.Report {
	r.t.Helper()
	return ask[api.Report](r, "sync")
}

func (r repo) status() api.Status {
	r.t.Helper()
	return ask[api.Status](r, "status")
}

func (r repo) search(args ...string) api.Results {
	r.t.Helper()
	return ask[api.Results](r, append([]string{"search"}, args...)...)
}

// stallServer holds back every answer but those to queries, until the returned function is called.
func (r repo) stallServer() (release func()) {
	released := make(chan struct{})
	r.server.Inject(func(http.ResponseWriter, *http.Request, []string) bool {
		<-released
		return false
	})
	return func() { close(released) }
}

// modelCalls returns how many texts and prompts the server has been sent since they were last counted.
func (r repo) modelCalls() int {
	texts := r.server.Texts()
	prompts := r.server.Prompts()
	return len(texts) + len(prompts)
}

// goFile returns a file of n distinct functions, named name0, name1 and so on. With its package clause, the file has
// n+1 chunks.
func goFile(name string, n int) string {
	var text strings.Builder
	text.WriteString("package p\n")
	for i := range n {
		fmt.Fprintf(&text, "\nfunc %s%d() int {\n\tx := len(%[1]q)\n\treturn x + %[2]d\n}\n", name, i)
	}
	return text.String()
}

// fill writes Go files into a folder. In the folder a, the function a1n7 is number 7 of the file a/f1.go.
func (r repo) fill(folder string, files, functionsPerFile int) {
	r.t.Helper()
	for i := range files {
		path := fmt.Sprintf("%s/f%d.go", folder, i)
		name := fmt.Sprintf("%s%dn", folder, i)
		r.write(path, goFile(name, functionsPerFile))
	}
}

// embeddedTexts is the set of texts that a repository's server has embedded so far.
type embeddedTexts map[string]bool

// addNew adds the texts that were embedded since the last call. It fails the test if any was embedded before.
func (e embeddedTexts) addNew(r repo) {
	r.t.Helper()
	for _, text := range r.server.Texts() {
		if e[text] {
			r.t.Fatal("embedded twice: ", text)
		}
		e[text] = true
	}
}
