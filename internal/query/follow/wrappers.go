package follow

// This file finds the calls that reach a function under a name that no import gives it. After "Gauge = memo(Dial)", a
// call of Gauge may be one of Dial.

import (
	"context"
	"slices"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/resolve"
)

// newWrappers returns an empty group for the variables that wrap this one's declarations. Each stands for the element
// that it wraps.
func (g *group) newWrappers() *group {
	return &group{language: g.language, elementOf: map[resolve.Decl]query.Element{}, wrapped: g}
}

// addWrappersOf adds the variables whose values are made of a use, which may refer to the given element. That is zero
// if the use refers to something else, or to any of several.
func (g *group) addWrappersOf(use resolve.Use, meant query.Element) {
	if meant.File == nil || use.Role != facts.InCode {
		return
	}
	for _, wrapper := range use.File.WrappersOf(use.Expr) {
		if !g.has(wrapper) && slices.ContainsFunc(g.wrapped.decls, mayBeCalled) {
			g.decls = append(g.decls, wrapper)
			g.elementOf[wrapper] = meant
		}
	}
}

// has also looks at what the group wraps, since two variables may be made of each other.
func (g *group) has(d resolve.Decl) bool {
	for ; g != nil; g = g.wrapped {
		if _, isIn := g.elementOf[d]; isIn {
			return true
		}
	}
	return false
}

// mayBeCalled is false for a plain constant, which a wrapper is only configured with.
func mayBeCalled(d resolve.Decl) bool {
	return !d.Is(facts.KindVariable) || d.Facts().Wraps != 0 || d.File.Exprs[d.Facts().Value].Op == facts.OpCall
}

// callsThrough returns the calls of some wrappers. Nothing tells whether a wrapper does call what it was given.
func (f *Finder) callsThrough(ctx context.Context, wrappers *group) []Found {
	if len(wrappers.decls) == 0 {
		return nil
	}
	found := f.usesOf(ctx, wrappers, true)
	for i := range found {
		found[i].Reason = max(found[i].Reason, Value)
	}
	return found
}

// tagsOf returns the tags that have the name of a component and no import, as Nuxt and global components allow.
func (f *Finder) tagsOf(g *group) []Found {
	var found []Found
	for _, e := range g.elements {
		parts := words.Parts(e.Name)
		if e.Kind != element.Component || len(parts) == 0 {
			continue
		}
		for _, path := range f.mentioning(parts[0], g.language) { // The tag may be written "cart-item".
			found = append(found, f.tagsIn(f.resolver.File(path), e)...)
		}
	}
	return found
}

func (f *Finder) tagsIn(file *resolve.File, component query.Element) []Found {
	if file == nil {
		return nil
	}
	var found []Found
	for _, use := range file.UsesOf(component.Name) {
		if use.Role == facts.InUnreadCode {
			one := f.FoundAt(file, use, Text)
			one.Target = component
			found = append(found, one)
		}
	}
	return found
}
