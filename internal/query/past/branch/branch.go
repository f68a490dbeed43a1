// Package branch says what a branch did, element by element. It reads only the files that differ, from git and from the
// working tree, so it needs no index unless it is asked for the impact.
package branch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Of compares the trees that a user names: BASE, A..B or A...B. With no name, the base is the default branch.
func Of(
	ctx context.Context, w *workspace.Workspace, index query.Index, given string, o api.DiffOptions,
) (api.Diff, error) {
	wanted, err := filter.New(o.Filter, w.Resolve)
	if err != nil {
		return api.Diff{}, err
	}
	r, err := past.Open(ctx, w, index, "comparing with a commit")
	if err != nil {
		return api.Diff{}, err
	}
	defer r.Close()

	d, err := endsOf(ctx, r.Repo, given)
	if err != nil {
		return api.Diff{}, err
	}
	files, err := r.Repo.Changes(ctx, d.From, cmp.Or(d.To, git.WorkingTree))
	if err != nil {
		return api.Diff{}, err
	}
	pairs, err := r.ReadPairs(ctx, files)
	if err != nil {
		return api.Diff{}, err
	}
	// The filter applies last, because an element in a wanted file may have come from any other.
	s := newSelection(wanted, pairs)
	d.Skipped = s.skipped(pairs)
	changes, err := r.Compare(ctx, pairs)
	if err != nil {
		return api.Diff{}, err
	}
	changes = slices.DeleteFunc(changes, func(c past.Change) bool { return !s.has(c.Before) && !s.has(c.After) })
	if o.Impact {
		if err := addImpact(ctx, w, index, &d, changes); err != nil {
			return api.Diff{}, err
		}
	}
	d.Total = len(changes)
	if o.Limit > 0 {
		changes = changes[:min(len(changes), o.Limit)]
	}
	for _, c := range changes {
		d.Changes = append(d.Changes, c.Report(o.Patches))
	}
	return d, nil
}

// endsOf returns a diff that has only its commits. Two dots and three mean what they do to "git diff".
func endsOf(ctx context.Context, repo *git.Repo, given string) (d api.Diff, err error) {
	from, to, isRange := strings.Cut(given, "..")
	if !isRange {
		return baseOf(ctx, repo, given)
	}
	to, fromMergeBase := strings.CutPrefix(to, ".")
	d.Base = cmp.Or(from, "HEAD")
	if d.To, err = repo.Commit(ctx, cmp.Or(to, "HEAD")); err != nil {
		return api.Diff{}, err
	}
	if fromMergeBase {
		d.From, err = repo.MergeBase(ctx, d.Base, d.To)
	} else {
		d.From, err = repo.Commit(ctx, d.Base)
	}
	return d, err
}

func baseOf(ctx context.Context, repo *git.Repo, base string) (d api.Diff, err error) {
	if base == "" {
		base, err = repo.DefaultBranch(ctx)
	}
	if err == nil {
		d.From, err = repo.MergeBase(ctx, base, "HEAD")
	}
	if err != nil {
		if head, headErr := repo.Head(ctx); head == "" && headErr == nil {
			err = errors.New("this branch has no commit yet, so there is nothing to compare with")
		}
	}
	d.Base = base
	return d, err
}

// selection is a filter that has seen the paths of the files that differ.
type selection struct {
	filter  filter.Filter
	matcher *filter.Matcher
}

func newSelection(wanted filter.Filter, pairs []past.Pair) selection {
	s := selection{filter: wanted, matcher: wanted.Matcher()}
	for _, p := range pairs {
		s.matcher.See(p.Path())
	}
	return s
}

func (s selection) has(e *past.Element) bool {
	if e == nil {
		return false
	}
	return s.matcher.Keep(e.File.Path, e.File.Language) && s.filter.HasElement(e.File.Path, e.Kind, e.Symbol)
}

func (s selection) skipped(pairs []past.Pair) []api.Note {
	var skipped []api.Note
	for _, p := range pairs {
		if p.IsSkipped() && s.matcher.Keep(p.Path(), "") {
			skipped = append(skipped, api.Note{Path: p.Path(), Reason: p.ReasonToSkip()})
		}
	}
	return skipped
}
