package resolve

// This file finds the declarations of a name in all files. There may be thousands, so each list is made once, and is
// divided once into the groups that questions ask for.

import (
	"iter"
	"slices"
)

// filesAt returns the files at some paths that have facts which a language can refer to.
func (r *Resolver) filesAt(paths []string, lang *language) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for _, path := range paths {
			r.stopIfCancelled()
			own := r.languages[r.source.Language(path)]
			if own != nil && own.family == lang.family && r.File(path) != nil && !yield(r.File(path)) {
				return
			}
		}
	}
}

// isDeclaring reports whether a file is known to have an element of a name.
func (r *Resolver) isDeclaring(f *File, name string) bool {
	_, isListed := slices.BinarySearch(r.source.Declaring(name), f.Path)
	return isListed
}

type familyName struct{ family, name string }

// allNamed returns the declarations of a name at any depth, in the files of a family that have it as an element.
func (r *Resolver) allNamed(name string, lang *language) []Decl {
	return r.named.get(r, familyName{lang.family, name}, func() []Decl {
		var found []Decl
		for f := range r.filesAt(r.source.Declaring(name), lang) {
			found = append(found, f.DeclsNamed(name)...)
		}
		return found
	})
}

// unlisted returns the declarations of a name in the asking file, if allNamed lacks them because none is an element.
func (r *Resolver) unlisted(q question) []Decl {
	if r.isDeclaring(q.from, q.name) {
		return nil
	}
	return q.from.DeclsNamed(q.name)
}

// everywhere returns all the declarations of a name, in the files that are known to have one and in the asking one.
func (r *Resolver) everywhere(q question) []Decl {
	all := r.allNamed(q.name, q.from.language)
	if own := r.unlisted(q); len(own) > 0 {
		return slices.Concat(all, own)
	}
	return all
}

type groupingKey struct {
	familyName
	way string
}

// grouped returns the declarations of a name by their keys. Each way of grouping must always come with the same keyOf.
func (r *Resolver) grouped(way, name string, lang *language, keyOf func(Decl) (string, bool)) map[string][]Decl {
	return r.groupings.get(r, groupingKey{familyName{lang.family, name}, way}, func() map[string][]Decl {
		groups := map[string][]Decl{}
		for _, d := range r.allNamed(name, lang) {
			if key, hasKey := keyOf(d); hasKey {
				groups[key] = append(groups[key], d)
			}
		}
		return groups
	})
}

// anywhere returns the declarations of a name at the top level of the files that a function accepts. Each family of
// languages must always give the same function.
func (r *Resolver) anywhere(q question, accepts func(*File) bool) meaning {
	s := step{task: findingAnywhere, name: q.from.language.family + "\n" + q.name, want: q.want}
	found := r.once(s, func() meaning {
		var all meaning
		for f := range r.filesAt(r.source.Declaring(q.name), q.from.language) {
			if accepts(f) {
				all = all.or(r.declaredIn(f.Decl(0), q, 0))
			}
		}
		return all
	})
	return doubtingFarther(q.from, found)
}
