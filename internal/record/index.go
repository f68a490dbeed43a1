package record

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// Errors that say what state an index is in.
var (
	ErrNoIndex         = errors.New(`there is no index yet; run "vidx hooks install" or "vidx sync"`)
	ErrDamagedCatalog  = errors.New("the catalog is damaged")
	ErrDamagedKeywords = errors.New(`the keyword index is damaged; "vidx sync" or "vidx doctor --repair" rebuilds it`)
)

// Location is the folder of an index. Only vidx can make one, which keeps
// package storage out of what is promised to other programs.
type Location struct{ dir string }

// At returns the location of a folder.
func At(dir string) Location { return Location{dir} }

// Path returns a path below the folder.
func (l Location) Path(parts ...string) string { return filepath.Join(l.dir, filepath.Join(parts...)) }

// Checkout is a working tree or a commit, as the index last saw it.
type Checkout struct {
	Key        string // a worktree's git directory, relative to the common one; or RevPrefix and a commit
	Head       string
	Generation int64 // counts publishes; 0 before the first
	Midway     bool  // it was scanned during a rebase or the like, so its chunks may not last
	Used       time.Time
	Chunks     *Set // the live ones
	Docs       *Set
}

// RevPrefix starts the key of a checkout that is a commit.
const RevPrefix = "rev:"

// File is a path in a checkout.
type File struct {
	Path     string
	Stamp    int64 // while it is the same, the file need not be read; 0 never is
	Doc      Num
	Version  int64 // 0 if the file is skipped
	Language string
	Note     string // why it is skipped, or what is odd about it
}

// Edge says that one chunk replaced another.
type Edge struct{ Old, New ID }

// Update is what a publish changes in a checkout.
type Update struct {
	Checkout, Head string
	Midway         bool
	Put            []File // Doc is filled in by the publish
	Delete         []string
	Edges          []Edge
	Carry          []Edge // the new chunk takes the old one's description
	Report         []byte // kept as the last sync's, unless nil
}

// Tally is the last sync that changed a checkout, with all the work that has finished it since.
type Tally struct {
	Report                       []byte
	Embedded, Described, Retired int
}

// Departure is the last place of a chunk that left a checkout.
type Departure struct {
	Place
	Commit string // the last one synced with the chunk in it
	Time   time.Time
}

// Subject says which text of a chunk a vector stands for.
type Subject int

// The subjects.
const (
	Code Subject = iota
	Description
)

// Backlog is the work that a checkout still needs from models.
type Backlog struct {
	Embed     [2]*Set // chunks, by Subject
	Describe  *Set    // chunks
	Summarize *Set    // file documents
}

// Chunks returns the pending chunks.
func (b Backlog) Chunks() *Set {
	all := b.Embed[Code].Clone()
	all.Or(b.Embed[Description])
	all.Or(b.Describe)
	return all
}

// Empty reports whether nothing is left to do.
func (b Backlog) Empty() bool { return b.Chunks().IsEmpty() && b.Summarize.IsEmpty() }

// Vector is the embedding of a chunk's code or description.
type Vector struct {
	Num    Num
	ID     ID // of the text that was embedded
	Values []float32
}

// Field is a part of a keyword document.
type Field string

// The fields of chunk documents, then of file documents.
const (
	FieldCode        Field = "code"
	FieldDescription Field = "description"
	FieldName        Field = "name"
	FieldFolder      Field = "folder"
	FieldSymbols     Field = "symbols"
	FieldSummary     Field = "summary"
)

// Method is a way to find the nearest vectors.
type Method string

// The methods.
const (
	Auto  Method = "auto"
	Graph Method = "graph"
	Exact Method = "exact"
)

// Expiry says what garbage collection may remove.
type Expiry struct {
	Before time.Time // what has been retired or unused since then
	All    bool      // rewrite every file that holds any of it, however little
}

// Pruned counts what garbage collection removed.
type Pruned struct{ Chunks, Versions, Models int }

// Model is the embedding model that an index uses, and all that it takes to reach it.
type Model struct {
	Name           string  // as the user gave it; "none" for keywords only
	URL            string  `json:",omitempty"` // of a server
	Dir            string  `json:",omitempty"` // of a local model's files
	Image          string  `json:",omitempty"` // its compiled form
	QueryPrefix    *string `json:",omitempty"` // as set by the user
	DocumentPrefix *string `json:",omitempty"`
	// Identity is equal where vectors are. It is empty until the model's files have been read.
	Identity string `json:",omitempty"`
}

// NoModel is the name that turns vectors off.
const NoModel = "none"

// DimensionError means that a model's vectors no longer fit the stored ones.
type DimensionError struct {
	Model     string
	Got, Want int
}

func (e DimensionError) Error() string {
	return fmt.Sprintf(`%s gave a vector of dimension %d, and its stored ones have %d; if the model has changed, run "vidx sync --reembed"`,
		e.Model, e.Got, e.Want)
}

// Faults says what is damaged in each part of an index, or is empty.
type Faults struct{ Keywords, Vectors, Graph string }
