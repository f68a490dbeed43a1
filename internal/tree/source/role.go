package source

// What a file is to its project, judged by its path alone.

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/lang/all"
)

// Role is what a file is to its project. The higher it is, the likelier the file is what someone looks for.
type Role int

// The roles.
const (
	Data  Role = iota
	Test       // This includes benchmarks and mocks.
	Aside      // These are examples, compatibility shims and other people's code.
	Prose
	Code
)

// Words returns the names that give a folder this role. A query asks for the role with the same words.
func (r Role) Words() []string {
	switch r {
	case Data:
		return []string{"testdata", "fixtures", "fixture", "__fixtures__", "__snapshots__"}
	case Test:
		return []string{
			"test", "tests", "__tests__", "spec", "specs", "e2e", "mocks", "__mocks__",
			"bench", "benches", "benchmark", "benchmarks",
		}
	case Aside:
		return []string{
			"example", "examples", "sample", "samples", "demo", "demos",
			"compat", "legacy", "deprecated", "vendor", "third_party", "node_modules",
		}
	case Prose:
		return []string{"doc", "docs", "documentation", "readme", "changelog", "guide"}
	default:
		return nil
	}
}

// RoleOf judges a file by its path.
func RoleOf(file string) Role {
	dir, name := path.Split(file)
	folders := strings.Split(strings.ToLower(dir), "/")
	proseExtensions := []string{".md", ".mdx", ".rst", ".txt", ".adoc"}
	switch {
	case Data.namesAny(folders):
		return Data
	case Test.namesAny(folders), all.Languages().Of(name, "").Tests.IsTestFile(name):
		return Test
	case Aside.namesAny(folders):
		return Aside
	case slices.Contains(proseExtensions, strings.ToLower(path.Ext(name))), HasDataFormat(name):
		return Prose
	default:
		return Code
	}
}

// HasDataFormat reports whether a file's name is that of a table, a picture or the like.
func HasDataFormat(file string) bool {
	return slices.Contains([]string{".json", ".csv", ".tsv", ".xml", ".svg"}, strings.ToLower(path.Ext(file)))
}

// namesAny reports whether one of the folders has a name of this role, with or without an underscore before it.
func (r Role) namesAny(folders []string) bool {
	names := r.Words()
	return slices.ContainsFunc(folders, func(folder string) bool {
		return slices.Contains(names, folder) || slices.Contains(names, strings.TrimPrefix(folder, "_"))
	})
}
