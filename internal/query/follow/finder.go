package follow

// This file finds the files that have a name, and goes between elements and declarations.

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
	snap          *storage.Snapshot
	files         *files
	resolver      *resolve.Resolver
	mentioned     map[string][]string    // This has the paths of the files with a term.
	relatedPaths  map[[2]string][]string // This has the results of mentioning.
	unparsedPaths map[[2]string][]string // This has those of unparsed.
	sites         map[siteKey]*site
	err           error
}

// NewFinder returns a Finder for a checkout that is read through the view of a snapshot. It serves one question, whose
// context it is given.
func NewFinder(ctx context.Context, checkout query.Checkout, snap *storage.Snapshot) *Finder {
	source := newFiles(checkout)
	return &Finder{
		snap: snap, files: source, resolver: resolve.New(ctx, source),
		mentioned: map[string][]string{}, relatedPaths: map[[2]string][]string{}, unparsedPaths: map[[2]string][]string{},
		sites: map[siteKey]*site{},
	}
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
	key := [2]string{name, language}
	if known, isKnown := f.relatedPaths[key]; isKnown {
		return known
	}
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
		stored, isIndexed := f.files.indexed(path)
		isRelated := f.resolver.AreRelated(language, stored.Language) || f.resolver.IsTemplate(path, language)
		if isIndexed && (language == "" || isRelated) {
			related = append(related, path)
		}
	}
	f.relatedPaths[key] = related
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
	f.mentioned[term] = f.files.pathsOf(f.snap.VersionsHaving(chunks))
	return f.mentioned[term]
}

// declarationsOf returns what an element is among the facts of its file. There is nothing if the file has none.
func (f *Finder) declarationsOf(e query.Element) []resolve.Decl {
	file := f.resolver.File(e.File.Path)
	if file == nil {
		return nil
	}
	var decls []resolve.Decl
	for _, index := range e.File.IndexesOf(e.Element) {
		for _, id := range file.DeclsOf(index) {
			if d := file.Decl(id); !d.Is(facts.KindExtension) {
				decls = append(decls, d)
			} else if extended, isDeclared := f.resolver.TypeOf(d); isDeclared {
				decls = append(decls, extended)
			}
		}
	}
	return decls
}

// elementOf returns the element that a declaration is, or else the one that it stands in.
func (f *Finder) elementOf(d resolve.Decl) query.Element {
	file := f.files.open(d.File.Path)
	if index, isElement := d.File.ElementOf(d.ID); isElement && index < len(file.Elements()) {
		return query.Element{Element: file.Elements()[index], File: file}
	}
	return query.Element{Element: file.ElementAt(max(int(d.Facts().Line), 1)), File: file}
}
