package mcp

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/internal/tree/workspace"
)

// worktreeArg is the argument that all tools have. The instructions describe it, once.
type worktreeArg struct {
	Worktree string `json:"worktree,omitempty"`
}

// findWorktree returns the root of the worktree with the given path or folder name, which must be one that git lists
// for the home repository. An empty name stands for home itself.
func findWorktree(ctx context.Context, home *workspace.Workspace, name string) (string, error) {
	if name == "" {
		return home.Root, nil
	}
	roots, err := worktreeRoots(ctx, home)
	if err != nil {
		return "", err
	}
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(home.Root, path)
	}
	path = workspace.OnDisk(path)
	for _, root := range roots {
		if root == path || filepath.Base(root) == name {
			return root, nil
		}
	}
	return "", fmt.Errorf("%q is not a worktree of this repository, which has: %s", name, strings.Join(roots, ", "))
}

func worktreeRoots(ctx context.Context, home *workspace.Workspace) ([]string, error) {
	if home.Repo == nil {
		return []string{home.Root}, nil
	}
	return home.Repo.Worktrees(ctx)
}
