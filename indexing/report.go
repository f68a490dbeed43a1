package indexing

import (
	"github.com/vidx/vidx/internal/update"
	"github.com/vidx/vidx/rename"
)

// Report is what a sync did or, in a dry run, would do.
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

func newReport(r update.Report) Report {
	return Report{
		Head:     r.Head,
		Files:    FileCounts(r.Files),
		Moves:    r.Moves,
		Chunks:   ChunkCounts(r.Chunks),
		Fallback: r.Fallback,
		Estimate: (*Estimate)(r.Estimate),
		Warnings: r.Warnings,
	}
}
