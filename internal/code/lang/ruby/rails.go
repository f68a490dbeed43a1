package ruby

// This file knows the calls by which Rails declares methods, for the elements and for the facts.

import "github.com/vidx/vidx/internal/code/facts"

// macro says which methods a call declares.
type macro struct {
	namesOne            bool     // Only its first argument is a name.
	endings             []string // There is a method with each of these after the name.
	onClass, onInstance bool
}

func macroOf(call node) macro {
	getter, accessor := []string{""}, []string{"", "="}
	switch call.Field("method").Text() {
	case "class_attribute":
		return macro{endings: []string{"", "=", "?"}, onClass: true, onInstance: true}
	case "cattr_accessor", "mattr_accessor", "thread_cattr_accessor", "thread_mattr_accessor":
		return macro{endings: accessor, onClass: true, onInstance: true}
	case "cattr_reader", "mattr_reader":
		return macro{endings: getter, onClass: true, onInstance: true}
	case "has_many", "has_one", "belongs_to", "has_and_belongs_to_many", "has_one_attached", "has_many_attached",
		"has_rich_text", "attribute", "alias_attribute":
		return macro{namesOne: true, endings: accessor, onInstance: true}
	case "scope":
		if call.Field("arguments").Child("lambda", "call").Exists() { // Otherwise it is a scope of routes.
			return macro{namesOne: true, endings: getter, onClass: true}
		}
	}
	return macro{}
}

// railsNames returns the symbols for which a call declares methods.
func railsNames(call node) []node {
	arguments := call.Field("arguments")
	switch m := macroOf(call); {
	case m.endings == nil, !arguments.First().Is("simple_symbol"):
		return nil
	case m.namesOne:
		return []node{arguments.First()}
	default:
		return arguments.Children("simple_symbol")
	}
}

// railsDeclaration declares the methods of a call in the body of a class.
func (r *reader) railsDeclaration(call node) {
	m := macroOf(call)
	for _, symbol := range railsNames(call) {
		r.declaring[symbol] = true
		for _, ending := range m.endings {
			name := r.symbol(symbol)
			name.Text += ending
			if m.onInstance {
				r.define(name, unknown)
			}
			if m.onClass {
				id := r.Declare(facts.KindFunction, name, unknown)
				r.Decl(id).Flags = facts.Static | facts.Variadic
			}
		}
	}
}
