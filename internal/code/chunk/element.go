package chunk

import (
	"cmp"
	"context"
	"strings"
)

// element is a declaration or a section, as a parser finds it.
type element struct {
	from, to   int // Lines count from 0, and to is the first line after the element.
	line       int // The name stands on this line.
	kind, name string
	owner      string    // This is the type that a method names in its own declaration, as in Go and C++.
	title      string    // If it is set, the symbol ends with this in place of the name, as with "Display for Pool".
	members    []element // The element's own chunks have the lines that none of its members has.

	// shares leaves the element's lines, and those of its members, in the chunk of whatever is around it.
	shares bool
	// joins puts the element into one chunk with those right before and after it that also join. The first names it.
	joins bool
	// isGroup marks what only gives its members a chunk and declares nothing itself, like Go's "const (…)".
	isGroup bool
	// isGuest marks what stands inside another element without belonging to it. Its symbol lacks that element's name.
	isGuest bool

	symbol string // Parsers leave this to setSymbols.
}

// parser finds the elements of a file.
type parser interface {
	// parse returns the top-level elements in the order of the text. It accepts any text, however broken.
	parse(ctx context.Context, f *file) []element
}

// parsePart returns the elements of the code between two offsets of a file, at the lines that they have in the file.
func parsePart(ctx context.Context, p parser, f *file, start, end int) []element {
	code := f.part(f.text[start:end]+"\n", start)
	elements := p.parse(ctx, code)
	f.note = cmp.Or(f.note, code.note)
	shiftLines(elements, f.lineAt(start))
	return elements
}

func shiftLines(elements []element, lines int) {
	for i := range elements {
		elements[i].from += lines
		elements[i].to += lines
		elements[i].line += lines
		shiftLines(elements[i].members, lines)
	}
}

// These are the kinds that the code shared by all languages treats specially. A language may name any other kind.
const (
	kindBlock     = "block" // These are lines outside any element.
	kindImport    = "import"
	kindFunction  = "function"
	kindMethod    = "method"
	kindSection   = "section"
	kindPackage   = "package"
	kindModule    = "module"
	kindNamespace = "namespace"
	kindType      = "type" // This is a type that is kept in one piece, so its members share its chunk.
	kindVariable  = "variable"
	kindProperty  = "property"
	kindField     = "field"
	kindConst     = "const"
	kindPrototype = "prototype" // This announces a function or a method that is defined elsewhere.
)

// isType reports whether the functions inside an element of this kind are methods.
func isType(kind string) bool {
	switch kind {
	case "class", "interface", "struct", "enum", "trait", "impl", "object", "record", "protocol", "extension",
		"actor", "service", "mixin":
		return true
	}
	return false
}

// holdsMembers reports whether the declarations inside an element of this kind are elements of their own.
func holdsMembers(kind string) bool {
	return isType(kind) || kind == kindModule || kind == kindNamespace
}

// kindWithin returns the kind that a declaration has inside a parent. In a type, a function is a method and a variable
// is a property.
func kindWithin(parentKind, kind string) string {
	switch {
	case !isType(parentKind) && parentKind != kindType:
		return kind
	case kind == kindFunction:
		return kindMethod
	case kind == kindVariable:
		return kindProperty
	default:
		return kind
	}
}

// longDeclaration is the number of lines from which a variable or the like is worth a chunk of its own.
const longDeclaration = 3

// splitOwner separates a qualified name, such as "Stack<T>::push" or "Stack.prototype.push", into "Stack" and "push".
// The owner of a plain name is empty.
func splitOwner(qualified string) (owner, name string) {
	if startsWithAny(qualified, "\"'`[") {
		return "", strings.Trim(qualified, "\"'`")
	}
	name = withoutTypeArguments(qualified)
	name = strings.ReplaceAll(name, "::", ".")
	name = strings.ReplaceAll(name, ".prototype.", ".")
	for _, prefix := range []string{"module.exports.", "exports.", "this.", "."} {
		name = strings.TrimPrefix(name, prefix)
	}
	dot := strings.LastIndex(name, ".")
	if dot <= 0 || dot == len(name)-1 {
		return "", name
	}
	return name[:dot], name[dot+1:]
}

// withoutTypeArguments turns "Stack<T>::push" into "Stack::push". It leaves an operator such as "<=>" as it is.
func withoutTypeArguments(name string) string {
	if strings.Index(name, "<") <= 0 {
		return name
	}
	var kept strings.Builder
	depth := 0
	for _, r := range name {
		switch {
		case r == '<':
			depth++
		case r == '>' && depth > 0:
			depth--
		case depth == 0:
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// operatorName returns "operator==" for a sign, and "operator bool" for a word.
func operatorName(operator string) string {
	operator = strings.TrimSpace(operator)
	if firstWord(operator) != "" {
		return "operator " + operator
	}
	return "operator" + strings.Join(strings.Fields(operator), "")
}
