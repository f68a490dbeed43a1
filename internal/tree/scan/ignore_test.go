package scan

import (
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/test/rig"
)

func TestIgnorerAgreesWithGit(t *testing.T) {
	repo := rig.Tree{Dir: t.TempDir(), Env: rig.Environ("", t.TempDir())}
	_, err := repo.Run("git", "init", "-q")
	check(t, err)
	files := []string{
		"a.go", "a.txt", "b1", "#c", "!d", "e ", "{f,g}", "f", "[h]", "é.go",
		"doc/a.go", "doc/x/a.txt", "x/doc", "x/y/doc/z", "x/a.go",
	}
	for _, file := range files {
		check(t, repo.Write(file, ""))
	}
	for _, rules := range []string{
		"*.go", "/*.go", "doc", "doc/", "/doc", "doc/*", "doc/**", "**/doc", "x/**/z", "x/*/doc", "**",
		"*\n!*/\n!*.go", "*.go\n!doc/a.go", "doc\n!doc/a.go", "doc/*\n!doc/x", "a.*\n!a.txt",
		"#c", `\#c`, `\!d`, "e ", `e\ `, "{f,g}", "b[0-9]", "b[!1]", "b[[:digit:]]", `\[h]`, "[",
		"**/x/", "x/doc/", "a**o", "doc/**/", "/",
		"a.go\n!*.go", "*.go\n!a.go", "a.go\n!/a.go", "/a.go\n!a.go\ndoc/a.go", "doc/\n!doc",
	} {
		check(t, repo.Write(".git/info/exclude", rules+"\n"))
		out, err := repo.Run("git", "ls-files", "-z", "--others", "--exclude-standard")
		check(t, err)
		listed := strings.Split(out, "\x00")

		var g ignorer
		g.add("", rules)
		for _, file := range files {
			want := !slices.Contains(listed, file)
			if g.ignores(file, false) != want {
				t.Errorf("with %q, git ignores %q: %v", rules, file, want)
			}
		}
	}
}
