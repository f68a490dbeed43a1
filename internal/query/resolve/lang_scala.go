package resolve

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

const scalaStandardPackages = "java javax scala"

func scalaLanguage() *language {
	l := newLanguage("jvm")
	l.implicitSelf, l.nestedPackages, l.openTypes, l.hasFactories, l.mixesIn = true, true, true, true, true
	l.hasLabels, l.infersTypeArguments = true, true
	l.arguments = chooseAmongBases
	l.isObject = func(d Decl) bool { return d.has(facts.Static) }
	l.narrow = namesApart(wantType, wantCallee, wantValue)
	l.anyTypes = "Any AnyRef AnyVal Object Nothing"
	l.universal = "toString equals hashCode getClass copy isInstanceOf eq ne synchronized"
	l.hooks = "apply update unapply unapplySeq map flatMap withFilter foreach"
	l.packageOf = func(f *File) string { return f.Decl(0).Name() }
	l.extending = extendingByMember
	l.lookUp = func(r *Resolver, scope Decl, q question) meaning {
		return classOrObject(r.lookUpBy(scalaInScope, scope, q), q)
	}
	l.member = scalaMember
	l.unbound = scalaUnbound
	l.canSee = func(*File, Decl) bool { return true }
	return l
}

// classOrObject chooses between a class and its companion. A call may mean either.
func classOrObject(found meaning, q question) meaning {
	isClass := func(v value) bool { return v.is(facts.KindType, facts.KindInterface) && !isObject(v) }
	switch {
	case !slices.ContainsFunc(found, isClass) || !slices.ContainsFunc(found, isObject):
		return found
	case q.want == wantType:
		return found.where(func(v value) bool { return !isObject(v) })
	case q.want == wantValue:
		return found.where(func(v value) bool { return !isClass(v) })
	default:
		return found
	}
}

func scalaInScope(r *Resolver, scope Decl, q question) meaning {
	if scope.Is(facts.KindExtension) {
		return r.declaredIn(scope, q, 0) // Its receiver has a name.
	}
	found := r.inScope(scope, q)
	if len(found) == 0 && scope.holdsMembers() {
		return r.throughWildcards(scope, q, 0)
	}
	return found
}

// scalaMember leaves a member in doubt that its receiver lacks, because an implicit conversion may supply it.
func scalaMember(r *Resolver, owner value, q question) meaning {
	found := classOrObject(r.memberOf(owner, q), q)
	isMissing := func(v value) bool { return v.sort == pack }
	if owner.sort == pack && slices.ContainsFunc(found, isMissing) && r.scalaPackageMayHave(owner.name, q) {
		return anything()
	}
	return found.with(func(v *value) {
		if v.sort == outsideMember && !q.from.language.isUniversal(q.name) {
			v.doubt = ByName
		}
	})
}

// scalaPackageMayHave reports whether a package may have a name that none of its files declares. Its package object may
// inherit or export that, or the package may be a value after all.
func (r *Resolver) scalaPackageMayHave(key string, q question) bool {
	root, _, _ := strings.Cut(key, ".")
	switch {
	case len(r.everywhere(q)) == 0:
		return false // Nothing in the checkout has the name.
	case words.IsAmong(root, scalaStandardPackages):
		return false
	default:
		return !r.hasFolder(q.name) // With such a folder, it is the name of another package.
	}
}

// scalaUnbound takes a name for that of a package at the root, or inside the file's own.
func scalaUnbound(r *Resolver, scope Decl, q question) meaning {
	root := meaning{{sort: pack, name: q.name}}
	own := q.from.Decl(0).Name()
	switch {
	case q.name == "_root_":
		return meaning{{sort: pack}}
	case words.IsAmong(q.name, scalaStandardPackages) || q.name == strings.Split(own, ".")[0]:
		return root
	case isCapitalised(q.name):
		if found := unboundOrInherited(r, scope, q); !found.isKnown() {
			return found
		}
		return root
	case r.hasFolder(strings.ReplaceAll(dotted(own, q.name), ".", "/")) && own != "":
		return root.or(meaning{{sort: pack, name: dotted(own, q.name)}})
	case r.hasFolder(q.name) && q.want != wantCallee:
		return root
	default:
		return root.or(anything())
	}
}
