// Package history follows one element through git's history: back through the commits that changed it, and forward from
// an old commit to the working tree.
package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Options are those of indexing.TraceOptions.
type Options struct {
	Patches bool
	Rev     string
	NoSync  bool
}

// History is the changes to an element, oldest first.
type History struct {
	Rows     []Row
	Warnings []string
}

// Row is one change to an element. indexing.Revision explains the fields.
type Row struct {
	cite.Version
	ChangedBy *past.Commit
	Change    []string
	Before    *query.Place
	Patch     string
	Ignored   bool
	Shallow   bool

	time   int64
	chunks []string // These are the ids of the element's chunks. They are only set if the target is an id.
}

// Of returns the history of the element that a target stands for.
func Of(ctx context.Context, w *workspace.Workspace, index query.Index, given string, o Options) (History, error) {
	if err := target.Parse(given).Check(); err != nil {
		return History{}, err
	}
	var s subject
	if o.Rev == "" {
		need := query.Need{NoSync: o.NoSync, KeywordsOnly: true}
		err := query.Read(ctx, index, need, func(v storage.View, state query.State) (err error) {
			s, err = resolve(query.NewCheckout(w, v, state), given)
			return err
		})
		if err != nil {
			return History{}, err
		}
	}
	r, err := past.Open(ctx, w, index, "a history of commits")
	if w.Repo == nil && s.isCitation {
		warning := err.Error() + "; these are only the versions that the index has seen"
		return History{Rows: withVersions(nil, s.versions), Warnings: append(s.warnings, warning)}, nil
	}
	if err != nil {
		return History{}, err
	}
	defer r.Close()
	if o.Rev != "" {
		old, err := findAt(ctx, r, w, index, o.Rev, given)
		if err != nil {
			return History{}, err
		}
		s.old, s.warnings = &old, otherMeanings(w, given, old.element.Place(), old.others)
	}
	t := tracer{past: r, options: o, isID: s.isID, shallowEnds: r.Repo.ShallowEnds(), warnings: s.warnings}
	return t.history(ctx, s)
}

// subject is what the index knows of a target.
type subject struct {
	isID       bool
	isCitation bool // It is an id or PATH:LINE, of which the index alone has a history too.
	// The path is empty if the target is the id of code that the working tree does not have, in any version.
	path    string
	element chunk.Element
	// sightings says which commits may have that code.
	sightings []sighting
	old       *oldCode // It is set instead if the target was found in a commit.
	versions  []cite.Version
	warnings  []string
}

func resolve(c query.Checkout, given string) (subject, error) {
	versions, err := cite.Versions(c, given)
	if err != nil {
		return subject{}, err
	}
	t := target.Parse(given)
	s := subject{isID: t.IsID && !t.IsName(c), versions: versions, warnings: c.State.Warnings}
	s.isCitation = !t.IsName(c)
	isLive := func(v cite.Version) bool { return v.State == cite.Live }
	if s.isID && !slices.ContainsFunc(versions, isLive) {
		for _, version := range slices.Backward(versions) {
			id, _, _ := chunk.ParseIDRange(version.Place.ID)
			s.sightings = append(s.sightings, sightingsOf(c.View, id)...)
		}
		return s, nil
	}
	elements, err := target.Find(c, given)
	if err != nil {
		return subject{}, err
	}
	s.path, s.element = elements[0].File.Path, elements[0].Element
	places := query.ElementPlaces(elements)
	s.warnings = append(s.warnings, otherMeanings(c.Workspace, t.Given, places[0], places[1:])...)
	return s, nil
}

// otherMeanings returns a warning if a target stands for more than the element that was chosen.
func otherMeanings(w *workspace.Workspace, given string, chosen query.Place, others []query.Place) []string {
	const mostListed = 5
	if len(others) == 0 {
		return nil
	}
	cited := func(p query.Place) string { return fmt.Sprintf("%s:%d", w.Display(p.Path), p.StartLine) }
	var places []string
	for _, other := range others[:min(len(others), mostListed)] {
		places = append(places, cited(other))
	}
	list := strings.Join(places, ", ")
	if len(others) > mostListed {
		list += fmt.Sprintf(" and %d more", len(others)-mostListed)
	}
	return []string{fmt.Sprintf("this is the history of %s at %s; it is also at %s", given, cited(chosen), list)}
}

// tracer collects the rows of one history, the latest first.
type tracer struct {
	past        *past.Reader
	options     Options
	isID        bool
	shallowEnds []string

	now      *past.Element // It is nil if the working tree does not have the element.
	rows     []Row
	warnings []string
}

// history gives as much as could be read, since a partial clone may lack the rest.
func (t *tracer) history(ctx context.Context, s subject) (History, error) {
	if err := t.trace(ctx, s); err != nil {
		hasSomeRows := len(t.rows) > 0 || s.isID // An id has at least the versions that the index has seen.
		if !hasSomeRows || ctx.Err() != nil {
			return History{}, err
		}
		t.warnings = append(t.warnings, fmt.Sprintf("the history stops early, and its oldest part is missing: %v", err))
	}
	rows, err := t.finish(ctx, s)
	return History{Rows: rows, Warnings: t.warnings}, err
}

func (t *tracer) trace(ctx context.Context, s subject) error {
	if s.old != nil {
		return t.traceOld(ctx, *s.old)
	}
	if s.path == "" {
		if old, found := recall(ctx, t.past, s.sightings); found {
			return t.traceOld(ctx, old)
		}
		return nil
	}
	file, err := t.past.FileAt(ctx, git.WorkingTree, s.path)
	if err != nil {
		return err
	}
	if t.now = t.past.Locate(ctx, file, s.element); t.now == nil {
		return target.StaleError(s.path)
	}
	return t.traceNow(ctx)
}

// traceOld traces code of a commit from what it has become, or else from the last commit that had it.
func (t *tracer) traceOld(ctx context.Context, old oldCode) error {
	fate, err := forward(ctx, t.past, old.commit, old.element)
	if err != nil {
		return err
	}
	if t.now = fate.now; t.now != nil {
		return t.traceNow(ctx)
	}
	if by := fate.removedBy; by != nil {
		t.warnings = append(t.warnings, "the element was removed by "+past.Short(by.Commit)+": "+by.Subject)
		old.commit, old.element = fate.lastCommit, fate.last
	}
	return walkBack(ctx, t.past, old.commit, old.element, func(s step) { t.add(ctx, s) })
}

// traceNow traces the element of the working tree.
func (t *tracer) traceNow(ctx context.Context) error {
	head, err := t.past.Repo.Head(ctx)
	if err != nil {
		return err
	}
	var committed *past.Element
	if head != "" {
		if committed, err = t.past.FollowInto(ctx, t.now, git.WorkingTree, head); err != nil {
			return err
		}
	}
	change := past.Change{Before: committed, After: t.now}
	isSameToGit := committed != nil && committed.File.Object == t.now.File.Object && committed.File.Path == t.now.File.Path
	if kinds := change.Kinds(); len(kinds) > 0 && !isSameToGit {
		t.add(ctx, step{change: change, kinds: kinds, time: afterAllCommits})
	}
	if committed == nil {
		return nil
	}
	return walkBack(ctx, t.past, head, committed, func(s step) { t.add(ctx, s) })
}

func (t *tracer) add(ctx context.Context, s step) {
	after := s.change.After
	row := Row{Version: cite.Version{Place: after.Place(), State: t.stateOf(after)}, Change: s.kinds, time: s.time}
	if s.commit.ID != "" {
		row.ChangedBy = new(past.CommitOf(s.commit))
	}
	if s.change.Before != nil {
		row.Before = new(s.change.Before.Place())
	}
	if t.options.Patches {
		row.Patch = s.change.Patch()
	}
	if t.isID {
		row.chunks = chunksOf(ctx, t.past, after)
	}
	if slices.Contains(t.shallowEnds, s.commit.ID) {
		row.Shallow = true
		t.warnings = append(t.warnings, past.ShallowWarning(s.commit.ID))
	}
	t.rows = append(t.rows, row)
}

func (t *tracer) stateOf(e *past.Element) string {
	switch {
	case t.now == nil:
		return cite.Removed
	case t.now.Text == e.Text:
		return cite.Live
	default:
		return cite.Superseded
	}
}

// finish returns the rows in their order, with what the index and blame's list of commits have to add.
func (t *tracer) finish(ctx context.Context, s subject) ([]Row, error) {
	rows := t.rows
	slices.Reverse(rows)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.time, b.time) })
	ignored, err := t.past.Repo.IgnoredByBlame(ctx)
	for i, row := range rows {
		rows[i].Ignored = row.ChangedBy != nil && ignored[row.ChangedBy.Commit]
	}
	if s.isID {
		return withVersions(rows, s.versions), err
	}
	return withDepartures(rows, s.versions), err
}
