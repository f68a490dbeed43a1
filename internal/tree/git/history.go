package git

// This file has what changes how a history reads, apart from its commits.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ShallowEnds returns the commits at which a shallow clone ends. In any other repository there are none.
func (r *Repo) ShallowEnds() []string {
	list, _ := os.ReadFile(filepath.Join(r.CommonDir, "shallow")) // Most repositories have no such file.
	return strings.Fields(string(list))
}

// Overrides returns a text that changes whenever the same commit could be logged with other parents or another
// message: where a shallow clone ends, the replaced objects and the grafts.
func (r *Repo) Overrides(ctx context.Context) (string, error) {
	replaced, err := r.run(ctx, "for-each-ref", "refs/replace/")
	grafts := readIfRegular(filepath.Join(r.CommonDir, "info", "grafts"))
	return strings.Join(append(r.ShallowEnds(), replaced, grafts), "\x00"), err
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

// Date reads a user's date as git does, but takes a day from its start, and refuses what is no date.
func (r *Repo) Date(ctx context.Context, given string) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, "2006-01", "2006"} {
		if day, err := time.ParseInLocation(layout, given, time.Local); err == nil {
			return day, nil
		}
	}
	// This is the one place where git says so if it finds no date. "git log --since" would take the present time.
	out, err := r.line(ctx, "config", "--file", os.DevNull, "--type=expiry-date", "--default="+given, "--get", "no.key")
	if _, refused := errors.AsType[*exitError](err); err != nil && !refused {
		return time.Time{}, err
	}
	seconds, err := strconv.ParseInt(out, 10, 64)
	if err != nil {
		return time.Time{}, fmt.Errorf(`%q is not a date; give one such as 2024-05-01 or "3 weeks ago"`, given)
	}
	return time.Unix(seconds, 0), nil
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
	candidates := []string{"refs/remotes/origin/HEAD"}
	for _, name := range usual {
		candidates = append(candidates, "refs/remotes/origin/"+name, "refs/heads/"+name)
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
