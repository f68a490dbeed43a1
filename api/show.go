package api

// ShowOptions say where a target is looked for.
type ShowOptions struct {
	// Context is the number of lines to give before and after the element.
	Context int
	// NoSync does not look for changes first.
	NoSync bool
	// Shared looks in the shared index, which is otherwise asked only about ids that are unknown here.
	Shared bool
	// Rev reads the target in a commit. The Element is then that commit's, while State, Locations and the successor are
	// about the working tree.
	Rev string
}

// A cited chunk is in one of these states, or else Removed.
const (
	Live       = "live"
	Superseded = "superseded"
)

// Citation is the code that a target stands for, and what has become of the chunk that it cites.
type Citation struct {
	ID string `json:"id"`
	// State is "live", "superseded" or "removed".
	State string `json:"state"`
	// Element is the whole of what was asked for: the element that the chunk or its successor is a piece of, or the
	// range of lines. It is nil if the code was removed. In the shared index it is the chunk itself.
	Element *Whole `json:"element"`
	// Text is what a chunk said that is no longer live. It is empty once the chunk has been pruned, and if its file has
	// become private.
	Text        string `json:"text,omitempty"`
	Description string `json:"description"`
	// Locations has all of the chunk's present places.
	Locations []Place `json:"locations"`
	// Others has the other elements that a name may stand for.
	Others []Place `json:"others,omitempty"`

	// Successor is the live chunk that a superseded one became.
	Successor          string  `json:"successor"`
	SuccessorLocations []Place `json:"successor_locations,omitempty"`

	// LastPlace is where a chunk that is not live was last seen, and LastCommit what was checked out then.
	LastPlace  *Place `json:"last_place,omitempty"`
	LastCommit string `json:"last_commit,omitempty"`

	// Commit is the full id of ShowOptions.Rev. Now is then the element as the working tree has it, if it does, and its
	// Line is where the cited line went. Unchanged says that the Element's text stands there as it was.
	Commit    string      `json:"commit,omitempty"`
	Now       *Definition `json:"now,omitempty"`
	Unchanged bool        `json:"unchanged,omitempty"`
	// RemovedBy is the commit that removed the code, if git shows which.
	RemovedBy *Commit `json:"removed_by,omitempty"`

	Warnings []string `json:"warnings,omitempty"`
}

// KindLines is the kind of a range of lines that was asked for by their numbers.
const KindLines = "lines"

// Whole is an element with its doc comment and its members, or else a range of lines.
type Whole struct {
	Definition
	// Before and After are the lines around it. An element that shares its chunk, as a field does, says little by
	// itself, and has at least the rest of that chunk here.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
}

// Listed is a chunk, with the other names that are declared in it.
type Listed struct {
	Place
	Names []Name `json:"names"`
	// Description is set only in an Outline.
	Description string `json:"-"`
}

// Name is an element that has no chunk of its own, such as a field or one of several constants.
type Name struct {
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Symbol string `json:"symbol"`
	// Line is where the name stands. StartLine and EndLine span the whole element, with its doc comment.
	Line      int `json:"line"`
	StartLine int `json:"start_line"`
	EndLine   int `json:"end_line"`
}

// Outline is the chunks of one file, in order. Its command prints only the chunks as JSON.
type Outline struct {
	Path string
	// Summary is empty unless a model has written one.
	Summary string
	Chunks  []Listed
	// Warnings says so if the file has changed and the index could not be updated.
	Warnings []string
}
