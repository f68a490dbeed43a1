package resolve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

func csharpLanguage() *language {
	l := newLanguage("csharp")
	l.implicitSelf, l.nestedPackages, l.infersConstructions = true, true, true
	l.arguments = chooseAmongBases
	l.narrow = namesApart(wantType, wantCallee)
	l.anyTypes = "object Object dynamic"
	l.universal = "ToString Equals GetHashCode GetType MemberwiseClone HasFlag CompareTo"
	l.hooks = "Dispose DisposeAsync GetEnumerator GetAsyncEnumerator MoveNext GetAwaiter Deconstruct"
	l.methods = effects(map[effect]string{
		givesSame: "ConfigureAwait",
		givesItems: "Where ToList ToArray OrderBy OrderByDescending ThenBy ThenByDescending Distinct Skip Take " +
			"AsEnumerable AsQueryable AsReadOnly Reverse ToHashSet",
		givesItem: "First FirstOrDefault Single SingleOrDefault Last LastOrDefault ElementAt Find Peek Pop Dequeue",
		givesText: "ToString Substring ToLower ToUpper ToLowerInvariant ToUpperInvariant",
	})
	l.packageOf = func(*File) string { return "" }
	l.imports = func(_ *Resolver, scope Decl, name string) meaning { return namespacesNamed(scope, name) }
	l.templates = ".cshtml .razor .xaml .axaml .aspx"
	l.lookUp = csharpLookUp
	l.unbound = func(*Resolver, Decl, question) meaning { return nil }
	l.member = csharpMember
	l.mayConvert = csharpMayConvert
	l.fullName = func(_ *Resolver, d Decl) string {
		return qualifiedName(d) + "`" + strconv.Itoa(len(d.typeParameters()))
	}
	l.synonyms = func(d Decl) []string {
		if short, isAttribute := strings.CutSuffix(d.Name(), "Attribute"); isAttribute && d.Is(facts.KindType) {
			return []string{short}
		}
		return nil
	}
	return l
}

// namespacesNamed returns what a name may be as that of a namespace: one inside any of those around a scope.
func namespacesNamed(scope Decl, name string) meaning {
	var found meaning
	for ; scope.ID != 0; scope = scope.Parent() {
		if scope.Is(facts.KindNamespace) {
			found = append(found, value{sort: pack, name: dotted(qualifiedName(scope), name)})
		}
	}
	return append(found, value{sort: pack, name: name})
}

// csharpLookUp also finds what the global usings of other files import, and an attribute by its short name.
func csharpLookUp(r *Resolver, scope Decl, q question) meaning {
	found := r.lookUp(scope, q)
	if len(found) > 0 && found[0].is(facts.KindNamespace) {
		return meaning{{sort: pack, name: qualifiedName(found[0].decl)}}
	}
	if len(found) > 0 {
		return r.withOtherArities(found, q)
	}
	for _, using := range r.globalUsings(q.from) {
		found = found.or(r.inModule(using.Decl(0), q))
	}
	if len(found) == 0 && q.want == wantType {
		found = r.lookUp(scope, question{from: q.from, name: q.name + "Attribute", want: wantType})
	}
	if len(found) > 0 {
		return found
	}
	return r.csharpUnbound(scope, q)
}

// csharpUnbound takes a name for that of a namespace, or of a member that is inherited from outside. If the checkout
// has something of the name that a using could import, that may stand where it has not been looked for.
func (r *Resolver) csharpUnbound(scope Decl, q question) meaning {
	found := namespacesNamed(scope, q.name)
	if q.want != wantType && r.hasOutsideBaseClass(scope) {
		return found.or(anything())
	}
	s := step{task: findingAnywhere, name: "csharp\n" + q.name, want: q.want}
	return found.or(r.once(s, func() meaning {
		for _, d := range r.allNamed(q.name, q.from.language) {
			isImportable := d.Is(facts.KindType, facts.KindInterface, facts.KindTypeAlias) && !d.IsMember()
			if isImportable || q.want != wantType && d.IsMember() {
				return anything()
			}
		}
		return nil
	}))
}

// hasOutsideBaseClass reports whether a class around a scope has one. The name of an interface starts like "IList".
func (r *Resolver) hasOutsideBaseClass(scope Decl) bool {
	isClass := func(v value) bool {
		name, mayBeInterface := strings.CutPrefix(v.name, "I")
		return v.sort == outsideInstance && (!mayBeInterface || !isCapitalised(name))
	}
	for ; scope.ID != 0; scope = scope.Parent() {
		if scope.holdsMembers() && slices.ContainsFunc(r.ancestors(r.self(scope)[0]), isClass) {
			return true
		}
	}
	return false
}

// withOtherArities adds the types that differ from a found one only in the number of their type parameters.
func (r *Resolver) withOtherArities(found meaning, q question) meaning {
	first := found[0]
	if !first.is(facts.KindType, facts.KindInterface, facts.KindTypeAlias) || first.decl.IsMember() {
		return found
	}
	key, _ := packageOf(first.decl.Parent())
	isOtherArity := func(v value) bool {
		return v.sort == declared && len(v.decl.typeParameters()) != len(first.decl.typeParameters())
	}
	return found.or(r.inPackage(key, q).where(isOtherArity))
}

// globalUsings returns the files in which a project usually keeps them, in the folders above a file.
func (r *Resolver) globalUsings(from *File) []*File {
	var found []*File
	for _, folder := range FoldersAround(from.Path) {
		for _, name := range []string{"GlobalUsings", "Usings", "Global", "Globals", "Properties/GlobalUsings"} {
			if f := r.File(strings.TrimPrefix(folder+"/"+name+".cs", "./")); f != nil {
				found = append(found, f)
			}
		}
	}
	return found
}

// csharpMember also finds extension methods.
func csharpMember(r *Resolver, owner value, q question) meaning {
	if owner.sort == unknown || owner.sort == declared || q.want == wantType {
		return r.memberOf(owner, q)
	}
	const withoutOverrides = "List Dictionary ConcurrentDictionary HashSet Queue Stack StringBuilder Task"
	owner.isExact = owner.isExact || owner.sort == outsideInstance && words.IsAmong(owner.name, withoutOverrides)
	isVisible := func(d Decl) bool { return d.File == q.from || r.isUsing(q.from, d.Parent()) }
	return r.memberOrExtension(owner, q, r.find(owner, q), r.extensionFunctions(owner, q, isVisible))
}

// isUsing reports whether a file is in the namespace of a class, or imports that or the class.
func (r *Resolver) isUsing(f *File, class Decl) bool {
	namespace := qualifiedName(class.Parent())
	isImported := func(v value) bool {
		return v.sort == pack && v.name == namespace || v.sort == declared && v.decl == r.mainPart(class)
	}
	scopes := []Decl{f.Decl(0)}
	for _, file := range r.globalUsings(f) {
		scopes = append(scopes, file.Decl(0))
	}
	for i := 0; i < len(scopes); i++ {
		scope := scopes[i]
		if scope.File == f && scope.ID != 0 && qualifiedName(scope) == namespace {
			return true
		}
		for _, using := range scope.childrenOfKind(facts.KindWildcard) {
			if slices.ContainsFunc(r.evaluate(using.File, using.Facts().Value), isImported) {
				return true
			}
		}
		scopes = append(scopes, scope.childrenOfKind(facts.KindNamespace)...)
	}
	return namespace == ""
}

// csharpMayConvert is true if either type declares an implicit conversion, or is an outside one that may. A type
// parameter takes the very type of its argument, and so fits better than a base type.
func csharpMayConvert(r *Resolver, given, stated value) bool {
	converts := func(v value) bool {
		return v.sort == instance && len(r.inParts(v.decl, "implicit")) > 0
	}
	isNumber := func(v value) bool { return numberRank(v.name) > 0 }
	switch {
	case converts(given), converts(stated), stated.isOf(facts.KindTypeParam):
		return true
	case given.sort != outsideInstance:
		return stated.sort == outsideInstance && words.IsAmong(stated.name, "Enum ValueType")
	case stated.sort != outsideInstance:
		return false
	default:
		return !isClosed(stated) || !isClosed(given) || isNumber(given) && isNumber(stated)
	}
}
