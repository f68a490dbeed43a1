package progress

// The background worker has no terminal. It writes its state into the file of
// the embed lock, which it holds, and "vidx status" reads it from there.

import (
	"encoding/json"
	"os"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/lock"
)

// noteInterval is the least time between two writes for one stage.
const noteInterval = 200 * time.Millisecond

// NoteWriter returns a listener that leaves the state where ReadNote finds it.
func NoteWriter(dir indexdir.Dir) func(api.Progress) {
	var written time.Time
	return func(state api.Progress) {
		if state.Stage == Read {
			return // Files are read without the embed lock, so the file may be another sync's.
		}
		if state.Done > 0 && time.Since(written) <= noteInterval {
			return
		}
		written = time.Now()
		note, err := json.Marshal(state)
		if err != nil {
			return
		}
		_ = os.WriteFile(lock.Embed.Path(dir), note, 0o666) // A sync does not fail for want of a note.
	}
}

// ReadNote returns the worker's state, or nil if there is no note or it is just being written.
func ReadNote(dir indexdir.Dir) *api.Progress {
	note, err := os.ReadFile(lock.Embed.Path(dir))
	if err != nil {
		return nil
	}
	var state api.Progress
	if err := json.Unmarshal(note, &state); err != nil {
		return nil
	}
	return &state
}

// ClearNote removes the note. The caller still holds the embed lock.
func ClearNote(dir indexdir.Dir) {
	_ = os.Truncate(lock.Embed.Path(dir), 0) // An old note is only shown while a worker runs.
}
