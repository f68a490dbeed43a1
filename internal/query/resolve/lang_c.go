package resolve

// This file has the rules of C and C++. Without a build, nothing says which files are linked together or where a header
// is looked for. So a name is looked up in all files: what has linkage is seen from anywhere, and the rest from the
// files that include it. A prototype and its definitions are all found together.

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

func cLanguage() *language {
	headers := &includes{includeGraph: includeGraph{byFile: map[*File]*includeNode{}, sources: map[*File]bool{}}}
	l := newLanguage("c")
	l.nestedPackages, l.openTypes, l.hasFactories = true, true, true
	l.implicitSelf = true // A header that looks like C may be C++.
	l.hierarchy = classes{haveManyBases: true}
	l.anyTypes = "void"
	l.operators = "sizeof typeof __typeof __typeof__ asm __asm__ offsetof"
	l.narrow = namesApart(wantType)
	// A macro may stand for any name. Anything else that follows a dot is the member of a type.
	l.isType = func(d Decl) bool { return d.namesType() || d.Is(facts.KindMacro) }
	l.mayFollowDot = func(_ facts.Op, d Decl) bool { return d.Is(facts.KindMacro) }
	l.lookUp = func(r *Resolver, scope Decl, q question) meaning { return r.lookUpBy(headers.inScope, scope, q) }
	l.inPackage = headers.inQualifiedNamespace
	l.unbound = headers.unbound
	l.extending = func(extended value, member string) extensionSearch {
		if extended.sort != instance {
			return extensionSearch{}
		}
		return extendingByMember(extended, member)
	}
	l.canSee = func(f *File, d Decl) bool { return f == d.File || !d.has(facts.Private) || !isCSource(d.File.Path) }
	return l
}

// cppLanguage returns the rules of C with what C++ adds.
func cppLanguage(l language) *language {
	l.infersTypeArguments, l.infersConstructions = true, true
	l.byArguments = (*Resolver).inNamespacesOfArguments
	l.arguments = chooseOverload
	l.hooks = "begin end"
	l.methods = effects(map[effect]string{
		givesItem:  "front back top get value",
		givesLast:  "at",
		givesItems: "lock",
	})
	l.functions = effects(map[effect]string{givesSame: "std.move std.forward"})
	return &l
}

// inNamespacesOfArguments finds "describe(cart)" in the namespace that has the type of cart. The facts lack the types
// of a call's arguments, so it takes each function that has a parameter of a type from its own namespace.
func (r *Resolver) inNamespacesOfArguments(c call, name string) meaning {
	var found meaning
	for _, d := range r.everywhere(question{from: c.file, name: name}) {
		isInNamespace := d.Is(facts.KindFunction) && d.Parent().Is(facts.KindNamespace)
		if !isInNamespace || !c.file.language.canSee(c.file, d) || !takesCount(d, c) {
			continue
		}
		home, _ := r.namespaceOf(d.Parent())
		isOfHome := func(v value) bool {
			if v.sort != instance {
				return false
			}
			key, _ := r.namespaceOf(v.decl.enclosing(facts.KindNamespace))
			return key == home
		}
		if slices.ContainsFunc(slices.Concat(r.parameters(d.value())...), isOfHome) {
			found = found.or(meaning{{sort: declared, decl: d, doubt: ByOverload}})
		}
	}
	return found
}

// isCSource reports whether a file is compiled by itself, as opposed to being included.
func isCSource(file string) bool {
	return words.IsAmong(path.Ext(file), ".c .cc .cpp .cxx .cu .m .mm")
}

func (h *includes) inScope(r *Resolver, scope Decl, q question) meaning {
	if scope.holdsMembers() {
		return h.inClass(r, scope, q)
	}
	key, isNamespace := r.namespaceOf(scope)
	if !isNamespace {
		return r.declaredIn(scope, q, 0)
	}
	found := h.inNamespace(r, key, q).or(h.throughUsing(r, scope, q))
	isIncluded := func(v value) bool { return v.sort != declared || h.reaches(r, q.from, v.decl.File) }
	if scope.ID != 0 && len(found) > 0 && !slices.ContainsFunc(found, isIncluded) {
		return found.or(h.inScope(r, scope.Parent(), q)) // What the file has not been told of hides nothing.
	}
	return found
}

// throughUsing finds a name in the namespaces that a scope uses.
func (h *includes) throughUsing(r *Resolver, scope Decl, q question) meaning {
	var found meaning
	for _, using := range scope.wildcards(0) {
		found = found.or(r.importedBy(using).each(func(v value) meaning {
			if v.sort != pack {
				return r.find(v, q) // It is an enum.
			}
			return h.inNamespace(r, v.name, q)
		}))
	}
	return found
}

// inClass finds a name in a class. A method that is defined outside its class also sees what is around the class.
func (h *includes) inClass(r *Resolver, scope Decl, q question) meaning {
	if key, isNamespace := r.namespaceOf(scope); isNamespace {
		return h.inNamespace(r, key, q)
	}
	found := r.inTypeScope(scope, q)
	if len(found) > 0 || !scope.Is(facts.KindExtension) {
		return found
	}
	// It is a step because classes that are defined outside each other may form a circle.
	asked := q.from.Path + "\n" + q.name
	s := step{task: findingInModule, file: scope.File, id: int32(scope.ID), name: asked, want: q.want}
	return r.once(s, func() meaning {
		class, isDeclared := r.TypeOf(scope)
		for isDeclared && len(found) == 0 && class.Parent().ID != 0 {
			class = class.Parent()
			found = h.inScope(r, class, q)
		}
		return found
	})
}

// namespaceOf returns the dotted name of a file's top level, of a namespace, or of the qualifier in
// "void shop::open()".
func (r *Resolver) namespaceOf(scope Decl) (key string, isNamespace bool) {
	switch {
	case scope.ID == 0:
		return "", true
	case scope.Is(facts.KindNamespace):
		outer, _ := r.namespaceOf(scope.Parent())
		return dotted(outer, scope.Name()), true
	case scope.Is(facts.KindExtension) && scope.Facts().Value != 0:
		named := r.refer(scope.File, scope.File.Named(scope.Facts().Value), wantType)
		if len(named) == 1 && named[0].sort == pack {
			return named[0].name, true
		}
	}
	return "", false
}

// inNamespace finds a name that is declared right in a namespace.
func (h *includes) inNamespace(r *Resolver, key string, q question) meaning {
	return r.once(step{task: findingInPackage, file: q.from, name: key + "\n" + q.name, want: q.want}, func() meaning {
		members := h.byNamespace(r, q)[key]
		switch {
		case members == nil:
			return nil
		case members.hasNamespace:
			return meaning{{sort: pack, name: dotted(key, q.name)}}
		}
		return h.underMacros(r, q.from, h.visible(r, q.from, members)).each(func(v value) meaning {
			if v.is(facts.KindAlias) {
				return r.behind(v.decl, q.want)
			}
			return meaning{v}
		})
	})
}

// inQualifiedNamespace finds "shop::open". What is not found there may have come through a "using" in another file, or
// be in a namespace that a macro opens.
func (h *includes) inQualifiedNamespace(r *Resolver, key string, q question) meaning {
	found := h.inNamespace(r, key, q)
	if len(found) > 0 || strings.HasPrefix(key+".", "std.") {
		return found
	}
	return h.guesses(r, q)
}

func (h *includes) unbound(r *Resolver, scope Decl, q question) meaning {
	found := h.guesses(r, q).or(r.inheritedFromUnknown(scope, q))
	switch {
	case len(found) > 0:
		return found
	case q.want == wantType:
		return meaning{{sort: pack, name: q.name}} // An outside type is one more namespace, in which nothing is found.
	default:
		return outsideName(q.name)
	}
}

// guesses returns what a name may mean that no scope has. Among the reasons are "using" in a header, a build that joins
// files, and that C has one scope for the types and the constants inside structs.
func (h *includes) guesses(r *Resolver, q question) meaning {
	return h.guessed.get(r, r.sharedQuestion(q), func() meaning { return guessesAmong(r.everywhere(q), q) })
}

func guessesAmong(decls []Decl, q question) meaning {
	var found meaning
	for _, d := range decls {
		switch v := d.value(); {
		case v.is(facts.KindType, facts.KindTypeAlias, facts.KindInterface, facts.KindNamespace):
			found = found.or(anything())
		case !q.accepts(v), v.is(facts.KindTypeParam, facts.KindAlias, facts.KindConstructor):
		case v.decl.Parent().Is(facts.KindModule, facts.KindNamespace),
			v.is(facts.KindVariable) && v.decl.has(facts.Static):
			v.doubt = ByName
			found = found.or(meaning{v})
		}
	}
	return found
}

// pointee returns what "*v" gives. A plain pointer has the type of what it points at, so that is mostly the value
// itself.
func (r *Resolver) pointee(v value) meaning {
	const (
		pointers = facts.List + " " + someContainer + " unique_ptr shared_ptr optional"
		plain    = "string vector map set deque list unordered_map unordered_set pair array mutex atomic"
	)
	switch {
	case v.sort == outsideInstance && words.IsAmong(v.name, pointers):
		return v.arg(0)
	case v.sort == outsideInstance && words.IsAmong(v.name, plain):
		return meaning{v}
	case v.sort != instance:
		return anything()
	case len(r.special(v, facts.PointeeName)) > 0:
		return meaning{v}.or(r.special(v, facts.PointeeName).each(r.valueOf))
	default:
		return meaning{v}
	}
}
