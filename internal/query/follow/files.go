package follow

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/storage"
)

// files is a checkout as the resolver reads it.
type files struct {
	checkout  query.Checkout
	paths     []string
	stored    []storage.File // They are in the order of the paths.
	byVersion map[num.Version][]string
	declaring map[string][]string
	readAhead map[num.Version]*facts.File
	// These have the files of the installed packages that a question has led to. See dependencies.go.
	mounted                map[string]*mountedFile
	mountedPaths, allPaths []string

	// similar is nil, or reads a checkout that differs from this one only at the paths in differing.
	similar   *Finder
	differing []string

	byGlobs map[string]map[string][]string
}

func newFiles(checkout query.Checkout) *files {
	stored := checkout.Files()
	paths := make([]string, len(stored))
	f := &files{
		checkout: checkout, stored: stored, paths: paths, allPaths: paths,
		byVersion: make(map[num.Version][]string, len(stored)), declaring: map[string][]string{},
		readAhead: map[num.Version]*facts.File{}, mounted: map[string]*mountedFile{},
		byGlobs: map[string]map[string][]string{},
	}
	for i, file := range f.stored {
		f.paths[i] = file.Path
		if earlier := f.byVersion[file.Version]; earlier != nil {
			f.byVersion[file.Version] = append(earlier, file.Path)
		} else {
			f.byVersion[file.Version] = f.paths[i : i+1 : i+1]
		}
	}
	return f
}

// indexed returns a file, unless there is none at the path, or it is skipped, or it has changed since it was read.
func (f *files) indexed(path string) (storage.File, bool) {
	i, exists := slices.BinarySearch(f.paths, path)
	if !exists || f.stored[i].Version == 0 || f.checkout.State.Stale[path] {
		return storage.File{}, false
	}
	return f.stored[i], true
}

// open returns nil for a file that is not indexed.
func (f *files) open(path string) *query.File {
	if m := f.parsed(path); m != nil {
		return m.opened
	}
	stored, isIndexed := f.indexed(path)
	if !isIndexed {
		return nil
	}
	return f.checkout.Open(stored)
}

func (f *files) Paths() []string {
	return f.allPaths
}

func (f *files) Language(path string) string {
	if m := f.mounted[path]; m != nil {
		return m.language()
	}
	stored, _ := f.indexed(path)
	return stored.Language
}

func (f *files) Facts(path string) *facts.File {
	if m := f.parsed(path); m != nil {
		return m.facts
	}
	stored, isIndexed := f.indexed(path)
	if !isIndexed {
		return nil
	}
	if _, differs := slices.BinarySearch(f.differing, path); f.similar != nil && !differs {
		if same := f.similar.resolver.File(path); same != nil {
			return same.File
		}
	}
	if read, isRead := f.readAhead[stored.Version]; isRead {
		return read
	}
	return f.checkout.View.Facts(stored.Version)
}

// prepare reads the facts of files that are about to be asked for, which is faster for many at once.
func (f *files) prepare(paths []string) {
	if f.similar != nil {
		return // It has read most of them.
	}
	var versions []num.Version
	for _, path := range paths {
		stored, isIndexed := f.indexed(path)
		if _, isRead := f.readAhead[stored.Version]; isIndexed && !isRead {
			versions = append(versions, stored.Version)
		}
	}
	for i, read := range f.checkout.View.FactsOfAll(versions) {
		f.readAhead[versions[i]] = read
	}
}

func (f *files) Text(path string) string {
	if m := f.mounted[path]; m != nil {
		return m.read()
	}
	file := f.open(path)
	if file == nil {
		return ""
	}
	return file.Text(1, file.LastLine())
}

func (f *files) Declaring(name string) []string {
	paths, isKnown := f.declaring[name]
	if !isKnown {
		paths = f.pathsOf(f.checkout.View.VersionsDeclaring(name))
		for _, path := range f.mountedPaths {
			if f.mounted[path].mayDeclare(name) {
				paths = append(paths, path)
			}
		}
		slices.Sort(paths)
		f.declaring[name] = paths
	}
	return paths
}

// pathsOf returns the paths at which the checkout has some file versions, in order.
func (f *files) pathsOf(versions []num.Version) []string {
	var paths []string
	for _, version := range versions {
		paths = append(paths, f.byVersion[version]...)
	}
	slices.Sort(paths)
	return paths
}

// named returns, by folder, the files whose names match any of some globs, which have spaces between them.
func (f *files) named(globs string) map[string][]string {
	if f.byGlobs[globs] != nil {
		return f.byGlobs[globs]
	}
	byFolder := map[string][]string{}
	for glob := range strings.FieldsSeq(globs) {
		for _, file := range f.paths {
			if matches, _ := path.Match(glob, path.Base(file)); matches {
				byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], file)
			}
		}
	}
	f.byGlobs[globs] = byFolder
	return byFolder
}
