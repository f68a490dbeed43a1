package resolve

// This file has a file with facts, and finds its declarations and uses by their names and their lines.

import (
	"iter"
	"path"
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// File is a file that has facts. The lists that its methods return are shared, and must not be changed.
type File struct {
	*facts.File
	Path     string
	language *language

	byParent   index[facts.DeclID, Decl]
	byScope    index[child, Decl]
	byKind     index[childKind, Decl]
	byName     index[string, Decl]
	byLine     index[int, Decl]
	byAliased  index[string, Decl]
	byBase     index[string, Decl]
	byWrapped  index[facts.ExprID, Decl]
	usesByName index[string, facts.Use]
}

type child struct {
	parent facts.DeclID
	name   string
}

type childKind struct {
	parent facts.DeclID
	kind   facts.Kind
}

// index finds items by their keys. Most files are asked once or twice, so it makes its map only after a few scans.
type index[K comparable, V any] struct {
	scans int
	byKey map[K][]V
}

func (x *index[K, V]) find(wanted K, all iter.Seq2[K, V]) []V {
	const mostScans = 8
	if x.scans < mostScans {
		x.scans++
		var found []V
		for key, item := range all {
			if key == wanted {
				found = append(found, item)
			}
		}
		return found
	}
	if x.byKey == nil {
		x.byKey = map[K][]V{}
		for key, item := range all {
			x.byKey[key] = append(x.byKey[key], item)
		}
	}
	return slices.Clip(x.byKey[wanted])
}

// declsBy returns the declarations inside a file with their keys.
func declsBy[K any](f *File, keyOf func(Decl) K) iter.Seq2[K, Decl] {
	return func(yield func(K, Decl) bool) {
		for id := 1; id < len(f.Decls); id++ {
			if d := f.Decl(facts.DeclID(id)); !yield(keyOf(d), d) {
				return
			}
		}
	}
}

func usesBy[K any](f *File, keyOf func(facts.Use) K) iter.Seq2[K, facts.Use] {
	return func(yield func(K, facts.Use) bool) {
		for _, use := range f.Uses {
			if !yield(keyOf(use), use) {
				return
			}
		}
	}
}

// Decl returns one of the file's declarations. The declaration 0 is the file itself.
func (f *File) Decl(id facts.DeclID) Decl {
	return Decl{File: f, ID: id}
}

// LastName returns the last name of an expression, which is empty if it has none.
func (f *File) LastName(id facts.ExprID) string {
	return f.Names[f.NameOf(id)]
}

// DeclsNamed returns the declarations of a name, at any depth.
func (f *File) DeclsNamed(name string) []Decl {
	return f.byName.find(name, declsBy(f, Decl.Name))
}

// DeclsOn returns the declarations whose names stand on a line.
func (f *File) DeclsOn(line int) []Decl {
	return f.byLine.find(line, declsBy(f, func(d Decl) int { return int(d.Facts().Line) }))
}

// AliasesOf returns the aliases for something of a name. One for a whole module counts as one for facts.WholeExport.
func (f *File) AliasesOf(name string) []Decl {
	if name == "" {
		return nil
	}
	return f.byAliased.find(name, declsBy(f, func(d Decl) string {
		switch aliased := d.Facts().Value; {
		case !d.Is(facts.KindAlias):
			return ""
		case f.Exprs[aliased].Op == facts.OpImport:
			return facts.WholeExport
		default:
			return f.LastName(aliased)
		}
	}))
}

// DeclsWithBase returns the types and the extensions that state a base of a name.
func (f *File) DeclsWithBase(name string) []Decl {
	return f.byBase.find(name, func(yield func(string, Decl) bool) {
		for bases, d := range declsBy(f, func(d Decl) []facts.ExprID { return f.Items(d.Facts().Bases) }) {
			for _, base := range bases {
				if !d.Is(facts.KindTypeParam) && !yield(f.LastName(base), d) {
					return
				}
			}
		}
	})
}

// WrappersOf returns the variables that may pass their calls on to an expression.
func (f *File) WrappersOf(wrapped facts.ExprID) []Decl {
	return f.byWrapped.find(wrapped, func(yield func(facts.ExprID, Decl) bool) {
		for items, d := range declsBy(f, func(d Decl) []facts.ExprID { return f.Items(d.Facts().Wraps) }) {
			for _, item := range items {
				if !yield(item, d) {
					return
				}
			}
		}
	})
}

// UsesOf returns the uses of a name.
func (f *File) UsesOf(name string) []facts.Use {
	return f.usesByName.find(name, usesBy(f, func(use facts.Use) string { return f.LastName(use.Expr) }))
}

// UsesOn returns the uses on a line.
func (f *File) UsesOn(line int) []facts.Use {
	first := func(line int) int {
		i, _ := slices.BinarySearchFunc(f.Uses, line, func(use facts.Use, line int) int { return int(use.Line) - line })
		return i
	}
	return f.Uses[first(line):first(line+1)]
}

// UseAt returns the use whose name starts at a place.
func (f *File) UseAt(line, column int) (use facts.Use, exists bool) {
	for _, use := range f.UsesOn(line) {
		if int(use.Column) == column {
			return use, true
		}
	}
	return facts.Use{}, false
}

// children returns the declarations of a name that are right inside this one.
func (d Decl) children(name string) []Decl {
	keyOf := func(inner Decl) child { return child{parent: inner.Facts().Parent, name: inner.Name()} }
	return d.File.byScope.find(child{parent: d.ID, name: name}, declsBy(d.File, keyOf))
}

// allChildren returns the declarations that are right inside this one.
func (d Decl) allChildren() []Decl {
	return d.File.byParent.find(d.ID, declsBy(d.File, func(inner Decl) facts.DeclID { return inner.Facts().Parent }))
}

// childrenOfKind returns the declarations of a kind that are right inside this one.
func (d Decl) childrenOfKind(kind facts.Kind) []Decl {
	keyOf := func(inner Decl) childKind { return childKind{parent: inner.Facts().Parent, kind: inner.Facts().Kind} }
	return d.File.byKind.find(childKind{parent: d.ID, kind: kind}, declsBy(d.File, keyOf))
}

// isScripted reports whether nothing checks a file before it runs.
func (f *File) isScripted() bool {
	return f.language.isDynamic && !words.IsAmong(path.Ext(f.Path), ".ts .tsx .mts .cts")
}

// SharesFolder reports whether a file is always loaded with the others of its folder.
func (f *File) SharesFolder() bool {
	return f.language.packageOf != nil && f.language.folderOfPackage(f.language.packageOf(f)) != ""
}

// IsInPackage reports whether other files know only the package of a file, so that its own name is nothing to them.
func (f *File) IsInPackage() bool { return f.language.packageOf != nil }
