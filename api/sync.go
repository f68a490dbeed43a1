package api

import "github.com/vidx/vidx/rename"

// SyncOptions say what kind of sync is wanted.
type SyncOptions struct {
	// Rev names a commit to index in place of the working tree.
	Rev string
	// DryRun writes nothing, and estimates what would be sent to models.
	DryRun bool
	// Force hashes and parses every file again. Vectors and descriptions are kept.
	Force bool
	// Reembed discards the model's vectors first.
	Reembed bool
	// KeywordsOnly stops as soon as keyword search is right, and leaves chunks pending.
	KeywordsOnly bool
	// Background keeps the model that the index has recorded, works for all of the
	// repository's worktrees on half the cores, and gives way to other syncs.
	Background bool
	// Trigger names the sync in the log.
	Trigger string
}

// Refresh is what a look for changes has found.
type Refresh struct {
	// Changed means that the files or the commit may differ from those of the look before, or that there was none.
	Changed bool
	// Fresh means that the index matches the working tree. If it does not, the warnings say why.
	Fresh    bool
	Warnings []string
}

// Progress is how far one stage of a sync has come.
type Progress struct {
	// Stage is "wait", "read", "download", "fetch", "embed", "describe", "summarize" or "maintain".
	// For a search of the commits it is "commits".
	Stage string `json:"stage"`
	// Done counts files, bytes, chunks, elements or commits, depending on the stage.
	Done int `json:"done"`
	// Total is 0 if it is not known.
	Total int `json:"total"`
	// SecondsLeft is an estimate, and 0 until there is one.
	SecondsLeft float64 `json:"seconds_left"`
}

// Report is what a sync did or, in a dry run, would do. The catalog keeps the last one as JSON, so the names of its
// fields are part of the stored format.
type Report struct {
	Head   string        `json:"head"`
	Files  FileCounts    `json:"files"`
	Moves  []rename.Move `json:"moves"`
	Chunks ChunkCounts   `json:"chunks"`
	// Fallback says why git's history could not be used to pair moves, so that hashes were.
	Fallback string `json:"fallback,omitempty"`
	// Estimate is set by a dry run.
	Estimate *Estimate `json:"estimate,omitempty"`
	// Warnings name what was skipped or left pending, and why.
	Warnings []string `json:"warnings"`
}

// FileCounts counts indexed files. All but Parsed are disjoint.
type FileCounts struct {
	Added     int `json:"added"`
	Modified  int `json:"modified"`
	Moved     int `json:"moved"`
	Deleted   int `json:"deleted"`
	Unchanged int `json:"unchanged"`
	Parsed    int `json:"parsed"`
}

// ChunkCounts counts distinct chunks.
type ChunkCounts struct {
	Embedded int `json:"embedded"`
	// Reused are those of added, modified and moved files that already had a vector.
	Reused    int `json:"reused"`
	Described int `json:"described"`
	Retired   int `json:"retired"`
	Pending   int `json:"pending"`
	// Fetched are those whose vectors came from the shared index.
	Fetched int `json:"fetched"`
	// Cached are those whose vectors came from the cache that all of the user's repositories share.
	Cached int `json:"cached"`
}

// Estimate is what a sync would send to models. A token is taken to be four bytes.
type Estimate struct {
	Texts        int `json:"texts"` // These would be embedded.
	Tokens       int `json:"tokens"`
	Prompts      int `json:"prompts"` // These would ask for descriptions and summaries.
	PromptTokens int `json:"prompt_tokens"`
}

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
