package extract

// This file reads the code of Rust. Its items and types are in lang_rust_items.go.

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vidx/vidx/internal/code/facts"
)

// Rust returns the rules of Rust.
func Rust() *Rules {
	return &Rules{
		values: rustValues(),
		types:  rustTypes(),
		patterns: table(map[string]bindFunc{
			"identifier":           rustBindName,
			"tuple_pattern":        bindParts,
			"tuple_struct_pattern": rustBindVariant,
			"struct_pattern":       rustBindStruct,
			"slice_pattern":        rustBindItems,

			"mut_pattern ref_pattern reference_pattern or_pattern captured_pattern": bindThrough,
		}),
		parameter:      rustParameter,
		typeParameter:  rustTypeParameter,
		lambdas:        []string{"closure_expression"},
		keepsArguments: true,
	}
}

func rustValues() map[string]readFunc {
	return table(map[string]readFunc{
		"identifier type_identifier": readName,
		"self":                       readLocal,
		"scoped_identifier scoped_type_identifier": rustPath,
		"field_expression":                         memberAccess("value", "field"),
		"call_expression":                          rustCall,
		"generic_function":                         firstValue,
		"macro_invocation":                         rustMacro,
		"struct_expression":                        rustStruct,
		"index_expression":                         indexing,
		"type_cast_expression":                     rustCast,
		"try_expression await_expression":          readUnwrapped,
		"closure_expression":                       readLambda,
		"string_literal raw_string_literal":        literal("str"),
		"array_expression":                         readList,
		"tuple_expression":                         readTuple,
		"return_expression":                        readReturn,
		"block":                                    rustBlock,
		"expression_statement":                     rustStatement,
		"let_declaration":                          rustLet,
		"let_condition":                            rustLet,
		"if_expression":                            rustIf,
		"while_expression":                         readScope,
		"match_expression":                         rustMatch,
		"for_expression":                           rustFor,
		"break_expression continue_expression":     rustJump,

		"parenthesized_expression reference_expression unary_expression": lastValue,
		"unsafe_block async_block else_clause":                           lastValue,
		"label lifetime visibility_modifier inner_attribute_item":        skip,
		"attribute_item": rustAttribute,

		"function_item function_signature_item": rustFunction,
		"struct_item union_item":                rustStructItem,
		"enum_item":                             rustEnum,
		"trait_item":                            rustTrait,
		"impl_item":                             rustImpl,
		"type_item":                             rustTypeAlias,
		"associated_type":                       rustAssociatedType,
		"const_item static_item":                rustConstant,
		"mod_item":                              rustModule,
		"use_declaration":                       rustUse,
		"extern_crate_declaration":              rustExternCrate,
		"macro_definition":                      rustMacroDefinition,
	})
}

// rustPath reads "a::b", in a value, a type or an import.
func rustPath(r *treeReader, n node) expr {
	if isRustModulePath(n) {
		return r.imported(n.Text())
	}
	name := r.word(n.Field("name"))
	if !n.Field("path").Exists() {
		return r.imported(name.text)
	}
	return r.use(name, r.path(r.rustQualifier(n.Field("path")), name.text))
}

// isRustModulePath reports whether a path consists only of keywords, like "super::super".
func isRustModulePath(n node) bool {
	return n.Is("crate", "super", "self") || n.Field("name").Is("super")
}

// rustQualifier reads what stands before "::".
func (r *treeReader) rustQualifier(n node) expr {
	switch {
	case isRustModulePath(n):
		return r.imported(n.Text())
	case n.Text() == "Self":
		return r.self(r.enclosingType())
	case n.Is("identifier"):
		return r.useNonLocal(r.word(n)) // A variable does not hide a module.
	case n.Is("scoped_identifier"):
		return r.value(n)
	default:
		return r.ofType(n)
	}
}

func rustCall(r *treeReader, n node) expr {
	return r.called(facts.OpCall, r.reading(n.Field("function")), partsOf(n.Field("arguments")))
}

// rustMacro reads the arguments of a macro as an expression, which they nearly always are.
func rustMacro(r *treeReader, n node) expr {
	name := n.Field("macro")
	used := func(macro expr) expr { return r.add(facts.Expr{Op: facts.OpMacro, X: macro, N: 1}) }
	r.wrapping(func() expr { return r.rustQualifier(name) }, used)
	passed := r.reparse(n.Child("token_tree"), ";", r.value)
	switch lastPathName(name.Text()) {
	case "vec":
		return passed
	case "format":
		return r.builtin("String")
	case "panic", "unreachable", "todo", "unimplemented", "bail":
		return r.nothing()
	default:
		return unknown
	}
}

func lastPathName(path string) string {
	return path[strings.LastIndexByte(path, ':')+1:]
}

// rustAttribute takes the names in an attribute as they are. One such as "derive" may name anything.
func rustAttribute(r *treeReader, n node) expr {
	switch n.First().First().Text() {
	case "cfg", "allow", "doc", "inline", "test", "must_use", "deprecated":
		return unknown
	default:
		return unread(r, n)
	}
}

func rustStruct(r *treeReader, n node) expr {
	made := r.calledUnseen(facts.OpNew, r.readingType(n.Field("name")))
	for _, part := range partsOf(n.Field("body")) {
		switch part.Type() {
		case "field_initializer":
			r.useMember(made, r.word(part.Field("field")))
			r.value(part.Field("value"))
		case "shorthand_field_initializer":
			r.useMember(made, r.word(partAt(part, -1)))
		default:
			r.value(part)
		}
	}
	return made
}

func rustCast(r *treeReader, n node) expr {
	r.value(n.Field("value"))
	return r.ofType(n.Field("type"))
}

func rustBlock(r *treeReader, n node) expr {
	var value expr
	r.scoped(func() { value = lastValue(r, n) })
	return value
}

// rustStatement has the value of its expression, unless a semicolon follows.
func rustStatement(r *treeReader, n node) expr {
	value := lastValue(r, n)
	if n.Child(";").Exists() {
		return r.nothing()
	}
	return value
}

func rustJump(r *treeReader, n node) expr {
	readChildren(r, n)
	return r.nothing()
}

func rustLet(r *treeReader, n node) expr {
	r.value(n.Field("alternative"))
	declared := r.ofType(n.Field("type"))
	value := r.valueAs(n.Field("value"), declared)
	if declared != unknown {
		value = declared
	}
	// Even in the value of a constant, a variable is local.
	r.bind(n.Field("pattern"), value, r.declareLocal)
	return unknown
}

func rustIf(r *treeReader, n node) expr {
	var consequence expr
	r.scoped(func() {
		r.value(n.Field("condition"))
		consequence = r.value(n.Field("consequence"))
	})
	return r.either(consequence, r.value(n.Field("alternative")))
}

func rustMatch(r *treeReader, n node) expr {
	subject := r.value(n.Field("value"))
	var values []expr
	for _, arm := range partsOf(n.Field("body")) {
		if !arm.Is("match_arm") {
			r.value(arm)
			continue
		}
		r.scoped(func() {
			pattern := arm.Field("pattern")
			if first := pattern.First(); first != pattern.Field("condition") {
				r.bind(first, subject, r.declareLocal)
			}
			r.value(pattern.Field("condition"))
			values = append(values, r.value(arm.Field("value")))
		})
	}
	return r.either(values...)
}

func rustFor(r *treeReader, n node) expr {
	r.scoped(func() {
		r.bind(n.Field("pattern"), r.apply(facts.OpItem, r.value(n.Field("value"))), r.declareLocal)
		r.value(n.Field("body"))
	})
	return unknown
}

// rustBindName binds a name, unless its capital says that it is a constant or a variant.
func rustBindName(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	first, _ := utf8.DecodeRuneInString(pattern.Text())
	if unicode.IsUpper(first) {
		r.value(pattern)
		return
	}
	bind(r.word(pattern), value)
}

// rustBindVariant reads a pattern such as "Some(x)" or "Shape::Circle(radius)".
func rustBindVariant(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	name := pattern.Field("type")
	variant := r.value(name)
	for i, part := range partsOf(pattern)[1:] {
		held := r.applyAt(facts.OpParameter, variant, i)
		if name.Text() == "Some" || name.Text() == "Ok" {
			held = r.apply(facts.OpUnwrap, value)
		}
		r.bind(part, held, bind)
	}
}

func rustBindStruct(r *treeReader, pattern node, _ expr, bind func(word, expr)) {
	whole := r.ofType(pattern.Field("type"))
	for _, part := range pattern.Children("field_pattern") {
		name := r.word(part.Field("name"))
		held := r.useMember(whole, name)
		if part.Field("pattern").Exists() {
			r.bind(part.Field("pattern"), held, bind)
		} else {
			bind(name, held)
		}
	}
}

func rustBindItems(r *treeReader, pattern node, value expr, bind func(word, expr)) {
	bindThrough(r, pattern, r.apply(facts.OpItem, value), bind)
}
