package scan

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// compare lists a part of the tree, and fills in the suspects, the vanished paths and the number of unchanged files.
func (r *Result) compare(ctx context.Context, req Request, scope []string) error {
	entries, known, err := r.list(ctx, scope, req.Known)
	if err != nil {
		return err
	}
	onDisk, inCommit, err := r.tree.ruleFiles(ctx, entries)
	if err != nil {
		return err
	}
	rules := newRules(r.gate.Workspace, onDisk, inCommit)
	rules.isCommit = req.Commit != ""
	// The entries outside the scope have served to find the rule files.
	entries = slices.DeleteFunc(entries, func(e entry) bool { return !within(e.Path, scope) })
	return r.compareListed(ctx, entries, known, rules, req.Force)
}

// compareListed is compare for a caller that has the entries and the rules.
func (r *Result) compareListed(ctx context.Context, entries []entry, known []Known, rules *rules, force bool) error {
	r.rulesHash = rules.hash
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		isExcluded := !rules.includes(e.Path)
		if isExcluded {
			r.Excluded = append(r.Excluded, e.Path)
		}
		return isExcluded
	})
	r.compareStamps(entries, known, rules, force)
	toRead := make([]*entry, len(r.Suspects))
	for i := range r.Suspects {
		toRead[i] = &r.Suspects[i].entry
	}
	if err := r.gate.judgePaths(ctx, rules, toRead); err != nil {
		return err
	}
	return r.tree.prepare(ctx, slices.DeleteFunc(toRead, func(e *entry) bool { return e.skip != "" }))
}

// list returns what the tree has in the scope, and what the index has there.
func (r *Result) list(
	ctx context.Context, scope []string, knownUnder func(string) ([]Known, error),
) ([]entry, []Known, error) {
	var known []Known
	var knownErr error
	loadKnown := func() []Known {
		for _, under := range scope {
			files, err := knownUnder(under)
			known = append(known, files...)
			knownErr = errors.Join(knownErr, err)
		}
		slices.SortFunc(known, func(a, b Known) int { return strings.Compare(a.Path, b.Path) })
		return known
	}
	included := intersect(scope, outermost(r.gate.Workspace.Settings.Include))
	if len(included) == 0 {
		loadKnown()
		return nil, known, knownErr
	}
	entries, err := r.tree.list(ctx, included, loadKnown)
	return entries, known, errors.Join(err, knownErr)
}

func (r *Result) compareStamps(entries []entry, known []Known, rules *rules, force bool) {
	next := 0 // Most entries are in the order of the known files.
	present := make([]bool, len(known))
	for _, e := range entries {
		var old Known
		i, isKnown := findKnown(known, e.Path, next)
		if isKnown {
			next = i + 1
			old = known[i]
			present[i] = true
		}
		e.stamp = finalStamp(e.stamp, rules.hashFor(e.Path))
		switch {
		case force || e.stamp != old.Stamp:
			r.Suspects = append(r.Suspects, Suspect{entry: e, New: !isKnown})
		case old.IsOrdinary:
			r.Unchanged++
		}
	}
	for i, file := range known {
		if !present[i] {
			r.Vanished = append(r.Vanished, file.Path)
		}
	}
	slices.SortFunc(r.Suspects, func(a, b Suspect) int { return strings.Compare(a.Path, b.Path) })
	slices.Sort(r.Vanished)
}

// findKnown returns the index of a path among sorted files. It first tries the one that the caller expects.
func findKnown(known []Known, path string, expected int) (int, bool) {
	if expected < len(known) && known[expected].Path == path {
		return expected, true
	}
	return slices.BinarySearchFunc(known, path, func(k Known, path string) int { return strings.Compare(k.Path, path) })
}
