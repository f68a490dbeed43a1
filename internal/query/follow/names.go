package follow

// This file finds all the names under which some declarations are known. An import may give one a name of its own, and
// another file may import it under that.

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/query/resolve"
)

// spelling is a name of the declarations, and what the text of a file that uses the name must have.
type spelling struct {
	name string
	word string // It is empty if any file may use the name.
}

// nameSearch visits the files in which some declarations may be used.
type nameSearch struct {
	*Finder
	targets  []resolve.Decl
	language string
	// visit is called once for each file and each name that the declarations may have in it.
	visit func(file *resolve.File, name facts.NameID)

	spellings []spelling
	visited   map[visitKey]bool
}

type visitKey struct {
	file *resolve.File
	name string
}

// searchNames visits the files that use some declarations, which are in related languages, by any of their names.
func (f *Finder) searchNames(
	ctx context.Context, targets []resolve.Decl, names []string, visit func(*resolve.File, facts.NameID),
) {
	language := f.files.Language(targets[0].File.Path)
	s := nameSearch{Finder: f, targets: targets, language: language, visit: visit, visited: map[visitKey]bool{}}
	for _, d := range targets {
		s.inFile(d.File, d.Name())
		if d.MayBeUnwritten() {
			s.add(spelling{name: d.Name()})
		}
	}
	for _, name := range names {
		s.add(spelling{name: name, word: name})
	}
	for i := 0; i < len(s.spellings); i++ {
		next := s.spellings[i]
		for _, path := range f.mentioning(next.word, language) {
			if ctx.Err() != nil {
				return
			}
			s.atPath(path, next.name)
		}
	}
}

func (s *nameSearch) atPath(path, name string) {
	isReachable := func(d resolve.Decl) bool { return d.IsReachableFrom(path) }
	if !slices.ContainsFunc(s.targets, isReachable) {
		return
	}
	if file := s.resolver.File(path); file != nil {
		s.inFile(file, name)
	}
}

func (s *nameSearch) add(next spelling) {
	if next.name != "" && !slices.Contains(s.spellings, next) {
		s.spellings = append(s.spellings, next)
	}
}

// inFile visits a file for a name, and goes on to the other names that its aliases give.
func (s *nameSearch) inFile(file *resolve.File, name string) {
	key := visitKey{file: file, name: name}
	if s.visited[key] {
		return
	}
	s.visited[key] = true
	id := facts.NameID(slices.Index(file.Names, name))
	if id > 0 {
		s.visit(file, id)
	}
	for i, stored := range file.Decls {
		if stored.Kind != facts.KindAlias || stored.Name == id {
			continue
		}
		isWhole := name == facts.WholeExport && file.Exprs[stored.Value].Op == facts.OpImport
		alias := file.Decl(facts.DeclID(i))
		if (isWhole || file.NameOf(stored.Value) == id) && s.resolver.StandsFor(alias, s.targets) {
			s.inFile(file, alias.Name())
			s.export(alias)
		}
	}
	if id > 0 && isWholeOrDefault(name) {
		s.passOnDefault(file)
	}
}

func isWholeOrDefault(name string) bool {
	return name == facts.DefaultExport || name == facts.WholeExport
}

// passOnDefault handles `export {default} from "./cart"`, which keeps the name but changes the file that has it.
func (s *nameSearch) passOnDefault(file *resolve.File) {
	for i, stored := range file.Decls {
		alias := file.Decl(facts.DeclID(i))
		if stored.Kind == facts.KindAlias && isWholeOrDefault(alias.Name()) && s.resolver.StandsFor(alias, s.targets) {
			s.export(alias)
		}
	}
}

// export adds the name of an alias, if other files can use it. A file that imports a default has the name of the
// exporting file in its text, unless that is the index of its folder.
func (s *nameSearch) export(alias resolve.Decl) {
	switch {
	case alias.Facts().Flags.Has(facts.Private):
	case isWholeOrDefault(alias.Name()):
		stem, _, _ := strings.Cut(path.Base(alias.File.Path), ".")
		if stem == "index" {
			stem = ""
		}
		s.add(spelling{name: facts.DefaultExport, word: stem})
		s.add(spelling{name: facts.WholeExport, word: stem})
	default:
		s.add(spelling{name: alias.Name(), word: alias.Name()})
	}
}
