package mcp

import (
	"context"
	"fmt"

	"github.com/vidx/vidx/indexing"
)

// indexStatus is the answer of status.
type indexStatus struct {
	Head         string             `json:"head"`
	Fresh        bool               `json:"fresh"`
	Busy         bool               `json:"busy"`
	Files        int                `json:"files"`
	Changed      int                `json:"changed"`
	Chunks       int                `json:"chunks"`
	Pending      int                `json:"pending"`
	Model        string             `json:"model"`
	Progress     *indexing.Progress `json:"progress,omitempty"`
	LastError    string             `json:"last_error,omitempty"`
	Skipped      []indexing.Note    `json:"skipped"`
	SkippedCount int                `json:"skipped_count"`
}

func statusDoc() toolDoc {
	return toolDoc{
		name:        "status",
		description: "Say whether the index is complete, and which files it skips.",
		answer: fieldDocs{
			"changed": "files changed since the last sync, which the next search picks up",
			"skipped": "the first few",
		},
	}
}

func status(ctx context.Context, ix *indexing.Index, _ worktreeArg) (indexStatus, error) {
	s, err := ix.Status(ctx)
	if err != nil {
		return indexStatus{}, err
	}
	return indexStatus{
		Head:         s.Head,
		Fresh:        s.Fresh,
		Busy:         s.Busy,
		Files:        s.Files,
		Changed:      s.Changed,
		Chunks:       s.Chunks,
		Pending:      s.Pending,
		Model:        s.Model,
		Progress:     s.Progress,
		LastError:    s.LastError,
		Skipped:      firstN(s.Skipped, maxListed),
		SkippedCount: len(s.Skipped),
	}, nil
}

func (s indexStatus) writeText(t *text) {
	t.line("head %s, model %s, fresh %t, busy %t", s.Head, s.Model, s.Fresh, s.Busy)
	t.line("%d files, %d changed since the last sync; %d chunks, %d pending", s.Files, s.Changed, s.Chunks, s.Pending)
	if s.Progress != nil {
		t.line("%s: %d of %d", s.Progress.Stage, s.Progress.Done, s.Progress.Total)
	}
	if s.LastError != "" {
		t.line("last error: %s", s.LastError)
	}
	for _, file := range s.Skipped {
		t.line("skipped %s: %s", file.Path, file.Reason)
	}
	if more := s.SkippedCount - len(s.Skipped); more > 0 {
		t.notes([]string{fmt.Sprintf(`%d more are skipped; the command "vidx status --all" lists them`, more)})
	}
}
