package scan

// Having git list a working tree takes as long as examining all of its files, and the list is seldom new. So it is
// kept, with the stamps of all that it depends on:
//
//   - every folder that git looks into, since a folder's times change when a name in it comes or goes
//   - the .gitignore files in those folders, and what makes a .git in one of them a repository
//   - git's index, the ignore files outside the tree, and the section "core" of the configuration
//
// While all of these are the same, git would print the same. This is what git's own untracked cache relies on, so
// core.untrackedCache=false turns it off here too.

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/tree/git"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/tree/workspace"
)

const (
	listingsFolder = "listings"
	gitIgnoreFile  = ".gitignore"
)

// listing is what git has listed in a whole working tree.
type listing struct {
	rulesStamp int64 // See stampOfRules.
	indexStamp int64 // This is the stamp of git's index.
	// Both lists are sorted, and the second is a part of the first.
	paths, untracked []string
	folders          []watchedFolder
}

// watchedFolder is a folder that git looks into.
type watchedFolder struct {
	path       string // It ends in a slash, except for the root, which is "".
	stamp      int64
	content    int64 // This is a hash of the names and kinds of all that is in it.
	subfolders names
	specials   names // These are the names of its rule files, its .gitignore, its .git and its .jj.
}

// DropListings removes the lists of files that are kept for an index's worktrees. The next scans make them again.
func DropListings(index indexdir.Dir) error { return index.EmptyCache(listingsFolder) }

func listingPath(w *workspace.Workspace) string {
	return w.Index.Path(listingsFolder, fmt.Sprintf("%.8x", chunk.Sum(w.Checkout)))
}

// trustsFolderTimes reports whether the user has not told git that the file system keeps no times for folders.
func trustsFolderTimes(w *workspace.Workspace) bool {
	value := w.Core.Last("untrackedcache")
	isOn, err := settings.ParseBool(value)
	return value == "" || err != nil || isOn // The value "keep" is no boolean.
}

// stamper takes the stamps of files and folders, and notes whether any is too new to be kept.
type stamper struct {
	scanStart time.Time
	racy      bool
}

// stampOf returns noStamp for what cannot be examined.
func (s *stamper) stampOf(path string, stat func(string, *unix.Stat_t) error) int64 {
	var info unix.Stat_t
	if err := stat(path, &info); err != nil {
		return noStamp
	}
	s.racy = s.racy || isRacy(time.Unix(info.Ctim.Unix()), s.scanStart)
	return statStamp(&info) | 1
}

// stampOfFolder leaves out the final slash, with which the system would follow a symlink.
func (s *stamper) stampOfFolder(root, dir string) int64 {
	return s.stampOf(root+"/"+strings.TrimSuffix(dir, "/"), unix.Lstat)
}

func (s *stamper) stampOfIndex(w *workspace.Workspace) int64 {
	return s.stampOf(filepath.Join(w.Repo.GitDir, "index"), unix.Stat)
}

// stampOfRules hashes all that decides which untracked files git lists in some folders. Who asks is part of that, since
// another user may be able to read other folders.
func (s *stamper) stampOfRules(w *workspace.Workspace, folders []watchedFolder) int64 {
	files := []string{filepath.Join(w.Repo.CommonDir, "info", "exclude"), w.UserExcludes}
	for _, folder := range folders {
		if folder.has(gitIgnoreFile) {
			files = append(files, w.Root+"/"+folder.path+gitIgnoreFile)
		}
		if folder.path != "" && folder.has(".git") {
			gitDir := git.DirOf(w.Root + "/" + folder.path)
			files = append(files, gitDir, filepath.Join(gitDir, "HEAD"))
		}
	}
	stamp := int64(chunk.IDOf(fmt.Sprint(os.Geteuid(), w.Root, w.Core)))
	for _, file := range files {
		stamp = mix(stamp, s.stampOf(file, unix.Stat))
	}
	return stamp
}

func (l listing) save(path string) error {
	var folders []string
	for _, f := range l.folders {
		folders = append(folders, f.path, asField(f.stamp), asField(f.content))
		folders = append(folders, string(f.subfolders), string(f.specials))
	}
	return saveLists(path, []string{asField(l.rulesStamp), asField(l.indexStamp)}, folders, l.paths, l.untracked)
}

// loadListing returns an empty listing unless the file is there and whole.
func loadListing(path string) listing {
	const fieldsPerFolder = 5
	lists := loadLists(path)
	if len(lists) != 4 {
		return listing{}
	}
	stamps, folders := lists[0], lists[1]
	l := listing{rulesStamp: asNumber(stamps[0]), indexStamp: asNumber(stamps[1]), paths: lists[2], untracked: lists[3]}
	for f := range slices.Chunk(folders, fieldsPerFolder) {
		l.folders = append(l.folders, watchedFolder{
			path: f[0], stamp: asNumber(f[1]), content: asNumber(f[2]), subfolders: names(f[3]), specials: names(f[4]),
		})
	}
	return l
}
