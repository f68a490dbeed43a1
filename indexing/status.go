package indexing

import (
	"context"

	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/update"
)

// Status describes the index for this checkout and the model in use.
type Status struct {
	// Head is the commit that was checked out at the last sync.
	Head string `json:"head"`
	// Fresh means that the index matches the working tree and no chunk is pending.
	Fresh bool `json:"fresh"`
	// Busy means that a background worker is running.
	Busy bool `json:"busy"`

	Files int `json:"files"`
	// Changed counts the paths at which the working tree differs from the index.
	Changed    int `json:"changed"`
	Chunks     int `json:"chunks"`
	Vectors    int `json:"vectors"`
	GraphNodes int `json:"graph_nodes"`
	Pending    int `json:"pending"`
	Retired    int `json:"retired"`

	Skipped []Note `json:"skipped"`
	// Notes are on files that are indexed all the same.
	Notes    []Note `json:"notes"`
	Model    string `json:"model"`
	IndexDir string `json:"index_dir"`
	Cache    Cache  `json:"cache"`
	// LastSync is the last sync that changed something.
	LastSync *Report `json:"last_sync"`

	// Progress is how far the background worker has come.
	Progress *Progress `json:"progress,omitempty"`
	// LastError is the error of the last sync. It is given only while the index is not fresh.
	LastError string `json:"last_error,omitempty"`
}

// Cache describes the cache of vectors that all of the user's repositories share.
type Cache struct {
	// Dir is empty if the user has no cache folder.
	Dir   string `json:"dir"`
	Bytes int64  `json:"bytes"`
	// MaxBytes is 0 if the cache is off.
	MaxBytes int64 `json:"max_bytes"`
}

// Note is a remark on a file.
type Note struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Status never syncs, and does not need an index.
func (ix *Index) Status(ctx context.Context) (Status, error) {
	ofIndex, err := ix.updater.Status(ctx)
	status := newStatus(ofIndex, ix.Dir())
	vectors := cache.New(ix.workspace.Settings.CacheSize)
	status.Cache = Cache{Dir: vectors.Dir(), Bytes: vectors.Size(), MaxBytes: vectors.Limit()}
	return status, err
}

func newStatus(s update.Status, dir string) Status {
	newNote := func(n update.Note) Note { return Note(n) }
	status := Status{
		Head: s.Head, Fresh: s.Fresh, Busy: s.Busy,
		Files: s.Files, Changed: s.Changed, Chunks: s.Chunks, Vectors: s.Vectors, GraphNodes: s.GraphNodes,
		Pending: s.Pending, Retired: s.Retired,
		Skipped: convertAll(s.Skipped, newNote), Notes: convertAll(s.Notes, newNote),
		Model: s.Model, IndexDir: dir, Progress: (*Progress)(s.Progress), LastError: s.LastError,
	}
	if s.LastSync != nil {
		status.LastSync = new(newReport(*s.LastSync))
	}
	return status
}
