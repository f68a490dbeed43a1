package cite

// This file finds a target in git's terms. A path in a commit is read from git alone. Only a name or an id needs the
// commit indexed.

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Located is what a target stands for in a commit or in the working tree.
type Located struct {
	Commit   string        // It may be git.WorkingTree.
	Element  *past.Element // For a range of lines, this is the element at its start.
	Others   []api.Place   // A name may stand for these too.
	Warnings []string

	meant query.Element // This is the element or the range of lines.
	line  int           // This is the line that was asked for, or else that of the element's name.
}

// Locator finds targets.
type Locator struct {
	Workspace *workspace.Workspace
	Index     query.Index
	Past      *past.Reader
	NoSync    bool
	// WholeFiles lets a path in a commit stand for its file, and not for the first element there.
	WholeFiles bool
}

// Locate finds a target in a revision or, if that is empty, in the working tree. The id of code that has been removed
// from there is found in a commit that has it.
func (l Locator) Locate(ctx context.Context, t target.Target, rev string) (Located, error) {
	if rev == "" {
		return l.byIndex(ctx, t, git.WorkingTree, query.Need{NoSync: l.NoSync, KeywordsOnly: true})
	}
	commit, err := l.Past.Repo.Commit(ctx, rev)
	if err != nil {
		return Located{}, err
	}
	readings := t.Readings()
	if strings.ContainsAny(t.Given, "./") {
		readings = append(readings, target.FileLines{Path: t.Given, Range: target.Range{From: 1, To: math.MaxInt32}})
	}
	for _, at := range readings {
		file, err := l.fileNamed(ctx, commit, at.Path)
		if err != nil {
			return Located{}, err
		}
		if !file.Gone {
			return l.atLines(ctx, commit, file, at)
		}
	}
	if cited := t.Readings(); len(cited) > 0 {
		return Located{}, target.AbsentError(rev + " has no file " + cited[len(cited)-1].Path)
	}
	return l.byIndex(ctx, t, commit, query.Need{Rev: commit, KeywordsOnly: true})
}

// fileNamed takes a path as the user gives it.
func (l Locator) fileNamed(ctx context.Context, commit, given string) (*past.File, error) {
	paths, err := l.Workspace.Resolve(given)
	if err != nil {
		return nil, err
	}
	file, err := l.Past.FileAt(ctx, commit, paths[0])
	if err == nil && !file.Indexed && len(paths) > 1 {
		return l.Past.FileAt(ctx, commit, paths[1])
	}
	return file, err
}

func (l Locator) atLines(ctx context.Context, commit string, file *past.File, at target.FileLines) (Located, error) {
	if err := at.Check(); err != nil {
		return Located{}, err
	}
	if !file.Indexed {
		named, err := query.ReadSkipped(ctx, l.Workspace, commit, file.Path, file.Note)
		if err != nil {
			return Located{}, target.ExplainSkipped(at.Path, err)
		}
		file = &past.File{File: named}
	}
	lines := query.UnstoredFile(file.Path, file.Language, l.Past.Outline(ctx, file))
	if at.From > lines.LastLine() {
		const message = "in %s, %s has no text on or after line %d"
		return Located{}, target.AbsentError(fmt.Sprintf(message, past.Short(commit), at.Path, at.From))
	}
	first := target.At(lines, at.From)
	found := Located{Commit: commit, meant: linesMeant(lines, at.Range), line: max(at.From, first.Start)}
	if at.From == 1 && at.To == math.MaxInt32 && l.WholeFiles {
		first = lines.Whole()
	}
	found.Element = l.Past.Locate(ctx, file, first.Element)
	return found, nil
}

func (l Locator) byIndex(ctx context.Context, t target.Target, commit string, need query.Need) (Located, error) {
	found := Located{Commit: commit}
	var path string
	var sightings []sighting
	err := query.Read(ctx, l.Workspace, l.Index, need, func(checkout query.Checkout) error {
		elements, err := follow.Elements(ctx, checkout, t.Given)
		if err != nil {
			sightings = sightingsOfVersions(checkout, t)
			return err
		}
		if label := elements[0].File.Dependency.Label; label != "" {
			return target.AbsentError(t.Given + " is in " + label + ", which has no history here")
		}
		path, found.meant.Element = elements[0].File.Path, elements[0].Element
		found.Others, found.Warnings = query.ElementPlaces(elements[1:]), checkout.State.Warnings
		return nil
	})
	if err != nil {
		if old, isRecalled := l.recall(ctx, sightings); isRecalled {
			return old, nil
		}
		return Located{}, err
	}
	file, err := l.Past.FileAt(ctx, commit, path)
	if err != nil {
		return Located{}, err
	}
	if !file.Indexed && !file.Gone {
		return Located{}, target.AbsentError(path + " is skipped, so it has no history: " + file.Note)
	}
	found.Element = l.Past.Locate(ctx, file, found.meant.Element)
	if found.Element == nil {
		return Located{}, target.StaleError(path)
	}
	found.meant.File = query.UnstoredFile(path, file.Language, l.Past.Outline(ctx, file))
	found.line = found.meant.Line
	return found, nil
}

// sightingsOfVersions returns where the working tree's index has seen any version of the code with an id, the latest
// first. There is nothing for another kind of target.
func sightingsOfVersions(c query.Checkout, t target.Target) []sighting {
	if !t.IsID || c.State.Commit != "" {
		return nil
	}
	id, _, err := t.Chunk(c)
	if err != nil {
		return nil
	}
	later := reachable(id, c.View.Successors)
	slices.Reverse(later)
	return sightingsOf(c.View, append(later, reachable(id, c.View.Predecessors)[1:]...))
}

// recall returns the code at the first sighting that git confirms. The chunk may never have been committed, and the
// commit may be gone.
func (l Locator) recall(ctx context.Context, sightings []sighting) (found Located, isRecalled bool) {
	for _, s := range sightings {
		if s.commit == "" {
			continue
		}
		file, err := l.Past.FileAt(ctx, s.commit, s.path)
		if err != nil {
			continue
		}
		spans := l.Past.Outline(ctx, file).Spans()
		if i := slices.IndexFunc(spans, func(span chunk.Span) bool { return span.ID == s.id }); i >= 0 {
			found, err = l.atLines(ctx, s.commit, file, target.FileLines{Range: target.Range{From: spans[i].Start}})
			return found, err == nil
		}
	}
	return Located{}, false
}
