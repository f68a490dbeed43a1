package resolve

// This file has what an expression can mean.
//
// Not knowing is never proof. So the zero value is the unknown one, no filter drops it, a union keeps all that either
// side allows, and a result that is still being worked out has an unknown part.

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
	name string    // For an unknown value, this is the name that it was imported by, if any.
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

// pending is the name of the unknown value that stands for the rest of a result which a cycle is still working out.
// Where it comes back to the start of the cycle unchanged, it adds nothing. Whatever is made from it stays unknown.
const pending = "\npending"

func isPending(v value) bool {
	return v.sort == unknown && v.name == pending
}

func declaration(d Decl) meaning {
	return meaning{d.value()}
}

// declarations returns some declarations. If there are too many to be of use, an unknown value stands for the rest.
func declarations(decls []Decl) meaning {
	var all meaning
	for _, d := range firstOf(decls) {
		all = append(all, d.value())
	}
	if len(all) > mostValues {
		all[mostValues] = value{sort: unknown}
	}
	return all
}

// firstOf returns as many declarations as make a difference to "declarations".
func firstOf(decls []Decl) []Decl {
	return decls[:min(len(decls), mostValues+1)]
}

func (d Decl) value() value {
	return value{sort: declared, decl: d}
}

// instance returns a value of the type that a declaration is.
func (d Decl) instance() value {
	return value{sort: instance, decl: d}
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

func (v value) isUnknown() bool {
	return v.sort == unknown
}

func (v value) isFunction() bool {
	return v.is(facts.KindFunction)
}

// isObject reports whether a value is a type that is its own only instance.
func isObject(v value) bool {
	return v.is(facts.KindType) && v.decl.File.language.isObject(v.decl)
}

func (v value) isTuple() bool {
	return v.sort == outsideInstance && (v.name == facts.Tuple || v.name == "tuple" || v.name == "Tuple")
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

// anyArg returns all the type arguments as one.
func (v value) anyArg() meaning {
	var all meaning
	for _, arg := range v.args {
		all = all.or(arg)
	}
	return all.orAnything()
}

// identity is the same for values that are alike.
type identity struct {
	sort sort
	decl Decl
	name string
}

func (v value) identity() identity {
	return identity{sort: v.sort, decl: v.decl, name: v.name}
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

// mostValues is how many values of an expression are of use.
const mostValues = 64

// or returns the values of two meanings. If there are too many to be of use, an unknown one stands for the rest.
func (m meaning) or(other meaning) meaning {
	return m.orNested(other, 0)
}

func (m meaning) orNested(other meaning, nesting int) meaning {
	if len(m) == 0 {
		return other
	}
	all := slices.Clip(m)
	for _, v := range other {
		if len(all) >= mostValues {
			v = value{sort: unknown}
		}
		switch i := slices.IndexFunc(all, func(old value) bool { return old.allows(v) }); {
		case i < 0:
			all = append(all, v)
		case len(all[i].args) > 0:
			all = slices.Clone(all)
			all[i].args = joinArgs(all[i], v, nesting)
		}
	}
	return all
}

// allows reports whether a value leaves open all that another does, but for the type arguments.
func (v value) allows(other value) bool {
	switch {
	case !v.isLike(other), v.isExact && !other.isExact, v.isSuper != other.isSuper:
		return false
	case v.receiver == nil || other.receiver == nil:
		return len(v.args) > 0 || len(other.args) == 0
	default:
		return v.receiver.allows(*other.receiver) && v.receiver.hasArgsOf(*other.receiver)
	}
}

func (v value) hasArgsOf(other value) bool {
	return slices.EqualFunc(v.args, other.args, func(a, b meaning) bool { return slices.EqualFunc(a, b, value.isLike) })
}

// joinArgs returns the type arguments of a value that is either of two: List<A | B> for List<A> and List<B>.
func joinArgs(a, b value, nesting int) []meaning {
	if nesting > mostNested {
		return nil
	}
	args := make([]meaning, max(len(a.args), len(b.args)))
	for i := range args {
		args[i] = a.arg(i).orNested(b.arg(i), nesting+1)
	}
	return args
}

// isFull reports whether "or" would add nothing more.
func (m meaning) isFull() bool {
	return len(m) >= mostValues && !m.isKnown()
}

// where returns the values for which something holds, and the unknown ones, for which it may.
func (m meaning) where(holds func(value) bool) meaning {
	var kept meaning
	for _, v := range m {
		if v.sort == unknown || holds(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// split returns the values for which something is known to hold, and the rest, which a result must not lose.
func (m meaning) split(holds func(value) bool) (chosen, rest meaning) {
	for _, v := range m {
		if v.sort != unknown && holds(v) {
			chosen = append(chosen, v)
		} else {
			rest = append(rest, v)
		}
	}
	return chosen, rest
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
	return len(m) > 0 && !slices.ContainsFunc(m, value.isUnknown)
}
