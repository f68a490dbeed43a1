package overview

// This file finds where a program is entered, and where its code is. Few files use either, and a newcomer needs both.

import (
	"math"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// entry is a way into a program.
type entry uint8

const (
	noEntry entry = iota
	asMain
	asRoutes  // It answers requests, or says what does.
	asCommand // It is a command or a job.
	entryKinds
)

// isBuildWrapper recognises the scripts that build tools put into a project.
func isBuildWrapper(file string) bool {
	const names = "mvnw gradlew configure config.guess config.sub install-sh ltmain.sh depcomp compile missing " +
		"MavenWrapperDownloader.java"
	return words.IsAmong(strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".cmd"), ".bat"), names)
}

// listsExports reports whether a file says what is public in its package.
func listsExports(file string) bool {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem == "__init__" || stem == "index" || stem == "lib"
}

// entryNames returns the names that may make a declaration the way into a whole program.
func entryNames() []string { return []string{"main", "App", "urlpatterns"} }

func entryOf(d *declaration, decorators []string) entry {
	switch {
	case d.category == function && (d.name == "main" || d.name == "Main"), d.category >= function && d.name == "App":
		return asMain
	case d.name == "urlpatterns":
		return asRoutes
	case strings.HasSuffix(d.name, "Controller") && strings.Contains(strings.ToLower(d.in.folder), "controller"):
		return asRoutes
	case d.category == typeName && d.name == "Command":
		return asCommand
	}
	for _, decorator := range decorators {
		parts := words.Parts(decorator[strings.LastIndexByte(decorator, '.')+1:])
		last := strings.ToLower(strings.Join(parts[max(len(parts)-1, 0):], ""))
		switch {
		case strings.Contains(decorator, "mock"):
		case words.IsAmong(last, "route mapping controller get post put patch delete"):
			return asRoutes
		case words.IsAmong(last, "command task job listener scheduled"):
			return asCommand
		}
	}
	return noEntry
}

// measure gives the declarations of one file their sizes, and marks the functions that set up routes.
func measure(f *facts.File, declarations []*declaration) {
	slices.SortStableFunc(declarations, func(a, b *declaration) int { return a.line - b.line })
	end := 0
	if len(f.Uses) > 0 {
		end = int(f.Uses[len(f.Uses)-1].Line)
	}
	for i, d := range declarations {
		d.lines = max(endOf(d, declarations[i+1:], end)-d.line, 0)
	}
	markEntries(f, declarations)
}

// markEntries takes the declarations of one file, in the order of their lines.
func markEntries(f *facts.File, declarations []*declaration) {
	const leastRoutes = 5
	routes := map[*declaration]int{}
	for _, use := range f.Uses {
		if !f.IsCall(use.Expr) || !setsUpRoute(f.Names[f.NameOf(use.Expr)]) {
			continue
		}
		i := sort.Search(len(declarations), func(i int) bool { return declarations[i].line > int(use.Line) })
		if i > 0 {
			routes[declarations[i-1]]++
		}
	}
	for _, d := range declarations {
		listsRoutes := routes[d] >= leastRoutes
		if listsRoutes {
			d.entry = asRoutes
		}
		if listsRoutes || d.entry == asMain || d.name == "urlpatterns" {
			d.in.hasEntry = true
		}
	}
}

// endOf returns the line of the first later declaration that is not inside one, or else the file's last line.
func endOf(d *declaration, later []*declaration, lastLine int) int {
	owners := []string{d.name}
	for _, next := range later {
		if d.owner != "" || !slices.Contains(owners, next.owner) {
			return next.line
		}
		if next.category == typeName {
			owners = append(owners, next.name)
		}
	}
	return lastLine
}

// setsUpRoute leaves out the names that clients and maps have too.
func setsUpRoute(name string) bool {
	switch name {
	case "HandleFunc", "GET", "POST", "route", "Route", "MapGet", "MapPost":
		return true
	default:
		return false
	}
}

// addEntries makes the entries count like the most used declarations. The more files have a sort, the less each does.
func addEntries(declarations []*declaration) {
	const rank, smallSize, thousandLines = 10, 40, 1000
	type entryFile struct {
		entry
		in *origin
	}
	isCounted := map[entryFile]bool{}
	var files [entryKinds]float64
	weights, leastDepth := []float64{1}, math.MaxInt
	for _, d := range declarations {
		if !d.in.isProduct() {
			continue
		}
		if file := (entryFile{d.entry, d.in}); d.entry != noEntry && !isCounted[file] {
			isCounted[file] = true
			files[d.entry] += max(d.in.standsFor, 1)
		}
		weights = append(weights, d.weight)
		if d.entry == asMain {
			leastDepth = min(leastDepth, d.in.depth())
		}
	}
	slices.Sort(weights)
	muchUsed := max(weights[max(len(weights)-rank, 0)], 1)
	shares := [entryKinds]float64{asMain: 4, asRoutes: 4, asCommand: 0.5}
	for _, d := range declarations {
		share := shares[d.entry] / math.Sqrt(max(files[d.entry], 1))
		if d.entry == asMain { // A program that lies deeper than others is mostly a tool or a test.
			share /= float64(1 + max(d.in.depth()-leastDepth, 0))
		}
		d.weight += muchUsed * share
		// A thousand lines count as much as being much used.
		d.weight += muchUsed * math.Sqrt(float64(max(d.lines-smallSize, 0))/thousandLines)
	}
}

func (o *origin) depth() int { return strings.Count(o.Path, "/") }
