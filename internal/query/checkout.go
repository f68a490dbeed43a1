package query

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Checkout is a checkout in one state of the catalog, seen from the user's folder. It is for one goroutine.
type Checkout struct {
	Workspace *workspace.Workspace
	View      storage.View
	State     State
	opened    map[num.Doc]*File
}

// NewCheckout returns the checkout that a state is about.
func NewCheckout(w *workspace.Workspace, view storage.View, state State) Checkout {
	return Checkout{Workspace: w, View: view, State: state, opened: map[num.Doc]*File{}}
}

// Files returns all the files of the checkout by path, including those that are skipped or stale.
func (c Checkout) Files() []storage.File {
	files := c.View.Files(c.State.Checkout, "")
	slices.SortFunc(files, func(a, b storage.File) int { return cmp.Compare(a.Path, b.Path) })
	return files
}

// Open is OpenFile, but gives the same File each time, so that no part of it is read twice.
func (c Checkout) Open(stored storage.File) *File {
	if c.opened[stored.Doc] == nil {
		c.opened[stored.Doc] = OpenFile(c.View, stored)
	}
	return c.opened[stored.Doc]
}

// FileOf returns the file that a place of the checkout is in.
func (c Checkout) FileOf(p storage.Place) *File {
	return c.Open(storage.File{Path: p.Path, Doc: p.Doc, Version: c.View.DocVersion(p.Doc), Language: p.Language})
}

// ElementOf returns the element that the chunk at a place is a piece of. A chunk that is no element's, such as one of
// imports, stands for itself.
func (c Checkout) ElementOf(p storage.Place) Element {
	file := c.FileOf(p)
	whole := chunk.Element{Kind: p.Kind, Line: p.Start, Start: p.Start, End: p.End, ChunkStart: p.Start}
	for _, e := range file.Elements() {
		// The last that fits is the innermost.
		if e.Symbol == p.Symbol && e.Kind == p.Kind && e.ChunkStart <= p.Start && p.Start <= e.End {
			whole = e
		}
	}
	return Element{Element: whole, File: file}
}
