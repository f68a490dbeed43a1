package scan

// Where core.fsmonitor names a monitor of the file system, a scan need only examine the files that were written to.
// The monitor is trusted for nothing else. If it does not answer, or if a name, a rule or the index has changed in a
// way that the last scan did not see, every file is examined.

import (
	"context"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Beyond this many files, it gains little to look each of them up in the index.
const maxMonitored = 500

// mark is what one scan leaves for the next. When the monitor gave the token, this generation of the checkout agreed
// with the working tree in all but a few files.
type mark struct {
	token      string
	generation int64
	// These hashes stand for the tree's names and rules at that time.
	namesHash, rulesHash int64
	differing            []string // These are the few files.
	excluded             []string // This is as in the Result.
}

// monitorOf returns the monitor, if there is one and the scan is of what the kept listing has.
func monitorOf(w *workspace.Workspace, req Request) (git.Monitor, bool) {
	isOfListing := len(req.Under) == 0 && len(w.Settings.Include) == 0 && !w.Settings.Submodules
	if w.Repo == nil || !isOfListing || !trustsFolderTimes(w) {
		return git.Monitor{}, false
	}
	value := w.Core.Last("fsmonitor")
	if isOn, err := settings.ParseBool(value); err == nil {
		return git.Monitor{Repo: w.Repo}, isOn
	}
	return git.Monitor{Repo: w.Repo, Hook: value}, true
}

// compareMonitored compares the whole tree, or only the files that may have changed since the last mark.
func (r *Result) compareMonitored(ctx context.Context, tree *folder, monitor git.Monitor, req Request) error {
	last := loadMark(markPath(tree.workspace))
	// The token must be from before any file is examined, but the listing does not depend on it.
	asked := make(chan git.News, 1)
	go func() { asked <- monitor.Since(ctx, last.token) }()
	listed, err := tree.listWhole(ctx)
	next := mark{namesHash: listed.hashNames()}
	news := <-asked
	if err != nil {
		return err
	}
	next.token = news.Token

	isDone := false
	isLastTrue := last.generation == req.Generation && last.namesHash == next.namesHash && len(listed.folders) > 0
	if req.TrustMonitor && isLastTrue && news.IsComplete {
		files := slices.Concat(touched(listed.paths, news.Paths), last.differing)
		if isDone, err = r.compareOnly(ctx, tree, req, files, last); err != nil {
			return err
		}
	}
	if !isDone {
		if err := r.compare(ctx, req, []string{""}); err != nil {
			return err
		}
	}
	next.rulesHash = r.rulesHash
	next.excluded = r.Excluded
	next.differing = slices.Clone(r.Vanished)
	for _, suspect := range r.Suspects {
		next.differing = append(next.differing, suspect.Path)
	}
	if req.KeepListing && next.token != "" && len(next.differing) <= maxMonitored {
		r.mark = &next
	}
	return nil
}

// compareOnly compares some files, and reports whether that was enough.
func (r *Result) compareOnly(ctx context.Context, tree *folder, req Request, files []string, last mark) (bool, error) {
	if len(files) > maxMonitored {
		return false, nil
	}
	tree.rules.lookIn(tree.listed.folders)
	onDisk, err := tree.rules.filesAbove(nil)
	if err != nil {
		return false, err
	}
	rules := newRules(tree.workspace, onDisk, nil)
	if rules.hash != last.rulesHash {
		return false, nil
	}
	if len(files) > 0 {
		entries, known, err := r.list(ctx, outermost(files), req.Known)
		if err != nil {
			return false, err
		}
		if err := r.compareListed(ctx, entries, known, rules, req.Force); err != nil {
			return false, err
		}
	}
	r.Excluded, r.rulesHash = last.excluded, last.rulesHash
	return true, nil
}

// hashNames covers the listed paths, and also the names in each folder, since a tracked file is listed when it is gone.
func (l listing) hashNames() int64 {
	hash := int64(chunk.IDOf(strings.Join(l.paths, "\x00")))
	for _, folder := range l.folders {
		hash = mix(hash, folder.content)
	}
	return hash
}

// touched returns the files that are at or below any of the named paths. git may spell a name in another case or form
// than the file system does.
func touched(files, named []string) []string {
	if len(named) == 0 {
		return nil
	}
	plain := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	isNamed := map[string]bool{}
	for _, name := range named {
		isNamed[plain(strings.TrimSuffix(name, "/"))] = true
	}
	var found []string
	lastDir, isDirNamed := "", false
	for _, file := range files {
		if dir, _ := path.Split(file); dir != lastDir {
			lastDir, isDirNamed = dir, false
			for ; dir != "" && !isDirNamed; dir = parentOf(dir) {
				isDirNamed = isNamed[plain(strings.TrimSuffix(dir, "/"))]
			}
		}
		if isDirNamed || isNamed[plain(file)] {
			found = append(found, file)
		}
	}
	return found
}

// Remember lets the next scan start from this one, while the checkout has a generation. That is the generation which
// was compared, or the one that publishing this result has made of it.
func (r *Result) Remember(generation int64) {
	if m := r.mark; m != nil {
		head := []string{m.token, asField(generation), asField(m.namesHash), asField(m.rulesHash)}
		_ = saveLists(markPath(r.gate.Workspace), head, m.differing, m.excluded) // The next scan can do without.
	}
}

func markPath(w *workspace.Workspace) string { return listingPath(w) + ".mark" }

// loadMark returns an empty mark unless the file is there and whole.
func loadMark(path string) mark {
	lists := loadLists(path)
	if len(lists) != 3 {
		return mark{}
	}
	head := lists[0]
	return mark{
		token: head[0], generation: asNumber(head[1]), namesHash: asNumber(head[2]), rulesHash: asNumber(head[3]),
		differing: lists[1], excluded: lists[2],
	}
}
