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

// Words returns those with which a query asks for the role.
func (r Role) Words() []string {
	if r == Test {
		return append(r.folderNames(), "spec", "specs") // As the names of folders, these depend on the language.
	}
	return r.folderNames()
}

// folderNames returns the names that give a folder this role in any language.
func (r Role) folderNames() []string {
	switch r {
	case Data:
		return []string{"testdata", "fixtures", "fixture", "__fixtures__", "__snapshots__"}
	case Test:
		return []string{
			"test", "tests", "__tests__", "e2e", "mocks", "__mocks__",
			"bench", "benches", "benchmark", "benchmarks",
		}
	case Aside:
		return []string{
			"example", "examples", "sample", "samples", "demo", "demos",
			"compat", "legacy", "deprecated", "vendor", "third_party", "node_modules",
			"3rdparty", "thirdparty", "third-party",
		}
	case Prose:
		return []string{"doc", "docs", "documentation", "readme", "changelog", "guide"}
	default:
		return nil
	}
}

// RoleOf judges a file by its path.
func RoleOf(file string) Role {
	name := path.Base(file)
	tests := all.Languages().Of(name, "").Tests
	telling := tests.Telling(file)
	proseExtensions := []string{".md", ".mdx", ".rst", ".txt", ".adoc"}
	switch {
	case Data.namesFolderOf(telling):
		return Data
	case Test.namesFolderOf(telling), tests.IsTestFile(telling):
		return Test
	case Aside.namesFolderOf(file), isStoryOrBundle(name):
		return Aside
	case slices.Contains(proseExtensions, strings.ToLower(path.Ext(name))), HasDataFormat(name):
		return Prose
	case slices.Contains([]string{"README", "CHANGES", "CHANGELOG", "NEWS", "HISTORY"}, name):
		return Prose
	case strings.HasPrefix(file, "docs/"):
		return Aside // This code is shown in the manual, or builds it.
	default:
		return Code
	}
}

// isStoryOrBundle reports whether a file is an example for Storybook, or a copy of a library in one module.
func isStoryOrBundle(name string) bool {
	kind := path.Ext(strings.TrimSuffix(name, path.Ext(name)))
	return slices.Contains([]string{".stories", ".umd", ".esm"}, kind)
}

// HasDataFormat reports whether a file's name is that of a table, a picture or the like.
func HasDataFormat(file string) bool {
	return slices.Contains([]string{".json", ".csv", ".tsv", ".xml", ".svg"}, strings.ToLower(path.Ext(file)))
}

// IsConfiguration reports whether a file's name is that of settings or structured data.
func IsConfiguration(file string) bool {
	extensions := []string{".json", ".yaml", ".yml", ".toml", ".xml", ".ini", ".cfg", ".conf", ".properties"}
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

// namesFolderOf reports whether a folder of a file has a name of this role, with or without an underscore before it.
func (r Role) namesFolderOf(file string) bool {
	dir, _ := path.Split(file)
	names := r.folderNames()
	for folder := range strings.SplitSeq(strings.ToLower(dir), "/") {
		isOfTests := r == Test && (strings.HasPrefix(folder, "tests_") || strings.HasSuffix(folder, "_tests"))
		bare, hasUnderscore := strings.CutPrefix(folder, "_")
		if isOfTests || slices.Contains(names, folder) || hasUnderscore && slices.Contains(names, bare) {
			return true
		}
	}
	return false
}
