package indexing

// This file has the questions about code. A target is a name such as Serve, Server.Serve, http.Server or
// server.go:Serve, or PATH:LINE, or a chunk's id.

import (
	"context"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query/changes"
	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/query/define"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/grep"
	"github.com/vidx/vidx/internal/query/overview"
	"github.com/vidx/vidx/internal/query/past/commits"
	"github.com/vidx/vidx/internal/query/past/history"
	"github.com/vidx/vidx/internal/query/search"
	"github.com/vidx/vidx/internal/update/progress"
)

// Search picks up what has changed in the working tree, and answers a query,
// which is plain text: a question, a name, an error message, a stack trace or a whole
// report. If there is no index it makes one, and answers by keywords.
func (ix *Index) Search(ctx context.Context, query string, options SearchOptions) (api.Results, error) {
	return withLists(search.Search(ctx, ix.workspace, ix.source, query, options))
}

// Similar finds code like the chunk that a target cites. It goes by keywords if that chunk has no vector.
func (ix *Index) Similar(ctx context.Context, target string, options SearchOptions) (api.Results, error) {
	return withLists(search.Similar(ctx, ix.workspace, ix.source, target, options))
}

// Grep returns every line of the indexed files that matches a regular expression in the syntax of package regexp.
func (ix *Index) Grep(ctx context.Context, pattern string, options api.GrepOptions) (api.Matches, error) {
	return withLists(grep.Find(ctx, ix.workspace, ix.source, pattern, options))
}

// Definitions returns the definitions of a target. A name that nothing has is no error.
func (ix *Index) Definitions(ctx context.Context, target string, options api.ListOptions) (api.Definitions, error) {
	return withLists(define.Find(ctx, ix.workspace, ix.source, target, options))
}

// Show returns the code of a target, of PATH:FROM-TO or of a file. Of several elements with a name, it gives the most
// likely. An id, or the unique start of one, leads to its code as that is now.
func (ix *Index) Show(ctx context.Context, target string, options ShowOptions) (api.Citation, error) {
	return withLists(cite.Show(ctx, ix.workspace, ix.source, target, options))
}

// Chunks returns the chunks inside a filter, by path and line. It never syncs.
func (ix *Index) Chunks(ctx context.Context, filter api.Filter) ([]api.Listed, error) {
	return withLists(cite.List(ctx, ix.workspace, ix.source, filter))
}

// Outline returns the outline of a file. Of the options, only NoSync applies.
func (ix *Index) Outline(ctx context.Context, path string, options ShowOptions) (api.Outline, error) {
	return withLists(cite.Outline(ctx, ix.workspace, ix.source, path, options.NoSync))
}

// Map returns the folders, the files and the most used elements of the working tree, or of a part of it.
func (ix *Index) Map(ctx context.Context, options api.MapOptions) (api.Map, error) {
	return withLists(overview.Make(ctx, ix.workspace, ix.source, options))
}

// References returns what has a relation to a target. A name that nothing has is no error.
func (ix *Index) References(
	ctx context.Context, relation api.Relation, target string, options api.ReferenceOptions,
) (api.References, error) {
	return withLists(follow.Find(ctx, ix.workspace, ix.source, relation, target, options))
}

// Routes returns the HTTP routes that match a URL, or that have a word in their patterns or their handlers' names. If
// neither is given, it returns all.
func (ix *Index) Routes(ctx context.Context, urlOrWord string, options api.ListOptions) (api.Routes, error) {
	return withLists(follow.Routes(ctx, ix.workspace, ix.source, urlOrWord, options))
}

// Trace lists the commits that changed a target, back through renames and moves to the one that added it.
func (ix *Index) Trace(ctx context.Context, target string, options api.TraceOptions) (api.Trace, error) {
	return withLists(history.Of(ctx, ix.workspace, ix.source, target, options))
}

// Diff compares the merge base of a revision and HEAD with the working tree. An empty base stands for the default
// branch. A..B and A...B compare two commits, as they do in "git diff".
func (ix *Index) Diff(ctx context.Context, base string, options api.DiffOptions) (api.Diff, error) {
	return withLists(changes.Diff(ctx, ix.workspace, ix.source, base, options))
}

// Check returns what a change has broken. The base is as for Diff.
func (ix *Index) Check(ctx context.Context, base string, options api.ChangeOptions) (api.Check, error) {
	return withLists(changes.Check(ctx, ix.workspace, ix.source, base, options))
}

// Tests returns the tests to run after a change, and the commands that run them. The base is as for Diff.
func (ix *Index) Tests(ctx context.Context, base string, options api.TestOptions) (api.Tests, error) {
	return withLists(changes.Tests(ctx, ix.workspace, ix.source, base, options))
}

// Commits searches the history by the words of each commit's message, and of the paths that it changed. With no words,
// it gives the latest commits. The first call reads the whole history, and reports the stage "commits" meanwhile.
func (ix *Index) Commits(ctx context.Context, words string, options api.CommitOptions) (api.Commits, error) {
	meter := progress.NewReporter(ix.options.Progress).Meter(progress.Commits)
	return withLists(commits.Search(ctx, ix.workspace, ix.source, words, options, meter.Advance))
}
