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
	isOnMap bool
	// standsFor is the number of files that its uses count for. It is more than 1 in a sample.
	standsFor float64

	// These are known once it has been read.
	isRead, hasFacts, isCode bool
	isWayIn                  bool // It has a main program, or a list of routes.
}

func newOrigin(f storage.File) *origin {
	folder := path.Dir(f.Path)
	stem, _, _ := strings.Cut(path.Base(f.Path), ".")
	modules := []string{path.Base(folder), stem}
	return &origin{File: f, folder: folder, modules: modules, role: source.RoleOf(f.Path), standsFor: 1}
}

// isProduct is true for code that is neither a test, an example, a migration, a part of the manual nor hidden.
func (o *origin) isProduct() bool {
	top, _, _ := strings.Cut(o.Path, "/")
	isAside := top == "doc" || top == "docs" || isHidden(o.Path) || isAmong(path.Base(o.folder), "migrations migrate")
	return o.isCode && o.role == source.Code && !isAside
}

func isHidden(file string) bool { return strings.HasPrefix(file, ".") || strings.Contains(file, "/.") }

// maxSample bounds the number of files that are read besides the product's files on the map.
const maxSample = 800

// chooseFiles returns an origin for each file on the map, and the files to read. Those are all files if there are few.
// Otherwise they are the files that may get elements on the map, and an even sample of the others for their uses.
func chooseFiles(c query.Checkout, files []storage.File) (onMap, toRead []*origin) {
	var others []*origin
	isOnMap := map[string]bool{}
	for _, f := range files {
		in := newOrigin(f)
		in.isOnMap = true
		isOnMap[f.Path] = true
		onMap = append(onMap, in)
		if in.role == source.Code || len(files) <= maxSample {
			toRead = append(toRead, in)
		} else {
			others = append(others, in)
		}
	}
	for _, f := range c.View.Files(c.State.Checkout, "") {
		if f.IsOrdinary() && !isOnMap[f.Path] {
			others = append(others, newOrigin(f))
		}
	}
	others = slices.DeleteFunc(others, func(in *origin) bool {
		return !in.isOnMap && (in.role == source.Data || in.role == source.Prose)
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

// readDeclarations returns what the files on the map declare, with how much each declaration is used.
func readDeclarations(ctx context.Context, view storage.View, files []*origin) ([]*declaration, error) {
	// A view is for one goroutine. Collecting the names takes as long as reading them, so it gets another.
	const backlog = 64
	read := make(chan contents, backlog)
	c := catalog{byName: map[string]*namesakes{}}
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
	for _, same := range c.inOrder {
		same.count()
	}
	addEntries(c.onMap)
	return c.onMap, ctx.Err()
}

func readFile(view storage.View, in *origin) contents {
	in.isRead = true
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
