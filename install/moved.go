package install

// A hook that cannot hold vidx's block is moved aside, and a script with the block takes
// its place and calls it. The call goes through a folder of links beside the hook folder,
// so that the hook sees the same name, the same depth and the same neighbours as before:
//
//	hooks/post-commit              vidx's script, which runs hooks.vidx/post-commit
//	hooks/post-commit.before-vidx  the hook that was moved
//	hooks.vidx/post-commit         a link to ../hooks/post-commit.before-vidx
//	hooks.vidx/other               a link to ../hooks/other, and likewise for every neighbour
//
// A hook that writes a file beside itself puts it among the links, so only the links are ever removed.

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	movedSuffix = ".before-vidx"
	linksSuffix = ".vidx"
)

// moveAside renames the hook at a path, and makes the links through which it is called.
func moveAside(path string) error {
	if obstacle := obstacleToMoving(path); obstacle != "" {
		return fmt.Errorf("%s is in the way; remove it if it is no longer wanted", obstacle)
	}
	renameErr := os.Rename(path, path+movedSuffix)
	return errors.Join(renameErr, rebuildLinks(filepath.Dir(path)))
}

// obstacleToMoving returns a path that moving a hook needs and that something else has, or "" if there is none.
func obstacleToMoving(path string) string {
	hooksDir := filepath.Dir(path)
	linksDir := hooksDir + linksSuffix
	link := filepath.Join(linksDir, filepath.Base(path))
	switch {
	case isTaken(path + movedSuffix):
		return path + movedSuffix
	case isTaken(linksDir) && !isRealFolder(linksDir):
		return linksDir
	case isTaken(link) && !isOwnLink(hooksDir, filepath.Base(path)):
		return link
	}
	return ""
}

func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// moveBack puts the moved hook of an event in the place of vidx's script.
func moveBack(event, script string) error {
	hooksDir := filepath.Dir(script)
	renameErr := os.Rename(filepath.Join(hooksDir, event+movedSuffix), script)
	return errors.Join(renameErr, rebuildLinks(hooksDir))
}

// rebuildLinks makes the links anew, or removes them if no hook is moved.
func rebuildLinks(hooksDir string) error {
	linksDir := hooksDir + linksSuffix
	entries, readErr := os.ReadDir(hooksDir)
	removeErr := removeLinks(hooksDir)
	if err := errors.Join(readErr, removeErr); err != nil {
		return err
	}

	// The entries are sorted, so a moved hook comes after the script in its place, and overrides it.
	targets := map[string]string{}
	anyMoved := false
	for _, entry := range entries {
		name, isMoved := strings.CutSuffix(entry.Name(), movedSuffix)
		targets[name] = linkTarget(hooksDir, entry.Name())
		anyMoved = anyMoved || isMoved
	}
	if !anyMoved {
		return nil
	}

	if err := os.MkdirAll(linksDir, 0o777); err != nil {
		return err
	}
	var failures []error
	for name, target := range targets {
		if link := filepath.Join(linksDir, name); !isTaken(link) {
			failures = append(failures, os.Symlink(target, link))
		}
	}
	return errors.Join(failures...)
}

// removeLinks removes vidx's links, and their folder if nothing else is in it.
func removeLinks(hooksDir string) error {
	linksDir := hooksDir + linksSuffix
	if !isRealFolder(linksDir) {
		return nil
	}
	entries, err := os.ReadDir(linksDir)
	if err != nil {
		return err
	}
	holdsOthers := false
	for _, entry := range entries {
		if !isOwnLink(hooksDir, entry.Name()) {
			holdsOthers = true
			continue
		}
		if err := os.Remove(filepath.Join(linksDir, entry.Name())); err != nil {
			return err
		}
	}
	if holdsOthers {
		return nil
	}
	return os.Remove(linksDir)
}

// isOwnLink reports whether a name in the folder of links is a link such as rebuildLinks makes.
func isOwnLink(hooksDir, name string) bool {
	target, err := os.Readlink(filepath.Join(hooksDir+linksSuffix, name))
	return err == nil && strings.TrimSuffix(target, movedSuffix) == linkTarget(hooksDir, name)
}

func linkTarget(hooksDir, name string) string {
	return filepath.Join("..", filepath.Base(hooksDir), name)
}
