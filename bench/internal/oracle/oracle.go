// Package oracle asks a language's own tools where each call in a repository leads, and scores another tool's lists of
// callers against those answers.
//
// Every oracle follows the same rules. A target is a function or a method that is defined in the repository, outside
// any function. Constructors are not targets, because their callers do not spell their names. A call through an
// interface or a base class leads to the declared method, as the compiler sees it.
package oracle

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/vidx/vidx/internal/test/rig"
)

// Place is a line of a file. The path is relative to the repository's root, and lines count from 1.
type Place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

func (p Place) String() string {
	return fmt.Sprintf("%s:%d", p.Path, p.Line)
}

// Target is a function or a method, at the line where its name is defined.
type Target struct {
	Place
	Name string `json:"name"`
}

// Call is a call, at the line of the called name. One that is resolved but has no target leads out of the repository,
// or to something that is not a target, such as a variable.
type Call struct {
	Line     int     `json:"line"`
	Name     string  `json:"name"`
	Resolved bool    `json:"resolved"`
	Target   *Target `json:"target"`
}

// File is a file that an oracle has compiled, with all its calls. What looks like a call in a part that was not
// compiled is listed as an unresolved one.
type File struct {
	Path  string `json:"path"`
	Calls []Call `json:"calls"`
}

// Oracle is the tool that knows one language.
type Oracle struct {
	source string   // the file that holds its rules
	probe  []string // a command that succeeds if the tool is installed
	ask    func(checkout rig.Tree, project string) ([]File, error)
}

// The oracles in Go are embedded too, so that a change to one outdates its cached answers.
//
//go:embed scripts/*.* golang.go rust.go
var sources embed.FS

// Go returns the oracle that uses go/types. A project is the folder of a module.
func Go() Oracle {
	return Oracle{source: "golang.go", probe: []string{"go", "version"}, ask: askGo}
}

// Python returns the oracle that uses jedi, with the packages of the given Python. A project is the folder from which
// the repository's own packages are imported.
func Python(python string) Oracle {
	return script("scripts/python_calls.py", python, "-c", "import jedi")
}

// TypeScript returns the oracle that uses the compiler, which Node finds in NODE_PATH. A project is a tsconfig file.
func TypeScript() Oracle {
	return script("scripts/typescript_calls.cjs", "node", "-e", "require('typescript')")
}

// Java returns the oracle that uses javac. A project is a folder with sources in src and jars in target/dependency.
func Java() Oracle {
	return script("scripts/JavaCalls.java", "java", "--describe-module", "jdk.compiler")
}

// Rust returns the oracle that uses rust-analyzer. A project is the folder of a Cargo workspace.
func Rust() Oracle {
	return Oracle{source: "rust.go", probe: []string{"rust-analyzer", "--version"}, ask: askRust}
}

// C returns the oracle that uses libclang, through the given Python. A project is the folder of compile_commands.json.
func C(python string) Oracle {
	return script("scripts/c_calls.py", python, "-c", "import clang.cindex")
}

// script returns an oracle that runs a script in the repository's root, with the project as its argument. The script
// prints each File as JSON. The interpreter succeeds with the arguments of the probe if it has what the script needs.
func script(source, interpreter string, probe ...string) Oracle {
	ask := func(checkout rig.Tree, project string) ([]File, error) {
		folder, err := os.MkdirTemp("", "vidx-oracle")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		if err := os.CopyFS(folder, sources); err != nil {
			return nil, err
		}
		output, err := checkout.Run(interpreter, filepath.Join(folder, source), project)
		if err != nil {
			return nil, err
		}
		return decodeAll[File](output)
	}
	return Oracle{source: source, probe: slices.Concat([]string{interpreter}, probe), ask: ask}
}

// Check returns an error if the oracle's tool is not installed.
func (o Oracle) Check(tree rig.Tree) error {
	_, err := tree.Run(o.probe[0], o.probe[1:]...)
	return err
}

// Ask returns the calls in a project of a checkout. The answer is kept in the checkout's git directory, and is used
// again for the same commit, project and oracle.
func (o Oracle) Ask(checkout rig.Tree, project string) ([]File, error) {
	cache, err := o.cachePath(checkout, project)
	if err != nil {
		return nil, err
	}
	var files []File
	if data, err := os.ReadFile(cache); err == nil {
		err := json.Unmarshal(data, &files)
		return files, err
	}

	// Some tools print paths with their links followed.
	root, err := filepath.EvalSymlinks(checkout.Dir)
	if err != nil {
		return nil, err
	}
	files, err = o.ask(checkout.In(root), project)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(files)
	if err != nil {
		return nil, err
	}
	return files, renameio.WriteFile(cache, data, 0o666)
}

func (o Oracle) cachePath(checkout rig.Tree, project string) (string, error) {
	output, err := checkout.Run("git", "rev-parse", "HEAD", "--absolute-git-dir")
	if err != nil {
		return "", err
	}
	commit, gitDir, _ := strings.Cut(strings.TrimSpace(output), "\n")
	rules, err := sources.ReadFile(o.source)
	if err != nil {
		return "", err
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s", commit, project, rules))
	return filepath.Join(gitDir, fmt.Sprintf("vidx-oracle-%x.json", key[:8])), nil
}

// decodeAll reads JSON values that follow each other.
func decodeAll[T any](text string) ([]T, error) {
	var values []T
	decoder := json.NewDecoder(strings.NewReader(text))
	for decoder.More() {
		var value T
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// relative returns a file's path in the repository, or false if it lies outside.
func relative(root, path string) (string, bool) {
	return strings.CutPrefix(path, root+string(filepath.Separator))
}
