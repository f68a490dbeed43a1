package scan

// This file lists a whole working tree, from its kept listing if that is current. Otherwise it has git list the tree,
// and finds the folders that the new listing depends on.

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/vidx/vidx/internal/tree/workspace"
)

// listWhole returns the sorted paths of a repository's working tree. It also returns the folders that it knows the
// content of, which may be none.
func (f *folder) listWhole(ctx context.Context) ([]string, []watchedFolder, error) {
	w := f.workspace
	old := loadListing(listingPath(w))
	if !f.force && old.isCurrent(w) {
		return old.paths, old.folders, nil
	}
	paths, err := gitPaths(ctx, w.Repo, "", nil)
	if err != nil || !f.keepsListing || unix.Access(w.Index.Path(), unix.W_OK) != nil {
		return paths, nil, err
	}
	if f.force {
		old = listing{}
	}
	finder := newFolderFinder(w, paths, old)
	finder.scanStart = f.scanStart
	folders, err := finder.find(ctx)
	if err != nil {
		return paths, nil, ctx.Err() // git's list is right all the same.
	}
	// The stamps were taken after git ran, so they fit its list only if they are all from before the scan.
	if stamp := finder.stampOfRules(w, folders); !finder.racy {
		// If the listing cannot be saved, the next scan only has to ask git again.
		_ = listing{stamp: stamp, paths: paths, folders: folders}.save(listingPath(w))
	}
	return paths, folders, nil
}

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
	folder := watchedFolder{path: dir, stamp: f.stampOfFolder(f.workspace.Root, dir)}
	if folder.stamp == noStamp {
		return folder, errors.New("a folder cannot be examined")
	}
	if f.before[dir].stamp == folder.stamp {
		return f.before[dir], nil
	}
	entries, err := os.ReadDir(f.workspace.Root + "/" + dir)
	if errors.Is(err, fs.ErrPermission) && !f.aboveFiles[dir] {
		return folder, nil // git cannot read it either, and new permissions will change its stamp.
	}
	var subfolders, specials []string
	for _, entry := range entries {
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
