package git

// This file has what changes how a history reads, apart from its commits.

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ShallowEnds returns the commits at which a shallow clone ends. In any other repository there are none.
func (r *Repo) ShallowEnds() []string {
	list, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // Most repositories have no such file.
	return strings.Fields(string(list))
}

// Overrides returns a text that changes whenever the same commit could be logged with other parents or another
// message: where a shallow clone ends, the replaced objects, the grafts, and all that switches those on or off.
func (r *Repo) Overrides(ctx context.Context) (string, error) {
	replaced, err := r.run(ctx, "replace", "--list", "--format=medium")
	parts := append(r.ShallowEnds(), replaced)
	if replaced != "" {
		isUsed, _ := r.line(ctx, "config", "core.useReplaceRefs") // It is seldom set.
		_, isTurnedOff := os.LookupEnv("GIT_NO_REPLACE_OBJECTS")
		parts = append(parts, isUsed, strconv.FormatBool(isTurnedOff))
	}
	grafts := cmp.Or(os.Getenv("GIT_GRAFT_FILE"), filepath.Join(r.CommonDir, "info", "grafts"))
	return strings.Join(append(parts, readIfRegular(grafts)), "\x00"), err
}

// Mailmap returns what .mailmap makes of each "Name <address>".
func (r *Repo) Mailmap(ctx context.Context, contacts []string) ([]string, error) {
	out, err := r.runWithInput(ctx, asLines(contacts), "check-mailmap", "--stdin")
	if err != nil {
		return nil, err
	}
	mapped := make([]string, len(contacts))
	copy(mapped, strings.Split(out, "\n"))
	return mapped, nil
}

// readIfRegular returns "" for anything but a readable file. A tracked symlink could lead to an endless device.
func readIfRegular(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	content, _ := os.ReadFile(path)
	return string(content)
}

// IgnoredByBlame returns the commits that .git-blame-ignore-revs lists, and the files that blame.ignoreRevsFile names.
func (r *Repo) IgnoredByBlame(ctx context.Context) (map[string]bool, error) {
	configured, err := r.run(ctx, "config", "-z", "--type=path", "--get-all", "blame.ignoreRevsFile")
	if err != nil && !answeredNo(err) {
		return nil, err
	}
	ignored := map[string]bool{}
	for _, file := range append(records(configured), ".git-blame-ignore-revs") {
		if !filepath.IsAbs(file) {
			file = filepath.Join(r.Root, file)
		}
		list := strings.TrimPrefix(readIfRegular(file), "\ufeff")
		for line := range strings.Lines(list) {
			commit, _, _ := strings.Cut(line, "#")
			ignored[strings.ToLower(strings.TrimSpace(commit))] = true
		}
	}
	return ignored, nil
}

// DefaultBranch returns the branch that work is usually merged into: that of the remote, or else a local one.
func (r *Repo) DefaultBranch(ctx context.Context) (string, error) {
	usual := []string{"main", "master", "trunk"}
	if configured, _ := r.line(ctx, "config", "init.defaultBranch"); configured != "" { // It is seldom set.
		usual = append(usual, configured)
	}
	remotes, err := r.remotes(ctx)
	if err != nil {
		return "", err
	}
	var candidates []string
	for _, name := range append([]string{"HEAD"}, usual...) {
		for _, remote := range remotes {
			candidates = append(candidates, "refs/remotes/"+remote+"/"+name)
		}
		candidates = append(candidates, "refs/heads/"+name)
	}
	out, err := r.run(ctx, append([]string{"for-each-ref", "--format=%(refname) %(symref)"}, candidates...)...)
	if err != nil {
		return "", err
	}
	targets := map[string]string{}
	for line := range strings.Lines(out) {
		names := strings.Fields(line)
		targets[names[0]] = names[len(names)-1]
	}
	first := slices.IndexFunc(candidates, func(name string) bool { return targets[name] != "" })
	if first < 0 {
		return "", errors.New(`cannot tell which branch is the default; name the base, as in "vidx diff develop"`)
	}
	return strings.TrimPrefix(strings.TrimPrefix(targets[candidates[first]], "refs/remotes/"), "refs/heads/"), nil
}

// remotes returns the remotes that a clone may have been made from, the likeliest first. If there is an "origin", it is
// that one. Otherwise they are in the order of the configuration, which is that in which they were added.
func (r *Repo) remotes(ctx context.Context) ([]string, error) {
	out, err := r.run(ctx, "config", "-z", "--name-only", "--get-regexp", `^remote\..*\.fetch$`)
	if err != nil && !answeredNo(err) {
		return nil, err
	}
	var names []string
	for _, key := range records(out) {
		names = append(names, strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".fetch"))
	}
	if len(names) == 0 || slices.Contains(names, "origin") {
		return []string{"origin"}, nil
	}
	return names, nil
}
