// Package facts describes what one file version declares, imports and uses, in the same terms for every language.
// Package extract writes the facts, from the text alone. Package resolve joins those of several files when a question
// is asked, so nothing here says which definition a name of another file refers to.
//
// A local variable does not appear. Each use of one is replaced by the expression for what it holds. In
//
//	cart = shop.open(id)
//	cart.total()
//
// the use of total is Call(Member(Call(Member(Name shop, open)), total)). Equal expressions are stored once.
package facts

import (
	"slices"
	"sort"
	"strings"
)

// NameID numbers the names of one file. The name 0 is empty.
type NameID int32

// DeclID numbers the declarations of one file. The declaration 0 is the file itself.
type DeclID int32

// ExprID numbers the expressions of one file. The expression 0 is Unknown, and also the empty list.
type ExprID int32

// File has the facts of a file version.
type File struct {
	Names []string
	Decls []Decl // A declaration comes after its parent.
	Exprs []Expr // An expression comes after those that it consists of.
	Uses  []Use  // They are in the order of their places.
	Links []Link // They are in the order of the elements.
	// Locals has the names of the local variables and the parameters, with a space before and after each.
	Locals string

	elementOf map[DeclID]int32 // It is built on first use.
}

// Link says that an element is a declaration. An element may be several, as Ruby's attr_accessor is two methods.
type Link struct {
	Element int32 // This is an index of the file's elements.
	Decl    DeclID
}

// Decl is something that has a name outside the body of a function, or a function or a type wherever it stands.
type Decl struct {
	Kind   Kind
	Flags  Flags
	Name   NameID // The name of the file is that of its package, if it declares one.
	Line   int32  // The name stands on this line. Lines count from 1.
	Parent DeclID
	// Value is described with each Kind.
	Value ExprID
	// Bases lists the types that a type extends, implements or embeds, or that bound a type parameter.
	Bases ExprID
	// Params lists what the parameters of a function hold, without the receiver. A call may leave out the last
	// Optional of them.
	Params   ExprID
	Optional int32
	// Wraps lists what a call of a variable may end in, because its value is made of that. In "Gauge = memo(Dial)", it
	// has Dial. Each item is also the expression of a use.
	Wraps ExprID
	// Decorators has the names of its decorators, annotations or attributes as they are written, without arguments.
	// Examples are "register.filter" and "GetMapping".
	Decorators []string
}

// Kind is the sort of a declaration. The numbers are stored.
type Kind uint8

// These are the kinds.
const (
	KindModule      Kind = iota // It is a file, or a block that has all of its members inside it.
	KindNamespace               // It is a block that adds to a package, as other files may too.
	KindType                    // Its value, if it has one, is the type that it is defined as.
	KindInterface               // It is a type whose methods others implement.
	KindTypeAlias               // Its value is the type that it stands for.
	KindTypeParam               // It is a type parameter of its parent.
	KindExtension               // It adds its members and its bases to the type that is its value.
	KindFunction                // Its value is what a call gives.
	KindConstructor             // It runs when its parent is called.
	KindVariable                // Its value is what it holds.
	KindAlias                   // It is another name for the declarations that its value refers to, such as an import.
	KindWildcard                // It has no name, and imports all the members of its value but its Params.
	KindMacro                   // Its name is apart from those of the other kinds.
)

// Flags say more about a declaration. The numbers are stored.
type Flags uint16

// These are the flags.
const (
	Variadic  Flags = 1 << iota // The function's last parameter takes any number of arguments.
	Static                      // The member has no receiver.
	Getter                      // The function is called by naming it.
	Private                     // Other files cannot see it.
	Outward                     // Only other files see it, as with "export {a as b}".
	Announced                   // It has no body, as with a prototype, or is a type with only a part of its body.
	Assigned                    // Only an assignment to the receiver declares it, so any other declaration says more.
	Literal                     // The type is that of one object, which may be passed as anything that has its members.
	Explicit                    // The method can be called only through the interface that it implements.
)

// Has reports whether a flag is set.
func (f Flags) Has(flag Flags) bool {
	return f&flag != 0
}

// Expr is an expression, or a type. Its Op says what the other fields mean.
type Expr struct {
	Op   Op
	Name NameID
	X, Y ExprID
	N    int32
}

// Op is the sort of an expression. The numbers are stored.
type Op uint8

// These are the operations.
const (
	OpUnknown   Op = iota // The text does not tell.
	OpNothing             // It is null, or the like.
	OpList                // It is the item X, followed by the list Y.
	OpName                // Name is to be looked up from inside the declaration N.
	OpDecl                // It is the declaration N.
	OpImport              // It is the module that the import path Name leads to, from inside the declaration N.
	OpMember              // It is X.Name.
	OpPath                // It is X::Name, in a language that tells that from X.Name.
	OpKey                 // Name is a key in a literal of X: a field of a struct, or an expression for a map.
	OpCall                // X is called with the list Y. N is 1 if the number of arguments is not known.
	OpNew                 // The value X is constructed. Y and N are as for OpCall.
	OpMacro               // The macro X is used.
	OpInstance            // It is a value of the type X. A type is always stated by such a value.
	OpGeneric             // It is the value X, whose type has the list Y of type arguments.
	OpExact               // It is the value X, which cannot be of a subtype.
	OpBuiltin             // It is the language's own type Name, such as List.
	OpSelf                // It is the receiver of a method of the declaration N.
	OpSuper               // It is that receiver, seen as its bases.
	OpEither              // It is X or Y.
	OpItem                // It is what iterating over X gives, which for a Map is a key.
	OpIndex               // It is X[…].
	OpPart                // It is the part N of the Tuple X.
	OpUnwrap              // It is what waiting for X gives, or what X holds if it is not an error.
	OpParameter           // It is what the parameter N of the function X holds.
	OpFixture             // It is what pytest passes for a parameter with the name X.
	OpPointee             // It is what X points at. A plain pointer is stated as the type that it points at.
	OpLabel               // It is the argument or the parameter X, which has the label Name.
	OpLocal               // It is the value X, which a local variable of the Name holds.
	OpStore               // It stands alone, and says that the file assigns to a member Name of some value.
)

// These name built-in types in every language.
const (
	List  = "[]"
	Map   = "{}"
	Tuple = "()"
)

// These are names that code does not give to anything.
const (
	// CallName is that of the member which makes a value callable.
	CallName = "()"
	// PointeeName is that of the member which makes a value act as a pointer.
	PointeeName = "->"
	// PartOf is that of the alias for the library that a file is a part of.
	PartOf = "part of"
	// AnyLabel is that of an argument that may be for any parameter, such as a closure after the brackets of a call.
	AnyLabel = "{}"
	// DefaultExport is that of what a module exports without a name.
	DefaultExport = "default"
	// WholeExport is that of what a module exports in place of itself, as with "module.exports = Cart".
	WholeExport = "="
	// Receiver is that of the variable which a function has if it extends a type from outside, as in C# and Kotlin.
	// If the function has a name, the receiver is also its first parameter.
	Receiver = "this"
	// Companion is that of the object whose members a class of Kotlin has as its own.
	Companion = "Companion"
)

// LastParameter is the N of an OpParameter for a lambda that stands after the brackets of a call.
const LastParameter = 1 << 16

// ChildModule starts the import path of a module that the file itself declares, as with Rust's "mod cart;".
const ChildModule = "./"

// Use is a place where a name stands, other than where it is declared and other than that of a local variable.
type Use struct {
	Line, Column int32 // Both count from 1, and the column counts bytes.
	// Expr refers to something by the name, or is a call of something that does.
	Expr ExprID
	Role Role
}

// Role says where a use stands. The numbers are stored.
type Role uint8

// These are the roles.
const (
	InCode Role = iota
	InImport
	InUnreadCode // The code around the name could not be parsed, so it may be anything of that name.
	// AsKey is a key in the literal of an object, an attribute of a tag, or the keyword of an argument. It may set a
	// member of the type that is expected there.
	AsKey
	InClosingTag
)

// Items returns the items of a list.
func (f *File) Items(list ExprID) []ExprID {
	var items []ExprID
	for ; list != 0; list = f.Exprs[list].Y {
		items = append(items, f.Exprs[list].X)
	}
	return items
}

// IsCall reports whether an expression is a call of a function, a constructor or a macro.
func (f *File) IsCall(id ExprID) bool {
	op := f.Exprs[id].Op
	return op == OpCall || op == OpNew || op == OpMacro
}

// Named returns the part of an expression that has its last name: "shop.Cart" of "shop.Cart<T>(1)".
func (f *File) Named(id ExprID) ExprID {
	if f.IsCall(id) {
		id = f.Exprs[id].X
	}
	if f.Exprs[id].Op == OpIndex {
		id = f.Exprs[id].X // In Go and Python, this is also how type arguments are written.
	}
	for f.Exprs[id].Op == OpGeneric || f.Exprs[id].Op == OpInstance || f.Exprs[id].Op == OpExact {
		id = f.Exprs[id].X
	}
	return id
}

// NameOf returns the last name of an expression, or 0 if it has none.
func (f *File) NameOf(id ExprID) NameID {
	named := f.Exprs[f.Named(id)]
	switch named.Op {
	case OpName, OpMember, OpPath, OpKey, OpLocal:
		return named.Name
	case OpDecl:
		return f.Decls[named.N].Name
	default:
		return 0
	}
}

// DeclsOf returns the declarations that an element is.
func (f *File) DeclsOf(element int) []DeclID {
	first := sort.Search(len(f.Links), func(i int) bool { return int(f.Links[i].Element) >= element })
	var ids []DeclID
	for i := first; i < len(f.Links) && int(f.Links[i].Element) == element; i++ {
		ids = append(ids, f.Links[i].Decl)
	}
	return ids
}

// ElementOf returns the first element that a declaration is. A lambda or an import is none.
func (f *File) ElementOf(id DeclID) (element int, isElement bool) {
	if f.elementOf == nil {
		f.elementOf = make(map[DeclID]int32, len(f.Links))
		for _, link := range slices.Backward(f.Links) {
			f.elementOf[link.Decl] = link.Element
		}
	}
	index, isElement := f.elementOf[id]
	return int(index), isElement
}

// HasLocal reports whether some function has a local variable or a parameter of a name.
func (f *File) HasLocal(name string) bool {
	return strings.Contains(f.Locals, " "+name+" ")
}

// ImportsPath reports whether the file has an import of just that path.
func (f *File) ImportsPath(path string) bool {
	return slices.ContainsFunc(f.Exprs, func(e Expr) bool { return e.Op == OpImport && f.Names[e.Name] == path })
}

// Stores reports whether the file assigns to a member of a name, other than one of a method's own receiver.
func (f *File) Stores(name string) bool {
	return slices.ContainsFunc(f.Exprs, func(e Expr) bool { return e.Op == OpStore && f.Names[e.Name] == name })
}
