package commits

// This file names the elements that the best commits changed.

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/source"
)

// mostFilesRead bounds the work for one commit, which may have touched every file.
const mostFilesRead = 12

func (s *search) describe(ctx context.Context, ids []string) ([]api.CommitHit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var hits []api.CommitHit
	var toRead [][]git.Change
	shallowEnds := s.past.Repo.ShallowEnds()
	for commit, err := range s.past.Repo.Commits(ctx, ids) {
		if err != nil {
			return nil, err
		}
		if slices.Contains(shallowEnds, commit.ID) {
			commit.Changes = nil // It only seems to have added every file.
		}
		hit := api.CommitHit{Commit: past.CommitOf(commit)}
		for _, change := range commit.Changes {
			hit.OtherFiles = append(hit.OtherFiles, change.Path)
		}
		hits = append(hits, hit)
		toRead = append(toRead, s.mostTelling(commit.Changes))
	}
	if err := s.past.Prepare(ctx, slices.Concat(toRead...)); err != nil {
		s.warn("only the files of each commit are named: %v", err)
		return hits, ctx.Err()
	}
	return hits, s.nameAll(ctx, hits, toRead)
}

// nameAll compares the commits side by side, since most have too few files to keep every core busy.
func (s *search) nameAll(ctx context.Context, hits []api.CommitHit, files [][]git.Change) error {
	const commitsAtOnce = 16
	for start := 0; start < len(hits); start += commitsAtOnce {
		batch := files[start:min(start+commitsAtOnce, len(hits))]
		pairs, err := s.past.ReadPairs(ctx, slices.Concat(batch...))
		if err != nil {
			return err
		}
		var group errgroup.Group
		for i, changes := range batch {
			own := take(&pairs, uint32(len(changes)))
			group.Go(func() error { return s.nameElements(ctx, &hits[start+i], own) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// mostTelling picks the files that the question is about: by its paths, then by its words, and then code before tests.
func (s *search) mostTelling(changes []git.Change) []git.Change {
	if len(changes) <= mostFilesRead {
		return changes
	}
	interest := map[string]int{}
	for _, change := range changes {
		if s.paths.Keep(change.Path, "") {
			interest[change.Path] += 4
		}
		if len(words.Find(change.Path, s.terms)) > 0 {
			interest[change.Path] += 2
		}
		if source.RoleOf(change.Path) == source.Code {
			interest[change.Path]++
		}
	}
	slices.SortStableFunc(changes, func(a, b git.Change) int { return cmp.Compare(interest[b.Path], interest[a.Path]) })
	return changes[:mostFilesRead]
}

// nameElements puts the elements of some files of a commit in the place of their paths.
func (s *search) nameElements(ctx context.Context, hit *api.CommitHit, pairs []past.Pair) error {
	changes, err := s.past.Compare(ctx, pairs)
	named := map[string]bool{}
	for _, change := range changes {
		hit.Changes = append(hit.Changes, change.Report(s.options.Patches))
		named[change.Latest().File.Path] = true
		if change.Before != nil {
			named[change.Before.File.Path] = true
		}
	}
	hit.OtherFiles = slices.DeleteFunc(hit.OtherFiles, func(path string) bool { return named[path] })
	return err
}
