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
	Component = "component" // This is a whole file of markup and scripts.
	Key       = "key"       // This is a key of some data.
	WholeFile = "file"      // This is a whole file, as the target of a question.
	Suite     = "suite"     // This is a block of tests that has a title, as with "describe".
	Test      = "test"      // This is a test that has a title, as with "it", or a function that is marked as one.
)

// Unnamed is the name of what is called after its file, such as a component of Vue. Nothing that is stored for a text
// may depend on its path, so the name is put in when the element is read. See chunk.Element.In.
const Unnamed = "(default)"

// Class is what the many kinds that languages have come down to. The higher it is, the likelier someone who types the
// name of an element means this one.
type Class int

// These are the classes.
const (
	ClassClause    Class = iota // It names what is declared elsewhere, as a package clause or an import does.
	ClassTitle                  // Its name is for people, as that of a section is.
	ClassAddition               // It adds members to a type that is declared elsewhere, and repeats its name.
	ClassPrototype              // It announces a function that is defined elsewhere.
	ClassField
	ClassModule
	ClassValue
	ClassFunction
	ClassType
)

// ClassOf returns the class of a kind.
func ClassOf(kind string) Class {
	switch kind {
	case Block, Package, Import:
		return ClassClause
	case Section, Key, Suite, Test:
		return ClassTitle
	case "impl", "extension":
		return ClassAddition
	case Prototype:
		return ClassPrototype
	case Field, Property, "event":
		return ClassField
	case Module, Namespace, WholeFile:
		return ClassModule
	case Variable, "var", Const:
		return ClassValue
	case Function, Method, "macro":
		return ClassFunction
	default:
		return ClassType // Languages have many names for these.
	}
}

// IsReferable reports whether code can refer to an element of some kind. The other kinds only repeat a name.
func IsReferable(kind string) bool {
	return ClassOf(kind) > ClassAddition
}

// IsFunction reports whether a kind is that of a function or a method.
func IsFunction(kind string) bool {
	return kind == Function || kind == Method || kind == Test
}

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
