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

// wholeType is all the parts of a type.
type wholeType struct {
	parts        []Decl // They are in the order of their paths.
	children     map[string][]Decl
	constructors []Decl
}

// wholeOf takes one of the parts.
func (r *Resolver) wholeOf(d Decl) *wholeType {
	if known := r.wholes[d]; known != nil {
		return known
	}
	lang := d.File.language
	whole := &wholeType{parts: []Decl{d}, children: map[string][]Decl{}}
	if r.isDeclaring(d.File, d.Name()) { // Otherwise it is no element, so no other part can find it.
		keyOf := func(other Decl) (string, bool) {
			if !other.isPart() {
				return "", false
			}
			return other.File.language.fullName(r, other), true
		}
		whole.parts = r.grouped("by whole type", d.Name(), lang, keyOf)[lang.fullName(r, d)]
	}
	for _, part := range whole.parts {
		r.wholes[part] = whole
		for _, inner := range part.allChildren() {
			whole.children[inner.Name()] = append(whole.children[inner.Name()], inner)
			if inner.Is(facts.KindConstructor) {
				whole.constructors = append(whole.constructors, inner)
			}
		}
	}
	return whole
}

// parts returns all the declarations of a type, in the order of their paths. For anything else, it returns just that.
func (r *Resolver) parts(d Decl) []Decl {
	if !d.isPart() {
		return []Decl{d}
	}
	return r.wholeOf(d).parts
}

// inParts returns the declarations of a name that are right inside any part of a type.
func (r *Resolver) inParts(d Decl, name string) []Decl {
	if !d.isPart() {
		return d.children(name)
	}
	return slices.Clip(r.wholeOf(d).children[name])
}

// ownConstructors returns those in the parts of a type.
func (r *Resolver) ownConstructors(d Decl) []Decl {
	if !d.isPart() {
		return d.childrenOfKind(facts.KindConstructor)
	}
	return r.wholeOf(d).constructors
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

// qualifiedName returns the name of a declaration, after those of all that is around it.
func qualifiedName(d Decl) string {
	if d.ID == 0 {
		return d.Name()
	}
	return dotted(qualifiedName(d.Parent()), d.Name())
}
