package resolve

// This file finds the extensions of a type. Thousands of types may each have one with the same member, and one type may
// have thousands. So each file is searched once, and what it has is filed under the types that it extends.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// extensionSearch says which files may extend a type. The zero search has none.
type extensionSearch struct {
	file    *File  // This file may.
	element string // So may those that have an element of this name,
	folder  string // as far as they are in this folder, unless it is empty.
	member  string // Unless it is empty, only the extensions with a member of this name are of interest.
}

// extendingByMember searches the files that declare the member.
func extendingByMember(_ value, member string) extensionSearch {
	return extensionSearch{element: member, member: member}
}

// extendingByName finds extensions in a language in which each is an element with the name of its type.
func extendingByName(extended value, member string) extensionSearch {
	if member == "" && extended.isOf(facts.KindType, facts.KindInterface) {
		return extensionSearch{element: extended.decl.Name()}
	}
	return extendingByMember(extended, member)
}

// extensionIndex has the extensions that have been found.
type extensionIndex struct {
	filed map[extensionKey][]Decl
	// unsettled has a key for each search that has been made, with the extensions whose types depend on a cycle.
	unsettled map[searchKey][]Decl
	found     memo[foundKey, []Decl]
}

type extensionKey struct {
	extended identity
	member   string // Each extension is also filed under the empty name.
}

type searchKey struct {
	extensionSearch
	family string
}

type foundKey struct {
	extensionKey
	searchKey
}

// extensions returns the extensions of a type that have a member. Without a member's name, it returns those that can
// be found by the name of the type.
func (r *Resolver) extensions(extended value, q question) []Decl {
	lang := q.from.language
	search := lang.extending(extended, q.name)
	if search.file == nil && search.element == "" {
		return nil
	}
	key := extensionKey{extended: extended.identity(), member: q.name}
	return r.extended.found.get(r, foundKey{key, searchKey{search, lang.family}}, func() []Decl {
		inFile := extensionSearch{file: search.file, member: search.member}
		elsewhere := extensionSearch{element: search.element, folder: search.folder, member: search.member}
		unsettled := slices.Concat(r.fileExtensions(inFile, lang), r.fileExtensions(elsewhere, lang))
		found := slices.DeleteFunc(unsettled, func(d Decl) bool {
			lacksMember := q.name != "" && len(d.children(q.name)) == 0
			return lacksMember || !slices.ContainsFunc(r.self(d), extended.isLike)
		})
		for _, d := range r.extended.filed[key] {
			if r.covers(search, d.File) && d.File.language.family == lang.family {
				found = append(found, d)
			}
		}
		return inOrder(found)
	})
}

// covers reports whether a search looks in a file. What other searches have filed must not change its result.
func (r *Resolver) covers(search extensionSearch, f *File) bool {
	if f == search.file {
		return true
	}
	isInFolder := search.folder == "" || search.folder == folderOf(f.Path)
	return search.element != "" && isInFolder && r.isDeclaring(f, search.element)
}

// fileExtensions files what a search finds, and returns the extensions that cannot be filed yet.
func (r *Resolver) fileExtensions(search extensionSearch, lang *language) (unsettled []Decl) {
	key := searchKey{search, lang.family}
	waiting, isSearched := r.extended.unsettled[key]
	switch {
	case isSearched:
	case search.file != nil:
		waiting = extensionsIn(search.file, search.member)
	case search.element != "":
		for f := range r.filesAt(InFolder(r.source.Declaring(search.element), search.folder), lang) {
			waiting = append(waiting, r.fileExtensions(extensionSearch{file: f, member: search.member}, lang)...)
		}
	}
	for _, extension := range waiting {
		var types meaning
		if r.isSettled(func() { types = r.self(extension) }) {
			r.extended.file(extension, types, search.member)
		} else {
			unsettled = append(unsettled, extension)
		}
	}
	r.extended.unsettled[key] = unsettled
	return unsettled
}

// extensionsIn returns the extensions in a file that have a member or, if its name is empty, all of them.
func extensionsIn(f *File, member string) []Decl {
	var found []Decl
	if member == "" {
		for kind, d := range declsBy(f, func(d Decl) facts.Kind { return d.Facts().Kind }) {
			if kind == facts.KindExtension {
				found = append(found, d)
			}
		}
		return found
	}
	for _, d := range f.DeclsNamed(member) {
		if d.Parent().Is(facts.KindExtension) {
			found = append(found, d.Parent())
		}
	}
	return slices.Compact(found)
}

// file notes an extension under a member or, if its name is empty, under all that it has.
func (x *extensionIndex) file(extension Decl, types meaning, member string) {
	members := []string{member}
	if member == "" {
		for _, d := range extension.allChildren() {
			members = append(members, d.Name())
		}
	}
	for _, extended := range types {
		for _, name := range members {
			key := extensionKey{extended: extended.identity(), member: name}
			x.filed[key] = append(x.filed[key], extension)
		}
	}
}
