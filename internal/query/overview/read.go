package overview

// This file chooses the files that a map is made from, and reads them.

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/storage"
)

// origin is a file that declares or uses names.
type origin struct {
	storage.File
	folder string
	// modules are what other files call it: its package or, if it declares none, its folder and its own stem.
	modules []string
	role    source.Role
	isAside bool // It is hidden, a migration or a part of the manual.
	isOnMap bool
	// standsFor is the number of files that its uses count for. It is more than 1 in a sample, and 0 for a file that is
	// read only for what it declares.
	standsFor float64

	// These are known once it has been read, and at best guessed before.
	isRead, hasFacts, isCode bool
	hasEntry                 bool // It has a main program, or a list of routes.
}

func newOrigin(f storage.File) *origin {
	folder := path.Dir(f.Path)
	stem, _, _ := strings.Cut(path.Base(f.Path), ".")
	modules := []string{path.Base(folder), stem}
	top, _, _ := strings.Cut(f.Path, "/")
	isMigration := modules[0] == "migrations" || modules[0] == "migrate"
	isAside := top == "doc" || top == "docs" || isHidden(f.Path) || isMigration
	role := source.RoleOf(f.Path)
	return &origin{File: f, folder: folder, modules: modules, role: role, isAside: isAside, standsFor: 1}
}

// isProduct is true for code that is neither a test, an example, a migration, a part of the manual nor hidden.
func (o *origin) isProduct() bool {
	return o.isCode && o.role == source.Code && !o.isAside
}

func isHidden(file string) bool { return strings.HasPrefix(file, ".") || strings.Contains(file, "/.") }

// maxSample bounds the number of files that are read only for their uses.
const maxSample = 600

// chooseFiles returns an origin for each file on the map, and the files to read first. Those are all files if there are
// few. Otherwise they are the files that may get elements on the map, and an even sample of the others. If more than
// "most" files may get elements, it reads only an even sample of all files.
func chooseFiles(c query.Checkout, files []storage.File, most int) (onMap, toRead []*origin) {
	var others []*origin
	isOnMap := make(map[num.Doc]bool, len(files))
	for _, f := range files {
		in := newOrigin(f)
		in.isOnMap = true
		isOnMap[f.Doc] = true
		onMap = append(onMap, in)
		if in.role == source.Code || len(files) <= maxSample {
			toRead = append(toRead, in)
		} else {
			others = append(others, in)
		}
	}
	isLarge := len(toRead) > most
	if isLarge {
		toRead, others = nil, slices.Clone(onMap)
	}
	for _, f := range c.Files() {
		if f.IsOrdinary() && !isOnMap[f.Doc] {
			others = append(others, newOrigin(f))
		}
	}
	others = slices.DeleteFunc(others, func(in *origin) bool {
		return (in.role == source.Data || in.role == source.Prose) && (!in.isOnMap || isLarge)
	})
	slices.SortFunc(others, func(a, b *origin) int { return cmp.Compare(a.Path, b.Path) })
	for run := range slices.Chunk(others, len(others)/maxSample+1) {
		run[0].standsFor = float64(len(run))
		toRead = append(toRead, run[0])
	}
	return onMap, toRead
}

// contents is what the index has of a file: its facts, or else its elements and, if it is code, its text.
type contents struct {
	in       *origin
	facts    *facts.File
	elements []chunk.Element
	text     string
}

// read adds some files to the catalog.
func (c *catalog) read(ctx context.Context, view storage.View, files []*origin) {
	// A view is for one goroutine. Collecting the names takes as long as reading them, so it gets another.
	const backlog = 64
	read := make(chan contents, backlog)
	var collector sync.WaitGroup
	collector.Go(func() {
		for file := range read {
			c.add(file)
		}
	})
	for _, in := range files {
		if ctx.Err() == nil {
			read <- readFile(view, in)
		}
	}
	close(read)
	collector.Wait()
}

func readFile(view storage.View, in *origin) contents {
	in.isRead, in.hasFacts, in.isCode = true, false, false
	if isBuildWrapper(in.Path) {
		return contents{in: in}
	}
	read := contents{in: in, facts: view.Facts(in.Version)}
	if read.facts != nil {
		in.hasFacts, in.isCode = true, true
		return read
	}
	file := query.OpenFile(view, in.File)
	read.elements = file.Elements()
	in.isCode = slices.ContainsFunc(read.elements, func(e chunk.Element) bool { return categoryOf(e.Kind) >= function })
	if in.isCode {
		read.text = file.Text(1, file.LastLine())
	}
	return read
}
