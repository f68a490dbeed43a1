package javascript

// This file has the rules of JavaScript and TypeScript, and reads their code. Declarations are in
// facts_declarations.go, imports and exports in facts_modules.go, and types in facts_types.go.

import (
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of JavaScript to the shared reader.
type reader struct{ *tree.Reader }

// factRules returns the rules of JavaScript and TypeScript, whose grammars agree where they overlap.
func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared}
	return &tree.Rules{
		Values: r.valueRules(),
		Types:  r.typeRules(),
		Patterns: tree.Table(map[string]tree.PatternRule{
			"identifier shorthand_property_identifier_pattern": r.BindName,
			"assignment_pattern object_assignment_pattern":     r.bindDefault,

			"object_pattern": r.bindObject,
			"array_pattern":  r.BindParts,
			"rest_pattern":   r.BindThrough,
		}),
		Decorators:    decorators,
		Parameter:     parameterParts,
		Loops:         []string{"for_statement", "for_in_statement", "while_statement", "do_statement"},
		Assignments:   []string{"assignment_expression"},
		TypeParameter: r.typeParameter,
		Lambdas: []string{
			"arrow_function", "function_expression",
			"object", "array", "parenthesized_expression", "ternary_expression",
		},
		Spreads: []string{"spread_element"},
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"program":                  r.program,
		"identifier":               r.ReadName,
		"this super":               r.ReadLocal,
		"member_expression":        r.memberExpression,
		"nested_identifier":        r.memberExpression,
		"subscript_expression":     r.subscript,
		"call_expression":          r.callExpression,
		"new_expression":           r.construction,
		"await_expression":         r.ReadUnwrapped,
		"ternary_expression":       r.conditional,
		"binary_expression":        r.binary,
		"as_expression":            r.cast,
		"type_assertion":           r.assertion,
		"null undefined":           r.ReadNothing,
		"string template_string":   r.Literal("string"),
		"regex":                    r.Literal("RegExp"),
		"array":                    r.array,
		"object":                   r.object,
		"parenthesized_expression": r.parenthesized,
		"satisfies_expression":     r.satisfies,
		"return_statement":         r.ReadReturn,
		"variable_declarator":      r.declarator,
		"assignment_expression":    r.assignment,
		"for_in_statement":         r.forIn,
		"catch_clause":             r.catchClause,
		"decorator":                r.ReadDecorator,
		"import_statement":         r.importStatement,
		"export_statement":         r.exportStatement,
		"import_alias":             r.importAlias,
		"type_alias_declaration":   r.aliasDeclaration,
		"interface_declaration":    r.interfaceDeclaration,
		"enum_declaration":         r.enumDeclaration,
		"internal_module module":   r.namespace,
		"class_static_block":       r.functionDeclaration,
		"jsx_closing_element":      r.closingTag,
		"instantiation_expression": r.FirstValue,

		"type_annotation type_arguments index_signature":               r.ReadAsType,
		"sequence_expression":                                          r.LastValue,
		"non_null_expression":                                          r.FirstValue,
		"statement_block for_statement switch_body":                    r.ReadScope,
		"jsx_opening_element jsx_self_closing_element":                 r.jsxElement,
		"class class_declaration abstract_class_declaration":           r.classDeclaration,
		"field_definition public_field_definition property_signature":  r.field,
		"arrow_function function_expression generator_function":        r.functionDeclaration,
		"function_declaration generator_function_declaration":          r.functionDeclaration,
		"function_signature call_signature construct_signature":        r.functionDeclaration,
		"method_definition method_signature abstract_method_signature": r.functionDeclaration,
	})
}

func (r *reader) memberExpression(n node) expr {
	property := n.Field("property")
	if property.Text() == "exports" && n.Field("object").Text() == "module" {
		return r.Ref(0)
	}
	if property.Text() == "prototype" {
		return r.TypeNamed(r.Reading(n.Field("object")))
	}
	return r.UseMember(r.Value(n.Field("object")), r.Word(property))
}

// subscript reads x["name"] as x.name.
func (r *reader) subscript(n node) expr {
	index := n.Field("index")
	if index.Is("string") && index.First().Exists() {
		return r.UseMember(r.Value(n.Field("object")), r.Word(index.First()))
	}
	return r.ReadIndex(n)
}

func (r *reader) callExpression(n node) expr {
	callee := n.Field("function")
	list := n.Field("arguments")
	r.OfType(n.Field("type_arguments"))
	if path, isImport := importCall(n); isImport {
		return r.loaded(n, path)
	}
	switch {
	case r.awaitsImport(n):
		return unknown
	case !list.Is("arguments"): // It is a tagged template.
		r.Value(list)
		return r.CalledUnseen(facts.OpCall, r.Reading(callee))
	case callee.Is("super"):
		return r.Called(facts.OpNew, func() expr { return r.UseBase(r.Nameless(callee)) }, tree.Parts(list))
	case callee.Is("await_expression"): // This is how the grammar reads "await f<T>()".
		return r.Apply(facts.OpUnwrap, r.Called(facts.OpCall, r.Reading(callee.First()), tree.Parts(list)))
	}
	switch callee.Field("property").Text() {
	case "call", "apply":
		return r.indirectCall(callee, tree.Parts(list))
	case "bind":
		r.Values(tree.Parts(list))
		return r.File.Exprs[r.Value(callee)].X
	default:
		return r.Called(facts.OpCall, func() expr { return r.callee(callee) }, tree.Parts(list))
	}
}

// callee also records a call of a local variable that was taken out of an object, as by "const {open} = shop".
func (r *reader) callee(callee node) expr {
	if !callee.Is("identifier") {
		return r.Value(callee)
	}
	value := r.UseCallee(r.Word(callee))
	_, isLocal := r.Locals.Find(callee.Text())
	taken := r.File.Exprs[value]
	if isLocal && taken.Op == facts.OpMember && r.File.Names[taken.Name] == callee.Text() {
		r.Use(r.Word(callee), value)
	}
	return value
}

// indirectCall reads "f.call(…)", which calls f unless that is an object with a method of this name.
func (r *reader) indirectCall(callee node, passed []node) expr {
	var called expr
	result := r.CalledUnseen(facts.OpCall, func() expr {
		called = r.callee(callee.Field("object"))
		return called
	})
	method := func() expr { return r.UseMember(called, r.Word(callee.Field("property"))) }
	return r.Either(result, r.Called(facts.OpCall, method, passed))
}

func (r *reader) construction(n node) expr {
	made := func() expr {
		plain := r.TypeNamed(r.Reading(n.Field("constructor")))
		return r.Generic(plain, r.OfTypes(tree.Parts(n.Field("type_arguments")))...)
	}
	return r.Called(facts.OpNew, made, tree.Parts(n.Field("arguments")))
}

func (r *reader) binary(n node) expr {
	if n.Field("operator").Is("||", "??") {
		return r.AnyValue(n)
	}
	return r.ReadChildren(n)
}

// cast reads "x as T". In "x as const" there is no type.
func (r *reader) cast(n node) expr {
	if !tree.PartAt(n, 1).Exists() {
		return r.Value(tree.PartAt(n, 0))
	}
	stated := r.OfType(tree.PartAt(n, 1))
	r.ValueAs(tree.PartAt(n, 0), stated)
	return stated
}

func (r *reader) satisfies(n node) expr {
	return r.ValueAs(tree.PartAt(n, 0), r.OfType(tree.PartAt(n, 1)))
}

// assertion reads "<T>x".
func (r *reader) assertion(n node) expr {
	stated := r.OfType(n.First().First())
	r.ValueAs(tree.PartAt(n, 1), stated)
	return stated
}

// jsxElement reads a tag, which calls a component unless it is one of HTML's.
func (r *reader) jsxElement(n node) expr {
	name := n.Field("name")
	if !isComponent(name) {
		r.Values(n.Fields("attribute"))
		return unknown
	}
	call := r.CalledUnseen(facts.OpCall, func() expr { return r.callee(name) })
	component := r.File.Exprs[call].X
	r.OfType(n.Field("type_arguments"))
	props := r.ApplyAt(facts.OpParameter, component, 0)
	for _, attribute := range n.Fields("attribute") {
		if !attribute.Is("jsx_attribute") {
			r.Value(attribute)
			continue
		}
		member := r.UseKey(props, r.Word(attribute.First()))
		value := tree.PartAt(attribute, 1)
		if value.Is("jsx_expression") {
			value = tree.PartAt(value, 0)
		}
		r.valueIfLiteral(value, member)
	}
	return unknown
}

func isComponent(tag node) bool {
	isHTML := tag.Is("identifier") && strings.IndexFunc(tag.Text(), unicode.IsLower) == 0
	return tag.Exists() && !isHTML
}

func (r *reader) closingTag(n node) expr {
	if name := n.Field("name"); isComponent(name) {
		r.InRole(facts.InClosingTag, r.Reading(name))
	}
	return unknown
}

func (r *reader) assignment(n node) expr {
	left, right := n.Field("left"), n.Field("right")
	if !left.Is("member_expression") {
		held, _ := r.Locals.Find(left.Text())
		value := r.valueIfLiteral(right, held)
		r.Bind(left, value, r.assign)
		return value
	}
	if left.Text() == "module.exports" {
		return r.exportValue(facts.WholeExport, left, right)
	}
	receiver := r.Value(left.Field("object"))
	name := r.Word(left.Field("property"))
	switch {
	case receiver == r.Ref(0):
		return r.exportMember(name, right)
	case isFunction(right) && !r.InFunction():
		// This is how a method is added without a class, as in "Cart.prototype.add = function () {…}".
		extension := r.Declare(facts.KindExtension, r.Nameless(n), receiver)
		var method facts.DeclID
		r.Inside(extension, func() { method = r.functionNamed(right, name) })
		return r.Ref(method)
	case addsMember(n):
		// The assignment may also overwrite an existing field of this name, so it counts as a store.
		r.AssignField(unknown, name, unknown)
		extension := r.Declare(facts.KindExtension, r.Nameless(n), receiver)
		r.MayWrap(func() { r.DeclareIn(extension, facts.KindVariable, name, r.Value(right)) })
		return unknown
	default:
		value := r.ValueAs(right, r.UseMember(receiver, name))
		r.AssignField(receiver, name, value)
		return value
	}
}

func (r *reader) assign(name extract.Word, value expr) {
	if _, isLocal := r.Locals.Find(name.Text); isLocal {
		r.Locals.Assign(name.Text, value)
	} else {
		r.UseName(name)
		r.AssignGlobal(name, value)
	}
}

func (r *reader) bindObject(pattern node, value expr, bind func(extract.Word, expr)) {
	for _, part := range tree.Parts(pattern) {
		switch part.Type() {
		case "pair_pattern":
			r.Bind(part.Field("value"), r.UseMember(value, r.key(part.Field("key"))), bind)
		case "object_assignment_pattern":
			r.Bind(part, r.UseMember(value, r.Word(part.Field("left"))), bind)
		case "rest_pattern":
			r.Bind(part, value, bind)
		default:
			r.Bind(part, r.UseMember(value, r.Word(part)), bind)
		}
	}
}

func (r *reader) bindDefault(pattern node, value expr, bind func(extract.Word, expr)) {
	r.Bind(pattern.Field("left"), r.Either(value, r.Value(pattern.Field("right"))), bind)
}

func (r *reader) forIn(n node) expr {
	r.Scoped(func() {
		item := r.Apply(facts.OpItem, r.Value(n.Field("right")))
		if !n.Field("operator").Is("of") {
			item = r.Builtin("string")
		}
		r.Bind(n.Field("left"), item, r.BindLocal)
		r.Value(n.Field("body"))
	})
	return unknown
}

func (r *reader) catchClause(n node) expr {
	r.Scoped(func() {
		r.OfType(n.Field("type"))
		r.Bind(n.Field("parameter"), unknown, r.BindLocal)
		r.Value(n.Field("body"))
	})
	return unknown
}
