package main

// This suite counts how many of the declarations that an independent tool finds in real code are elements of vidx.
// docs/figures.md has the method and the figures.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/source"
)

// measuredLanguage is a language with the folders of -checkouts in which it is measured.
type measuredLanguage struct {
	name         string
	repositories []string
	reference    referenceTool
}

func measuredLanguages() []measuredLanguage {
	return []measuredLanguage{
		{"c", []string{"libuv", "jq"}, ctags("C", "function struct union enum typedef member")},
		{"cpp", []string{"leveldb", "fmt"}, ctags("C++", "function class struct union enum typedef member")},
		{"csharp", []string{"dapper", "serilog"}, ctags("C#", "method property class struct interface enum")},
		{"dart", []string{"http", "shelf"}, grammar("dart")},
		{"go", []string{"chi", "gin"}, ctags("Go", "func methodSpec member struct interface type talias")},
		{"java", []string{"gson", "jsoup"}, ctags("Java", "method field class interface enum annotation")},
		{"javascript", []string{"express", "axios"}, grammar("javascript")},
		{"kotlin", []string{"okio", "moshi"},
			ctags("Kotlin", "method variable constant class interface object typealias")},
		{"objective-c", []string{"AFNetworking", "SDWebImage"}, grammar("objc")},
		{"php", []string{"monolog", "guzzle"}, ctags("PHP", "function variable class interface trait")},
		{"python", []string{"flask", "requests"}, ctags("Python", "function member variable class")},
		{"ruby", []string{"sinatra", "rack"}, ctags("Ruby", "method singletonMethod accessor class module")},
		{"rust", []string{"axum", "ripgrep"}, ctags("Rust", "function method field struct enum interface typedef")},
		{"scala", []string{"os-lib", "scala-parser-combinators"}, grammar("scala")},
		{"swift", []string{"Alamofire", "swift-argument-parser"}, grammar("swift")},
		{"typescript", []string{"hono", "trpc"}, grammar("typescript")},
	}
}

// declaration is what a reference tool has found.
type declaration struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

func (b *bench) elements(ctx context.Context) error {
	if b.checkouts == "" {
		return fmt.Errorf("%w -checkouts", errMissing)
	}
	var misses strings.Builder
	fmt.Println("| Language | Repository | Declarations | Found |")
	for _, language := range measuredLanguages() {
		for _, name := range language.repositories {
			tree := b.In(filepath.Join(b.checkouts, name))
			if !exists(tree.Dir) {
				fmt.Printf("| %s | %s | no checkout | |\n", language.name, name)
				continue
			}
			total, missed, err := b.compareElements(ctx, tree, language)
			if err != nil {
				return err
			}
			share := 100 * float64(total-len(missed)) / float64(total)
			fmt.Printf("| %s | %s | %d | %.1f%% |\n", language.name, name, total, share)
			for _, d := range missed {
				fmt.Fprintf(&misses, "%s/%s:%d: %s\n", name, d.Path, d.Line, d.Name)
			}
		}
	}
	list := filepath.Join(b.Dir, "missed-elements.txt")
	fmt.Println("What was not found is listed in", list)
	return os.WriteFile(list, []byte(misses.String()), 0o666)
}

// compareElements returns how many declarations the reference finds in a repository, and those that vidx lacks.
func (b *bench) compareElements(
	ctx context.Context, tree rig.Tree, language measuredLanguage,
) (total int, missed []declaration, err error) {
	elements, err := parseFiles(ctx, tree, language.name)
	if err != nil {
		return 0, nil, err
	}
	var paths []string
	for path := range elements {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	expected, err := language.reference(b, tree, paths)
	if err != nil {
		return 0, nil, err
	}
	for _, d := range expected {
		if !slices.ContainsFunc(elements[d.Path], d.matches) {
			missed = append(missed, d)
		}
	}
	return len(expected), missed, nil
}

// parseFiles returns the elements of each tracked file that is in a language, and that vidx would not skip.
func parseFiles(ctx context.Context, tree rig.Tree, language string) (map[string][]chunk.Element, error) {
	listing, err := tree.Run("git", "ls-files", "-z")
	if err != nil {
		return nil, err
	}
	elements := map[string][]chunk.Element{}
	for path := range strings.SplitSeq(listing, "\x00") {
		info, err := os.Lstat(filepath.Join(tree.Dir, path))
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(tree.Dir, path))
		if err != nil {
			return nil, err
		}
		text, _ := source.Decode(data, "")
		if chunk.Language(path, text) == language && source.SkipText(path, text) == "" {
			elements[path] = chunk.Parse(ctx, language, text).Elements
		}
	}
	return elements, nil
}

// matches reports whether an element has the declaration's name, on the declaration's line. Tools spell an operator
// with or without a space, and some put the owner before a name.
func (d declaration) matches(e chunk.Element) bool {
	if e.Line != d.Line {
		return false
	}
	name := strings.ReplaceAll(d.Name, " ", "")
	symbol := strings.ReplaceAll(e.Symbol, " ", "")
	return name == symbol || strings.HasSuffix(symbol, "."+name) || strings.HasSuffix(name, "."+e.Name)
}
