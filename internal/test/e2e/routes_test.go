package e2e

// Each archive in testdata/routes is a small application with up to three more files. "want" lists all its routes.
// "matches" has lines of the form "URL => handler", and "callers" of the form "handler => PATH:LINE…".

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/vidx/vidx/api"
)

func TestRoutes(t *testing.T) {
	t.Parallel()
	archives, err := filepath.Glob(filepath.Join(projectRoot, "testdata", "routes", "*.txtar"))
	check(t, err)
	for _, path := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			check(t, err)
			r := newRepo(t).with("VIDX_MODEL=none", "VIDX_EMBED_URL=")
			expected := map[string][]string{}
			for _, file := range archive.Files {
				if slices.Contains([]string{"want", "matches", "callers"}, file.Name) {
					expected[file.Name] = strings.Split(strings.TrimSpace(string(file.Data)), "\n")
				} else {
					r.write(file.Name, string(file.Data))
				}
			}
			checkRoutes(r, expected)
		})
	}
}

func checkRoutes(r repo, expected map[string][]string) {
	sorted := func(lines []string) string {
		return "\n" + strings.Join(slices.Sorted(slices.Values(lines)), "\n") + "\n"
	}
	var routes []string
	for _, route := range ask[api.Routes](r, "routes").Results {
		routes = append(routes, fmt.Sprint(route.Method, " ", route.Route, " ", handlerName(route)))
	}
	equal(r.t, "routes", sorted(routes), sorted(expected["want"]))
	for _, line := range expected["matches"] {
		url, handler, _ := strings.Cut(line, " => ")
		equal(r.t, url, handlerName(ask[api.Routes](r, "routes", url).Results[0]), handler)
		equal(r.t, "the best hit for "+url, r.search(url).Results[0].Symbol, handler)
	}
	for _, line := range expected["callers"] {
		handler, want, _ := strings.Cut(line, " => ")
		var callers []string
		for _, call := range ask[api.References](r, "callers", handler).Results {
			callers = append(callers, fmt.Sprint(call.Path, ":", call.Line.Line))
		}
		equal(r.t, "callers of "+handler, sorted(callers), sorted(strings.Fields(want)))
	}
}

func handlerName(route api.Route) string {
	if route.Handler == nil {
		return "-"
	}
	return cmp.Or(route.Handler.Symbol, "(in place)")
}
