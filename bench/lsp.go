package main

// The lsp suite times "vidx lsp" in Go's tree: definitions beside rg, the first answer and the memory beside gopls, and
// the memory while a file is edited.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/vidx/vidx/internal/test/rig"
)

// call is a name that is called in a file of Go's tree.
type call struct {
	path, text, name string
	line, character  int // They count from 0.
}

// callsIn returns some calls from each of several files, evenly spaced.
func callsIn(tree rig.Tree) ([]call, error) {
	const perFile = 8
	called := regexp.MustCompile(`^\t[^/"]*?\b([A-Za-z]\w{6,})\(`) // It stays out of comments and strings.
	var chosen []call
	for _, path := range []string{
		"net/http/server.go", "crypto/x509/verify.go", "encoding/xml/marshal.go", "go/parser/interface.go",
		"os/exec/exec.go", "runtime/mgc.go", "database/sql/convert.go", "text/template/exec.go",
	} {
		text, err := os.ReadFile(filepath.Join(tree.Dir, path))
		if err != nil {
			return nil, err
		}
		var all []call
		for number, line := range strings.Split(string(text), "\n") {
			if at := called.FindStringSubmatchIndex(line); at != nil {
				name := line[at[2]:at[3]]
				all = append(all, call{path: path, text: string(text), name: name, line: number, character: at[2]})
			}
		}
		for i := range perFile {
			chosen = append(chosen, all[i*len(all)/perFile])
		}
	}
	return chosen, nil
}

// define asks for a call's definition, and reports whether there is one.
func (c call) define(ctx context.Context, editor *rig.Editor) (isFound bool, err error) {
	found, err := editor.Call(ctx, "textDocument/definition", editor.At(c.path, c.line, c.character))
	return strings.Contains(found, `"uri"`), err
}

func (b *bench) lsp(ctx context.Context) error {
	tree, _, err := b.indexed("go-keywords", copyOf(b.goSource("")), "VIDX_MODEL=none")
	if err != nil {
		return err
	}
	if runtime.GOOS != "linux" || !newTrial(tree, "rg").isInstalled() {
		return fmt.Errorf("%w: rg, or Linux's /proc", errMissing)
	}
	defer tree.Try("vidx", "stop")
	calls, err := callsIn(tree)
	if err != nil {
		return err
	}
	if err := b.compareServers(ctx, tree, calls); err != nil {
		return err
	}
	editor, err := openEditor(ctx, tree, calls, "vidx", "lsp")
	if err != nil {
		return err
	}
	defer editor.Close()
	if err := timeDefinitions(ctx, tree, editor, calls); err != nil {
		return err
	}
	return printMemoryWhileEditing(ctx, editor, calls)
}

// openEditor starts a server, and opens the files of some calls.
func openEditor(ctx context.Context, tree rig.Tree, calls []call, program string, args ...string) (*rig.Editor, error) {
	editor, err := rig.StartEditor(ctx, tree, program, args...)
	if err != nil {
		return nil, err
	}
	err = editor.Initialize(ctx, rig.Object{}, ".")
	for i, c := range calls {
		if err == nil && (i == 0 || calls[i-1].path != c.path) {
			err = editor.Open(ctx, c.path, c.text)
		}
	}
	return editor, err
}

// compareServers starts each server without its index or cache, and then again with that.
func (b *bench) compareServers(ctx context.Context, tree rig.Tree, calls []call) error {
	scratch := b.sub("lsp-goroot")
	defer os.RemoveAll(scratch.Dir)
	// gopls takes the tree for the standard library only if it is the source of a GOROOT.
	const makeRoot = `rm -rf "$0"; mkdir "$0"; ln -s "$(go env GOROOT)"/* "$0"; rm "$0/src"; git clone -q "$1" "$0/src"`
	if _, err := b.Run("sh", "-ec", makeRoot, scratch.Dir, tree.Dir); err != nil {
		return err
	}
	clone := tree.In(filepath.Join(scratch.Dir, "src"))
	clone = clone.With("GOROOT="+scratch.Dir, "GOPLSCACHE="+filepath.Join(scratch.Dir, "gopls"), "GOFLAGS=")
	for _, command := range [][]string{{"vidx", "lsp"}, {"gopls", "serve"}} {
		if !newTrial(clone, command[0]).isInstalled() {
			fmt.Printf("skipped: %s is missing\n", command[0])
			continue
		}
		for _, start := range []string{"first start", "later start"} {
			fmt.Printf("%-6s %s: ", command[0], start)
			if err := printFirstAnswer(ctx, clone, calls, command); err != nil {
				return err
			}
		}
		clone.Try("vidx", "stop")
	}
	return nil
}

func printFirstAnswer(ctx context.Context, tree rig.Tree, calls []call, command []string) error {
	start := time.Now()
	editor, err := openEditor(ctx, tree, calls, command[0], command[1:]...)
	if err != nil {
		return err
	}
	defer editor.Close()
	var first time.Duration
	answered := 0
	for _, c := range calls {
		if isFound, _ := c.define(ctx, editor); isFound { // gopls answers with an error where it finds nothing.
			answered++
		}
		if first == 0 && answered > 0 {
			first = time.Since(start)
		}
	}
	usage, err := editor.Usage()
	fmt.Printf("first answer after %s; %d MB after %d of %d definitions\n",
		first.Round(10*time.Millisecond), usage.Resident/1e6, answered, len(calls))
	return err
}

// timeDefinitions asks for each call's definition in turn with rg, which looks for the same name.
func timeDefinitions(ctx context.Context, tree rig.Tree, editor *rig.Editor, calls []call) error {
	var saved, edited, again, ripgrep []cost
	timed := func(costs *[]cost, c call, text string) error {
		start := time.Now()
		if text != "" {
			if err := editor.Change(ctx, c.path, text); err != nil {
				return err
			}
		}
		_, err := c.define(ctx, editor)
		*costs = append(*costs, cost{Time: time.Since(start)})
		return err
	}
	for i, c := range calls {
		baseline, err := newTrial(tree, "rg", "-nw", c.name, ".").run()
		ripgrep = append(ripgrep, baseline)
		err = errors.Join(err, timed(&saved, c, ""), timed(&edited, c, withEdit(c.text, i)), timed(&again, c, ""))
		if err = errors.Join(err, editor.Change(ctx, c.path, c.text)); err != nil {
			return err
		}
	}
	fmt.Printf("\nrg: median %s\n", median(ripgrep).Time.Round(time.Millisecond))
	for i, costs := range [][]cost{saved, again, edited} {
		name := []string{"in a saved file", "in an unsaved file", "right after an edit"}[i]
		const precision = 100 * time.Microsecond
		fmt.Printf("definition %-20s median %7s, 90%% within %7s   ratio to rg %.2f   goal 0.33\n", name,
			median(costs).Time.Round(precision), percentile(costs, 90).Time.Round(precision),
			median(costs).Time.Seconds()/median(ripgrep).Time.Seconds())
	}
	return nil
}

// withEdit returns a text that no other number gives, and that has its old lines where they were.
func withEdit(text string, number int) string {
	return fmt.Sprintf("%s\nfunc edit%d() int { return %[2]d }\n", text, number)
}

// printMemoryWhileEditing asks for a definition after each edit, so that each is parsed.
func printMemoryWhileEditing(ctx context.Context, editor *rig.Editor, calls []call) error {
	const edits, step = 5000, 500
	c := calls[slices.IndexFunc(calls, func(c call) bool { return c.path == "go/parser/interface.go" })]
	c.line, c.character = strings.Count(c.text, "\n")+1, len("func ")
	var first, last rig.Usage
	fmt.Println()
	for done := 1; done <= edits; done++ {
		if err := editor.Change(ctx, c.path, withEdit(c.text, done)); err != nil {
			return err
		}
		isFound, err := c.define(ctx, editor)
		if !isFound {
			return errors.Join(err, fmt.Errorf("edit %d is not seen", done))
		}
		if done%step != 0 {
			continue
		}
		if last, err = editor.Usage(); err != nil {
			return err
		}
		first = cmp.Or(first, last)
		fmt.Printf("after %4d edits: %2d descriptors, %.1f MB\n", done, last.Descriptors, float64(last.Resident)/1e6)
	}
	fmt.Printf("memory at the end: %.2f times that after %d edits (goal 1.1)\n",
		float64(last.Resident)/float64(first.Resident), step)
	return nil
}
