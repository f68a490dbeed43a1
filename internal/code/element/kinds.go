package element

// These are the kinds that the code shared by all languages treats specially. A language may name any other kind.
const (
	Block     = "block" // These are lines outside any element.
	Import    = "import"
	Function  = "function"
	Method    = "method"
	Section   = "section"
	Package   = "package"
	Module    = "module"
	Namespace = "namespace"
	Type      = "type" // This is a type that is kept in one piece, so its members share its chunk.
	Variable  = "variable"
	Property  = "property"
	Field     = "field"
	Const     = "const"
	Prototype = "prototype" // This announces a function or a method that is defined elsewhere.
)

// IsType reports whether the functions inside an element of this kind are methods.
func IsType(kind string) bool {
	switch kind {
	case "class", "interface", "struct", "enum", "trait", "impl", "object", "record", "protocol", "extension",
		"actor", "service", "mixin":
		return true
	}
	return false
}

// HoldsMembers reports whether the declarations inside an element of this kind are elements of their own.
func HoldsMembers(kind string) bool {
	return IsType(kind) || kind == Module || kind == Namespace
}

// kindWithin returns the kind that a declaration has inside a parent. In a type, a function is a method and a variable
// is a property.
func kindWithin(parentKind, kind string) string {
	switch {
	case !IsType(parentKind) && parentKind != Type:
		return kind
	case kind == Function:
		return Method
	case kind == Variable:
		return Property
	default:
		return kind
	}
}
