package resolve

// This file finds what a name that stands alone refers to, and the members of modules and packages.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// lookUp finds a name in a scope, or in the nearest scope around it that has it.
func (r *Resolver) lookUp(innermost Decl, q question) meaning {
	return r.lookUpBy((*Resolver).inScope, innermost, q)
}

// scopeSearch finds a name in one of the scopes around its use.
type scopeSearch func(r *Resolver, scope Decl, isInnermost bool, q question) meaning

func (r *Resolver) lookUpBy(search scopeSearch, innermost Decl, q question) meaning {
	lang := q.from.language
	for scope := innermost; ; scope = scope.Parent() {
		if found := search(r, scope, scope == innermost, q); len(found) > 0 {
			return found
		}
		if scope.ID == 0 || scope.Is(facts.KindModule) && lang.closedModules {
			return lang.unbound(r, innermost, q)
		}
	}
}

func (r *Resolver) inScope(scope Decl, isInnermost bool, q question) meaning {
	if scope.holdsMembers() {
		return r.inTypeScope(scope, isInnermost, q)
	}
	found := r.declaredIn(scope, q, facts.Outward)
	isDefinition := func(v value) bool { return v.sort != declared || !v.decl.has(facts.Announced) }
	if key, addsToPackage := packageOf(scope); addsToPackage && !slices.ContainsFunc(found, isDefinition) {
		found = found.or(r.inPackage(key, q))
	}
	if len(found) > 0 {
		return found
	}
	return r.throughWildcards(scope, q, facts.Outward)
}

// inheritedFromUnknown returns an unknown value if a type around a scope may have members that cannot be seen.
func (r *Resolver) inheritedFromUnknown(scope Decl, q question) meaning {
	isUnknown := func(self value) bool { return !r.ancestors(self).isKnown() }
	for ; scope.ID != 0 && q.want != wantType; scope = scope.Parent() {
		if scope.holdsMembers() && slices.ContainsFunc(r.self(scope), isUnknown) {
			return anything()
		}
	}
	return nil
}

// inTypeScope finds a name in the body of a type. In most languages, its methods see only its type parameters.
func (r *Resolver) inTypeScope(owner Decl, isInnermost bool, q question) meaning {
	lang := q.from.language
	own := r.declaredIn(owner, q, facts.Assigned)
	parameters := own.where(func(v value) bool { return v.is(facts.KindTypeParam) })
	switch {
	case len(parameters) > 0:
		return parameters
	case lang.implicitSelf:
		return r.self(owner).each(func(self value) meaning { return r.find(self, q) })
	case lang.bodyIsScope && isInnermost:
		return own
	default:
		return nil
	}
}

// declaredIn returns what a name is declared as right inside something, except by declarations that have a flag.
func (r *Resolver) declaredIn(scope Decl, q question, hidden facts.Flags) meaning {
	var found meaning
	for _, d := range scope.children(q.name) {
		if !d.has(hidden) {
			found = found.or(r.behind(d, q.want).where(q.accepts))
		}
	}
	return found
}

// accepts reports whether a value is of the kind that is wanted.
func (q question) accepts(v value) bool {
	if v.sort != declared {
		return true
	}
	isType := v.is(facts.KindType, facts.KindInterface, facts.KindTypeAlias, facts.KindTypeParam, facts.KindModule)
	switch q.want {
	case wantAny:
		return true
	case wantMacro:
		return v.is(facts.KindMacro)
	case wantType:
		return isType || v.is(facts.KindMacro) && v.decl.File.language.macrosAreText
	case wantMethod:
		return v.isFunction()
	case wantField:
		return isType || v.isProperty()
	case wantStatic, wantNonStatic:
		return v.decl.has(facts.Static) == (q.want == wantStatic)
	default:
		return !v.is(facts.KindMacro, facts.KindModule)
	}
}

// throughWildcards finds a name among all that a scope imports at once.
func (r *Resolver) throughWildcards(scope Decl, q question, hidden facts.Flags) meaning {
	var found meaning
	for _, d := range scope.children("") {
		if d.Is(facts.KindWildcard) && !d.has(hidden) {
			imported := r.evaluateAs(d.File, d.Facts().Value, wantType)
			found = found.or(imported.each(func(v value) meaning { return r.find(v, q) }))
		}
	}
	return found
}

// inModule finds a name as other files see it in a module.
func (r *Resolver) inModule(module Decl, q question) meaning {
	s := step{task: findingInModule, file: module.File, id: int32(module.ID), name: q.name, want: q.want}
	found := r.once(s, func() meaning {
		if own := r.declaredIn(module, q, facts.Private); len(own) > 0 {
			return own
		}
		return r.throughWildcards(module, q, facts.Private)
	})
	if len(found) > 0 {
		return found
	}
	s.task = findingUndeclared
	return r.once(s, func() meaning { return module.File.language.undeclared(r, module, q) })
}

// packageOf returns the package that the declarations inside a file or a namespace belong to.
func packageOf(scope Decl) (key string, exists bool) {
	lang := scope.File.language
	switch {
	case lang.packageOf == nil:
		return "", false
	case scope.ID == 0:
		return lang.packageOf(scope.File), true
	case scope.Is(facts.KindNamespace):
		outer, exists := packageOf(scope.Parent())
		return dotted(outer, scope.Name()), exists
	default:
		return "", false
	}
}

// dotted joins two names, either of which may be empty.
func dotted(outer, inner string) string {
	return strings.Trim(outer+"."+inner, ".")
}

// inPackage finds a name in all the files of a package. Two programs in one repository may each have such a package, so
// only the files that are nearest to the asking one are beyond doubt.
func (r *Resolver) inPackage(key string, q question) meaning {
	lang := q.from.language
	s := step{task: findingInPackage, name: lang.family + "\n" + key + "\n" + q.name, want: q.want}
	found := r.once(s, func() meaning {
		var all meaning
		for _, path := range r.source.Declaring(q.name) {
			if lang.mayBeInPackage(path, key) && r.isOfFamily(path, lang) {
				all = all.or(packageMembers(r.File(path), key, q))
			}
		}
		return all.each(r.asMainPart)
	})
	return doubtingFarther(q.from, found)
}

// isOfFamily reports whether a file has facts that a language can refer to.
func (r *Resolver) isOfFamily(path string, lang *language) bool {
	own := r.languages[r.source.Language(path)]
	return own != nil && own.family == lang.family && r.File(path) != nil
}

// packageMembers returns what one file adds to a package under a name.
func packageMembers(f *File, key string, q question) meaning {
	var found meaning
	for id, d := range f.Decls {
		if id == 0 || f.Names[d.Name] != q.name || d.Flags.Has(facts.Private) {
			continue
		}
		member := f.Decl(facts.DeclID(id))
		own, isInPackage := packageOf(member.Parent())
		if isInPackage && own == key && !member.Is(facts.KindAlias, facts.KindNamespace) {
			found = append(found, declaration(member).where(q.accepts)...)
		}
	}
	return found
}

// doubtingFarther marks the definitions that are not among those nearest to a file.
func doubtingFarther(from *File, found meaning) meaning {
	var paths []string
	for _, v := range found {
		if v.sort == declared && !v.decl.has(facts.Announced) {
			paths = append(paths, v.decl.File.Path)
		}
	}
	near := nearest(from.Path, paths)
	if len(near) == len(paths) {
		return found
	}
	return found.with(func(v *value) {
		if v.sort == declared && !v.decl.has(facts.Announced) && !slices.Contains(near, v.decl.File.Path) {
			v.doubt = ByName
		}
	})
}

// anywhere returns the declarations of a name at the top level of the files that a function accepts.
func (r *Resolver) anywhere(q question, accepts func(*File) bool) meaning {
	var found meaning
	for _, path := range r.source.Declaring(q.name) {
		if r.isOfFamily(path, q.from.language) && accepts(r.File(path)) {
			found = found.or(r.declaredIn(r.File(path).Decl(0), q, 0))
		}
	}
	return doubtingFarther(q.from, found)
}

// everywhere returns all the declarations of a name, in the files that are known to have one and in the asking one.
func (r *Resolver) everywhere(q question) meaning {
	named := func(f *File) meaning {
		var found meaning
		id := facts.NameID(slices.Index(f.Names, q.name))
		for i := 1; i < len(f.Decls); i++ {
			if f.Decls[i].Name == id {
				found = append(found, value{sort: declared, decl: f.Decl(facts.DeclID(i))})
			}
		}
		return found
	}
	paths := r.source.Declaring(q.name)
	all := r.once(step{task: findingEverywhere, name: q.from.language.family + "\n" + q.name}, func() meaning {
		var found meaning
		for _, file := range paths {
			if r.isOfFamily(file, q.from.language) {
				found = append(found, named(r.File(file))...)
			}
		}
		return found
	})
	if _, isListed := slices.BinarySearch(paths, q.from.Path); isListed {
		return all
	}
	return slices.Concat(all, named(q.from))
}

// module returns a file as a module. It is unknown if it has no facts.
func (r *Resolver) module(file string) meaning {
	f := r.File(file)
	if f == nil {
		return anything()
	}
	return declaration(f.Decl(0))
}

// unboundOrInherited returns the meaning of a name that no scope has, in a language whose types have capitals. Inside a
// type, any other name may be inherited from outside, or come with a constraint on the receiver.
func unboundOrInherited(r *Resolver, scope Decl, q question) meaning {
	scope = scope.enclosing(facts.KindType, facts.KindInterface, facts.KindExtension)
	mayBeMeant := func(v value) bool { return q.accepts(v) && !v.is(facts.KindAlias) }
	switch {
	case !isCapitalised(q.name) && q.want != wantType && scope.ID != 0:
		return anything()
	case isCapitalised(q.name) && slices.ContainsFunc(r.everywhere(q), mayBeMeant):
		return anything()
	default:
		return outsideName(q.name)
	}
}
