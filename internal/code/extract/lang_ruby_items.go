package extract

// This file reads the declarations of Ruby, some of which are calls.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// rubyDefinesStatic is the name of a local that has a known value inside "class << self".
const rubyDefinesStatic = "<<"

func rubyItems() map[string]readFunc {
	return table(map[string]readFunc{
		"class module":            rubyClass,
		"singleton_class":         rubySingletonClass,
		"method singleton_method": rubyMethod,
		"alias":                   rubyAlias,
		"undef":                   skip,
	})
}

// rubyClass reads one part of a class or a module. In "class Shop::Cart", Shop is like a namespace around it.
func rubyClass(r *treeReader, n node) expr {
	var bases []expr
	if superclass := n.Field("superclass"); superclass.Exists() {
		bases = append(bases, r.typeNamed(r.reading(superclass.First())))
	}
	outer, name := r.parent, n.Field("name")
	r.parent = r.enclosingAnnounced()
	if name.Is("scope_resolution") {
		r.value(name.Field("scope"))
		if strings.HasPrefix(name.Text(), "::") {
			r.parent = 0
		}
		path := strings.Trim(strings.ReplaceAll(name.Field("scope").Text(), "::", "."), ".")
		r.parent = r.declare(facts.KindNamespace, word{text: path, offset: r.word(name).offset}, unknown)
		name = name.Field("name")
	}
	c := class{kind: facts.KindType, name: r.word(name), bases: func() []expr { return bases }}
	if n.Is("module") {
		c.kind = facts.KindInterface
	}
	c.body = func(id declID) {
		r.decl(id).Flags = facts.Announced
		r.locals.declare("self", r.member(r.self(id), "class"), true)
		r.value(n.Field("body"))
	}
	r.sealed(func() { r.class(c) })
	r.parent = outer
	return unknown
}

// rubySingletonClass reads "class << self". What it adds to any other object is not followed.
func rubySingletonClass(r *treeReader, n node) expr {
	self := r.value(n.Field("value"))
	r.sealed(func() {
		r.locals.declare("self", r.either(self, unknown), true)
		if r.rubyIsOwnClass(n.Field("value")) {
			r.locals.declare(rubyDefinesStatic, self, true)
			r.value(n.Field("body"))
		} else {
			r.rubyBlockBody(n.Field("body"))
		}
	})
	return unknown
}

// rubyIsOwnClass reports whether an object is the class whose body is being read.
func (r *treeReader) rubyIsOwnClass(object node) bool {
	return r.inType() && (object.Is("self") || object.Text() == r.parentName())
}

// rubyStatic returns the flags of a method that is defined here.
func (r *treeReader) rubyStatic() facts.Flags {
	if class, _ := r.locals.find(rubyDefinesStatic); class != unknown {
		return facts.Static
	}
	return 0
}

func rubyMethod(r *treeReader, n node) expr {
	f := r.functionParts(n)
	f.flags = r.rubyStatic()
	outer, owner := r.parent, r.enclosingType()
	if n.Is("singleton_method") {
		r.value(n.Field("object"))
		f.flags = facts.Static
		if !r.rubyIsOwnClass(n.Field("object")) {
			f.flags, owner = 0, r.declareIn(outer, facts.KindInterface, r.nameless(n), unknown)
		}
	}
	if f.name.text == "initialize" && owner != 0 {
		f.kind = facts.KindConstructor
	}
	// A subclass may return anything from its own method.
	f.start = func() { r.returned = append(r.returned, unknown) }
	r.parent = owner
	r.sealed(func() {
		r.rubyReceivers(owner, f.flags)
		id := r.function(f)
		r.decl(id).Flags &^= facts.Announced
	})
	r.parent = outer
	return unknown
}

// rubyReceivers says what "self" and "super" are in a method.
func (r *treeReader) rubyReceivers(owner declID, flags facts.Flags) {
	self, super := r.self(owner), r.super(owner)
	switch {
	case owner == 0:
		self, super = r.either(r.ref(0), unknown), unknown
	case flags.Has(facts.Static):
		self, super = r.member(self, "class"), r.member(super, "class")
	}
	r.locals.declare("self", self, true)
	r.locals.declare("super", super, true)
}

// rubyDefine declares a method that has no "def".
func (r *treeReader) rubyDefine(name word, result expr) {
	if name.text != "" {
		id := r.declareIn(r.enclosingType(), facts.KindFunction, name, result)
		r.decl(id).Flags = r.rubyStatic()
	}
}

// rubyDefineAlias declares a method that calls another.
func (r *treeReader) rubyDefineAlias(alias, original word) {
	receiver := r.self(r.enclosingType())
	if r.rubyStatic() != 0 {
		receiver = r.member(receiver, "class")
	}
	r.rubyDefine(alias, r.rubyCalled(receiver, original))
}

func rubyAlias(r *treeReader, n node) expr {
	name := func(n node) word {
		if n.Is("simple_symbol", "delimited_symbol") {
			return r.rubySymbol(n)
		}
		return r.word(n)
	}
	r.rubyDefineAlias(name(n.Field("name")), name(n.Field("alias")))
	return unknown
}

// rubyDeclaration reads a call that declares something in the body of a class. It returns false for any other call.
func (r *treeReader) rubyDeclaration(call node) bool {
	passed := partsOf(call.Field("arguments"))
	if call.Field("receiver").Exists() || !r.inType() || len(passed) == 0 {
		return false
	}
	switch method := call.Field("method").Text(); method {
	case "include", "extend", "prepend":
		r.rubyMixIn(method, passed)
		passed = nil
	case "attr", "attr_reader", "attr_writer", "attr_accessor":
		r.rubyAttributes(method, passed)
	case "alias_method":
		r.rubyDefineAlias(r.rubySymbol(passed[0]), r.rubySymbol(passed[len(passed)-1]))
	case "define_method":
		r.rubyDefine(r.rubySymbol(passed[0]), unknown)
	case "private", "protected", "public", "private_constant", "private_class_method", "module_function", "autoload":
	default:
		return false
	}
	r.rubyCallee(call)
	r.values(passed)
	r.value(call.Field("block"))
	return true
}

// rubyMixIn puts a module before the other bases of a class. A wildcard marks one that comes before the class's own
// methods or, if it is static, one whose methods the class itself gets.
func (r *treeReader) rubyMixIn(method string, modules []node) {
	for _, n := range slices.Backward(modules) {
		module := r.typeNamed(r.reading(n))
		isStatic := method == "extend" || r.rubyStatic() != 0
		if isStatic || method == "prepend" {
			id := r.declare(facts.KindWildcard, r.nameless(n), module)
			if isStatic {
				r.decl(id).Flags = facts.Static
				continue
			}
		}
		bases := r.add(facts.Expr{Op: facts.OpList, X: module, Y: r.decl(r.parent).Bases})
		r.decl(r.parent).Bases = bases
	}
}

func (r *treeReader) rubyAttributes(method string, symbols []node) {
	for _, symbol := range symbols {
		name := r.rubySymbol(symbol)
		if name.text != "" && method != "attr_writer" {
			r.rubyDefine(name, r.member(r.self(r.parent), "@"+name.text))
		}
		if name.text != "" && (method == "attr_writer" || method == "attr_accessor") {
			r.rubyDefine(word{text: name.text + "=", offset: name.offset}, unknown)
		}
	}
}
