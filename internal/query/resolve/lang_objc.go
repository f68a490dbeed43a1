package resolve

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// objectiveCLanguage returns the rules of C with what Objective-C adds.
func objectiveCLanguage(l language) *language {
	l.hooks = "dealloc hash"
	l.hasLabels = true
	l.arguments = chooseAmongBases
	l.anyTypes = "void id Class"
	l.methods = effects(map[effect]string{givesLast: "objectAtIndex objectForKey"})
	l.extending = extendingByName
	l.synonyms = func(d Decl) []string {
		if other := accessorOf(d.Name()); d.IsMember() && other != "" {
			return []string{other}
		}
		return nil
	}
	l.member = objectiveCMember
	lookUpInC := l.lookUp
	l.lookUp = func(r *Resolver, scope Decl, q question) meaning {
		// Only a variable can be named without its receiver.
		for around := scope; around.ID != 0; around = around.Parent() {
			isMethod := func(v value) bool { return v.isFunction() && v.decl.IsMember() }
			if found := lookUpInC(r, around, q); !slices.ContainsFunc(found, isMethod) {
				return found
			}
		}
		return lookUpInC(r, scope.File.Decl(0), q)
	}
	return &l
}

// accessorOf returns "size" for "setSize", and "setSize" for "size".
func accessorOf(name string) string {
	if property := propertyName(name); property != "" && strings.HasPrefix(name, "set") {
		return property
	}
	return accessorName("set", name)
}

// objectiveCMember also finds a property by its setter, and the setter that assigning to a property may run.
func objectiveCMember(r *Resolver, owner value, q question) meaning {
	found := r.memberOf(owner, q)
	isSetter := len(accessorOf(q.name)) < len(q.name)
	q.name = accessorOf(q.name)
	return found.or(r.find(owner, q).where(func(v value) bool {
		return isSetter && v.is(facts.KindVariable) || !isSetter && v.isFunction()
	}).with(func(v *value) { v.doubt = ByOverload }))
}
