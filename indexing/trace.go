package indexing

import (
	"context"
	"time"

	"github.com/vidx/vidx/internal/query/past/history"
)

// Commit is a commit of git's history.
type Commit struct {
	// Commit is the full id.
	Commit string `json:"commit"`
	// Author and Email are as .mailmap has them.
	Author string `json:"author"`
	Email  string `json:"email"`
	// Date is the author's, in the author's time zone.
	Date time.Time `json:"date"`
	// Subject is the first line of the message, and Body the rest.
	Subject string `json:"subject"`
	Body    string `json:"body,omitempty"`
}

// TraceOptions are all optional.
type TraceOptions struct {
	// Patches gives each revision its Patch.
	Patches bool
	// Rev names a commit in which to find the target. The working tree need not have the element any more.
	Rev string
	// NoSync does not look for changes first.
	NoSync bool
}

// Trace is the changes to an element, oldest first.
type Trace struct {
	Revisions []Revision
	// Warnings say, among other things, why a history stops before the element was added.
	Warnings []string
}

// Revision is one change to an element. Its Version is the element as the change left it.
type Revision struct {
	Version
	// ChangedBy is nil for a change that is not committed.
	ChangedBy *Commit `json:"changed_by"`
	// Change is "added", or one or more of "edited", "moved" and "renamed".
	Change []string `json:"change"`
	// Before is where the element stood before the change.
	Before *Place `json:"before,omitempty"`
	// Patch has the hunks of a unified diff of this element alone.
	Patch string `json:"patch,omitempty"`
	// Ignored is true if git blame is told to ignore the commit, as by .git-blame-ignore-revs.
	Ignored bool `json:"ignored,omitempty"`
	// Shallow is true if a shallow clone ends at the commit. The element only seems to have been added there.
	Shallow bool `json:"shallow,omitempty"`
}

// Trace lists the commits that changed an element, back through renames and moves to the one that added it. The target
// is a name, PATH:LINE or a chunk's id. For an id, each version that History lists has a revision, and a commit that
// only moved the text has none. Outside a repository there are only those versions, and a name is an error.
func (ix *Index) Trace(ctx context.Context, target string, options TraceOptions) (Trace, error) {
	found, err := history.Of(ctx, ix.workspace, ix.updater, target, history.Options(options))
	return Trace{Revisions: convertAll(found.Rows, newRevision), Warnings: found.Warnings}, err
}

func newRevision(row history.Row) Revision {
	return Revision{
		Version: newVersion(row.Version), ChangedBy: (*Commit)(row.ChangedBy), Change: row.Change,
		Before: (*Place)(row.Before), Patch: row.Patch, Ignored: row.Ignored, Shallow: row.Shallow,
	}
}
