package follow

// This file finds the subtypes of a type, and the methods that override or implement a method.

import (
	"context"
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/resolve"
)

// subtype is a type, or an extension that makes its type one.
type subtype struct {
	resolve.Decl
	doubt resolve.Doubt
}

func (f *Finder) implementations(ctx context.Context, targets []query.Element) []Found {
	var found []Found
	for _, g := range f.groupsOf(targets) {
		for _, d := range g.decls {
			for _, sub := range f.implementing(ctx, d) {
				found = append(found, f.foundDeclaration(sub, g.elementOf[d]))
			}
		}
		// Without facts, a subtype is known by the name of its base on the line of its own.
		for _, match := range f.textMatches(ctx, g, true) {
			within := match.Within()
			mayBeType := within.Name != "" && within.Kind != "function"
			if mayBeType && within.Line == match.Line {
				found = append(found, match)
			}
		}
	}
	return withoutRepeats(found)
}

func (f *Finder) foundDeclaration(sub subtype, target query.Element) Found {
	line := int(sub.Facts().Line)
	element := f.ElementOf(sub.Decl)
	one := Found{File: element.File, Line: line, Name: sub.Name(), Reason: reasonFor(sub.doubt), Target: target}
	if sub.Is(facts.KindExtension) {
		one.Name = element.Name
	}
	one.declared = element
	return one
}

// implementing returns the subtypes of a type, or the overrides of a method.
func (f *Finder) implementing(ctx context.Context, d resolve.Decl) []subtype {
	if d.Is(facts.KindType, facts.KindInterface, facts.KindTypeAlias) {
		return f.implementors(ctx, d)
	}
	owner, hasOwner := f.resolver.Owner(d)
	if !hasOwner {
		return nil
	}
	var overrides []subtype
	for _, sub := range f.implementors(ctx, owner) {
		for _, override := range f.resolver.Overrides(sub.Decl, d) {
			overrides = append(overrides, subtype{Decl: override, doubt: sub.doubt})
		}
	}
	return overrides
}

// implementors returns the types whose values may stand for a type, by what they name or by what they have.
func (f *Finder) implementors(ctx context.Context, base resolve.Decl) []subtype {
	var found []subtype
	if base.IsNominal() {
		found = f.subtypes(ctx, base)
	}
	if !base.IsStructural() {
		return found
	}
	for _, candidate := range f.candidates(ctx, base) {
		doubt := f.resolver.Satisfies(candidate, base)
		if doubt != resolve.RuledOut && !candidate.Is(facts.KindInterface) {
			found = append(found, subtype{Decl: candidate, doubt: doubt})
		}
	}
	return found
}

// subtypes returns all that names a type as a base, directly or through others.
func (f *Finder) subtypes(ctx context.Context, base resolve.Decl) []subtype {
	all := []subtype{{Decl: base}}
	seen := map[resolve.Decl]bool{base: true}
	for i := 0; i < len(all) && ctx.Err() == nil; i++ {
		next, isDeclared := f.resolver.TypeOf(all[i].Decl)
		if i == 0 {
			next = base
		} else if !isDeclared || !next.PassesOnBases() {
			continue
		}
		for _, sub := range f.directSubtypes(ctx, next) {
			if !seen[sub.Decl] {
				seen[sub.Decl] = true
				all = append(all, subtype{Decl: sub.Decl, doubt: max(sub.doubt, all[i].doubt)})
			}
		}
	}
	return all[1:]
}

func (f *Finder) directSubtypes(ctx context.Context, base resolve.Decl) []subtype {
	var found []subtype
	for _, s := range f.sitesOf(ctx, []resolve.Decl{base}, []string{base.Name()}) {
		index := f.subtypesAt(s)
		for _, sub := range index.byBase[f.resolver.FirstPart(base)] {
			found = append(found, subtype{Decl: sub, doubt: resolve.Certain})
		}
		for _, sub := range index.byUnknownBase[base.Name()] {
			found = append(found, subtype{Decl: sub, doubt: resolve.ByName})
		}
	}
	return found
}

// subtypeIndex has the declarations of a site that state a base of its name.
type subtypeIndex struct {
	byBase        map[resolve.Decl][]resolve.Decl
	byUnknownBase map[string][]resolve.Decl
}

func (f *Finder) subtypesAt(s *site) *subtypeIndex {
	if s.subtypes != nil {
		return s.subtypes
	}
	index := &subtypeIndex{byBase: map[resolve.Decl][]resolve.Decl{}, byUnknownBase: map[string][]resolve.Decl{}}
	for _, file := range s.files {
		for _, sub := range file.DeclsWithBase(s.name) {
			bases, unknownNames := f.resolver.Bases(sub)
			for _, base := range bases {
				index.byBase[base] = append(index.byBase[base], sub)
			}
			for _, name := range unknownNames {
				index.byUnknownBase[name] = append(index.byUnknownBase[name], sub)
			}
		}
	}
	s.subtypes = index
	return index
}

// candidates returns the types that have the rarest method of an interface, as their own or from a base.
func (f *Finder) candidates(ctx context.Context, stated resolve.Decl) []resolve.Decl {
	names := f.resolver.MethodNames(stated)
	if len(names) == 0 {
		return nil
	}
	byRarity := func(a, b string) int { return len(f.files.Declaring(a)) - len(f.files.Declaring(b)) }
	rarest := slices.MinFunc(names, byRarity)
	all := f.OwnersOf(rarest, f.files.Language(stated.File.Path))
	seen := map[resolve.Decl]bool{}
	var distinct []resolve.Decl
	for i := 0; i < len(all) && ctx.Err() == nil; i++ {
		if seen[all[i]] {
			continue
		}
		seen[all[i]] = true
		distinct = append(distinct, all[i])
		for _, sub := range f.directSubtypes(ctx, all[i]) {
			all = append(all, sub.Decl)
		}
	}
	return distinct
}
