package scan

// This file finds the folders that a listing depends on.

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// folderFinder finds the folders that git looks into.
type folderFinder struct {
	stamper
	workspace *workspace.Workspace
	paths     []string
	// aboveFiles has the folders that have a listed path below them.
	aboveFiles map[string]bool
	// before has the folders of the last listing, whose content need not be read again unless it has changed.
	before map[string]watchedFolder
}

func newFolderFinder(w *workspace.Workspace, paths []string, old listing) *folderFinder {
	f := &folderFinder{workspace: w, paths: paths, aboveFiles: map[string]bool{}, before: map[string]watchedFolder{}}
	for _, file := range paths {
		for dir, _ := path.Split(file); !f.aboveFiles[dir]; dir = parentOf(dir) {
			f.aboveFiles[dir] = true
		}
	}
	for _, folder := range old.folders {
		f.before[folder.path] = folder
	}
	return f
}

// find walks the tree. A folder in which git has listed nothing is either ignored, or may get a file that counts at
// any time. git is asked which, once for all such folders that the walk has come to.
func (f *folderFinder) find(ctx context.Context) ([]watchedFolder, error) {
	var found []watchedFolder
	var inDoubt []string
	for queue := []string{""}; len(queue) > 0; {
		folder, err := f.read(queue[0])
		if err != nil {
			return nil, err
		}
		found = append(found, folder)
		queue = queue[1:]
		for _, dir := range f.foldersIn(folder) {
			if f.aboveFiles[dir] {
				queue = append(queue, dir)
			} else {
				inDoubt = append(inDoubt, dir)
			}
		}
		if len(queue) == 0 {
			queue, err = f.workspace.Repo.UnignoredFolders(ctx, inDoubt)
			inDoubt = nil
		}
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// foldersIn returns the paths of a folder's subfolders, unless git has listed it as a repository of its own.
func (f *folderFinder) foldersIn(folder watchedFolder) []string {
	if folder.has(".git") {
		if _, isListed := slices.BinarySearch(f.paths, strings.TrimSuffix(folder.path, "/")); isListed {
			return nil
		}
	}
	var dirs []string
	for name := range folder.subfolders.all() {
		dirs = append(dirs, folder.path+name+"/")
	}
	return dirs
}

func (f *folderFinder) read(dir string) (watchedFolder, error) {
	folder, err := f.readFolder(f.workspace.Root, dir, f.before[dir])
	if errors.Is(err, fs.ErrPermission) && !f.aboveFiles[dir] {
		return folder, nil // git cannot read it either, and new permissions will change its stamp.
	}
	return folder, err
}

// readFolder returns a folder as it is now. That is the old one if the stamp has not changed.
func (s *stamper) readFolder(root, dir string, old watchedFolder) (watchedFolder, error) {
	folder := watchedFolder{path: dir, stamp: s.stampOfFolder(root, dir)}
	if folder.stamp == noStamp {
		return folder, errors.New("a folder cannot be examined")
	}
	if old.stamp == folder.stamp {
		return old, nil
	}
	entries, err := os.ReadDir(root + "/" + dir)
	var subfolders, specials []string
	for _, entry := range entries {
		folder.content = mix(folder.content, int64(chunk.IDOf(entry.Name())), int64(entry.Type()))
		// Where letter case does not count, git finds a .gitignore in any spelling.
		name := strings.ToLower(entry.Name())
		if name == ".git" || name == workspace.JJFolder || name == gitIgnoreFile || isRuleFile(name) {
			specials = append(specials, name)
		}
		if entry.IsDir() && entry.Name() != ".git" {
			subfolders = append(subfolders, entry.Name())
		}
	}
	folder.subfolders = joinNames(subfolders)
	folder.specials = joinNames(specials)
	return folder, err
}

func (f watchedFolder) has(special string) bool {
	return strings.Contains(string(f.specials), special+"/")
}

// names is a list of names, with a slash after each.
type names string

func joinNames(all []string) names { return names(strings.Join(append(all, ""), "/")) }

func (n names) all() iter.Seq[string] {
	return strings.FieldsFuncSeq(string(n), func(r rune) bool { return r == '/' })
}
