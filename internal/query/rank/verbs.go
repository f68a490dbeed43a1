package rank

// This file compares the verb that a query starts with to the verb that a function's name starts with. Prose and names
// have different words for one action: what "returns the size" is getSize, and what "checks whether it is empty" is
// isEmpty.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/words"
)

// action is what a function does, in the broadest sense.
type action int

const (
	unknownAction action = iota
	getting
	creating
	checking
	setting
	removing
	adding
	converting
	finding
	writing
	reading
	running
)

// actionOf takes a term, which is a word without its ending.
func actionOf(term string) action {
	switch term {
	case "get", "return", "retriev", "fetch", "obtain":
		return getting
	case "new", "creat", "construct", "constructor", "initi", "init", "make", "build", "instanti":
		return creating
	case "is", "has", "can", "should", "whether", "check", "test", "determin", "true", "report", "contain":
		return checking
	case "set", "configur", "with", "assign", "updat", "specifi", "enabl":
		return setting
	case "remov", "delet", "clear", "drop", "del", "strip":
		return removing
	case "add", "append", "insert", "push", "put", "regist":
		return adding
	case "to", "convert", "as", "into", "from":
		return converting
	case "find", "search", "lookup", "look", "locat":
		return finding
	case "write", "emit", "print", "dump", "serial", "save", "marshal":
		return writing
	case "read", "load", "pars", "decod", "unmarshal":
		return reading
	case "run", "execut", "call", "invok", "start":
		return running
	default:
		return unknownAction
	}
}

// actionAskedFor looks at the first words of a title. In "returns true if" and "returns a new", the later word decides.
func actionAskedFor(title string) action {
	const leadingWords = 3
	all := lowerWords(title)
	leading := all[:min(len(all), leadingWords)]
	has := func(word string) bool { return slices.Contains(leading, word) }
	switch {
	case len(leading) == 0:
		return unknownAction
	case has("whether"), has("true"), has("if"):
		return checking
	case has("new"):
		return creating
	default:
		return actionOfName(leading[0])
	}
}

func actionOfName(name string) action {
	parts := words.Parts(name)
	if len(parts) == 0 {
		return unknownAction
	}
	terms := words.Terms(parts[0])
	if len(terms) == 0 {
		return unknownAction
	}
	return actionOf(terms[0])
}

// does reports whether the element is a function whose name says that it does this.
func (e *Element) does(asked action) bool {
	if asked == unknownAction || !e.isFunction() {
		return false
	}
	if isConstructor := e.first().Name == e.ownerName(); isConstructor {
		return asked == creating
	}
	return actionOfName(e.first().Name) == asked
}
