package mcp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/tree/workspace"
)

// commonArgs are the arguments that all tools have. The instructions describe them, once.
type commonArgs struct {
	Worktree string `json:"worktree,omitempty"`
	Bytes    int    `json:"bytes,omitempty"`
}

// worktreeRoots returns the working trees of the home repository, with home itself first.
func worktreeRoots(ctx context.Context, home *workspace.Workspace) ([]string, error) {
	if home.Repo == nil {
		return []string{home.Root}, nil
	}
	listed, err := home.Repo.Worktrees(ctx)
	// For a submodule, git lists its own directory in place of the working tree.
	isHome := func(root string) bool { return root == home.Root || root == home.Repo.CommonDir }
	return append([]string{home.Root}, slices.DeleteFunc(listed, isHome)...), err
}

// chooseWorktree returns the root of the worktree that is named by its folder's name or by a path in it. With no name,
// that is the one to which some absolute path among the arguments leads, or else the first.
func chooseWorktree(roots []string, name string, arguments map[string]any) (string, error) {
	if i := slices.IndexFunc(roots, func(root string) bool { return filepath.Base(root) == name }); i >= 0 {
		return roots[i], nil
	}
	if name == "" {
		return worktreeOfArguments(roots, arguments), nil
	}
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(roots[0], path)
	}
	root := rootAround(roots, path)
	if root == "" || !filepath.IsAbs(name) && root != workspace.OnDisk(path) {
		return "", fmt.Errorf("%q is not a worktree of this repository, which has: %s", name, strings.Join(roots, ", "))
	}
	return root, nil
}

func worktreeOfArguments(roots []string, arguments map[string]any) string {
	given, _ := arguments["path"].([]any)
	for _, argument := range append(given, arguments["path"], arguments["target"]) {
		if path, _ := argument.(string); filepath.IsAbs(path) && rootAround(roots, path) != "" {
			return rootAround(roots, path)
		}
	}
	return roots[0]
}

// rootAround returns the innermost root that has a path, or "".
func rootAround(roots []string, path string) string {
	path, innermost := workspace.OnDisk(path), ""
	for _, root := range roots {
		if strings.HasPrefix(path+"/", root+"/") && len(root) > len(innermost) {
			innermost = root
		}
	}
	return innermost
}
