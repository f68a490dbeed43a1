package hub

// This file finds damaged files. One in Hugging Face's cache is left as it is, and vidx downloads a copy of the model
// into a folder of its own, which has the same layout.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// ErrDamaged means that a name in the cache does not lead to the content that it stands for.
var ErrDamaged = errors.New("is damaged")

func damaged(path string) error {
	return fmt.Errorf("%s %w", path, ErrDamaged)
}

// OwnCopy returns the same commit of the model in vidx's own folder, where Download replaces what is damaged.
func (r Repo) OwnCopy() Repo {
	r.Revision = r.commit()
	r.isOwnCopy = true
	return r
}

// Check returns ErrDamaged for the first of the files that is in the cache and does not match its checksum.
func (r Repo) Check(files []string) error {
	for _, file := range files {
		path := filepath.Join(r.Dir(), file)
		if !exists(path) {
			continue
		}
		checksum := cmp.Or(r.SHA256[file], blobName(path))
		if err := verify(path, checksum); err != nil {
			return err
		}
	}
	return nil
}

// blobName returns the name of the blob that a snapshot's file links to, or "" if it is no link to a blob.
//
// Only this first link names a checksum. The blob may itself be a link into the store that all models share, where
// a file is named by its Xet hash, which looks like a SHA-256 and is none.
func blobName(path string) string {
	target, err := os.Readlink(path)
	if err != nil || filepath.Base(filepath.Dir(target)) != "blobs" {
		return ""
	}
	return filepath.Base(target)
}

// verify returns ErrDamaged unless a name in the cache leads to a file with the checksum.
func verify(path, checksum string) error {
	if !exists(path) {
		return damaged(path)
	}
	sound, err := matchesChecksum(path, checksum)
	if err != nil {
		return err
	}
	if !sound {
		return damaged(path)
	}
	return nil
}

// needsReplacing reports whether this is vidx's own copy, and one of the files is damaged.
func (r Repo) needsReplacing(files []string) bool {
	return r.isOwnCopy && errors.Is(r.Check(files), ErrDamaged)
}

// dropOwnDamage takes the damaged files out of the snapshot of vidx's own copy. The caller must hold the lock.
func (r Repo) dropOwnDamage(files []string) error {
	for _, file := range files {
		if !r.needsReplacing([]string{file}) {
			continue
		}
		if err := os.Remove(filepath.Join(r.Dir(), file)); err != nil {
			return err
		}
	}
	return nil
}
