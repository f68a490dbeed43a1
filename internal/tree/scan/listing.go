package scan

// Having git list a working tree takes as long as examining all of its files, and the list is seldom new. So it is
// kept, with the stamps of all that it depends on:
//
//   - every folder that git looks into, since a folder's times change when a name in it comes or goes
//   - the .gitignore files in those folders, and what makes a .git in one of them a repository
//   - git's index, the ignore files outside the tree, and the section "core" of the configuration
//
// While all of these are the same, git would print the same. This is what git's own untracked cache relies on, so
// core.untrackedCache=false turns it off here too. The file is only a cache: it has a checksum, and is never flushed.

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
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
	// listingVersion is part of a listing's stamp, so that one with another layout is not believed.
	listingVersion = 2
)

// listing is what git has listed in a whole working tree.
type listing struct {
	stamp   int64    // This covers what the list depends on apart from the folders; see stampOfRules.
	paths   []string // They are sorted.
	folders []watchedFolder
}

// watchedFolder is a folder that git looks into.
type watchedFolder struct {
	path       string // It ends in a slash, except for the root, which is "".
	stamp      int64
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

// stampOfRules hashes all that decides which of the files in some folders git lists. Who asks is part of that, since
// another user may be able to read other folders.
func (s *stamper) stampOfRules(w *workspace.Workspace, folders []watchedFolder) int64 {
	files := []string{
		filepath.Join(w.Repo.GitDir, "index"), filepath.Join(w.Repo.CommonDir, "info", "exclude"), w.UserExcludes,
	}
	for _, folder := range folders {
		if folder.has(gitIgnoreFile) {
			files = append(files, w.Root+"/"+folder.path+gitIgnoreFile)
		}
		if folder.path != "" && folder.has(".git") {
			gitDir := git.DirOf(w.Root + "/" + folder.path)
			files = append(files, gitDir, filepath.Join(gitDir, "HEAD"))
		}
	}
	stamp := int64(chunk.IDOf(fmt.Sprint(listingVersion, os.Geteuid(), w.Root, w.Core)))
	for _, file := range files {
		stamp = mix(stamp, s.stampOf(file, unix.Stat))
	}
	return stamp
}

// isCurrent reports whether git would list the same again.
func (l listing) isCurrent(w *workspace.Workspace) bool {
	var s stamper
	if len(l.folders) == 0 || s.stampOfRules(w, l.folders) != l.stamp {
		return false
	}
	for _, folder := range l.folders {
		if s.stampOfFolder(w.Root, folder.path) != folder.stamp {
			return false
		}
	}
	return true
}

// save writes fields that each end in a NUL byte, and then their CRC-32. A list of names is one field, with a slash
// after each name. The fields are the stamp, the number of folders, four for each folder, and one for each path.
func (l listing) save(path string) error {
	var data []byte
	add := func(fields ...string) {
		for _, field := range fields {
			data = append(append(data, field...), 0)
		}
	}
	add(strconv.FormatInt(l.stamp, 10), strconv.Itoa(len(l.folders)))
	for _, f := range l.folders {
		add(f.path, strconv.FormatInt(f.stamp, 10), string(f.subfolders), string(f.specials))
	}
	add(l.paths...)
	_ = os.Mkdir(filepath.Dir(path), 0o777) // It is usually there. If it cannot be made, the write says so.
	return os.WriteFile(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), 0o666)
}

// loadListing returns an empty listing unless the file is there and whole.
func loadListing(path string) listing {
	const headerFields, fieldsPerFolder = 2, 4
	data, _ := os.ReadFile(path)
	end := len(data) - crc32.Size
	if end <= 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return listing{}
	}
	fields := strings.Split(string(data[:end-1]), "\x00")
	number := func(field string) int64 {
		n, _ := strconv.ParseInt(field, 10, 64) // A stamp of 0 matches nothing that exists.
		return n
	}
	if len(fields) < headerFields {
		return listing{}
	}
	l := listing{stamp: number(fields[0])}
	count, rest := number(fields[1]), fields[headerFields:]
	for ; count > 0 && len(rest) >= fieldsPerFolder; count, rest = count-1, rest[fieldsPerFolder:] {
		l.folders = append(l.folders, watchedFolder{rest[0], number(rest[1]), names(rest[2]), names(rest[3])})
	}
	l.paths = rest
	return l
}
