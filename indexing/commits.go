package indexing

import (
	"context"

	"github.com/vidx/vidx/internal/query/past/commits"
	"github.com/vidx/vidx/internal/update/progress"
)

// CommitOptions are all optional.
type CommitOptions struct {
	// Limit is the most commits to give. The default is 10.
	Limit int
	// Paths keeps the commits that changed any of these files, folders or globs.
	Paths []string
	// Authors keeps the commits whose author has any of these in the name or the address, in any case.
	Authors []string
	// Since keeps the commits that were written on or after a date, such as "2024-05-01" or "3 weeks ago".
	Since string
	// Rev names the commit whose history is searched, in place of HEAD.
	Rev string
	// Patches gives each change its Patch.
	Patches bool
}

// Commits is the answer to a search of the commits.
type Commits struct {
	// Results has the best first.
	Results []CommitHit `json:"results"`
	// Total is the number of commits that have any of the words, and pass the filters.
	Total    int      `json:"total"`
	Warnings []string `json:"warnings"`
}

// CommitHit is a commit that was found, with what it changed. A merge is compared with its first parent.
type CommitHit struct {
	Commit
	// Changes has the elements that the commit changed, in up to 12 of its files.
	Changes []Change `json:"changes"`
	// OtherFiles has the rest of its files, and those that have no changed element, such as binary ones.
	OtherFiles []string `json:"other_files"`
}

// Commits searches the history by the words of each commit's message, and of the paths that it changed. With no words,
// it gives the latest commits. The first call reads the whole history, and reports the stage "commits" meanwhile.
func (ix *Index) Commits(ctx context.Context, words string, options CommitOptions) (Commits, error) {
	meter := progress.NewReporter(ix.listener).Meter(progress.Commits)
	found, err := commits.Search(ctx, ix.workspace, ix.updater, words, commits.Options(options), meter.Advance)
	return Commits{
		Results: convertAll(found.Hits, newCommitHit), Total: found.Total,
		Warnings: append([]string{}, found.Warnings...),
	}, err
}

func newCommitHit(hit commits.Hit) CommitHit {
	return CommitHit{
		Commit: Commit(hit.Commit), Changes: convertAll(hit.Changes, newChange),
		OtherFiles: append([]string{}, hit.OtherFiles...),
	}
}
