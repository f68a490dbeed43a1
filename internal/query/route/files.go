package route

// This file has the routes that are the paths of files, as in Next.js.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
)

// routeFile matches the path of a file that may be a route. Its groups are the folder of the application, and the
// pattern in the folder app or in the folder pages.
//
//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var routeFile = sync.OnceValue(func() *regexp.Regexp {
	const inApp, inPages = `app(/.*|)/(?:page|route)`, `pages((?:/[^/_][^/]*)+?)(?:/index)?`
	return regexp.MustCompile(`^(.*?/|)(?:src/)?(?:` + inApp + `|` + inPages + `)\.[jt]sx?$`)
})

func isFileRoute(file string) bool {
	return (strings.Contains(file, "app/") || strings.Contains(file, "pages/")) && routeFile().MatchString(file)
}

func (t *Table) fileRoutes(name string) []Route {
	if !isFileRoute(name) || t.source.Open(name) == nil {
		return nil
	}
	groups := routeFile().FindStringSubmatch(name)
	manifest := t.source.Open(groups[1] + "package.json")
	if manifest == nil || !strings.Contains(manifest.Text(1, manifest.LastLine()), `"next"`) {
		return nil
	}
	return routesOfFile(t.source.Open(name), groups[2]+strings.TrimSuffix(groups[3], "/index"))
}

// routesOfFile returns a route for each function that is named after a method, or else for the default export.
func routesOfFile(file *query.File, folders string) []Route {
	// The folder "(.)cart" intercepts the route of "cart".
	segments := strings.Split(strings.ReplaceAll(folders, "(.)", ""), "/")
	// A folder in brackets or after an at sign only groups files.
	segments = slices.DeleteFunc(segments, func(folder string) bool {
		return strings.HasPrefix(folder, "(") || strings.HasPrefix(folder, "@")
	})
	whole := Route{File: file, Line: 1, Column: 1, Method: "GET", Pattern: Pattern{{text: path.Join(segments...)}}}
	var routes []Route
	for _, e := range file.Elements() {
		if words.IsAmong(e.Name, verbs) && e.Symbol == e.Name {
			one := whole
			one.Line, one.Method, one.Element = e.Line, e.Name, query.Element{Element: e, File: file}
			routes = append(routes, one)
		}
	}
	routes = append(routes, renamedExports(whole)...)
	if len(routes) > 0 {
		return routes
	}
	if strings.HasPrefix(folders, "/api/") {
		whole.Method = Any
	}
	whole.Element = defaultExportOf(file)
	whole.Line = max(whole.Element.Line, 1)
	return []Route{whole}
}

// renamedExports reads "export { handler as GET }" in the file of a route.
func renamedExports(whole Route) []Route {
	var routes []Route
	file := whole.File
	exportedAs := regexp.MustCompile(`(\w+) as ([A-Z]+)\b`)
	for i, line := range file.Lines(1, file.LastLine()) {
		for _, alias := range exportedAs.FindAllStringSubmatch(line, -1) {
			one := whole
			one.Line, one.Method = i+1, alias[2]
			if handlers := file.ElementsNamed(alias[1]); len(handlers) > 0 {
				one.Element = query.Element{Element: handlers[0], File: file}
			}
			if words.IsAmong(one.Method, verbs) {
				routes = append(routes, one)
			}
		}
	}
	return routes
}

func defaultExportOf(file *query.File) query.Element {
	for i, line := range file.Lines(1, file.LastLine()) {
		if !strings.HasPrefix(line, "export default") {
			continue
		}
		for _, e := range file.Elements() {
			isNamedThere := e.Symbol == e.Name && slices.Contains(strings.FieldsFunc(line, isNotInName), e.Name)
			if element.IsReferable(e.Kind) && (e.Line == i+1 || isNamedThere) {
				return query.Element{Element: e, File: file}
			}
		}
	}
	return query.Element{}
}

func isNotInName(r rune) bool { return strings.ContainsRune(" ();,", r) }
