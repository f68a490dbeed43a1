package extract

// This file links elements to declarations. The two come from separate walks, which agree on where a name stands.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/vidx/vidx/internal/code/facts"
)

// Range is the bytes from one offset up to another.
type Range struct {
	Start, End int
}

// position is the offset at which a declaration has its name or, if it has none, starts.
type position struct {
	id     facts.DeclID
	offset int
}

// Link is told where the next elements of the file have their names, once the file or a cell of it has been read. The
// first of them has the given index.
func (b *Builder) Link(first int, names []Range) {
	declared := b.unlinked
	b.unlinked = nil
	slices.SortStableFunc(declared, func(x, y position) int { return cmp.Compare(x.offset, y.offset) })
	for i, name := range names {
		from := sort.Search(len(declared), func(j int) bool { return declared[j].offset >= name.Start })
		to := sort.Search(len(declared), func(j int) bool { return declared[j].offset >= name.End })
		for _, id := range b.ownDeclarations(declared[from:to]) {
			b.File.Links = append(b.File.Links, facts.Link{Element: int32(first + i), Decl: id})
		}
	}
}

// ownDeclarations chooses among those that stand in the name of an element. A name such as "Stack<T>::push" or
// "exports.push" may declare more than the element itself.
func (b *Builder) ownDeclarations(inName []position) []facts.DeclID {
	const (
		none = iota
		nameless
		alias
		named
	)
	var own []facts.DeclID
	best := nameless
	for _, p := range inName {
		d := b.Decl(p.id)
		fit := named
		switch {
		case d.Kind == facts.KindTypeParam, b.File.Names[d.Name] == UnnamedCode:
			fit = none
		case d.Name == 0, d.Kind == facts.KindNamespace:
			fit = nameless
		case d.Kind == facts.KindAlias:
			fit = alias
		}
		if fit > best {
			own, best = nil, fit
		}
		if fit == best {
			own = append(own, p.id)
		}
	}
	if best == nameless {
		return own[max(len(own)-1, 0):] // Of the namespaces in "Shop.Carts", it is the last.
	}
	return own
}
