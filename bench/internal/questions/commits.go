package questions

// This file makes questions from a repository's history. A commit's message is the query, its parent is searched, and
// the functions that it changed are the answer.

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/source"
)

// A message that is shorter than this, or a change that is wider, says too little about any one function.
const (
	minMessageWords = 4
	maxChanged      = 3
)

// trailer matches a line such as "Signed-off-by: …", which is about people and not about the code.
var trailer = regexp.MustCompile(`(?im)^[a-z-]+-by: .*$`)

// describedCommits returns the commits that have one parent and a message of some length, the latest first.
func describedCommits(repo rig.Tree) ([]Report, error) {
	log, err := repo.Run("git", "log", "-z", "--min-parents=1", "--max-parents=1", "--format=%H %P %B", "HEAD")
	var commits []Report
	for record := range strings.SplitSeq(log, "\x00") {
		fields := strings.SplitN(record, " ", 3)
		if len(fields) < 3 {
			break
		}
		message := strings.TrimSpace(trailer.ReplaceAllString(fields[2], ""))
		if len(strings.Fields(message)) >= minMessageWords {
			commits = append(commits, Report{Text: message, Fix: fields[0], Base: fields[1]})
		}
	}
	return commits, err
}

// FromCommits returns questions for the n latest commits that changed a few functions outside tests and examples.
func FromCommits(ctx context.Context, repo rig.Tree, n int) ([]Question, error) {
	commits, err := describedCommits(repo)
	if err != nil {
		return nil, err
	}
	var all []Question
	for _, commit := range commits {
		if len(all) == n {
			break
		}
		q, err := fromCommit(ctx, repo, commit)
		if err != nil {
			return nil, err
		}
		if len(q.Answers) >= 1 && len(q.Answers) <= maxChanged {
			all = append(all, q)
		}
	}
	return all, nil
}

// fromCommit gives the question no answers if the commit is plainly of no use.
func fromCommit(ctx context.Context, repo rig.Tree, commit Report) (Question, error) {
	q := Question{Text: commit.Text, Rev: commit.Base}
	paths, err := modifiedFiles(repo, commit.Base, commit.Fix)
	if err != nil {
		return q, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return source.RoleOf(path) != source.Code })
	if len(paths) > maxChanged {
		return q, nil
	}
	q.Answers, err = changedFunctions(ctx, repo, commit.Base, commit.Fix, paths)
	return q, err
}
