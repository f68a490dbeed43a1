package ruby

// This file reads the declarations of Ruby, some of which are calls.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// definesStatic is the name of a local that has a known value inside "class << self".
const definesStatic = "<<"

func (r *reader) declarationRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"class module":            r.classDeclaration,
		"singleton_class":         r.singletonClass,
		"method singleton_method": r.method,
		"alias":                   r.alias,
		"undef":                   r.Skip,
	})
}

// classDeclaration reads one part of a class or a module. In "class Shop::Cart", Shop is like a namespace around it.
func (r *reader) classDeclaration(n node) expr {
	var bases []expr
	if superclass := n.Field("superclass"); superclass.Exists() {
		bases = append(bases, r.TypeNamed(r.Reading(superclass.First())))
	}
	outer, name := r.Parent, n.Field("name")
	r.Parent = r.EnclosingAnnounced()
	if name.Is("scope_resolution") {
		r.Value(name.Field("scope"))
		if strings.HasPrefix(name.Text(), "::") {
			r.Parent = 0
		}
		path := strings.Trim(strings.ReplaceAll(name.Field("scope").Text(), "::", "."), ".")
		r.Parent = r.Declare(facts.KindNamespace, extract.Word{Text: path, Offset: r.Word(name).Offset}, unknown)
		name = name.Field("name")
	}
	c := tree.Class{Kind: facts.KindType, Name: r.Word(name), Bases: func() []expr { return bases }}
	if n.Is("module") {
		c.Kind = facts.KindInterface
	}
	c.Body = func(id facts.DeclID) {
		r.Decl(id).Flags = facts.Announced
		r.Locals.Declare("self", r.Member(r.Self(id), "class"), true)
		r.Value(n.Field("body"))
	}
	r.Sealed(func() { r.Class(c) })
	r.Parent = outer
	return unknown
}

// singletonClass reads "class << self". What it adds to any other object is not followed.
func (r *reader) singletonClass(n node) expr {
	self := r.Value(n.Field("value"))
	r.Sealed(func() {
		r.Locals.Declare("self", r.Either(self, unknown), true)
		if r.isOwnClass(n.Field("value")) {
			r.Locals.Declare(definesStatic, self, true)
			r.Value(n.Field("body"))
		} else {
			r.blockBody(n.Field("body"))
		}
	})
	return unknown
}

// isOwnClass reports whether an object is the class whose body is being read.
func (r *reader) isOwnClass(object node) bool {
	return r.InType() && (object.Is("self") || object.Text() == r.ParentName())
}

// staticFlag returns the flags of a method that is defined here.
func (r *reader) staticFlag() facts.Flags {
	if class, _ := r.Locals.Find(definesStatic); class != unknown {
		return facts.Static
	}
	return 0
}

func (r *reader) method(n node) expr {
	f := r.FunctionParts(n)
	f.Flags = r.staticFlag()
	outer, owner := r.Parent, r.EnclosingType()
	if n.Is("singleton_method") {
		r.Value(n.Field("object"))
		f.Flags = facts.Static
		if !r.isOwnClass(n.Field("object")) {
			f.Flags, owner = 0, r.DeclareIn(outer, facts.KindInterface, r.Nameless(n), unknown)
		}
	}
	if f.Name.Text == "initialize" && owner != 0 {
		f.Kind = facts.KindConstructor
	}
	// A subclass may return anything from its own method.
	f.Start = func() { r.Returned = append(r.Returned, unknown) }
	r.Parent = owner
	r.Sealed(func() {
		r.receivers(owner, f.Flags)
		id := r.Function(f)
		r.Decl(id).Flags &^= facts.Announced
		parameters := n.Field("parameters")
		for _, rest := range parameters.Children("splat_parameter", "hash_splat_parameter", "forward_parameter") {
			r.Decl(id).Flags |= facts.Variadic
			if rest.Field("name").Exists() {
				r.Decl(id).Optional++
			}
		}
	})
	r.Parent = outer
	return unknown
}

// receivers says what "self" and "super" are in a method.
func (r *reader) receivers(owner facts.DeclID, flags facts.Flags) {
	self, super := r.Self(owner), r.Super(owner)
	switch {
	case owner == 0:
		self, super = r.Either(r.Ref(0), unknown), unknown
	case flags.Has(facts.Static):
		self, super = r.Member(self, "class"), r.Member(super, "class")
	}
	r.Locals.Declare("self", self, true)
	r.Locals.Declare("super", super, true)
}

// define declares a method that has no "def".
func (r *reader) define(name extract.Word, result expr) {
	if name.Text != "" {
		id := r.DeclareIn(r.EnclosingType(), facts.KindFunction, name, result)
		r.Decl(id).Flags = r.staticFlag() | facts.Variadic // Its parameters are not written.
	}
}

// defineAlias declares a method that calls another.
func (r *reader) defineAlias(alias, original extract.Word) {
	receiver := r.Self(r.EnclosingType())
	if r.staticFlag() != 0 {
		receiver = r.Member(receiver, "class")
	}
	r.define(alias, r.calledOn(receiver, original))
}

func (r *reader) alias(n node) expr {
	name := func(n node) extract.Word {
		if n.Is("simple_symbol", "delimited_symbol") {
			return r.symbol(n)
		}
		return r.Word(n)
	}
	r.defineAlias(name(n.Field("name")), name(n.Field("alias")))
	return unknown
}

// declaration reads a call that declares something in the body of a class. It returns false for any other call.
func (r *reader) declaration(call node) bool {
	passed := tree.Parts(call.Field("arguments"))
	if call.Field("receiver").Exists() || !r.InType() || len(passed) == 0 {
		return false
	}
	switch method := call.Field("method").Text(); method {
	case "include", "extend", "prepend":
		r.mixIn(method, passed)
		passed = nil
	case "attr", "attr_reader", "attr_writer", "attr_accessor":
		r.attributes(method, passed)
	case "alias_method":
		r.defineAlias(r.symbol(passed[0]), r.symbol(passed[len(passed)-1]))
	case "define_method":
		r.define(r.symbol(passed[0]), unknown)
	case "private", "protected", "public", "private_constant", "private_class_method", "module_function", "autoload":
	default:
		r.railsDeclaration(call)
		return false
	}
	r.callee(call)
	r.Values(passed)
	r.Value(call.Field("block"))
	return true
}

// mixIn puts a module before the other bases of a class. A wildcard marks one that comes before the class's own
// methods or, if it is static, one whose methods the class itself gets.
func (r *reader) mixIn(method string, modules []node) {
	for _, n := range slices.Backward(modules) {
		module := r.TypeNamed(r.Reading(n))
		isStatic := method == "extend" || r.staticFlag() != 0
		if isStatic || method == "prepend" {
			id := r.Declare(facts.KindWildcard, r.Nameless(n), module)
			if isStatic {
				r.Decl(id).Flags = facts.Static
				continue
			}
		}
		bases := r.Add(facts.Expr{Op: facts.OpList, X: module, Y: r.Decl(r.Parent).Bases})
		r.Decl(r.Parent).Bases = bases
	}
}

func (r *reader) attributes(method string, symbols []node) {
	for _, symbol := range symbols {
		name := r.symbol(symbol)
		if name.Text != "" && method != "attr_writer" {
			r.define(name, r.Member(r.Self(r.Parent), "@"+name.Text))
		}
		if name.Text != "" && (method == "attr_writer" || method == "attr_accessor") {
			r.define(extract.Word{Text: name.Text + "=", Offset: name.Offset}, unknown)
		}
	}
}
