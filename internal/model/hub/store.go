package hub

// This file gives downloads their names in the cache. Nothing there says which program made a file, and other programs
// write at the same time. So each step takes a name only if it is free, and checks what has the name if it is not.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// temporary returns the file in which each addition to the model's folder is written first. It needs the lock.
func (r Repo) temporary() string {
	return r.path("blobs", "vidx.incomplete")
}

// addToSnapshot gives the blob of a file's version its name in the snapshot.
func (r Repo) addToSnapshot(file string, version fileVersion) error {
	blob := r.path("blobs", version.checksum)
	link := r.path("snapshots", version.commit, file)
	target, err := filepath.Rel(filepath.Dir(link), blob)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(link), 0o777); err != nil {
		return err
	}
	err = os.Symlink(target, link)
	if errors.Is(err, fs.ErrExist) {
		return verify(link, version.checksum)
	}
	return err
}

// recordCommit notes the commit of the model's first file, because all the others must come from the same one.
func (r Repo) recordCommit(commit string) error {
	if r.commit() != "" {
		return nil
	}
	ref := r.path("refs", "main")
	if err := r.addFile(ref, commit); err != nil {
		return err
	}
	if r.commit() == "" {
		return damaged(ref)
	}
	return nil
}

// recordAbsent notes in the cache that the model has no such file, so that it is not asked for again.
func (r Repo) recordAbsent(file string) error {
	return r.addFile(r.path(".no_exist", r.commit(), file), "")
}

// addFile writes a small file atomically, unless its name is taken.
func (r Repo) addFile(path, content string) error {
	defer os.Remove(r.temporary())
	if err := save(r.temporary(), strings.NewReader(content)); err != nil {
		return err
	}
	return addName(r.temporary(), path)
}

// addName gives a finished file a name, unless that is taken. The caller removes the old name.
func addName(finished, name string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	if os.Link(finished, name) == nil || isTaken(name) {
		return nil
	}
	// This file system has no hard links.
	return os.Rename(finished, name)
}

// isTaken reports whether something has a name, even if that is a link that leads nowhere.
func isTaken(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
