package indexing

import (
	"context"

	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/past/branch"
)

// DiffOptions are all optional.
type DiffOptions struct {
	// Limit is the most changes to give. By default there is no limit.
	Limit int
	// The filters are those of ListOptions. A change is kept if either of its sides passes them.
	Paths, Excludes    []string
	Languages, Kinds   []string
	NoTests, OnlyTests bool
	// Patches gives each change its Patch.
	Patches bool
	// Impact gives the diff its Impact. For that, the working tree or the later commit is indexed.
	Impact bool
}

// Diff is what differs between two trees, by element.
type Diff struct {
	// Base is the base as it was named, or the default branch.
	Base string `json:"base"`
	// From and To are the commits that were compared. To is empty for the working tree.
	From string `json:"from"`
	To   string `json:"to,omitempty"`
	// Changes are in the order of their files and lines.
	Changes []Change `json:"changes"`
	// Total is the number of changes there would be without a limit.
	Total int `json:"total"`
	// Skipped has the files that differ and are not read, such as binary ones.
	Skipped []SkippedChange `json:"skipped"`
	// Impact is nil unless it was asked for. It is about all the changes that pass the filters, whatever the limit.
	Impact   *Impact  `json:"impact,omitempty"`
	Warnings []string `json:"warnings"`
}

// Change is an element before and after. Each line counts for one element, so a class is not edited because one of its
// methods is.
type Change struct {
	// Change is "added", or "removed", or one or more of "edited", "moved" and "renamed".
	Change []string `json:"change"`
	// Before is nil if the element was added, and After is nil if it was removed.
	Before *Place `json:"before"`
	After  *Place `json:"after"`
	// Patch has the hunks of a unified diff of this element alone.
	Patch string `json:"patch,omitempty"`
}

// SkippedChange is a file that differs, and whose elements are not known.
type SkippedChange struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Impact is the code that depends on some changes.
type Impact struct {
	// Callers are the calls, outside tests, of the elements that were edited or renamed. For a constant or a variable,
	// they are its uses. Those of one element stand together, and it is their Target.
	Callers []Reference `json:"callers"`
	// Tests lead to an element that was added, edited or renamed, through at most four calls.
	Tests []ReachingTest `json:"tests"`
	// Remaining are the uses of the name of an element that was removed, renamed or moved, where they now lead to
	// nothing. Their Target is the element as it was.
	Remaining []Reference `json:"remaining"`
}

// ReachingTest is a test from which calls lead to a changed element.
type ReachingTest struct {
	Place
	// Reaches is the nearest such element, and Depth the number of calls on the way.
	Reaches Place `json:"reaches"`
	Depth   int   `json:"depth"`
	// Certain is true if each of those calls is.
	Certain bool `json:"certain"`
}

// Diff compares the merge base of a revision and HEAD with the working tree. An empty base stands for the default
// branch. A..B and A...B compare two commits, as they do in "git diff".
func (ix *Index) Diff(ctx context.Context, base string, o DiffOptions) (Diff, error) {
	wanted := filter.Options{
		Paths: o.Paths, Excludes: o.Excludes, Languages: o.Languages, Kinds: o.Kinds,
		NoTests: o.NoTests, OnlyTests: o.OnlyTests,
	}
	options := branch.Options{Filter: wanted, Limit: o.Limit, Patches: o.Patches, Impact: o.Impact}
	d, err := branch.Of(ctx, ix.workspace, ix.updater, base, options)
	return Diff{
		Base: d.Base, From: d.From, To: d.To, Total: d.Total,
		Changes:  convertAll(d.Changes, newChange),
		Skipped:  convertAll(d.Skipped, func(s branch.Skipped) SkippedChange { return SkippedChange(s) }),
		Impact:   newImpact(d.Impact),
		Warnings: append([]string{}, d.Warnings...),
	}, err
}

func newChange(c past.Reported) Change {
	return Change{Change: c.Change, Before: (*Place)(c.Before), After: (*Place)(c.After), Patch: c.Patch}
}

func newImpact(found *branch.Impact) *Impact {
	if found == nil {
		return nil
	}
	newTest := func(t branch.Test) ReachingTest {
		return ReachingTest{Place: Place(t.Place), Reaches: Place(t.Reaches), Depth: t.Depth, Certain: t.Certain}
	}
	return &Impact{
		Callers: convertAll(found.Callers, newReference), Tests: convertAll(found.Tests, newTest),
		Remaining: convertAll(found.Remaining, newReference),
	}
}
