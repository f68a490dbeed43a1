package follow

// This file has what the questions about a change need to know of references.

import (
	"context"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/resolve"
)

// Resolver returns the resolver of the checkout.
func (f *Finder) Resolver() *resolve.Resolver { return f.resolver }

// Checkout returns the checkout.
func (f *Finder) Checkout() query.Checkout { return f.files.checkout }

// Declaring returns the paths of the files that may declare a name.
func (f *Finder) Declaring(name string) []string { return f.files.Declaring(name) }

// Dependents returns the calls of a function, the uses of any other element, or the lines that lead to a file.
func (f *Finder) Dependents(ctx context.Context, e query.Element) []Found {
	var found []Found
	switch {
	case e.Kind == element.WholeFile:
		found = f.usesOfFile(ctx, e)
	case element.IsFunction(e.Kind):
		found = f.follow(ctx, []query.Element{e}, api.Callers, 1)
	default:
		found = f.follow(ctx, []query.Element{e}, api.Refs, 1)
	}
	return slices.DeleteFunc(found, Found.isMention)
}

// Unparsed returns the possible uses of some elements that the facts lack, as in templates and strings, and the
// mentions that may look them up. The elements may be those of another checkout.
func (f *Finder) Unparsed(ctx context.Context, targets []query.Element) []Found {
	isMereMention := func(one Found) bool { return one.isMention() && !one.MayLookUp }
	return slices.DeleteFunc(f.withRemainingWords(ctx, targets, false, nil), isMereMention)
}

// Site is a name in a file.
type Site struct{ Name, Path string }

// Sites returns the names by which some declarations of related languages may be used, each with every such file.
func (f *Finder) Sites(ctx context.Context, decls []resolve.Decl, names ...string) []Site {
	var all []Site
	for _, s := range f.sitesOf(ctx, decls, append(f.namesOf(ctx, decls), names...)) {
		for _, file := range s.files {
			all = append(all, Site{Name: s.name, Path: file.Path})
		}
	}
	return all
}

// Implementors returns the types, and the extensions of types, that certainly stand for a type.
func (f *Finder) Implementors(ctx context.Context, base resolve.Decl) []resolve.Decl {
	var certain []resolve.Decl
	for _, sub := range f.implementors(ctx, base) {
		if sub.doubt == resolve.Certain && !sub.Is(facts.KindInterface) {
			certain = append(certain, sub.Decl)
		}
	}
	return certain
}

// Subtypes returns the types that certainly get the members of a type.
func (f *Finder) Subtypes(ctx context.Context, base resolve.Decl) []resolve.Decl {
	var certain []resolve.Decl
	for _, sub := range f.subtypes(ctx, base) {
		if sub.doubt == resolve.Certain && sub.Is(facts.KindType, facts.KindInterface) {
			certain = append(certain, sub.Decl)
		}
	}
	return certain
}

// OwnersOf returns the types that declare a method of a name, in files that are related to a language.
func (f *Finder) OwnersOf(method, language string) []resolve.Decl {
	var owners []resolve.Decl
	for _, path := range f.files.Declaring(method) {
		file := f.resolver.File(path)
		if file == nil || !f.resolver.AreRelated(language, f.files.Language(path)) {
			continue
		}
		for _, d := range file.DeclsNamed(method) {
			if owner, hasOwner := f.resolver.Owner(d); hasOwner && d.Is(facts.KindFunction) {
				owners = append(owners, owner)
			}
		}
	}
	return owners
}
