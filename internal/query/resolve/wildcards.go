package resolve

// This file finds a name among all that a scope imports at once.
//
// A barrel exports thousands of modules with a wildcard each, and to ask every one for every name would take quadratic
// time. So the search for a scope with many wildcards runs backwards: from the modules that declare the name, through
// those that export them in turn, to the few wildcards that can lead to it.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// throughWildcards finds a name through the wildcards of a scope, except those that have a flag.
func (r *Resolver) throughWildcards(scope Decl, q question, hidden facts.Flags) meaning {
	var found meaning
	for _, d := range r.wildcardsFor(scope, q.name, hidden) {
		isAsked := func(left facts.ExprID) bool { return d.File.LastName(left) == q.name }
		if !slices.ContainsFunc(d.File.Items(d.Facts().Params), isAsked) {
			found = scope.File.language.addImported(r, found, r.importedBy(d), q)
		}
	}
	return found
}

// addImported adds what one more wildcard imports under a name to what the earlier ones do.
func (r *Resolver) addImported(earlier, imported meaning, q question) meaning {
	return earlier.or(imported.each(func(v value) meaning { return r.find(v, q) }))
}

// unseenImport returns an unknown value if a wildcard in or around a scope leads nowhere, and so may import any name.
func (r *Resolver) unseenImport(scope Decl) meaning {
	found := r.once(step{task: findingUnseen, file: scope.File, id: int32(scope.ID)}, func() meaning {
		for _, d := range scope.wildcards(facts.Outward) {
			if slices.ContainsFunc(r.importedBy(d), value.isUnknown) {
				return anything()
			}
		}
		return nil
	})
	if len(found) > 0 || scope.ID == 0 {
		return found
	}
	return r.unseenImport(scope.Parent())
}

func (r *Resolver) importedBy(wildcard Decl) meaning {
	return r.evaluateAs(wildcard.File, wildcard.Facts().Value, wantType)
}

// wildcards returns those of a scope, except those that have a flag.
func (d Decl) wildcards(hidden facts.Flags) []Decl {
	var found []Decl
	for _, inner := range d.children("") {
		if inner.Is(facts.KindWildcard) && !inner.has(hidden) {
			found = append(found, inner)
		}
	}
	return found
}

// exports knows the modules to which the wildcards of barrels lead, directly or through others.
type exports struct {
	barrels   map[barrelKey]*barrel
	declaring map[string][]Decl
	exporters map[Decl][]Decl // These export a module with a wildcard.
	isListed  map[Decl]bool
	unread    []Decl
	open      map[Decl]bool // These may export any name, or are still being read.
}

func newExports() exports {
	return exports{
		barrels: map[barrelKey]*barrel{}, declaring: map[string][]Decl{}, exporters: map[Decl][]Decl{},
		isListed: map[Decl]bool{}, open: map[Decl]bool{},
	}
}

type barrelKey struct {
	scope  Decl
	hidden facts.Flags
}

// barrel is a scope with many wildcards.
type barrel struct {
	wildcards []Decl
	unread    []Decl // Where these lead is not known yet.
	open      []Decl // These may import any name.
	byModule  map[Decl][]Decl
	isReading bool
}

// wildcardsFor returns the wildcards of a scope that may import a name, in their order.
func (r *Resolver) wildcardsFor(scope Decl, name string, hidden facts.Flags) []Decl {
	const fewWildcards = 8
	if len(scope.children("")) <= fewWildcards {
		return scope.wildcards(hidden)
	}
	key := barrelKey{scope: scope, hidden: hidden}
	b := r.exports.barrels[key]
	if b == nil {
		all := scope.wildcards(hidden)
		b = &barrel{wildcards: all, unread: all, byModule: map[Decl][]Decl{}}
		r.exports.barrels[key] = b
	}
	if len(b.wildcards) <= fewWildcards || b.isReading {
		return b.wildcards
	}
	r.readBarrel(b)
	modules, areFew := r.exports.leadingTo(name, key, len(b.wildcards))
	if !areFew {
		return b.wildcards
	}
	found := slices.Clone(b.open)
	for _, module := range modules {
		found = append(found, b.byModule[module]...)
	}
	return inOrder(found)
}

// readBarrel finds out where the wildcards of a barrel lead.
func (r *Resolver) readBarrel(b *barrel) {
	b.isReading = true
	defer func() { b.isReading = false }()
	for ; len(b.unread) > 0; b.unread = b.unread[1:] {
		wildcard := b.unread[0]
		modules, isOpen := r.modulesOf(wildcard)
		if isOpen {
			b.open = append(b.open, wildcard)
		}
		for _, module := range modules {
			b.byModule[module] = append(b.byModule[module], wildcard)
		}
	}
	for len(r.exports.unread) > 0 {
		module := r.exports.unread[0]
		r.exports.unread = r.exports.unread[1:]
		r.readExports(module)
	}
}

// modulesOf returns the modules that a wildcard imports, and lists them to be read. The wildcard is open if it may also
// import something else, such as a package or the members of a type.
func (r *Resolver) modulesOf(wildcard Decl) (modules []Decl, isOpen bool) {
	var imported meaning
	isOpen = !r.isSettled(func() { imported = r.importedBy(wildcard) })
	for _, v := range imported {
		switch {
		case v.is(facts.KindModule):
			modules = append(modules, v.decl)
		case v.sort == outside:
			isOpen = isOpen || wildcard.File.language.extendsOutsideTypes()
		case v.sort != unknown:
			isOpen = true
		}
	}
	for _, module := range modules {
		if !r.exports.isListed[module] {
			r.exports.isListed[module] = true
			r.exports.unread = append(r.exports.unread, module)
		}
	}
	return modules, isOpen
}

func (r *Resolver) readExports(module Decl) {
	e := &r.exports
	e.open[module] = true
	names, isOpen := module.File.language.undeclaredNames(r, module)
	for _, d := range module.allChildren() {
		if !d.has(facts.Private) {
			names = append(names, d.Name())
		}
	}
	for _, name := range names {
		e.declaring[name] = append(e.declaring[name], module)
	}
	for _, wildcard := range module.wildcards(facts.Private) {
		modules, hasMore := r.modulesOf(wildcard)
		isOpen = isOpen || hasMore
		for _, exported := range modules {
			e.exporters[exported] = append(e.exporters[exported], module)
		}
	}
	if !isOpen {
		delete(e.open, module)
	}
}

// leadingTo returns the modules that may export a name to a barrel, unless it is faster to ask all its wildcards.
func (e *exports) leadingTo(name string, asking barrelKey, wildcards int) (modules []Decl, areFew bool) {
	most := 4 * wildcards
	if len(e.declaring[name])+len(e.open) > most {
		return nil, false
	}
	waiting := slices.Clone(e.declaring[name])
	for module := range e.open {
		waiting = append(waiting, module)
	}
	seen := map[Decl]bool{}
	for i := 0; i < len(waiting); i++ {
		module := waiting[i]
		if seen[module] {
			continue
		}
		seen[module] = true
		modules = append(modules, module)
		if asking == (barrelKey{scope: module, hidden: facts.Private}) {
			continue // What comes back to the barrel in a circle adds nothing to what it exports.
		}
		if len(waiting)+len(e.exporters[module]) > most {
			return nil, false
		}
		waiting = append(waiting, e.exporters[module]...)
	}
	return modules, true
}
