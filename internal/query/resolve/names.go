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
type scopeSearch func(r *Resolver, scope Decl, q question) meaning

func (r *Resolver) lookUpBy(search scopeSearch, innermost Decl, q question) meaning {
	lang := q.from.language
	for scope := innermost; ; scope = scope.Parent() {
		if found := search(r, scope, q); len(found) > 0 {
			return found
		}
		if scope.ID == 0 {
			return lang.unbound(r, innermost, q).or(r.unseenImport(innermost))
		}
	}
}

func (r *Resolver) inScope(scope Decl, q question) meaning {
	if scope.holdsMembers() {
		return r.inTypeScope(scope, q)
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
func (r *Resolver) inTypeScope(owner Decl, q question) meaning {
	isParameter := func(v value) bool { return v.is(facts.KindTypeParam) }
	parameters, _ := r.declaredIn(owner, q, facts.Assigned).split(isParameter)
	if len(parameters) > 0 || !q.from.language.implicitSelf {
		return parameters
	}
	return r.self(owner).each(func(self value) meaning { return r.find(self, q) })
}

// declaredIn returns what a name is declared as right inside something, except by declarations that have a flag.
func (r *Resolver) declaredIn(scope Decl, q question, hidden facts.Flags) meaning {
	return r.declaredBy(scope.children(q.name), q, hidden)
}

func (r *Resolver) declaredBy(decls []Decl, q question, hidden facts.Flags) meaning {
	var found meaning
	for _, d := range decls {
		if !d.has(hidden) {
			found = found.or(r.behind(d, q.want).where(q.accepts))
		}
		if found.isFull() {
			break
		}
	}
	return found
}

// accepts reports whether a value is of the kind that is wanted.
func (q question) accepts(v value) bool {
	if v.sort != declared {
		return true
	}
	switch q.want {
	case wantAny:
		return true
	case wantMacro:
		return v.is(facts.KindMacro)
	case wantType:
		return v.decl.File.language.isType(v.decl)
	case wantMethod:
		return v.isFunction()
	case wantField:
		return v.decl.namesType() || v.isProperty()
	case wantStatic, wantNonStatic:
		return v.decl.has(facts.Static) == (q.want == wantStatic)
	default:
		return !v.is(facts.KindMacro, facts.KindModule)
	}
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
	// What a wildcard brings from outside may be replaced, as it is in Python when a submodule of that name is loaded.
	if len(declsIn(found)) > 0 || len(found) > 0 && len(module.children(q.name)) > 0 {
		return found
	}
	s.task = findingUndeclared
	return found.or(r.once(s, func() meaning { return module.File.language.undeclared(r, module, q) }))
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
		for _, member := range r.packageMembers(key, q.name, lang) {
			all = all.or(declaration(member).where(q.accepts))
		}
		return all.each(r.asMainPart)
	})
	return doubtingFarther(q.from, found)
}

// packageMembers returns what the files of a package declare under a name.
func (r *Resolver) packageMembers(key, name string, lang *language) []Decl {
	folder := lang.folderOfPackage(key)
	if folder == "" {
		return r.grouped("by package", name, lang, packageOfMember)[key]
	}
	var found []Decl
	for f := range r.filesAt(InFolder(r.source.Declaring(name), folder), lang) {
		for _, d := range f.DeclsNamed(name) {
			if own, isMember := packageOfMember(d); isMember && own == key {
				found = append(found, d)
			}
		}
	}
	return found
}

// packageOfMember returns the package in which other files find a declaration.
func packageOfMember(d Decl) (key string, exists bool) {
	if d.has(facts.Private) || d.Is(facts.KindAlias, facts.KindNamespace) {
		return "", false
	}
	return packageOf(d.Parent())
}

// doubtingFarther marks the definitions that are not among those nearest to a file.
func doubtingFarther(from *File, found meaning) meaning {
	isDefinition := func(v value) bool { return v.sort == declared && !v.decl.has(facts.Announced) }
	var paths []string
	for _, v := range found {
		if isDefinition(v) {
			paths = append(paths, v.decl.File.Path)
		}
	}
	near := nearest(from.Path, paths)
	if len(near) == len(paths) {
		return found
	}
	return found.with(func(v *value) {
		if isDefinition(*v) && !slices.Contains(near, v.decl.File.Path) {
			v.doubt = ByName
		}
	})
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
	mayBeMeant := func(d Decl) bool { return q.accepts(d.value()) && !d.Is(facts.KindAlias) }
	switch {
	case !isCapitalised(q.name) && q.want != wantType && scope.ID != 0:
		return anything()
	case isCapitalised(q.name) && slices.ContainsFunc(r.everywhere(q), mayBeMeant):
		return anything()
	default:
		return outsideName(q.name)
	}
}
