package main

// The replay suite counts the calls and the bytes that an agent needs for the start of a real fix: to find the
// function, to read it, and to list its callers and tests. It does that with "vidx mcp", and with rg and files.
//
// No model takes part. Both sides know only the commit's message, and follow the fixed plans in replay_agents.go.

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/test/rig"
)

const (
	fixesPerRepo = 2
	// commitsForFixes is how many of a repository's latest small commits are looked through for them.
	commitsForFixes = 40
)

// fix is a commit that changed one function, in a tree that has its parent checked out.
type fix struct {
	tree     rig.Tree
	message  string
	function api.Definition
	// apply makes the real fix in the function's file.
	apply  change
	edited []string // The real fix changed these files.
}

// usage is what a part of a replay has cost.
type usage struct{ calls, bytes int }

func (u usage) plus(other usage) usage { return usage{u.calls + other.calls, u.bytes + other.bytes} }

func (u usage) String() string { return fmt.Sprintf("%3d %7d", u.calls, u.bytes) }

// replayed is the cost of each step.
type replayed struct {
	find, read, follow usage
	verify             usage // Only vidx can say what the fix breaks, so this is not in the total.
	alarms, tested     int   // These count the fixes with a certain problem, and those whose own test is listed first.
	misses             int   // This counts the functions that search, or else rg, did not find.
}

func (r replayed) total() usage { return r.find.plus(r.read).plus(r.follow) }

func (r replayed) plus(other replayed) replayed {
	return replayed{
		find: r.find.plus(other.find), read: r.read.plus(other.read), follow: r.follow.plus(other.follow),
		verify: r.verify.plus(other.verify), misses: r.misses + other.misses,
		alarms: r.alarms + other.alarms, tested: r.tested + other.tested,
	}
}

// replays are those of one fix, or their sums. With rg, an agent reads either whole files or a window of lines.
type replays struct{ vidx, files, windows replayed }

func (b *bench) replay(ctx context.Context) error {
	if b.repos == "" || !newTrial(b.Tree, "rg").isInstalled() {
		return fmt.Errorf("%w -repos or rg", errMissing)
	}
	fmt.Printf("%-60s %11s   %11s   %11s\n", "calls and bytes", "vidx", "rg, files", "rg, windows")
	var sum replays
	for source := range strings.SplitSeq(b.repos, ",") {
		tree, asked, err := b.latestFixes(ctx, source)
		if err != nil {
			return err
		}
		for _, q := range asked {
			r, err := replayFix(ctx, tree, q)
			if err != nil {
				return err
			}
			name := fmt.Sprintf("%s %.8s %s", filepath.Base(source), q.Rev, q.Answers[0].Symbol)
			printUsages(name, r, replayed.total)
			sum = replays{sum.vidx.plus(r.vidx), sum.files.plus(r.files), sum.windows.plus(r.windows)}
		}
	}
	printUsages("find it", sum, func(r replayed) usage { return r.find })
	printUsages("read it", sum, func(r replayed) usage { return r.read })
	printUsages("list its callers and tests", sum, func(r replayed) usage { return r.follow })
	printUsages("all", sum, replayed.total)
	printUsages("then check it and choose its tests", sum, func(r replayed) usage { return r.verify })
	const outcome = "%d fixes have a certain problem; for %d, the first page has a file of tests that the fix edited\n"
	fmt.Printf(outcome, sum.vidx.alarms, sum.vidx.tested)
	fmt.Printf("not found: %d by search, %d by rg\n", sum.vidx.misses, sum.files.misses)
	share := func(other replayed) float64 { return float64(sum.vidx.total().bytes) / float64(other.total().bytes) }
	fmt.Printf("ratio of bytes: %.2f with files, %.2f with windows; goal 0.5\n", share(sum.files), share(sum.windows))
	return nil
}

func printUsages(name string, r replays, part func(replayed) usage) {
	fmt.Printf("%-60.60s %s   %s   %s\n", name, part(r.vidx), part(r.files), part(r.windows))
}

// latestFixes returns the latest commits of a repository that change one function and have "fix" in their subjects.
func (b *bench) latestFixes(ctx context.Context, source string) (rig.Tree, []questions.Question, error) {
	tree, err := b.cloneInto("replay", source)
	if err != nil {
		return tree, nil, err
	}
	asked, err := keptList(tree, "commits", func() ([]questions.Question, error) {
		return questions.FromCommits(ctx, tree, commitsForFixes)
	})
	saysFix := regexp.MustCompile(`(?i)\bfix`)
	var fixes []questions.Question
	for _, q := range asked {
		if len(fixes) < fixesPerRepo && len(q.Answers) == 1 && saysFix.MatchString(q.Title().Text) {
			fixes = append(fixes, q)
		}
	}
	return tree, fixes, err
}

func replayFix(ctx context.Context, tree rig.Tree, q questions.Question) (replays, error) {
	if _, err := tree.Run("sh", "-ec", `git checkout -qf "$0"; vidx sync`, q.Rev); err != nil {
		return replays{}, err
	}
	changed := q.Answers[0]
	found, err := rig.JSON[api.Definitions](tree, "def", "--path", changed.Path, "--", changed.Symbol)
	if err != nil {
		return replays{}, err
	}
	f := fix{tree: tree, message: q.Text, function: found.Definitions[0]}
	const findFix = `git log --all --format='%H %P' | awk -v parent="$0" '$2 == parent && NF == 2 {print $1}' |
		xargs git log --no-walk -1 --format=%H --fixed-strings --grep="$1"`
	commit, err := tree.Run("sh", "-ec", findFix, q.Rev, q.Title().Text)
	if err != nil {
		return replays{}, err
	}
	commit = strings.TrimSpace(commit)
	f.edited = strings.Fields(tree.Try("git", "diff", "--name-only", q.Rev, commit).Stdout)
	f.apply = func() error {
		_, err := tree.Run("git", "checkout", commit, "--", changed.Path)
		return err
	}
	var r replays
	if r.files, r.windows, err = f.withRipgrep(); err != nil {
		return r, err
	}
	r.vidx, err = f.withVidx(ctx)
	return r, err
}
