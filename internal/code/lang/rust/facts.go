package rust

// This file reads the code of Rust. Its items and types are in facts_declarations.go.

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of Rust to the shared reader.
type reader struct{ *tree.Reader }

func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared}
	return &tree.Rules{
		Values: r.valueRules(),
		Types:  r.typeRules(),
		Patterns: tree.Table(map[string]tree.PatternRule{
			"identifier":           r.bindIdentifier,
			"tuple_pattern":        r.BindParts,
			"tuple_struct_pattern": r.bindVariant,
			"struct_pattern":       r.bindStruct,
			"slice_pattern":        r.bindItems,

			"mut_pattern ref_pattern reference_pattern or_pattern captured_pattern": r.BindThrough,
		}),
		Decorators:     attributeNames,
		Parameter:      parameterParts,
		TypeParameter:  r.typeParameter,
		Lambdas:        []string{"closure_expression"},
		KeepsArguments: true,
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"identifier type_identifier": r.ReadName,
		"self":                       r.ReadLocal,
		"scoped_identifier scoped_type_identifier": r.pathExpression,
		"field_expression":                         r.MemberAccess("value", "field"),
		"call_expression":                          r.callExpression,
		"generic_function":                         r.FirstValue,
		"macro_invocation":                         r.macro,
		"struct_expression":                        r.structLiteral,
		"index_expression":                         r.ReadIndex,
		"type_cast_expression":                     r.cast,
		"try_expression await_expression":          r.ReadUnwrapped,
		"closure_expression":                       r.ReadLambda,
		"string_literal raw_string_literal":        r.Literal("str"),
		"array_expression":                         r.array,
		"tuple_expression":                         r.ReadTuple,
		"return_expression":                        r.ReadReturn,
		"block":                                    r.block,
		"expression_statement":                     r.statement,
		"let_declaration":                          r.let,
		"let_condition":                            r.let,
		"if_expression":                            r.ifExpression,
		"while_expression":                         r.ReadScope,
		"match_expression":                         r.match,
		"for_expression":                           r.forLoop,
		"break_expression continue_expression":     r.jump,

		"parenthesized_expression reference_expression unary_expression": r.LastValue,
		"unsafe_block async_block else_clause":                           r.LastValue,
		"label lifetime visibility_modifier inner_attribute_item":        r.Skip,
		"attribute_item": r.attribute,

		"function_item function_signature_item": r.functionDeclaration,
		"struct_item union_item":                r.structItem,
		"enum_item":                             r.enum,
		"trait_item":                            r.trait,
		"impl_item":                             r.impl,
		"type_item":                             r.aliasDeclaration,
		"associated_type":                       r.associatedType,
		"const_item static_item":                r.constant,
		"mod_item":                              r.module,
		"use_declaration":                       r.useDeclaration,
		"extern_crate_declaration":              r.externCrate,
		"macro_definition":                      r.macroDefinition,
	})
}

// pathExpression reads "a::b", in a value, a type or an import.
func (r *reader) pathExpression(n node) expr {
	if isModulePath(n) {
		return r.Imported(n.Text())
	}
	name := r.Word(n.Field("name"))
	if !n.Field("path").Exists() {
		return r.Imported(name.Text)
	}
	return r.Use(name, r.Path(r.qualifier(n.Field("path")), name.Text))
}

// isModulePath reports whether a path consists only of keywords, like "super::super".
func isModulePath(n node) bool {
	return n.Is("crate", "super", "self") || n.Field("name").Is("super")
}

// qualifier reads what stands before "::".
func (r *reader) qualifier(n node) expr {
	switch {
	case isModulePath(n):
		return r.Imported(n.Text())
	case n.Text() == "Self":
		return r.Self(r.EnclosingType())
	case n.Is("identifier"):
		return r.UseNonLocal(r.Word(n)) // A variable does not hide a module.
	case n.Is("scoped_identifier"):
		return r.Value(n)
	default:
		return r.OfType(n)
	}
}

func (r *reader) callExpression(n node) expr {
	return r.Called(facts.OpCall, r.Reading(n.Field("function")), tree.Parts(n.Field("arguments")))
}

// macro reads the arguments of a macro as an expression, which they nearly always are.
func (r *reader) macro(n node) expr {
	name := n.Field("macro")
	used := func(macro expr) expr { return r.Add(facts.Expr{Op: facts.OpMacro, X: macro, N: 1}) }
	r.Wrapping(func() expr { return r.qualifier(name) }, used)
	passed := r.Reparse(n.Child("token_tree"), ";", r.Value)
	switch lastPathName(name.Text()) {
	case "vec":
		return passed
	case "format":
		return r.Builtin("String")
	case "panic", "unreachable", "todo", "unimplemented", "bail":
		return r.Nothing()
	default:
		return unknown
	}
}

func lastPathName(path string) string {
	return path[strings.LastIndexByte(path, ':')+1:]
}

// attribute takes the names in an attribute as they are. One such as "derive" may name anything.
func (r *reader) attribute(n node) expr {
	switch n.First().First().Text() {
	case "cfg", "allow", "doc", "inline", "test", "must_use", "deprecated":
		return unknown
	default:
		return r.Unread(n)
	}
}

func (r *reader) structLiteral(n node) expr {
	made := r.CalledUnseen(facts.OpNew, r.ReadingType(n.Field("name")))
	for _, part := range tree.Parts(n.Field("body")) {
		switch part.Type() {
		case "field_initializer":
			r.UseMember(made, r.Word(part.Field("field")))
			r.Value(part.Field("value"))
		case "shorthand_field_initializer":
			r.UseMember(made, r.Word(tree.PartAt(part, -1)))
		default:
			r.Value(part)
		}
	}
	return made
}

func (r *reader) cast(n node) expr {
	r.Value(n.Field("value"))
	return r.OfType(n.Field("type"))
}

func (r *reader) block(n node) expr {
	var value expr
	r.Scoped(func() { value = r.LastValue(n) })
	return value
}

// statement has the value of its expression, unless a semicolon follows.
func (r *reader) statement(n node) expr {
	value := r.LastValue(n)
	if n.Child(";").Exists() {
		return r.Nothing()
	}
	return value
}

func (r *reader) jump(n node) expr {
	r.ReadChildren(n)
	return r.Nothing()
}

func (r *reader) let(n node) expr {
	r.Value(n.Field("alternative"))
	declared := r.OfType(n.Field("type"))
	value := r.ValueAs(n.Field("value"), declared)
	if declared != unknown {
		value = declared
	}
	// Even in the value of a constant, a variable is local.
	r.Bind(n.Field("pattern"), value, r.BindLocal)
	return unknown
}

func (r *reader) ifExpression(n node) expr {
	var consequence expr
	r.Scoped(func() {
		r.Value(n.Field("condition"))
		consequence = r.Value(n.Field("consequence"))
	})
	return r.Either(consequence, r.Value(n.Field("alternative")))
}

func (r *reader) match(n node) expr {
	subject := r.Value(n.Field("value"))
	var values []expr
	for _, arm := range tree.Parts(n.Field("body")) {
		if !arm.Is("match_arm") {
			r.Value(arm)
			continue
		}
		r.Scoped(func() {
			pattern := arm.Field("pattern")
			if first := pattern.First(); first != pattern.Field("condition") {
				r.Bind(first, subject, r.BindLocal)
			}
			r.Value(pattern.Field("condition"))
			values = append(values, r.Value(arm.Field("value")))
		})
	}
	return r.Either(values...)
}

func (r *reader) forLoop(n node) expr {
	r.Scoped(func() {
		r.Bind(n.Field("pattern"), r.Apply(facts.OpItem, r.Value(n.Field("value"))), r.BindLocal)
		r.Value(n.Field("body"))
	})
	return unknown
}

// bindIdentifier binds a name, unless its capital says that it is a constant or a variant.
func (r *reader) bindIdentifier(pattern node, value expr, bind func(extract.Word, expr)) {
	first, _ := utf8.DecodeRuneInString(pattern.Text())
	if unicode.IsUpper(first) {
		r.Value(pattern)
		return
	}
	bind(r.Word(pattern), value)
}

// bindVariant reads a pattern such as "Some(x)" or "Shape::Circle(radius)".
func (r *reader) bindVariant(pattern node, value expr, bind func(extract.Word, expr)) {
	name := pattern.Field("type")
	variant := r.Value(name)
	for i, part := range tree.Parts(pattern)[1:] {
		held := r.ApplyAt(facts.OpParameter, variant, i)
		if name.Text() == "Some" || name.Text() == "Ok" {
			held = r.Apply(facts.OpUnwrap, value)
		}
		r.Bind(part, held, bind)
	}
}

func (r *reader) bindStruct(pattern node, _ expr, bind func(extract.Word, expr)) {
	whole := r.OfType(pattern.Field("type"))
	for _, part := range pattern.Children("field_pattern") {
		name := r.Word(part.Field("name"))
		held := r.UseMember(whole, name)
		if part.Field("pattern").Exists() {
			r.Bind(part.Field("pattern"), held, bind)
		} else {
			bind(name, held)
		}
	}
}

func (r *reader) bindItems(pattern node, value expr, bind func(extract.Word, expr)) {
	r.BindThrough(pattern, r.Apply(facts.OpItem, value), bind)
}

// array reads the literal of an array, whose items all have the type of the first.
func (r *reader) array(n node) expr {
	return r.Builtin(facts.List, extract.At(r.Values(tree.Parts(n)), 0))
}
