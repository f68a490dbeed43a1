package questions

// This file makes questions from bug reports and the patches that fixed them, in the format of SWE-bench.

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

// Report is a bug report with its fix.
type Report struct {
	Repo  string `json:"repo"` // This is "owner/name".
	Base  string `json:"base_commit"`
	Text  string `json:"problem_statement"`
	Patch string `json:"patch"`
	// Fix is the commit that fixed it. A report that has this needs no Base and no Patch.
	Fix string `json:"-"`
}

// revisions returns the commit that has the fault, and a commit or a tree in which it is fixed.
func (r Report) revisions(repo rig.Tree) (before, after string, err error) {
	if r.Fix == "" {
		after, err = applyPatch(repo, r.Base, r.Patch)
		return r.Base, after, err
	}
	parent, err := repo.Run("git", "rev-parse", "--verify", r.Fix+"^")
	return strings.TrimSpace(parent), r.Fix, err
}

// ReadReports reads a file that has one report to a line, and groups them by the name of their repository.
func ReadReports(file string) (map[string][]Report, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	byRepo := map[string][]Report{}
	for decoder := json.NewDecoder(f); decoder.More(); {
		var report Report
		if err := decoder.Decode(&report); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		name := path.Base(report.Repo)
		byRepo[name] = append(byRepo[name], report)
	}
	return byRepo, nil
}

// FromReports returns a question for each report whose fix changed a function that was there before.
func FromReports(ctx context.Context, repo rig.Tree, reports []Report) ([]Question, error) {
	var all []Question
	for _, report := range reports {
		fixed, err := applyPatch(repo, report.Base, report.Patch)
		if err != nil {
			return nil, err
		}
		paths, err := modifiedFiles(repo, report.Base, fixed)
		if err != nil {
			return nil, err
		}
		answers, err := changedFunctions(ctx, repo, report.Base, fixed, paths)
		if err != nil {
			return nil, err
		}
		if len(answers) > 0 {
			all = append(all, Question{Text: report.Text, Rev: report.Base, Answers: answers})
		}
	}
	return all, nil
}

// applyPatch returns the tree that a patch makes of a commit. It leaves the working tree and git's index alone.
func applyPatch(repo rig.Tree, commit, patch string) (tree string, err error) {
	const script = `
		git read-tree "$0"
		printf %s "$1" | git apply --cached
		printf %s "$(git write-tree --missing-ok)"`
	scratchIndex := "GIT_INDEX_FILE=" + filepath.Join(repo.Dir, ".git", "patched-index")
	return repo.With(scratchIndex).Run("sh", "-ec", script, commit, patch)
}

// SourcesOnly moves each question to a commit in which only the Python files outside tests are indexed, as in the
// papers that use these reports. That commit is the original with a .vidxignore, and has the same id in every run.
func SourcesOnly(repo rig.Tree, asked []Question) ([]Question, error) {
	const ignored = "*\n!*/\n!*.py\ntests/\n/testing/\ntest_*.py\n"
	const script = `
		blob=$(printf %s "$1" | git hash-object -w --stdin)
		tree=$({ git ls-tree "$0"; printf '100644 blob %s\t.vidxignore\n' "$blob"; } | git mktree)
		printf %s "$(git commit-tree -m 'sources only' "$tree")"`
	const date = "2000-01-01T00:00:00Z"
	repo = repo.With("GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	var moved []Question
	for _, q := range asked {
		commit, err := repo.Run("sh", "-ec", script, q.Rev, ignored)
		if err != nil {
			return nil, err
		}
		q.Rev = commit
		moved = append(moved, q)
	}
	return moved, nil
}
