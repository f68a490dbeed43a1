package follow

// This file connects the index with the resolver: it finds the files that have a name, and pairs elements with
// declarations.

import (
	"cmp"
	"context"
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/resolve"
	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/storage"
)

// Finder follows references in one state of a checkout. It is for one goroutine.
type Finder struct {
	snap      *storage.Snapshot
	files     *files
	resolver  *resolve.Resolver
	mentioned map[string][]string // This has the paths of the files with a term.
	err       error
}

// NewFinder returns a Finder for a checkout that is read through the view of a snapshot.
func NewFinder(checkout query.Checkout, snap *storage.Snapshot) *Finder {
	source := newFiles(checkout)
	return &Finder{snap: snap, files: source, resolver: resolve.New(source), mentioned: map[string][]string{}}
}

// failure returns what has kept an answer from being whole.
func (f *Finder) failure(ctx context.Context) error {
	return cmp.Or(ctx.Err(), f.err, f.snap.Err())
}

// skipped counts the files inside the filters that the index skips, and that could refer to some elements.
func (f *Finder) skipped(s *scope.Scope, targets []query.Element) int {
	groups := f.groupsOf(targets)
	count := 0
	for _, file := range f.files.stored {
		if file.Version != 0 || !s.HasFile(file.Path) {
			continue
		}
		language := chunk.Language(file.Path, "")
		if slices.ContainsFunc(groups, func(g *group) bool { return f.resolver.AreRelated(g.language, language) }) {
			count++
		}
	}
	return count
}

// mentioning returns the paths of the files that may have a name in their text, in order. It leaves out those that
// cannot refer to code in a language, unless that is empty.
func (f *Finder) mentioning(name, language string) []string {
	longest := ""
	for _, word := range words.All(name) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	paths := f.files.Paths() // A name such as "_" or "==" has no term.
	if terms := words.Terms(longest); len(terms) > 0 && terms[0] != "" {
		paths = f.having(terms[0])
	}
	var related []string
	for _, path := range paths {
		isIndexed := f.files.open(path) != nil
		if isIndexed && (language == "" || f.resolver.AreRelated(language, f.files.Language(path))) {
			related = append(related, path)
		}
	}
	return related
}

func (f *Finder) having(term string) []string {
	paths, isKnown := f.mentioned[term]
	if isKnown {
		return paths
	}
	var chunks []num.Chunk
	err := f.snap.ChunkPostings(storage.FieldCode, term, func(c num.Chunk, _, _ int) { chunks = append(chunks, c) })
	f.err = cmp.Or(f.err, err)
	for _, place := range f.snap.Places(f.files.checkout.State.Checkout, chunks) {
		paths = append(paths, place.Path)
	}
	f.mentioned[term] = slices.Compact(paths)
	return f.mentioned[term]
}

// declarationsOf returns what an element is among the facts of its file. There is nothing if the file has none.
func (f *Finder) declarationsOf(e query.Element) []resolve.Decl {
	file := f.resolver.File(e.File.Path)
	if file == nil {
		return nil
	}
	var named, nameless []resolve.Decl
	for id, stored := range file.Decls {
		d := file.Decl(facts.DeclID(id))
		switch {
		case id == 0 || int(stored.Line) != e.Line:
		case d.Name() == e.Name && !d.Is(facts.KindTypeParam):
			named = append(named, d)
		case d.Name() == "" && d.Is(facts.KindFunction, facts.KindType):
			nameless = append(nameless, d) // Only an export names it.
		case d.Is(facts.KindExtension):
			if extended, isDeclared := f.resolver.TypeOf(d); isDeclared && extended.Name() == e.Name {
				nameless = append(nameless, extended)
			}
		}
	}
	if len(named) == 0 {
		return nameless[:min(len(nameless), 1)]
	}
	// What stands on the line of its namesake, such as a parameter's field or an export, is not the element.
	return slices.DeleteFunc(named, func(d resolve.Decl) bool {
		return d.Is(facts.KindAlias) && len(named) > 1
	})
}

// elementOf returns the element that a declaration is or, for one inside a function, stands in.
func (f *Finder) elementOf(d resolve.Decl) query.Element {
	file := f.files.open(d.File.Path)
	line := max(int(d.Facts().Line), 1)
	for _, e := range file.Elements() {
		if e.Line == line && e.Name == d.Name() {
			return query.Element{Element: e, File: file}
		}
	}
	return query.Element{Element: file.ElementAt(line), File: file}
}

// files is a checkout as the resolver reads it.
type files struct {
	checkout  query.Checkout
	paths     []string
	stored    []storage.File // They are in the order of the paths.
	byVersion map[num.Version][]string
	declaring map[string][]string
}

func newFiles(checkout query.Checkout) *files {
	f := &files{checkout: checkout, declaring: map[string][]string{}}
	f.stored = checkout.View.Files(checkout.State.Checkout, "")
	slices.SortFunc(f.stored, func(a, b storage.File) int { return cmp.Compare(a.Path, b.Path) })
	f.paths = make([]string, len(f.stored))
	f.byVersion = make(map[num.Version][]string, len(f.stored))
	for i, file := range f.stored {
		f.paths[i] = file.Path
		if earlier := f.byVersion[file.Version]; earlier != nil {
			f.byVersion[file.Version] = append(earlier, file.Path)
		} else {
			f.byVersion[file.Version] = f.paths[i : i+1 : i+1]
		}
	}
	return f
}

// indexed returns a file, unless there is none at the path, or it is skipped, or it has changed since it was read.
func (f *files) indexed(path string) (storage.File, bool) {
	i, exists := slices.BinarySearch(f.paths, path)
	if !exists || f.stored[i].Version == 0 || f.checkout.State.Stale[path] {
		return storage.File{}, false
	}
	return f.stored[i], true
}

// open returns nil for a file that is not indexed.
func (f *files) open(path string) *query.File {
	stored, isIndexed := f.indexed(path)
	if !isIndexed {
		return nil
	}
	return f.checkout.Open(stored)
}

func (f *files) Paths() []string {
	return f.paths
}

func (f *files) Language(path string) string {
	stored, _ := f.indexed(path)
	return stored.Language
}

func (f *files) Facts(path string) *facts.File {
	stored, isIndexed := f.indexed(path)
	if !isIndexed {
		return nil
	}
	return f.checkout.View.Facts(stored.Version)
}

func (f *files) Text(path string) string {
	file := f.open(path)
	if file == nil {
		return ""
	}
	return file.Text(1, file.LastLine())
}

func (f *files) Declaring(name string) []string {
	paths, isKnown := f.declaring[name]
	if isKnown {
		return paths
	}
	for _, version := range f.checkout.View.VersionsDeclaring(name) {
		paths = append(paths, f.byVersion[version]...)
	}
	slices.Sort(paths)
	f.declaring[name] = paths
	return paths
}
