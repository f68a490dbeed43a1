// Package grep lists every line of the indexed files that matches a pattern, with the element around it.
//
// It scans the files themselves, on all cores, because that is several times as fast as unpacking their chunks, and
// only they have the blank lines between chunks. What a file holds counts only if it is the text that the index has,
// which is checked by its digest. Otherwise the index's copy is scanned: the file is in an encoding that only git's
// attributes tell, a key in it is withheld, or it has changed since. So lines and elements always agree, and nothing
// private gets out. Only the outputs of a notebook are not in the index, and those go through the gate here.
package grep

import (
	"context"
	"fmt"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/notebook"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Find returns the lines that match a pattern, in the order of the paths.
func Find(
	ctx context.Context, w *workspace.Workspace, index query.Index, expression string, o api.GrepOptions,
) (api.Matches, error) {
	pattern, err := Compile(expression, Syntax{Fixed: o.Fixed, IgnoreCase: o.IgnoreCase, Word: o.Word})
	if err != nil {
		return api.Matches{}, err
	}
	around := surroundings{before: max(o.Before, 0), after: max(o.After, 0)}
	g := gatherer{options: o, scanner: scanner{pattern: pattern, context: around, gate: scan.Gate{Workspace: w}}}
	err = scope.Read(ctx, w, index, o.ListOptions, func(s *scope.Scope) (err error) {
		g.scope = s
		if g.scanner.open, err = readersFor(ctx, s); err != nil {
			return err
		}
		files := slices.DeleteFunc(slices.Clone(s.Selected()), func(f storage.File) bool { return f.Version == 0 })
		err = g.scanner.scanAll(ctx, files, g.add)
		g.found.Standing = s.Standing(g.total)
		g.found.Warnings = append(g.found.Warnings, g.warnings...)
		g.found.Skipped = len(s.Selected()) - len(files)
		return err
	})
	return g.found, err
}

// gatherer joins what the scan finds with what the index knows.
type gatherer struct {
	scope    *scope.Scope
	options  api.GrepOptions
	scanner  scanner
	found    api.Matches
	total    int
	warnings []string
}

func (g *gatherer) add(found scanned) {
	// The scope's own Open would keep the elements of every file in memory.
	file := query.OpenFile(g.scope.View, found.file)
	matches := found.lines
	if found.isTooLarge && notebook.IsPath(file.Path) {
		const warning = "%s is larger than %d MiB, so its cells are searched and its outputs are not"
		g.warnings = append(g.warnings, fmt.Sprintf(warning, file.Path, largestNotebook>>20))
	}
	if found.digest != g.scope.View.Digest(file.Version) {
		matches = g.scanStored(file)
	}
	if g.scope.LimitsLines() {
		matches = slices.DeleteFunc(matches, func(m api.Match) bool { return !g.scope.HasLine(file, m.Line.Line) })
	}
	if len(matches) == 0 {
		return
	}
	withoutOverlaps(matches)
	shown := matches[:g.scope.Shown(g.total+len(matches))-g.scope.Shown(g.total)]
	g.total += len(matches)
	g.found.Files++
	if len(shown) == 0 {
		return
	}
	if !g.options.LinesOnly {
		for i := range shown {
			shown[i].Within = file.Within(shown[i].Line.Line)
		}
	}
	if g.options.EachFile != nil {
		g.options.EachFile(shown)
		return
	}
	g.found.Results = append(g.found.Results, shown...)
}

// scanStored scans the index's copy of a file.
func (g *gatherer) scanStored(file *query.File) []api.Match {
	var text []byte
	for _, line := range file.Lines(1, file.LastLine()) {
		text = append(append(text, line...), '\n')
	}
	return g.scanner.context.linesOf(file.Path, text, g.scanner.pattern.hits(text))
}
