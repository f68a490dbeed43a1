package filter

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/api"
)

// kept returns the files that a --path keeps, when it is given in a folder.
func kept(t *testing.T, folder, given string, files []string) string {
	t.Helper()
	fromFolder := func(given string) ([]string, error) { return FromRoot(path.Join(folder, given)) }
	f, err := New(api.Filter{Paths: []string{given}}, fromFolder)
	if err != nil {
		t.Fatal(err)
	}
	lacksInfixes := func(file string) bool {
		return !slices.ContainsFunc(f.Infixes(), func(text string) bool { return strings.Contains(file, text) })
	}
	got, ofFewer := keptBy(f, files), keptBy(f, slices.DeleteFunc(slices.Clone(files), lacksInfixes))
	if ofFewer != got {
		t.Errorf("%q matches %q, but only %q of the files with one of %q", given, got, ofFewer, f.Infixes())
	}
	return got
}

func keptBy(f Filter, files []string) string {
	matcher := f.Matcher()
	for _, file := range files {
		matcher.See(file)
	}
	var got []string
	for _, file := range files {
		if matcher.Keep(file, "") {
			got = append(got, file)
		}
	}
	return strings.Join(got, " ")
}

func TestPatterns(t *testing.T) {
	files := []string{"a.go", "net/a.go", "net/http/b.go", "net/http/b.txt", "network/c.go"}
	for given, want := range map[string]string{
		".":             "net/a.go net/http/b.go net/http/b.txt",
		"./http":        "net/http/b.go net/http/b.txt",
		"http/":         "net/http/b.go net/http/b.txt",
		"*.go":          "net/a.go net/http/b.go",
		"./*.go":        "net/a.go",
		"**/*.txt":      "net/http/b.txt",
		"../net*/*.go":  "net/a.go network/c.go",
		"http/*.{go,c}": "net/http/b.go",
		"ht":            "",
		"[":             "",
	} {
		if got := kept(t, "net", given, files); got != want {
			t.Errorf("%q matches %q, want %q", given, got, want)
		}
	}
}

func TestNameThatExistsIsNoGlob(t *testing.T) {
	files := []string{
		"app/i/a.ts", "app/d/a.ts", "app/[id]/a.ts", "app/[id]/b.css", "app/[[...all]]/a.ts", "x/*", "x/y",
	}
	for given, want := range map[string]string{
		"app/[id]":            "app/[id]/a.ts app/[id]/b.css",
		"app/[id]/":           "app/[id]/a.ts app/[id]/b.css",
		"[id]":                "app/[id]/a.ts app/[id]/b.css",
		"app/[id]/*.ts":       "app/[id]/a.ts",
		"**/[id]/a.ts":        "app/[id]/a.ts",
		"app/[[...all]]/*.ts": "app/[[...all]]/a.ts",
		"app/[di]":            "app/i/a.ts app/d/a.ts",
		"x/*":                 "x/*",
		"app/*/b.css":         "app/[id]/b.css",
	} {
		if got := kept(t, "", given, files); got != want {
			t.Errorf("%q matches %q, want %q", given, got, want)
		}
	}
}
