package storage

// The immutable files that the catalog names.

import (
	"crypto/rand"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/storage/internal/catalog"
)

// newFile returns a name, relative to the index, that no file has had.
func (s *Store) newFile(dir, prefix, extension string) (string, error) {
	return path.Join(dir, prefix+strings.ToLower(rand.Text()[:12])+extension), os.MkdirAll(s.at.Path(dir), 0o777)
}

func flush(name string) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// stamp changes when a file is replaced, cut short or written to. It is 0 if the file is gone.
func stamp(name string) int64 {
	info, err := os.Stat(name)
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano() ^ info.Size()<<32 | 1
}

func checksum(name string) (uint32, error) {
	f, err := os.Open(name)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_, err = io.Copy(sum, f)
	return sum.Sum32(), err
}

// writeSegment has write make a new file, and returns it durable and ready to be named.
func (s *Store) writeSegment(dir, extension string, write func(path string) error) (seg catalog.Segment, err error) {
	if seg.File, err = s.newFile(dir, "", extension); err != nil {
		return seg, err
	}
	name := s.at.Path(seg.File)
	if err = write(name); err == nil {
		err = seal(name)
	}
	if err == nil {
		seg.Checksum, err = checksum(name)
	}
	if seg.Stamp = stamp(name); err != nil {
		_ = os.Remove(name) // on a full disk, it holds the last free space
	}
	return seg, err
}

// seal flushes a file and its name, and lets those read it who may read its
// folder, which bleve does not.
func seal(name string) error {
	folder, err := os.Stat(filepath.Dir(name))
	if err != nil {
		return err
	}
	return errors.Join(os.Chmod(name, folder.Mode()&0o666), flush(name), flush(filepath.Dir(name)))
}

// intact reports whether a segment's file is as it was written. It reads the
// file if its stamp has changed, or if told to be thorough.
func (s *Store) intact(seg catalog.Segment, thorough bool) bool {
	name := s.at.Path(seg.File)
	if !thorough && stamp(name) == seg.Stamp {
		return true
	}
	sum, err := checksum(name)
	return err == nil && sum == seg.Checksum
}

// replace names new segments in place of old ones, and unlinks the old.
func (s *Store) replace(old, replacements []catalog.Segment) error {
	err := s.write(func(tx *catalog.Tx) { tx.ReplaceSegments(old, replacements) })
	if err == nil {
		s.unlink(old)
	} else if errors.Is(err, catalog.ErrReplaced) { // any other failure may have committed after all
		s.unlink(replacements)
	}
	return err
}

// unlink removes files that nothing names. What it misses, sweep finds.
func (s *Store) unlink(segments []catalog.Segment) {
	for _, seg := range segments {
		_ = os.Remove(s.at.Path(seg.File))
	}
}

// strays returns the files that the catalog does not name.
func (s *Store) strays() (files []string, err error) {
	for _, dir := range []string{keywordDir, vectorDir, graphDir} {
		entries, _ := os.ReadDir(s.at.Path(dir)) // absent until it is needed
		for _, e := range entries {
			files = append(files, path.Join(dir, e.Name()))
		}
	}
	return Get(s, func(v View) (strays []string) {
		named := map[string]bool{}
		for _, seg := range v.AllSegments() {
			named[seg.File] = true
		}
		for _, space := range v.AllSpaces() {
			named[space.File] = true
		}
		for _, file := range files {
			if !named[file] {
				strays = append(strays, file)
			}
		}
		return strays
	})
}

// sweep removes what a killed process left. The caller holds both locks.
func (s *Store) sweep() error {
	files, err := s.strays()
	if err != nil {
		return err
	}
	for _, file := range files {
		err = errors.Join(err, os.RemoveAll(s.at.Path(file)))
	}
	return err
}
