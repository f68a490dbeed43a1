// Package indexdir names the folder that holds an index.
package indexdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Dir is the folder of an index, which need not exist yet.
//
// Only vidx can make a Dir, because this package is internal. Packages storage
// and githooks take one, and so they stay out of what is promised to other programs.
type Dir struct {
	path string
	// unclaimed is set if no machine owns the folder yet. It is then what Claim records.
	unclaimed *string
}

// At returns the index folder at a path.
func At(path string) Dir { return Dir{path: path} }

// Path returns a path below the folder. With no parts it returns the folder's own.
func (d Dir) Path(parts ...string) string { return filepath.Join(d.path, filepath.Join(parts...)) }

// Size returns the number of bytes in all the files of the index.
func (d Dir) Size() int64 {
	var total int64
	// Files come and go while a sync runs, so one that cannot be read is passed over.
	_ = filepath.WalkDir(d.path, func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Lstat(path)
		if err == nil && !info.IsDir() {
			total += info.Size()
		}
		return nil
	})
	return total
}

// EmptyCache removes the files in one of the index's folders of caches. The folder itself stays, because a reader takes
// no lock and may be adding a file to it.
func (d Dir) EmptyCache(folder ...string) error {
	entries, err := os.ReadDir(d.Path(folder...))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(d.Path(folder...), entry.Name())))
	}
	return err
}
