package scope

// This file says which parts of a repository a question has not seen.

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/source"
)

// LeftOut names the submodules, and the folders with files that may matter and that the index does not even list. It
// does not name those files, since they may be private.
func (s *Scope) LeftOut(ctx context.Context, mayMatter func(path string) bool) ([]api.Note, error) {
	byReason, err := scan.Unlisted(ctx, s.Workspace, s.State.Commit)
	if err != nil {
		return nil, err
	}
	byReason[source.Excluded] = s.State.Excluded
	isNoted := map[api.Note]bool{}
	var notes []api.Note
	for reason, paths := range byReason {
		for _, file := range paths {
			if !s.mayReach(file) || !mayMatter(file) {
				continue
			}
			if note := (api.Note{Path: s.outermostWithoutFiles(file), Reason: reason}); !isNoted[note] {
				isNoted[note] = true
				notes = append(notes, note)
			}
		}
	}
	for _, file := range s.Files() {
		if file.Note == source.Submodule && s.mayReach(file.Path) {
			notes = append(notes, api.Note{Path: file.Path, Reason: file.Note})
		}
	}
	return notes, nil
}

// mayReach reports whether the filters by path leave a chance to something at or below a path.
func (s *Scope) mayReach(file string) bool {
	roots := s.filter.Roots()
	overlaps := func(root string) bool { return isWithin(file, root) || isWithin(root, file) }
	return len(roots) == 0 || slices.ContainsFunc(roots, overlaps)
}

func isWithin(file, folder string) bool {
	return folder == "" || folder == "." || strings.HasPrefix(file+"/", folder+"/")
}

// outermostWithoutFiles returns the outermost folder above a path in which the checkout has nothing, or else the
// innermost one.
func (s *Scope) outermostWithoutFiles(file string) string {
	folder := path.Dir(file)
	for above := path.Dir(folder); above != "." && !s.HasFolder(above); above = path.Dir(above) {
		folder = above
	}
	return folder
}

// Names reports whether the user has given the very path of a file.
func (s *Scope) Names(file string) bool { return slices.Contains(s.filter.Roots(), file) }
