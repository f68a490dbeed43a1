package resolve

// This file has a declaration, and what its own file says about it.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// Decl is a declaration in a file of the checkout. The zero Decl is none.
type Decl struct {
	File *File
	ID   facts.DeclID
}

// Decl returns one of the file's declarations. The declaration 0 is the file itself.
func (f *File) Decl(id facts.DeclID) Decl {
	return Decl{File: f, ID: id}
}

// Facts returns what is stored about the declaration.
func (d Decl) Facts() *facts.Decl {
	return &d.File.Decls[d.ID]
}

// Name returns the declaration's name, which may be empty.
func (d Decl) Name() string {
	return d.File.Names[d.Facts().Name]
}

// MayBeUnwritten reports whether code may call the declaration by a sign, without writing its name.
func (d Decl) MayBeUnwritten() bool {
	return d.Is(facts.KindFunction) && isAmong(d.Name(), d.File.language.unwritten)
}

// Synonyms returns the other names that the language gives the declaration, as "size" for a method "getSize".
func (d Decl) Synonyms() []string {
	return d.File.language.synonyms(d)
}

// Parent returns the declaration around this one. That of a file is the file.
func (d Decl) Parent() Decl {
	return d.File.Decl(d.Facts().Parent)
}

// Is reports whether the declaration is of one of some kinds.
func (d Decl) Is(kinds ...facts.Kind) bool {
	return slices.Contains(kinds, d.Facts().Kind)
}

// IsMember reports whether the declaration belongs to a type.
func (d Decl) IsMember() bool {
	return d.Parent().holdsMembers()
}

// IsReachableFrom reports whether a file's path allows it to name the declaration.
func (d Decl) IsReachableFrom(path string) bool {
	return !d.File.language.exportsByCase || isCapitalised(d.Name()) || folderOf(path) == folderOf(d.File.Path)
}

func (d Decl) holdsMembers() bool {
	return d.Is(facts.KindType, facts.KindInterface, facts.KindExtension)
}

func (d Decl) has(flag facts.Flags) bool {
	return d.Facts().Flags.Has(flag)
}

// enclosing returns the declaration itself or the nearest one around it that is of one of some kinds, or else the file.
func (d Decl) enclosing(kinds ...facts.Kind) Decl {
	for d.ID != 0 && !d.Is(kinds...) {
		d = d.Parent()
	}
	return d
}

// statedParameters returns the expression that a function states for each of its parameters.
func (d Decl) statedParameters() []facts.ExprID {
	return d.File.Items(d.Facts().Params)
}

// children returns the declarations of a name that are right inside this one.
func (d Decl) children(name string) []Decl {
	f := d.File
	if f.children == nil {
		f.children = make(map[child][]facts.DeclID, len(f.Decls))
		for id, inner := range f.Decls[1:] {
			key := child{parent: inner.Parent, name: f.Names[inner.Name]}
			f.children[key] = append(f.children[key], facts.DeclID(id+1))
		}
	}
	var found []Decl
	for _, id := range f.children[child{parent: d.ID, name: name}] {
		found = append(found, f.Decl(id))
	}
	return found
}

// childrenOfKind returns the declarations of some kinds that are right inside this one.
func (d Decl) childrenOfKind(kinds ...facts.Kind) []Decl {
	var found []Decl
	for id := d.ID + 1; int(id) < len(d.File.Decls); id++ {
		if inner := d.File.Decl(id); inner.Facts().Parent == d.ID && inner.Is(kinds...) {
			found = append(found, inner)
		}
	}
	return found
}
