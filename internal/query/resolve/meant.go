package resolve

// This file says what a use or an import refers to.

import "github.com/vidx/vidx/internal/code/facts"

// Meant returns the declarations that a use refers to. It reports whether nothing else may be meant.
func (r *Resolver) Meant(f *File, use facts.Use) (decls []Decl, isKnown bool) {
	referents := ask(r, anything(), func() meaning { return r.referents(f, use) })
	return declsIn(referents), referents.isKnown()
}

// Imported returns the modules that an import path leads to from a file, and what they export in their own place.
func (r *Resolver) Imported(f *File, path string) []Decl {
	return declsIn(ask(r, nil, func() meaning { return f.language.imports(r, f.Decl(0), path) }))
}

func declsIn(m meaning) []Decl {
	var decls []Decl
	for _, v := range m {
		if v.sort == declared {
			decls = append(decls, v.decl)
		}
	}
	return decls
}
