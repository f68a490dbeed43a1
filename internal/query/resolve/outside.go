package resolve

// This file has what is known about types that are declared outside the checkout. Their code is not there to be read,
// but values of the checkout's own types pass through them all the time: in lists, maps, options and promises.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// effect says what an outside method gives, in terms of its receiver, or a function in terms of its first argument.
type effect uint8

const (
	noEffect       effect = iota
	givesSame             // It gives the same type again, as "clone" does.
	givesItems            // It gives the same items in some other container, as "iterator" does.
	givesItem             // It gives the first type argument.
	givesLast             // It gives the last type argument, which for a map is a value.
	givesMaybeItem        // These two give an Option of those.
	givesMaybeLast
	givesValues   // It gives a list of the last type argument.
	givesNumbered // It gives a list of pairs of a number and an item.
	givesMapped   // It gives the same kind of container, with what its argument returns.
	givesWrapped  // It gives an Option of the whole.
	givesList     // It gives a list of the whole.
	givesEntered  // It gives what Python's "with" makes of it.
	givesText
)

// someContainer is the name of a type of which only the items are known.
const someContainer = "…"

// effects makes a table of effects from one that lists several names for each, with spaces between them.
func effects(grouped map[effect]string) map[string]effect {
	table := map[string]effect{}
	for e, names := range grouped {
		for name := range strings.FieldsSeq(names) {
			table[name] = e
		}
	}
	return table
}

// outsideResult returns what a call of an outside method gives.
func (r *Resolver) outsideResult(method value, c call) meaning {
	e := c.file.language.methods[method.name]
	if e == givesSame || e == givesEntered && method.holder.sort == instance {
		return meaning{*method.receiver}
	}
	if method.holder.sort != outsideInstance && e != givesText {
		return anything()
	}
	return r.apply(e, *method.holder, c)
}

// outsideCall returns what a call of an outside function or type gives.
func (r *Resolver) outsideCall(function value, c call) meaning {
	lang := c.file.language
	names := strings.Split(function.name, ".")
	lastTwo := strings.Join(names[max(len(names)-2, 0):], ".")
	for _, name := range []string{lastTwo, function.lastName()} {
		if e, isListed := lang.functions[name]; isListed {
			return r.argument(c, 0).each(func(v value) meaning { return r.apply(e, v, c) })
		}
	}
	if made := lang.constructed(names); made != "" {
		return lang.outsideType(made, nil).with(func(v *value) { v.isExact = true })
	}
	return anything()
}

func (r *Resolver) apply(e effect, v value, c call) meaning {
	switch e {
	case givesSame:
		return meaning{v}
	case givesItems:
		return outsideValue(someContainer, v.args...)
	case givesItem:
		return v.arg(0)
	case givesLast:
		return v.arg(-1)
	case givesMaybeItem:
		return outsideValue("Option", v.arg(0))
	case givesMaybeLast:
		if len(c.arguments) == 0 {
			return v.arg(-1) // Without a key there is nothing that could be absent, as with a cell.
		}
		return outsideValue("Option", v.arg(-1))
	case givesValues:
		return outsideValue(someContainer, v.arg(-1))
	case givesNumbered:
		return outsideValue(someContainer, outsideValue(facts.Tuple, anything(), v.arg(0)))
	case givesMapped:
		return outsideValue(v.name, r.argument(c, 0).each(r.returnedBy).orAnything())
	case givesWrapped:
		return outsideValue("Option", meaning{v})
	case givesList:
		return outsideValue(someContainer, meaning{v})
	case givesEntered:
		return yielded(v)
	case givesText:
		return outsideValue("String")
	default:
		return anything()
	}
}

// yielded returns what a generator yields, and any other value as it is.
func yielded(v value) meaning {
	const generators = "Generator Iterator AsyncGenerator AsyncIterator ContextManager AbstractContextManager"
	if v.sort == outsideInstance && words.IsAmong(v.name, generators) {
		return v.arg(0)
	}
	return meaning{v}
}

// unwrapped returns what a promise, an option or a result holds, and any other value as it is.
func unwrapped(v value) meaning {
	const wrappers = "Promise PromiseLike Awaitable Future Task ValueTask Option Optional Result"
	if v.sort == outsideInstance && words.IsAmong(v.name, wrappers) {
		return v.arg(0)
	}
	return meaning{v}
}

// callbackOf returns the type of the function that a method such as "forEach" takes.
func callbackOf(method value) meaning {
	const visitors = "forEach map flatMap filter find findIndex findLast some every then anyMatch allMatch noneMatch " +
		"ifPresent removeIf peek for_each filter_map flat_map find_map and_then any all position retain is_some_and " +
		"map_or map_or_else sort_by_key take_while skip_while inspect Select SelectMany Where Any All First ForEach"
	holder := method.holder
	hasItems := len(holder.args) == 1 || holder.name == "Result"
	if holder.sort != outsideInstance || !hasItems || !words.IsAmong(method.name, visitors) {
		return anything()
	}
	return outsideValue("Consumer", holder.arg(0))
}

// isFunctionType reports whether the first type arguments of an outside type are those of its parameters.
func isFunctionType(name string) bool {
	return words.IsAmong(name, "Consumer BiConsumer Function BiFunction Predicate Action Func")
}
