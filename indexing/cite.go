package indexing

import (
	"context"
	"time"

	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/query/past/history"
)

// ShowOptions are all optional.
type ShowOptions struct {
	// Context is the number of lines to give before and after the live chunk.
	Context int
	// NoSync does not look for changes first.
	NoSync bool
	// Shared looks in the shared index, which is otherwise asked only about ids that are unknown here.
	Shared bool
	// Rev reads the citation in a commit. The texts and the Element are then that commit's, while State, Locations and
	// the successor are about the working tree.
	Rev string
}

// Citation is what has become of a chunk.
type Citation struct {
	ID string `json:"id"`
	// State is "live", "superseded" or "removed".
	State string `json:"state"`
	// Text is empty once the chunk has been pruned, and for a file that git has come to encrypt.
	Text        string `json:"text"`
	Description string `json:"description"`
	// Locations has all of the chunk's present places.
	Locations []Place `json:"locations"`
	// Element is the whole of what was asked for, as it is now: the element that the chunk or its successor is a piece
	// of, or the range of lines. It is nil if the code was removed, and for the shared index.
	Element *Whole `json:"element"`
	// Others has the other elements that a name may stand for.
	Others []Place `json:"others,omitempty"`

	// Successor is the live chunk that a superseded one became.
	Successor          string  `json:"successor"`
	SuccessorText      string  `json:"successor_text,omitempty"`
	SuccessorLocations []Place `json:"successor_locations,omitempty"`

	// LastPlace is where a chunk that is not live was last seen, and LastCommit what was checked out then.
	LastPlace  *Place `json:"last_place,omitempty"`
	LastCommit string `json:"last_commit,omitempty"`

	// Before and After are the lines around the first place of the live chunk.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`

	// Commit is the full id of ShowOptions.Rev. Now is then the element as the working tree has it, if it does, and its
	// Line is where the cited line went.
	Commit string      `json:"commit,omitempty"`
	Now    *Definition `json:"now,omitempty"`
	// RemovedBy is the commit that removed the code, if git shows which.
	RemovedBy *Commit `json:"removed_by,omitempty"`

	Warnings []string `json:"warnings,omitempty"`
}

// Whole is an element with its doc comment and its members, or else a range of lines, whose kind is "lines".
type Whole struct {
	Definition
	// Before and After are the lines around it.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
}

// Show resolves a citation, which is a chunk's id, the unique start of one, PATH:LINE, PATH:FROM-TO, a file's path,
// or a name as [Index.Definitions] takes it. Of several elements with a name, it gives the most likely.
func (ix *Index) Show(ctx context.Context, citation string, options ShowOptions) (c Citation, err error) {
	shown := cite.Options{Context: options.Context, NoSync: options.NoSync, Shared: options.Shared}
	found, err := history.Show(ctx, ix.workspace, ix.updater, citation, options.Rev, shown)
	if err != nil {
		return Citation{}, err
	}
	c = newCitation(found.Citation)
	c.Commit, c.RemovedBy = found.Commit, (*Commit)(found.RemovedBy)
	if found.Now != nil {
		c.Now = new(newDefinition(*found.Now))
	}
	return c, nil
}

func newCitation(found cite.Citation) Citation {
	c := Citation{
		ID: found.ID.String(), State: found.State, Text: found.Text, Description: found.Description,
		Locations: newPlaces(found.Locations), LastPlace: (*Place)(found.LastPlace), LastCommit: found.LastCommit,
		Before: found.Before, After: found.After, Warnings: found.Warnings,
	}
	if whole := found.Element; whole != nil {
		c.Element = &Whole{Definition: newDefinition(whole.Definition), Before: whole.Before, After: whole.After}
		c.Others = newPlaces(found.Others)
	}
	if successor := found.Successor; successor != nil {
		c.Successor = successor.ID.String()
		c.SuccessorText = successor.Text
		c.SuccessorLocations = newPlaces(successor.Locations)
	}
	return c
}

// Version is one text that an element has had, at its present or its last place.
type Version struct {
	Place
	// State is as in a Citation.
	State string `json:"state"`
	// Until is when the index last saw it leave a checkout, and LastCommit what was checked out before that.
	Until      time.Time `json:"until,omitzero"`
	LastCommit string    `json:"last_commit,omitempty"`
}

// History lists the versions of a cited element that the index has seen, oldest first.
func (ix *Index) History(ctx context.Context, citation string) (versions []Version, err error) {
	found, err := cite.History(ctx, ix.workspace, ix.updater, citation)
	if err != nil {
		return nil, err
	}
	return convertAll(found, newVersion), nil
}

func newVersion(v cite.Version) Version {
	return Version{Place: Place(v.Place), State: v.State, Until: v.Until, LastCommit: v.LastCommit}
}
