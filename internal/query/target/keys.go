package target

// This file finds the elements that the index does not list: keys, and fields by the names of their accessors.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
)

// keysNamed returns the keys and the fields of Protobuf that have a name, in any letter case.
func keysNamed(c query.Checkout, name string) []query.Element {
	return keysWhere(c, name, func(e query.Element) bool { return strings.EqualFold(e.Name, name) })
}

func keysWhere(c query.Checkout, word string, isWanted func(query.Element) bool) []query.Element {
	var elements []query.Element
	for _, file := range c.WithKeysHaving(word) {
		for _, key := range file.Keys() {
			if e := (query.Element{Element: key, File: file}); isWanted(e) {
				elements = append(elements, e)
			}
		}
	}
	return elements
}

// fieldsBehind returns the fields for which generated code may have an accessor of some name, such as GetUserId for
// user_id. Those of Protobuf come from any such name, and others only from one that starts with a verb.
func fieldsBehind(c query.Checkout, accessor string) []query.Element {
	parts := words.Parts(accessor)
	hasVerb := len(parts) > 1 && slices.Contains([]string{"get", "set", "is", "has", "with"}, strings.ToLower(parts[0]))
	if hasVerb {
		parts = parts[1:]
	}
	name := strings.Join(parts, "")
	fields := keysWhere(c, name, func(e query.Element) bool {
		return e.Kind == element.Field && strings.EqualFold(strings.ReplaceAll(e.Name, "_", ""), name)
	})
	for _, e := range declared(c, name) {
		if hasVerb && e.Kind == element.Field && strings.Contains(e.File.Text(1, e.Line), "lombok") {
			fields = append(fields, e)
		}
	}
	return fields
}

// withOrigins puts before the elements of generated files the fields of Protobuf that they were made from.
func withOrigins(c query.Checkout, elements []query.Element) []query.Element {
	var origins []query.Element
	for _, e := range elements {
		owners := wordsIn(strings.TrimSuffix(e.Symbol, e.Name))
		if !e.File.IsGenerated() || len(owners) == 0 {
			continue
		}
		for _, field := range fieldsBehind(c, e.Name) {
			message := wordsIn(strings.TrimSuffix(field.Symbol, field.Name))
			if field.IsKey() && slices.Contains(owners, message[len(message)-1]) && !slices.Contains(origins, field) {
				origins = append(origins, field)
			}
		}
	}
	return append(origins, elements...)
}

// keyAt returns the innermost key that starts on a line.
func keyAt(file *query.File, line int) (key query.Element, found bool) {
	for _, e := range file.Keys() {
		if e.Line == line {
			key, found = query.Element{Element: e, File: file}, true
		}
	}
	return key, found
}
