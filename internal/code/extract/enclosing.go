package extract

// This file says what is around the code that is being read.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// inFunction reports whether what is declared now is local to a function.
func (b *Builder) inFunction() bool {
	kind := b.decl(b.parent).Kind
	return kind == facts.KindFunction || kind == facts.KindConstructor
}

// inType reports whether what is declared now is a member of a type.
func (b *Builder) inType() bool {
	kind := b.decl(b.parent).Kind
	return kind == facts.KindType || kind == facts.KindInterface || kind == facts.KindExtension
}

// parentName returns the name of the declaration that is being read.
func (b *Builder) parentName() string {
	return b.file.Names[b.decl(b.parent).Name]
}

// enclosing returns the innermost declaration of one of some kinds, or else 0, which is the file.
func (b *Builder) enclosing(kinds ...facts.Kind) declID {
	id := b.parent
	for id != 0 && !slices.Contains(kinds, b.decl(id).Kind) {
		id = b.decl(id).Parent
	}
	return id
}

// enclosingType returns the innermost type or extension, or 0.
func (b *Builder) enclosingType() declID {
	return b.enclosing(facts.KindType, facts.KindInterface, facts.KindExtension)
}

// enclosingAnnounced returns the innermost declaration that other code may complete, or 0. Examples are a partial class
// of C#, and any class or module of Ruby that has a name.
func (b *Builder) enclosingAnnounced() declID {
	id := b.parent
	for id != 0 && !b.decl(id).Flags.Has(facts.Announced) {
		id = b.decl(id).Parent
	}
	return id
}
