// Package synclog keeps the record of recent syncs that "vidx log" shows. Each sync
// is one line of JSON. The log's size is bounded: when the current file is full it
// replaces the previous one, and a new file is started.
package synclog

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/rename"
)

const (
	currentFile  = "sync.log"
	previousFile = "sync.log.old"

	maxSize  = 128 << 10 // A file with more bytes than this is full.
	maxMoves = 20        // An entry lists no more moves than this.
	maxError = 1000      // An error is cut to this many bytes.
)

// Entry is one sync.
type Entry struct {
	Time     time.Time     `json:"time"`
	Seconds  float64       `json:"seconds"`
	Trigger  string        `json:"trigger"`
	Worktree string        `json:"worktree"`
	Head     string        `json:"head"`
	Added    int           `json:"added"`
	Modified int           `json:"modified"`
	Moved    int           `json:"moved"`
	Deleted  int           `json:"deleted"`
	Moves    []rename.Move `json:"moves"` // Only the first few are kept.

	Embedded  int    `json:"embedded"`
	Cached    int    `json:"cached"`
	Described int    `json:"described"`
	Pending   int    `json:"pending"`
	Error     string `json:"error"`
}

func (e Entry) changedFiles() bool {
	return e.Added+e.Modified+e.Moved+e.Deleted > 0
}

func (e Entry) didNothing() bool {
	return !e.changedFiles() && e.Embedded+e.Cached+e.Described == 0 && e.Error == ""
}

// shortened returns the entry as it is stored. Its list of moves is never nil, so that it is never null in JSON.
func (e Entry) shortened() Entry {
	firstMoves := e.Moves[:min(len(e.Moves), maxMoves)]
	e.Moves = append([]rename.Move{}, firstMoves...)
	e.Error = shortError(e.Error)
	return e
}

// shortError returns the start of an error's text in whole characters, exactly as Read gives it back.
func shortError(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), maxError)], "")
}

// FailedWith reports whether an entry that was read from the log records an error.
func (e Entry) FailedWith(err error) bool {
	return e.Error == shortError(err.Error())
}

// continuedBy reports whether next only went on with the chunks that e left pending.
func (e Entry) continuedBy(next Entry) bool {
	leftWork := e.Pending > 0 && e.Error == ""
	sameCall := next.Trigger == e.Trigger && next.Worktree == e.Worktree
	return leftWork && sameCall && !next.changedFiles()
}

// joinedWith returns one entry for e and for the entry that continued it.
func (e Entry) joinedWith(next Entry) Entry {
	e.Embedded += next.Embedded
	e.Cached += next.Cached
	e.Described += next.Described
	e.Seconds += next.Seconds
	e.Pending = next.Pending
	e.Error = next.Error
	return e
}

// Append adds an entry to the log, unless the sync had nothing to do.
func Append(at indexdir.Dir, e Entry) error {
	if e.didNothing() {
		return nil
	}
	line, err := json.Marshal(e.shortened())
	if err != nil {
		return err
	}
	return lock.Brief.Do(context.Background(), at, func() error {
		return appendLine(at, line)
	})
}

func appendLine(at indexdir.Dir, line []byte) error {
	path := at.Path(currentFile)
	if isFull(path) {
		if err := os.Rename(path, at.Path(previousFile)); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

func isFull(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	return info.Size() > maxSize
}

// Read returns the entries, oldest first. The worker publishes in one sync and
// embeds in another, and Read gives the two as one entry.
func Read(at indexdir.Dir) ([]Entry, error) {
	entries := []Entry{}
	for _, name := range []string{previousFile, currentFile} {
		data, err := os.ReadFile(at.Path(name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range bytes.Lines(data) {
			var entry Entry
			if err := json.Unmarshal(line, &entry); err != nil {
				continue // A full disk cut this line short.
			}
			entries = appendOrJoin(entries, entry)
		}
	}
	return entries, nil
}

func appendOrJoin(entries []Entry, next Entry) []Entry {
	last := len(entries) - 1
	if last < 0 || !entries[last].continuedBy(next) {
		return append(entries, next)
	}
	entries[last] = entries[last].joinedWith(next)
	return entries
}
