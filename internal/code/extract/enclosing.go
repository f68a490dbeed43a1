package extract

// This file says what is around the code that is being read.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// InFunction reports whether what is declared now is local to a function.
func (b *Builder) InFunction() bool {
	kind := b.Decl(b.Parent).Kind
	return kind == facts.KindFunction || kind == facts.KindConstructor
}

// InType reports whether what is declared now is a member of a type.
func (b *Builder) InType() bool {
	kind := b.Decl(b.Parent).Kind
	return kind == facts.KindType || kind == facts.KindInterface || kind == facts.KindExtension
}

// ParentName returns the name of the declaration that is being read.
func (b *Builder) ParentName() string {
	return b.File.Names[b.Decl(b.Parent).Name]
}

// Enclosing returns the innermost declaration of one of some kinds, or else 0, which is the file.
func (b *Builder) Enclosing(kinds ...facts.Kind) facts.DeclID {
	id := b.Parent
	for id != 0 && !slices.Contains(kinds, b.Decl(id).Kind) {
		id = b.Decl(id).Parent
	}
	return id
}

// EnclosingType returns the innermost type or extension, or 0.
func (b *Builder) EnclosingType() facts.DeclID {
	return b.Enclosing(facts.KindType, facts.KindInterface, facts.KindExtension)
}

// EnclosingAnnounced returns the innermost declaration that other code may complete, or 0. Examples are a partial class
// of C#, and any class or module of Ruby that has a name.
func (b *Builder) EnclosingAnnounced() facts.DeclID {
	id := b.Parent
	for id != 0 && !b.Decl(id).Flags.Has(facts.Announced) {
		id = b.Decl(id).Parent
	}
	return id
}
