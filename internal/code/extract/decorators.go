package extract

// This file records decorators. Annotations and attributes count as decorators too.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/tokens"
)

// Decorate gives the names of decorators to what has been declared here, from the given declaration on.
func (b *Builder) Decorate(first int, names []string) {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	for i := first; i < len(b.File.Decls) && len(names) > 0; i++ {
		if d := &b.File.Decls[i]; d.Parent == b.Parent {
			d.Decorators = slices.Concat(names, d.Decorators)
		}
	}
}

// DecoratorName returns the qualified name with which a decorator, an annotation or an attribute starts.
func DecoratorName(written string) string {
	name := strings.TrimLeft(written, "@#[( \t\n")
	afterName := strings.TrimLeftFunc(name, func(c rune) bool {
		return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(`_$.:\`, c)
	})
	return strings.TrimSuffix(name, afterName)
}

// Annotations returns the names of the annotations among some tokens of a text.
func Annotations(text string, list tokens.List) []string {
	var names []string
	for _, t := range list {
		if t.Is("@") {
			names = append(names, DecoratorName(text[t.Start:]))
		}
	}
	return names
}
