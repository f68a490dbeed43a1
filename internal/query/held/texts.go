package held

// This file puts an editor's texts into a draft. Each text is judged once for each look, and parsed once.

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/storage"
)

// texts keeps what is known of the latest text at each path, so its size follows the number of open files.
type texts struct {
	mu     sync.Mutex
	judged map[string]judgedText // The keys are the paths as they were given.
	parsed *query.Parsed
}

type judgedText struct {
	text string
	// file is nil if the draft does not need the text, because the index has it or must not see it.
	file *scan.File
}

func newTexts(earlier *Look) *texts {
	t := &texts{judged: map[string]judgedText{}, parsed: new(query.Parsed)}
	if earlier != nil {
		t.parsed = earlier.texts.parsed
	}
	return t
}

// draft returns the state that has some texts, and the paths at which that differs from the look's.
func (l *Look) draft(ctx context.Context, given map[string]string) (state query.State, drafted []string, err error) {
	if len(given) == 0 {
		return l.state, nil, nil
	}
	files, err := l.differing(ctx, given)
	if err != nil {
		return l.state, nil, err
	}
	state, err = l.state.WithParsed(ctx, files, l.texts.parsed)
	return state, slices.Collect(maps.Keys(files)), err
}

// differing returns those of some texts that belong in a draft, as they come from the gate.
func (l *Look) differing(ctx context.Context, given map[string]string) (map[string]scan.File, error) {
	l.texts.mu.Lock()
	defer l.texts.mu.Unlock()
	judged := l.texts.judged
	maps.DeleteFunc(judged, func(path string, old judgedText) bool {
		text, isOpen := given[path]
		return !isOpen || text != old.text
	})
	files := map[string]scan.File{}
	for path, text := range given {
		if _, isJudged := judged[path]; !isJudged {
			file, err := l.judge(ctx, path, text)
			if err != nil {
				return nil, err
			}
			judged[path] = judgedText{text: text, file: file}
		}
		if file := judged[path].file; file != nil {
			files[file.Path] = *file
		}
	}
	return files, nil
}

// judge returns the file that a draft needs for a text, if any.
func (l *Look) judge(ctx context.Context, given, text string) (needed *scan.File, err error) {
	stored, mayHaveText := l.fileAt(given)
	if !mayHaveText || l.isSaved(stored, text) {
		return needed, nil
	}
	file, err := scan.Gate{Workspace: l.workspace}.ReadUnsaved(ctx, stored.Path, text)
	return &file, err
}

// isSaved reports whether the index has a text for a file, as it does for most of those that are open.
func (l *Look) isSaved(stored storage.File, text string) bool {
	text, _ = source.Decode([]byte(text), "")
	key := scan.File{Text: text, Language: stored.Language}.Key()
	version, err := storage.Get(l.state.Reader, func(v storage.View) num.Version { return v.VersionNum(key) })
	return err == nil && version != 0 && version == stored.Version
}

// fileAt returns the file that an editor's text may stand for: one that is indexed, or one that has never been saved.
// Any other file on disk was kept out by the scan, which knows more than the gate does, such as what git ignores.
func (l *Look) fileAt(given string) (file storage.File, mayHaveText bool) {
	paths, err := l.workspace.Resolve(given)
	if err != nil {
		return file, false
	}
	for _, path := range paths {
		if i, isListed := find(l.files, path); isListed {
			return l.files[i], l.files[i].Version != 0
		}
	}
	_, err = os.Lstat(filepath.Join(l.workspace.Root, paths[0]))
	return storage.File{Path: paths[0]}, errors.Is(err, fs.ErrNotExist)
}

func find(files []storage.File, path string) (index int, isListed bool) {
	return slices.BinarySearchFunc(files, path, func(f storage.File, path string) int {
		return strings.Compare(f.Path, path)
	})
}
