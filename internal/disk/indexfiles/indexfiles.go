// Package indexfiles tells the files that vidx makes in an index's folder from all others. The folder may be one that
// the user had before, or a link to one, so lying in it does not make a file vidx's to remove.
package indexfiles

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/vidx/vidx/internal/disk/indexdir"
)

// ownNames matches the path, below an index's folder, of every file that vidx makes, and of every folder with a slash
// at its end. A new kind of file needs a line here.
//
//nolint:gochecknoglobals // It never changes, and compiling it would slow every start down.
var ownNames = sync.OnceValue(func() *regexp.Regexp {
	const catalog = `catalog\.db(\.new)?(-wal|-shm|-journal)?`
	const unique = `[a-z2-7]{12}`
	patterns := []string{
		catalog,
		`damaged-\d{8}-\d+/(` + catalog + `)?`,
		`bleve/(` + unique + `\.zap)?`,
		`graph/(` + unique + `\.hnsw)?`,
		`vectors/([0-9a-f]{16}-\d+-\d+-` + unique + `\.vec)?`,
		`listings/([0-9a-f]{16}(\.mark)?)?`,
		`history/`,
		`history/outlines/\d*`,
		`history/commits/(log|\.log\d+)?`,
		`(brief|embed|publish|want|worker)\.lock`,
		`sync\.log(\.old)?`,
		`owner`,
		`wake`,
		`stopped`,
	}
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
})

// IsOwn reports whether an entry, which has that path below an index's folder, is one that vidx makes.
func IsOwn(path string, entry fs.DirEntry) bool {
	if entry.IsDir() {
		return ownNames().MatchString(path + "/")
	}
	return entry.Type().IsRegular() && ownNames().MatchString(path)
}

// Remove removes what vidx has made of a path below an index's folder, which is "." for the whole index. It returns
// the paths that it has left because they are not vidx's. A folder stays if it holds one of those, or is a link.
func Remove(dir indexdir.Dir, path string) (others []string, err error) {
	var own []string
	err = fs.WalkDir(os.DirFS(dir.Path()), path, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case name == "." && isLink(dir.Path()):
			return nil
		case name == "." || IsOwn(name, entry) || isOwnIgnoreFile(dir, name, entry):
			own = append(own, name)
			return nil
		}
		others = append(others, name)
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	// Backwards, a folder comes after what it holds.
	for _, name := range slices.Backward(own) {
		removeErr := os.Remove(dir.Path(name))
		holdsOthers := errors.Is(removeErr, fs.ErrExist)
		if !holdsOthers && !errors.Is(removeErr, fs.ErrNotExist) {
			err = errors.Join(err, removeErr)
		}
	}
	return others, err
}

// isOwnIgnoreFile goes by the content too, because any folder may have a file of that name.
func isOwnIgnoreFile(dir indexdir.Dir, name string, entry fs.DirEntry) bool {
	if name != ".gitignore" || !entry.Type().IsRegular() {
		return false
	}
	content, err := os.ReadFile(dir.Path(name))
	return err == nil && string(content) == "*\n"
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
