package rig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Release is the commit of the first release. Its indexes and hooks must keep working.
const Release = "0b880da"

// ErrNoRelease means that this copy of vidx's source comes without the history that has the release.
var ErrNoRelease = errors.New("this copy of vidx lacks the history with commit " + Release)

// unpackRelease writes the source of the release into a folder. It must be called from within vidx's repository.
func unpackRelease(dir string) error {
	here := Tree{Env: os.Environ()}
	if here.Try("git", "cat-file", "-e", Release+"^{commit}").Status != 0 {
		return ErrNoRelease
	}
	const unpack = `mkdir -p "$0"; cd "$(git rev-parse --show-toplevel)"; git archive "$1" | tar -xf - -C "$0"`
	if _, err := here.Run("sh", "-ec", unpack, dir, Release); err != nil {
		return fmt.Errorf("unpacking the release: %w", err)
	}
	return nil
}

// BuildRelease builds the release in a folder, and returns the path of its binary.
func BuildRelease(dir string) (string, error) {
	if err := unpackRelease(dir); err != nil {
		return "", err
	}
	source := Tree{Dir: dir, Env: os.Environ()}
	_, err := source.Run("go", "build", "-buildvcs=false", "-o", "vidx", "./cmd/vidx")
	return filepath.Join(dir, "vidx"), err
}
