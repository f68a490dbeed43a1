package resolve

// This file joins the parts of a type that is declared in several places, such as a partial class of C# or any class of
// Ruby. The first part stands for the type in all values, so that they can be compared.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// isPart reports whether other declarations may add to this one.
func (d Decl) isPart() bool {
	return d.File.language.fullName != nil && d.Is(facts.KindType, facts.KindInterface) && d.has(facts.Announced)
}

// parts returns all the declarations of a type, in the order of their paths. For anything else, it returns just that.
func (r *Resolver) parts(d Decl) []Decl {
	if !d.isPart() {
		return []Decl{d}
	}
	if known, isKnown := r.allParts[d]; isKnown {
		return known
	}
	lang := d.File.language
	fullName := lang.fullName(r, d)
	all := slices.DeleteFunc(r.allNamed(d.Name(), lang), func(other Decl) bool {
		return !other.isPart() || other.File.language != lang || lang.fullName(r, other) != fullName
	})
	if !slices.Contains(all, d) {
		all = []Decl{d} // It is no element, so no other part can find it.
	}
	for _, part := range all {
		r.allParts[part] = all
	}
	return all
}

// mainPart returns the declaration that stands for all the parts of a type. For anything else, it returns that.
func (r *Resolver) mainPart(d Decl) Decl {
	if !d.isPart() {
		return d
	}
	return r.parts(d)[0]
}

func (r *Resolver) asMainPart(v value) meaning {
	if v.sort == declared {
		v.decl = r.mainPart(v.decl)
	}
	return meaning{v}
}

// allNamed returns the declarations of a name at any depth, in the files of a family that have it as an element.
func (r *Resolver) allNamed(name string, lang *language) []Decl {
	var found []Decl
	for _, path := range r.source.Declaring(name) {
		if !r.isOfFamily(path, lang) {
			continue
		}
		f := r.File(path)
		for id, d := range f.Decls {
			if id > 0 && f.Names[d.Name] == name {
				found = append(found, f.Decl(facts.DeclID(id)))
			}
		}
	}
	return found
}

// qualifiedName returns the name of a declaration, after those of all that is around it.
func qualifiedName(d Decl) string {
	if d.ID == 0 {
		return d.Name()
	}
	return dotted(qualifiedName(d.Parent()), d.Name())
}
