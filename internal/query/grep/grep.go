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

	"github.com/vidx/vidx/internal/code/notebook"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Match is a line that matches, with its context.
type Match struct {
	query.Line
	Before, After []string
}

// Summary is what there is to say besides the matches. indexing.Matches explains the fields.
type Summary struct {
	scope.Standing
	Files, Skipped int
}

// Request is a question to Find.
type Request struct {
	Pattern *Pattern
	Context Context
	Options scope.Options
	// LinesOnly leaves out the element around each line.
	LinesOnly bool
}

// Find calls use with the matches of each file, in the order of the paths.
func Find(
	ctx context.Context, w *workspace.Workspace, index query.Index, req Request, use func([]Match),
) (Summary, error) {
	var summary Summary
	err := scope.Read(ctx, w, index, req.Options, func(s *scope.Scope) error {
		open, err := readersFor(ctx, s)
		if err != nil {
			return err
		}
		files := slices.DeleteFunc(slices.Clone(s.Selected()), func(f storage.File) bool { return f.Version == 0 })
		g := gatherer{scope: s, request: req, use: use}
		reading := scanner{pattern: req.Pattern, context: req.Context, open: open, gate: scan.Gate{Workspace: w}}
		err = reading.scanAll(ctx, files, g.add)
		summary = Summary{Standing: s.Standing(g.total), Files: g.files, Skipped: len(s.Selected()) - len(files)}
		summary.Warnings = append(summary.Warnings, g.warnings...)
		return err
	})
	return summary, err
}

// gatherer joins what the scan finds with what the index knows.
type gatherer struct {
	scope        *scope.Scope
	request      Request
	use          func([]Match)
	total, files int
	warnings     []string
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
		matches = slices.DeleteFunc(matches, func(m Match) bool { return !g.scope.HasLine(file, m.Line.Line) })
	}
	if len(matches) == 0 {
		return
	}
	withoutOverlaps(matches)
	shown := matches[:g.scope.Shown(g.total+len(matches))-g.scope.Shown(g.total)]
	g.total += len(matches)
	g.files++
	if len(shown) == 0 {
		return
	}
	if !g.request.LinesOnly {
		for i := range shown {
			shown[i].Within = file.Within(shown[i].Line.Line)
		}
	}
	g.use(shown)
}

// scanStored scans the index's copy of a file.
func (g *gatherer) scanStored(file *query.File) []Match {
	var text []byte
	for _, line := range file.Lines(1, file.LastLine()) {
		text = append(append(text, line...), '\n')
	}
	return g.request.Context.linesOf(file.Path, text, g.request.Pattern.hits(text))
}
