package branch

// This file finds the code that a branch may have broken. Unlike the diff itself, that takes the index.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// A few calls up from a common function lies most of a repository, so the search for tests has bounds.
const (
	mostCalls    = 4
	mostFollowed = 300 // So many elements that have not changed have their callers looked up.
)

func addImpact(
	ctx context.Context, w *workspace.Workspace, index query.Index, d *api.Diff, changes []past.Change,
) error {
	options := api.ListOptions{Scope: api.Scope{Rev: d.To}}
	return scope.ReadAll(ctx, w, index, options, func(s *scope.Scope, snap *storage.Snapshot) error {
		finder := follow.NewFinder(ctx, s.Checkout, snap)
		search := callerSearch{finder: finder, seen: map[query.Element]bool{}, isHelper: map[query.Element]bool{}}
		if err := search.run(ctx, startsOf(s.Checkout, changes)); err != nil {
			return err
		}
		remaining, err := remainingUses(ctx, finder, changes)
		d.Impact = &api.Impact{Callers: search.callers, Tests: search.testsFound(), Remaining: remaining}
		d.Warnings = slices.Clone(s.State.Warnings)
		if search.left > 0 {
			const warning = "more tests may reach these changes: %d of the callers were not followed further"
			d.Warnings = append(d.Warnings, fmt.Sprintf(warning, search.left))
		}
		return err
	})
}

// isReferable reports whether other code can refer to an element.
func isReferable(e *past.Element) bool {
	return e != nil && e.Name != "" && e.Name != "_" && element.IsReferable(e.Kind)
}

// link is an element from which calls lead to a changed one, or the changed one itself.
type link struct {
	query.Element
	reaches query.Element
	depth   int
	certain bool
	isNew   bool // Whatever calls it has changed too, and is in the diff.
}

// startsOf returns the elements that may behave differently now, as the index has them.
func startsOf(c query.Checkout, changes []past.Change) []link {
	var starts []link
	for _, change := range changes {
		after := change.After
		isPlainMove := slices.Equal(change.Kinds(), []string{api.Moved})
		if !isReferable(after) || isPlainMove || filter.IsTest(after.File.Path, after.Kind, after.Symbol) {
			continue
		}
		for _, stored := range target.FilesAt(c.View, c.State.Checkout, []string{after.File.Path}) {
			file := c.Open(stored)
			for _, declared := range file.ElementsOn(after.Line, after.Name) {
				e := query.Element{Element: declared, File: file}
				starts = append(starts, link{Element: e, reaches: e, certain: true, isNew: change.Before == nil})
			}
		}
	}
	return starts
}

// callerSearch goes up the calls from all changed elements at once, the nearest callers first.
type callerSearch struct {
	finder   *follow.Finder
	seen     map[query.Element]bool
	isHelper map[query.Element]bool // It stands among the tests, but other code calls it.
	callers  []api.Reference
	tests    []link
	left     int
}

func (s *callerSearch) run(ctx context.Context, queue []link) error {
	for _, start := range queue {
		s.seen[start.Element] = true
	}
	most := len(queue) + mostFollowed
	for i := 0; i < len(queue); i++ {
		if i == most {
			s.left = len(queue) - i
			break
		}
		next, err := s.visit(ctx, queue[i])
		if err != nil {
			return err
		}
		queue = append(queue, next...)
	}
	return nil
}

// visit notes the callers of an element, and returns those that are to be visited in turn.
func (s *callerSearch) visit(ctx context.Context, callee link) (next []link, err error) {
	found, err := s.finder.Follow(ctx, []query.Element{callee.Element}, relationTo(callee.Kind), 1)
	if host := callee.Host(); !s.seen[host] {
		s.seen[host] = true
		outer := callee
		outer.Element = host
		next = append(next, outer)
	}
	for _, call := range found {
		within := call.Within()
		isTest := filter.IsTest(call.File.Path, within.Host().Kind, within.Symbol)
		if isTest {
			within = within.Host()
		}
		if callee.depth == 0 && !callee.isNew && !isTest && within != callee.Element {
			call.Target = callee.Element
			s.callers = append(s.callers, call.Reference())
		}
		isWeak := call.Reason.IsWeak()
		if isWeak && (callee.depth > 0 || !isTest) { // It counts only right from a test to a changed element.
			continue
		}
		s.isHelper[callee.Element] = true
		caller := link{Element: within, reaches: callee.reaches, depth: callee.depth + 1}
		caller.certain = callee.certain && call.Reason == follow.Certain
		if s.reach(caller, isTest) && !isWeak {
			next = append(next, caller)
		}
	}
	return next, err
}

// reach notes a caller, and reports whether its own callers are of interest.
func (s *callerSearch) reach(caller link, isTest bool) bool {
	if s.seen[caller.Element] {
		return false
	}
	s.seen[caller.Element] = true
	if isTest {
		s.tests = append(s.tests, caller)
	}
	isRunByFramework := isTest && strings.HasPrefix(strings.ToLower(caller.Name), "test")
	return caller.Name != "" && element.IsReferable(caller.Kind) && caller.depth < mostCalls && !isRunByFramework
}

// relationTo says how code depends on an element of some kind.
func relationTo(kind string) api.Relation {
	if element.ClassOf(kind) == element.ClassValue {
		return api.Refs
	}
	return api.Callers
}

// testsFound returns the tests in the order of their files and lines.
func (s *callerSearch) testsFound() []api.ReachingTest {
	var tests []api.ReachingTest
	for _, t := range s.tests {
		if !s.isHelper[t.Element] && t.Kind != "import" {
			test := api.ReachingTest{Place: t.Place(), Reaches: t.reaches.Place(), Depth: t.depth, Certain: t.certain}
			tests = append(tests, test)
		}
	}
	slices.SortFunc(tests, func(a, b api.ReachingTest) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.StartLine, b.StartLine))
	})
	return tests
}

// remainingUses returns the uses of the names that are gone, as far as they lead to nothing else. The target of each is
// the element as it was.
func remainingUses(ctx context.Context, finder *follow.Finder, changes []past.Change) ([]api.Reference, error) {
	var remaining []api.Reference
	searched := map[[2]string]bool{}
	became := map[[2]string]bool{}
	for _, c := range changes {
		if c.Before != nil && c.After != nil {
			became[[2]string{c.Before.Symbol, c.After.Symbol}] = true
		}
	}
	for _, change := range changes {
		before := change.Before
		if !isReferable(before) || !hasLeft(change, became) {
			continue
		}
		nameInLanguage := [2]string{before.Name, before.File.Language}
		if searched[nameInLanguage] {
			continue
		}
		searched[nameInLanguage] = true
		found, err := finder.Remaining(ctx, before.Name, before.File.Language)
		if err != nil {
			return nil, err
		}
		for _, use := range found {
			reference := use.Reference()
			reference.Target = new(before.Place())
			remaining = append(remaining, reference)
		}
	}
	return remaining, nil
}

// hasLeft reports whether code that referred to an element may no longer find it. It is given the old and the new
// symbol of each element that has changed.
func hasLeft(c past.Change, became map[[2]string]bool) bool {
	if c.After == nil || slices.Contains(c.Kinds(), api.Renamed) {
		return true
	}
	from, to := c.Before.Owner(), c.After.Owner()
	switch from {
	case "":
		return slices.Contains(c.Kinds(), api.Moved)
	case to:
		return false // A member goes along with its type.
	}
	return !became[[2]string{from, to}]
}
