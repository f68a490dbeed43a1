// Package workspace finds, from a folder, the tree to index, the place of its
// index and the user's settings. It only looks, and creates nothing.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/settings"
)

// PlainIndex is the index's folder outside a repository.
const PlainIndex = ".vidx"

// JJFolder is where Jujutsu keeps the state of a working copy.
const JJFolder = ".jj"

// repoIndex is the index's folder inside a repository's common git directory.
const repoIndex = "vidx"

// MainCheckout is the key of a repository's main worktree, and of a plain folder.
const MainCheckout = "."

// Workspace is a working tree, seen from a folder in it.
type Workspace struct {
	Repo     *git.Repo // It is nil outside a repository, and when there is no git program.
	Root     string
	Dir      string // This is the folder in which the user works.
	Index    indexdir.Dir
	Checkout string // This is the tree's key in the index.
	Settings settings.Settings

	// Filters has the commands of each filter in git's configuration, by the filter's name.
	Filters map[string][]string
	// These are the paths of the user's own attributes and ignore file, which need not exist.
	UserAttributes, UserExcludes string
	// Core is that section of git's configuration.
	Core git.Section
}

// Find returns the workspace around a folder. flags holds the settings from the command line, by key.
func Find(ctx context.Context, dir string, flags map[string]string) (*Workspace, error) {
	// Reading the configuration and locating the tree each start git, so they run side by side.
	var group errgroup.Group
	var config map[string]git.Section
	group.Go(func() (err error) {
		config, err = git.Config(ctx, dir, "vidx", "filter", "core")
		return err
	})
	w, err := Locate(ctx, dir)
	configErr := group.Wait()
	if err != nil {
		return nil, err
	}
	if configErr != nil {
		return nil, configErr
	}
	w.Filters = filterCommands(config["filter"])
	w.Core = config["core"]
	w.UserAttributes = w.userFile(ctx, "attributesfile", "attributes")
	w.UserExcludes = w.userFile(ctx, "excludesfile", "ignore")
	w.Settings, err = settings.Load(flags, config["vidx"])
	return w, err
}

// Locate is Find without the settings, so that a wrong setting does not get in the way.
func Locate(ctx context.Context, given string) (*Workspace, error) {
	dir := OnDisk(given)
	if !filepath.IsAbs(dir) || !isFolder(dir) {
		return nil, fmt.Errorf("%s is not a folder", given)
	}
	repo, err := git.Find(ctx, dir)
	if errors.Is(err, git.ErrNoRepository) || err == nil && hasJJWorkspaceBelow(repo.Root, dir) {
		root, index := locateWithoutGit(dir)
		return &Workspace{Root: root, Dir: dir, Index: indexdir.ForThisMachine(index), Checkout: MainCheckout}, nil
	}
	if err != nil {
		return nil, err
	}
	checkout, err := filepath.Rel(repo.CommonDir, repo.GitDir)
	if err != nil {
		return nil, err
	}
	index := indexdir.ForThisMachine(filepath.Join(repo.CommonDir, repoIndex))
	return &Workspace{Repo: repo, Root: repo.Root, Dir: dir, Index: index, Checkout: checkout}, nil
}

// locateWithoutGit returns the root and the index's folder where git knows of no repository. The root
// is the nearest folder, from dir upwards, that has a git directory or an index, or is a workspace of jj.
// Failing that, it is dir.
func locateWithoutGit(dir string) (root, index string) {
	for root = dir; ; root = filepath.Dir(root) {
		gitDir := filepath.Join(root, ".git")
		if _, err := os.Stat(filepath.Join(gitDir, "HEAD")); err == nil {
			return root, filepath.Join(gitDir, repoIndex) // This is a repository, but there is no git program.
		}
		index = filepath.Join(root, PlainIndex)
		if isFolder(index) || IsJJWorkspace(root) {
			return root, index
		}
		if root == filepath.Dir(root) {
			return dir, filepath.Join(dir, PlainIndex)
		}
	}
}

// IsJJWorkspace reports whether a folder is the root of a working copy of Jujutsu. git knows only of the first one of a
// repository, so any other is indexed as a plain folder.
func IsJJWorkspace(dir string) bool { return isFolder(filepath.Join(dir, JJFolder, "working_copy")) }

// hasJJWorkspaceBelow reports whether there is one on the way from git's root down to a folder.
func hasJJWorkspaceBelow(root, dir string) bool {
	for ; strings.HasPrefix(dir, root+"/"); dir = filepath.Dir(dir) {
		if IsJJWorkspace(dir) {
			return true
		}
	}
	return false
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return info.IsDir()
}

// Head returns the commit that is checked out, or "" if there is none.
func (w *Workspace) Head(ctx context.Context) (string, error) {
	if w.Repo == nil {
		return "", nil
	}
	return w.Repo.Head(ctx)
}

// Git returns the repository, or an error that names what needs one.
func (w *Workspace) Git(purpose string) (*git.Repo, error) {
	if w.Repo == nil {
		return nil, fmt.Errorf("%s needs the git program and a repository, and %s is in none", purpose, w.Dir)
	}
	return w.Repo, nil
}
