package git

// This file asks which files differ between two trees.

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// WorkingTree stands for the working tree where a commit is asked for, and for a file on disk where a blob is.
const WorkingTree = "(working tree)"

// Staged stands for what is staged where a commit is asked for.
const Staged = "(staged)"

// Change is a path whose content differs between two trees. A side that lacks the path has the zero Entry.
type Change struct {
	Path string
	Old  []Entry // There is one for each parent of a commit, and one if two trees are compared.
	New  Entry
}

// Exists is false for the side of a change that lacks the path.
func (e Entry) Exists() bool { return e.Object != "" }

// rawFormat has the options that make git list changed files in the form that parseChange reads, whatever the user has
// configured. Without them git would look for renames, for which a partial clone has to download files.
func rawFormat() []string {
	return []string{"--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-color"}
}

// Changes lists the paths that differ between a commit and another commit or the working tree, in their order. For the
// working tree, that includes the untracked files, and may include some that were only touched.
func (r *Repo) Changes(ctx context.Context, from, to string) ([]Change, error) {
	if to == WorkingTree {
		return r.changesSince(ctx, from)
	}
	if to == Staged {
		return r.stagedSince(ctx, from)
	}
	changes, err := listChanges(ctx, r.rawDiff(ctx, "diff-tree", "-r", from, to))
	setCommits(changes, []string{from}, to)
	return changes, err
}

// setCommits says which commit each side of some changes is in.
func setCommits(changes []Change, olds []string, commit string) {
	for i, change := range changes {
		if change.New.Exists() {
			changes[i].New.Commit = commit
		}
		for side := range min(len(change.Old), len(olds)) {
			if change.Old[side].Exists() {
				change.Old[side].Commit = olds[side]
			}
		}
	}
}

func (r *Repo) rawDiff(ctx context.Context, subcommand string, args ...string) *exec.Cmd {
	return r.command(ctx, slices.Concat([]string{subcommand}, rawFormat(), args, []string{"--"})...)
}

func (r *Repo) stagedSince(ctx context.Context, commit string) ([]Change, error) {
	cmd := r.rawDiff(ctx, "diff-index", "--cached", "--ita-invisible-in-index", commit)
	// During "git commit -a", a hook finds what will be committed in a file of its own.
	file, err := filepath.Abs(os.Getenv("GIT_INDEX_FILE"))
	if err == nil && isSameFolder(filepath.Dir(file), r.GitDir) {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+file)
	}
	changes, err := listChanges(ctx, cmd)
	setCommits(changes, []string{commit}, "")
	return changes, err
}

func isSameFolder(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// EmptyTree returns what a first commit is compared with.
func (r *Repo) EmptyTree(ctx context.Context) (string, error) {
	return r.line(ctx, "hash-object", "-t", "tree", os.DevNull)
}

func listChanges(ctx context.Context, cmd *exec.Cmd) ([]Change, error) {
	out, err := output(ctx, cmd)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for record := range slices.Chunk(records(out), 2) {
		change, err := parseChange(record[0], record[len(record)-1])
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (r *Repo) changesSince(ctx context.Context, commit string) ([]Change, error) {
	var untracked string
	var listing errgroup.Group
	listing.Go(func() (err error) {
		untracked, err = r.run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
		return err
	})
	changes, err := listChanges(ctx, r.rawDiff(ctx, "diff-index", "--ignore-submodules=none", commit))
	listingErr := listing.Wait()
	if err != nil {
		return nil, err
	}

	setCommits(changes, []string{commit}, "")

	position := map[string]int{}
	for i, change := range changes {
		position[change.Path] = i
	}
	for _, listed := range records(untracked) {
		path, isRepository := strings.CutSuffix(listed, "/")
		onDisk := Entry{Path: path, Object: WorkingTree, Submodule: isRepository}
		if i, wasTracked := position[path]; wasTracked {
			changes[i].New = onDisk // It was taken out of git with "git rm --cached".
		} else {
			changes = append(changes, Change{Path: path, Old: []Entry{{}}, New: onDisk})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, listingErr
}

// parseChange reads a record of git's raw format. It has a colon for each parent, then the mode on each side, the
// object on each side, and a status: ":100644 100644 bcd1234 0123456 M".
func parseChange(record, path string) (Change, error) {
	details := strings.TrimLeft(record, ":")
	sides := len(record) - len(details) + 1
	fields := strings.Fields(details)
	if sides < 2 || len(fields) != 2*sides+1 {
		return Change{}, fmt.Errorf("git lists a changed file in an unexpected way: %q", record)
	}
	entries := make([]Entry, sides)
	for i := range entries {
		entries[i] = rawEntry(path, fields[i], fields[sides+i])
	}
	return Change{Path: path, Old: entries[:sides-1], New: entries[sides-1]}, nil
}

func rawEntry(path, mode, object string) Entry {
	const absentMode, submoduleMode = "000000", "160000"
	if mode == absentMode {
		return Entry{}
	}
	if strings.Trim(object, "0") == "" {
		object = WorkingTree // git has not hashed the file.
	}
	return Entry{Path: path, Object: object, Symlink: mode == symlinkMode, Submodule: mode == submoduleMode}
}
