package workspace

// One file can have many paths. Symlinks lead to it, and macOS opens it whatever the case of its letters and the form
// of its accents. Paths are compared as text, so this file finds the one under which a file is stored.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/sys/unix"
	"golang.org/x/text/unicode/norm"
)

// OnDisk returns where a path leads: an absolute path without symlinks, with each name as it is stored.
// The end of the path need not exist.
func OnDisk(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path // The present folder is gone, so the path leads nowhere.
	}
	return onDisk(absolute)
}

func onDisk(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if filepath.Dir(path) == path {
		return path
	}
	dir := onDisk(filepath.Dir(path))
	return filepath.Join(dir, storedName(dir, filepath.Base(path)))
}

// storedName returns the one name in a folder that the given one stands for, or else the given one. Some names cannot
// be given exactly: JSON replaces the bytes that are not UTF-8, and a keyboard cannot choose how an accent is stored.
func storedName(dir, name string) string {
	if !utf8.ValidString(name) || hasOneSpelling(dir, name) {
		return name
	}
	stored := namesIn(dir)
	if slices.Contains(stored, name) {
		return name
	}
	// If a name opens although the folder does not list it, the file system ignores such differences.
	_, err := os.Lstat(filepath.Join(dir, name))
	opens := err == nil

	var alike []string
	for _, other := range stored {
		readsAlike := asRead(other) == asRead(name)
		if readsAlike || opens && strings.EqualFold(asRead(other), asRead(name)) {
			alike = append(alike, other)
		}
	}
	if len(alike) != 1 {
		return name
	}
	return alike[0]
}

// hasOneSpelling reports whether a name is plain ASCII, in a folder that tells its letter cases apart. A folder such as
// /home may have too many names to list for each command.
func hasOneSpelling(dir, name string) bool {
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return false
	}
	otherCase := strings.ToUpper(name)
	if otherCase == name {
		otherCase = strings.ToLower(name)
	}
	_, err := os.Lstat(filepath.Join(dir, otherCase))
	return otherCase == name || err != nil
}

// asRead composes the accents of a name, and replaces its bytes that are not UTF-8.
func asRead(name string) string { return norm.NFC.String(string([]rune(name))) }

// namesIn returns no names for a folder that cannot be read.
func namesIn(dir string) []string {
	folder, err := os.OpenFile(dir, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	return names
}
