package resolve

// This file has what an expression can mean, and the memory of what has been worked out.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// meaning is the values that an expression may have. It is empty for null, and for a name that was not found.
// A meaning is shared once it is returned, and is never changed.
type meaning []value

// value is one thing that an expression may stand for. Its sort says which fields count.
type value struct {
	sort sort
	decl Decl
	name string
	args []meaning // These are the type arguments of an instance.

	isExact bool // The instance cannot be of a subtype.
	isSelf  bool // It is the receiver of the method that it comes from.
	isSuper bool // It is that receiver, without the members of its own type.
	isRead  bool // It is a getter of Java, which Kotlin names like a property.
	isBound bool // It is a function whose first parameter is the receiver that it was taken from.

	// A member has the instance that it was taken from, and that instance as the type which declares the member.
	receiver, holder *value
	doubt            Doubt
}

type sort uint8

const (
	unknown         sort = iota
	declared             // It is decl itself: a function, a type, a module and so on.
	instance             // It is a value of the type decl.
	pack                 // It is the package name, to which any number of files belong.
	outside              // It is declared outside the checkout, under the dotted name.
	outsideInstance      // It is a value of the type name, which is declared outside.
	outsideMember        // It is the member name of a receiver, and no type in the checkout declares it.
)

func anything() meaning {
	return meaning{{sort: unknown}}
}

func declaration(d Decl) meaning {
	return meaning{{sort: declared, decl: d}}
}

func outsideName(name string) meaning {
	return meaning{{sort: outside, name: name}}
}

func outsideValue(typeName string, args ...meaning) meaning {
	return meaning{{sort: outsideInstance, name: typeName, args: args}}
}

// is reports whether the value is a declaration of one of some kinds.
func (v value) is(kinds ...facts.Kind) bool {
	return v.sort == declared && v.decl.Is(kinds...)
}

// isOf reports whether the value is an instance of a type of one of some kinds.
func (v value) isOf(kinds ...facts.Kind) bool {
	return v.sort == instance && v.decl.Is(kinds...)
}

func (v value) isFunction() bool {
	return v.is(facts.KindFunction)
}

// isProperty reports whether naming the value gives what it holds, as with a variable or a getter.
func (v value) isProperty() bool {
	return v.is(facts.KindVariable) || v.isGetter()
}

// isGetter reports whether the value is a function that is called by naming it.
func (v value) isGetter() bool {
	return v.isFunction() && (v.isRead || v.decl.has(facts.Getter))
}

// lastName returns "List" for "java.util.List".
func (v value) lastName() string {
	return v.name[strings.LastIndexByte(v.name, '.')+1:]
}

// arg returns one of the type arguments. A negative index counts from the end.
func (v value) arg(i int) meaning {
	if i < 0 {
		i += len(v.args)
	}
	if i < 0 || i >= len(v.args) {
		return anything()
	}
	return v.args[i]
}

// isLike reports whether two values are the same but for their type arguments and their origin.
func (v value) isLike(other value) bool {
	return v.sort == other.sort && v.decl == other.decl && v.name == other.name
}

// each returns all that a function makes of the values of a meaning.
func (m meaning) each(of func(value) meaning) meaning {
	if len(m) == 1 {
		return of(m[0])
	}
	var all meaning
	for _, v := range m {
		all = all.or(of(v))
	}
	return all
}

// or returns the values of two meanings. If there are too many to be of use, an unknown one stands for the rest.
func (m meaning) or(other meaning) meaning {
	const most = 64
	if len(m) == 0 {
		return other
	}
	all := slices.Clip(m)
	for _, v := range other {
		if len(all) >= most {
			v = value{sort: unknown}
		}
		saysNoLess := func(old value) bool {
			return old.isLike(v) && len(old.args) >= len(v.args) && !old.isNarrower(v)
		}
		if !slices.ContainsFunc(all, saysNoLess) {
			all = append(all, v)
		}
	}
	return all
}

// isNarrower reports whether a value rules out a subtype that another one allows.
func (v value) isNarrower(other value) bool {
	return v.isExact && !other.isExact
}

// where returns the values for which something holds.
func (m meaning) where(holds func(value) bool) meaning {
	var kept meaning
	for _, v := range m {
		if holds(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// with returns a copy in which each value is changed.
func (m meaning) with(change func(*value)) meaning {
	changed := slices.Clone(m)
	for i := range changed {
		change(&changed[i])
	}
	return changed
}

// orAnything makes an empty meaning unknown.
func (m meaning) orAnything() meaning {
	if len(m) == 0 {
		return anything()
	}
	return m
}

// isKnown reports whether there is a value, and none is unknown.
func (m meaning) isKnown() bool {
	return len(m) > 0 && !slices.ContainsFunc(m, func(v value) bool { return v.sort == unknown })
}

// step names a piece of work whose result is remembered.
type step struct {
	task task
	want want
	id   int32 // It is an expression or a declaration of the file.
	file *File
	name string
}

type task uint8

const (
	evaluating task = iota
	referring
	findingInModule
	findingUndeclared
	findingInPackage
	findingExtensions
	findingEverywhere
	importing
)

// These bound the work for one use. Code that people write needs a small part of either.
const (
	maxDepth = 400
	maxSteps = 50_000
)

// once returns the result of a step, which it works out only the first time. A step that needs its own result gets an
// empty one. That is right for a function that calls itself, and for an import that has the name of what it imports.
func (r *Resolver) once(s step, work func() meaning) meaning {
	if result, isStarted := r.known[s]; isStarted {
		if result == nil {
			r.cycles++
		}
		return result
	}
	if r.depth == 0 {
		r.spent = 0
	}
	r.spent++
	if r.depth >= maxDepth || r.spent >= maxSteps {
		return anything()
	}

	cyclesBefore := r.cycles
	r.known[s] = nil
	r.depth++
	result := work()
	r.depth--
	switch {
	case len(result) > 0:
		r.known[s] = result
	case r.cycles == cyclesBefore:
		r.known[s] = meaning{}
	default:
		delete(r.known, s) // It may have a result when it is asked for from outside the cycle.
	}
	return result
}
