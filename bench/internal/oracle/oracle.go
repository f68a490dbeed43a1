// Package oracle asks a language's own tools where each call in a repository leads, and scores another tool's lists of
// callers against those answers. All oracles give their answers as Files. They are of three kinds.
//
// For a compiler, a target is a function or a method that is defined in the repository, outside any function.
// Constructors are not targets, because their callers do not spell their names. A call through an interface or a base
// class leads to the declared method, as the compiler sees it.
//
// For an oracle of uses, the targets are instead the named types and their fields, and every reference is a Call.
//
// For a tracer, a target is any named function outside the tests that ran, and a call leads to what really ran.
package oracle

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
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
	// Bases are the methods that the one that ran overrides. The source may rightly be said to call any of them.
	Bases []Place `json:"bases,omitempty"`
}

// File is a file that an oracle has compiled, with all its calls. What looks like a call in a part that was not
// compiled is listed as an unresolved one.
type File struct {
	Path  string `json:"path"`
	Calls []Call `json:"calls"`
	// Traced is set if these are only some calls that ran. The path is then empty if no line spells them.
	Traced bool `json:"traced,omitempty"`
}

// Oracle is the tool that knows one language.
type Oracle struct {
	rules []string // the files that hold its rules, and the arguments that choose among them
	probe []string // a command that succeeds if the tool is installed
	ask   func(checkout rig.Tree, project string) ([]File, error)
}

// The oracles in Go are embedded too, so that a change to one outdates its cached answers.
//
//go:embed scripts/*.* scripts/tracers/*.* golang.go rust.go trace.go
var sources embed.FS

// Go returns the oracle that uses go/types. A project is the folder of a module.
func Go() Oracle {
	return Oracle{rules: []string{"golang.go"}, probe: []string{"go", "version"}, ask: askGo((*goChecker).calls)}
}

// GoUses is like Go, for the uses of types and fields.
func GoUses() Oracle {
	return Oracle{rules: []string{"golang.go", "uses"}, probe: Go().probe, ask: askGo((*goChecker).uses)}
}

// Python returns the oracle that uses jedi, with the packages of the given Python. A project is the folder from which
// the repository's own packages are imported.
func Python(python string) Oracle {
	return script([]string{python, "-c", "import jedi"}, python, "scripts/python_calls.py")
}

// TypeScript returns the oracle that uses the compiler, which Node finds in NODE_PATH. A project is a tsconfig file.
func TypeScript() Oracle {
	return script([]string{"node", "-e", "require('typescript')"}, "node", "scripts/typescript_calls.cjs")
}

// TypeScriptUses is like TypeScript, for the uses of types and fields.
func TypeScriptUses() Oracle {
	return script(TypeScript().probe, "node", "scripts/typescript_calls.cjs", "uses")
}

// Java returns the oracle that uses javac. A project is a folder with sources in src and jars in target/dependency.
func Java() Oracle {
	return script([]string{"java", "--describe-module", "jdk.compiler"}, "java", "scripts/JavaCalls.java")
}

// Kotlin returns the oracle that uses kotlin-compiler 1.9, which Java finds in CLASSPATH together with the jars that
// the project needs. A project is a folder with sources.
func Kotlin() Oracle {
	return script([]string{"javap", "org.jetbrains.kotlin.psi.KtFile"}, "java", "scripts/KotlinCalls.java")
}

// CSharp returns the oracle that uses Roslyn, from the SDK of .NET 8 or later. A project is a folder with sources.
func CSharp() Oracle {
	csharp := script([]string{"dotnet", "--version"}, "sh", "scripts/csharp_calls.sh")
	csharp.rules = append(csharp.rules, "scripts/CSharpCalls.cs")
	return csharp
}

// Rust returns the oracle that uses rust-analyzer. A project is the folder of a Cargo workspace.
func Rust() Oracle {
	return Oracle{rules: []string{"rust.go"}, probe: []string{"rust-analyzer", "--version"}, ask: askRust}
}

// C returns the oracle that uses libclang for C and C++, through the given Python. A project is the folder of
// compile_commands.json.
func C(python string) Oracle {
	return script([]string{python, "-c", "import clang.cindex"}, python, "scripts/c_calls.py")
}

// script returns an oracle that runs a script in the repository's root, with the project as its first argument. The
// script prints each File as JSON.
func script(probe []string, interpreter, source string, args ...string) Oracle {
	ask := func(checkout rig.Tree, project string) ([]File, error) {
		folder, err := unpackSources()
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		output, err := checkout.Run(interpreter, append([]string{filepath.Join(folder, source), project}, args...)...)
		if err != nil {
			return nil, err
		}
		return decodeAll[File](output)
	}
	return Oracle{rules: append([]string{source}, args...), probe: probe, ask: ask}
}

// unpackSources returns a new folder, which the caller removes.
func unpackSources() (string, error) {
	folder, err := os.MkdirTemp("", "vidx-oracle")
	if err != nil {
		return "", err
	}
	return folder, os.CopyFS(folder, sources)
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
	parts := append([]string{commit, project}, o.rules...)
	for _, name := range o.rules {
		text, _ := sources.ReadFile(name) // An argument has none.
		parts = append(parts, string(text))
	}
	key := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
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
