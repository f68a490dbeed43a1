package scan

// This file finds the rule files on disk. git's list of files cannot serve for that, because
// a rule file applies even if git ignores it. That is how a user keeps a personal one.

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/vidx/vidx/internal/tree/source"
)

const (
	ignoreFile     = ".vidxignore"
	attributesFile = ".gitattributes"
	maxRuleFile    = 1 << 20 // No more than this many bytes of such a file are read.
)

// ruleFile is a .vidxignore or a .gitattributes.
type ruleFile struct {
	dir    string // It ends in a slash, except for the root, which is "".
	name   string
	text   string
	object string // In a commit, this is the id of the file's blob.
}

func (f ruleFile) path() string { return f.dir + f.name }

// named returns those of the files that have a name.
func named(name string, files []ruleFile) []ruleFile {
	return slices.DeleteFunc(slices.Clone(files), func(f ruleFile) bool { return f.name != name })
}

// ruleFinder looks for rule files in a working tree, once in each folder.
type ruleFinder struct {
	root    string
	visited map[string]bool
	found   []ruleFile
}

func newRuleFinder(root string) *ruleFinder {
	return &ruleFinder{root: root, visited: map[string]bool{}}
}

// lookIn takes folders whose content is known, and so looks only for the rule files that they have.
func (r *ruleFinder) lookIn(folders []watchedFolder) {
	for _, folder := range folders {
		r.visited[folder.path] = true
		for _, name := range []string{ignoreFile, attributesFile} {
			if folder.has(name) {
				r.lookFor(ruleFile{dir: folder.path, name: name})
			}
		}
	}
}

// lookAbove looks in every folder that is above one of the entries.
func (r *ruleFinder) lookAbove(entries []entry) {
	for i := range entries {
		dir, _ := path.Split(entries[i].Path)
		for ; !r.visited[dir]; dir = parentOf(dir) {
			r.visited[dir] = true
			r.lookFor(ruleFile{dir: dir, name: ignoreFile})
			r.lookFor(ruleFile{dir: dir, name: attributesFile})
		}
	}
}

// lookFor follows a symlink, since a personal rule file is often a link to one that is kept elsewhere.
func (r *ruleFinder) lookFor(file ruleFile) {
	var stat unix.Stat_t
	if err := unix.Stat(r.root+"/"+file.path(), &stat); err != nil {
		return
	}
	if stat.Mode&unix.S_IFMT == unix.S_IFREG {
		r.found = append(r.found, file)
	}
}

// filesAbove returns the rule files above the entries, with their text.
func (r *ruleFinder) filesAbove(entries []entry) ([]ruleFile, error) {
	r.lookAbove(entries)
	var files []ruleFile
	for _, file := range r.found {
		data, err := readStart(r.root+"/"+file.path(), maxRuleFile)
		switch {
		case err == nil:
			file.text, _ = source.Decode(data, "")
			files = append(files, file)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("cannot tell which files to leave out: %w", err)
		}
	}
	return files, nil
}

// readStart reads a file up to a number of bytes.
func readStart(name string, limit int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
