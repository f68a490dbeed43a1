package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Worktree returns the root of a linked worktree, given its git directory
// relative to the common one. It returns "" if the worktree is gone.
func (r *Repo) Worktree(gitDir string) string {
	gitDir = filepath.Join(r.CommonDir, gitDir)

	// The file "gitdir" holds the path of the ".git" file at the worktree's root.
	content, err := os.ReadFile(filepath.Join(gitDir, "gitdir"))
	if err != nil {
		return ""
	}
	dotGit := strings.TrimSuffix(string(content), "\n")
	if !filepath.IsAbs(dotGit) {
		dotGit = filepath.Join(gitDir, dotGit)
	}
	if _, err := os.Lstat(dotGit); err != nil {
		return ""
	}
	return filepath.Dir(dotGit)
}

// Worktrees returns the roots of the repository's working trees, leaving out those that are gone.
func (r *Repo) Worktrees(ctx context.Context) (roots []string, err error) {
	out, err := r.run(ctx, "worktree", "list", "--porcelain")
	if err != nil {
		return nil, err
	}
	for paragraph := range strings.SplitSeq(out, "\n\n") {
		firstLine, details, _ := strings.Cut(paragraph, "\n")
		root, ok := strings.CutPrefix(firstLine, "worktree ")
		if !ok || details == "bare" || strings.Contains(details, "\nprunable") {
			continue
		}
		roots = append(roots, root)
	}
	return roots, nil
}

// IsLinkedWorktree reports whether a folder is the root of a worktree that "git worktree add" made.
// The ".git" file of a submodule looks the same, but the git directory that it names has no "commondir".
func IsLinkedWorktree(root string) bool {
	_, err := os.Stat(filepath.Join(DirOf(root), "commondir"))
	return err == nil
}

// DirOf returns where the git directory of a working tree is, if it has one. That is ".git", or what that file names.
func DirOf(root string) string {
	dotGit := filepath.Join(root, ".git")
	gitDir, isNamed := strings.CutPrefix(strings.TrimRight(readIfRegular(dotGit), "\r\n"), "gitdir: ")
	switch {
	case !isNamed:
		return dotGit
	case filepath.IsAbs(gitDir):
		return gitDir
	default:
		return filepath.Join(root, gitDir)
	}
}
