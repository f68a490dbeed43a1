package storage

// This file makes, checks and removes the files that the catalog names. A file's
// name is its path below the index folder, as the catalog stores it.

import (
	"crypto/rand"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/internal/disk/indexfiles"
	"github.com/vidx/vidx/storage/internal/catalog"
)

// newFileName returns a name that no file has had, and makes its folder.
func (s *Store) newFileName(folder, prefix, extension string) (string, error) {
	if err := s.ensureFolder(folder); err != nil {
		return "", err
	}
	unique := strings.ToLower(rand.Text()[:12])
	return path.Join(folder, prefix+unique+extension), nil
}

// ensureFolder makes a folder of the index, durably, unless it is there.
func (s *Store) ensureFolder(folder string) error {
	_, err := os.Stat(s.dir.Path(folder))
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(s.dir.Path(folder), 0o777); err != nil {
		return err
	}
	return flush(s.dir.Path())
}

// flush makes a file's content, or a folder's list of names, durable.
func flush(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	err = f.Sync()
	return errors.Join(err, f.Close())
}

// finishNewFile makes a new file and its name durable. It also lets all those
// read the file who may read its folder, which bleve does not do.
func finishNewFile(path string) error {
	folder := filepath.Dir(path)
	info, err := os.Stat(folder)
	if err != nil {
		return err
	}
	if err := os.Chmod(path, info.Mode()&0o666); err != nil {
		return err
	}
	if err := flush(path); err != nil {
		return err
	}
	return flush(folder)
}

// stamp returns a number that changes when a file is replaced, cut short or
// written to. It is 0 if the file is gone, and odd otherwise.
func (r *Reader) stamp(name string) int64 {
	info, err := os.Stat(r.dir.Path(name))
	if err != nil {
		return 0
	}
	return (info.ModTime().UnixNano() ^ info.Size()<<32) | 1
}

// checksum returns the CRC-32C of a file.
func (r *Reader) checksum(name string) (uint32, error) {
	f, err := os.Open(r.dir.Path(name))
	if err != nil {
		return 0, err
	}
	defer f.Close()
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	if _, err := io.Copy(sum, f); err != nil {
		return 0, err
	}
	return sum.Sum32(), nil
}

// unnamedFiles returns those of vidx's files that the catalog does not name.
func (r *Reader) unnamedFiles() ([]string, error) {
	// The folders are listed first, so that a file that is named meanwhile is seen to be.
	var present []string
	for _, folder := range []string{keywordDir, vectorDir, graphDir} {
		entries, _ := os.ReadDir(r.dir.Path(folder)) // A folder is absent until it is needed.
		for _, entry := range entries {
			if name := path.Join(folder, entry.Name()); indexfiles.IsOwn(name, entry) {
				present = append(present, name)
			}
		}
	}
	named, err := read(r, namedFiles)
	if err != nil {
		return nil, err
	}
	var unnamed []string
	for _, name := range present {
		if _, ok := named[name]; !ok {
			unnamed = append(unnamed, name)
		}
	}
	return unnamed, nil
}

// namedFiles returns the name of every file that the catalog names, with its stamp.
func namedFiles(tx catalog.ReadTx) map[string]int64 {
	stamps := map[string]int64{}
	for _, segment := range tx.AllSegments() {
		stamps[segment.Name] = segment.Stamp
	}
	for _, file := range tx.AllVectorFiles() {
		stamps[file.Name] = file.Stamp
	}
	return stamps
}

// removeUnnamedFiles removes what was replaced, and what a killed process left. The caller holds both locks.
func (s *Store) removeUnnamedFiles() error {
	names, err := s.unnamedFiles()
	if err != nil {
		return err
	}
	var failures []error
	for _, name := range names {
		failures = append(failures, os.RemoveAll(s.dir.Path(name)))
	}
	return errors.Join(failures...)
}

// unlink removes a file that nothing names. If that fails, removeUnnamedFiles finds the file later.
func (s *Store) unlink(name string) { _ = os.Remove(s.dir.Path(name)) }
