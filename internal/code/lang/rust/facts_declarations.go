package rust

// This file reads the items and the types of Rust.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

func (r *reader) typeRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"type_identifier identifier":               r.typeName,
		"scoped_type_identifier scoped_identifier": r.ReadTypeName,
		"generic_type generic_type_with_turbofish": r.genericType,
		"primitive_type unit_type":                 r.ReadBuiltinType,
		"never_type":                               r.ReadNothing,
		"tuple_type":                               r.ReadTupleType,
		"array_type":                               r.arrayType,
		"function_type":                            r.ReadLambda,
		"qualified_type":                           r.qualifiedType,
		"bounded_type trait_bounds":                r.bounds,
		"lifetime removed_trait_bound":             r.ReadNothing,
		"macro_invocation block":                   r.ReadAsValue,

		"reference_type pointer_type dynamic_type abstract_type": r.LastType,
		"bracketed_type type_binding higher_ranked_trait_bound":  r.wrappedType,
	})
}

func (r *reader) typeName(n node) expr {
	switch n.Text() {
	case "_":
		return unknown
	case "Self":
		return r.Self(r.EnclosingType())
	default:
		return r.TypeNameApart(n)
	}
}

func (r *reader) wrappedType(n node) expr {
	if n.Is("type_binding") {
		r.UseKey(unknown, r.Word(n.Field("name")))
	}
	return r.OfType(tree.PartAt(n, -1))
}

// qualifiedType reads "Cart as Priced", whose members are those that Cart has.
func (r *reader) qualifiedType(n node) expr {
	r.OfType(n.Field("alias"))
	return r.OfType(n.Field("type"))
}

func (r *reader) bounds(n node) expr {
	return r.Either(r.OfTypes(withoutLifetimes(n))...)
}

func withoutLifetimes(list node) []node {
	return slices.DeleteFunc(tree.Parts(list), func(n node) bool { return n.Is("lifetime") })
}

func (r *reader) genericType(n node) expr {
	return r.Generic(r.OfType(n.Field("type")), r.OfTypes(withoutLifetimes(n.Field("type_arguments")))...)
}

func (r *reader) arrayType(n node) expr {
	r.Value(n.Field("length"))
	return r.Builtin(facts.List, r.OfType(n.Field("element")))
}

func parameterParts(n node) tree.Parameter {
	switch {
	case n.Is("self_parameter", "attribute_item"):
		return tree.Parameter{}
	case n.Is("parameter") && n.Field("pattern").Is("self"):
		return tree.Parameter{}
	case n.Is("parameter"):
		return tree.Parameter{Pattern: n.Field("pattern"), DeclaredType: n.Field("type")}
	case n.Parent().Is("closure_parameters"):
		return tree.Parameter{Pattern: n}
	default:
		return tree.Parameter{DeclaredType: n}
	}
}

// typeParameter returns the bounds that stand beside the name, and those in the item's "where".
func (r *reader) typeParameter(n node) (name node, bounds []node) {
	r.OfType(cmp.Or(n.Field("default_type"), n.Field("type")))
	if !n.Is("type_parameter") {
		return nil, nil
	}
	name = n.Field("name")
	bounds = withoutLifetimes(n.Field("bounds"))
	for _, predicate := range tree.Parts(n.Parent().Parent().Child("where_clause")) {
		if predicate.Field("left").Text() == name.Text() {
			bounds = append(bounds, withoutLifetimes(predicate.Field("bounds"))...)
		}
	}
	return name, bounds
}

func (r *reader) functionDeclaration(n node) expr {
	f := r.FunctionParts(n)
	first := n.Field("parameters").Child("self_parameter", "parameter")
	hasReceiver := first.Is("self_parameter") || first.Field("pattern").Is("self")
	if r.InType() && !hasReceiver {
		f.Flags = facts.Static
	}
	owner := r.Parent
	f.Start = func() {
		r.OfType(n.Child("where_clause"))
		if hasReceiver {
			r.OfType(first.Field("type"))
		}
		r.Locals.Declare("self", r.Self(owner), true)
	}
	id := r.Function(f)
	if !f.Result.Exists() {
		r.Decl(id).Value = r.Builtin(facts.Tuple)
	}
	return unknown
}

func (r *reader) declareType(kind facts.Kind, n node, body func(facts.DeclID)) {
	r.Class(tree.Class{
		Kind: kind, Name: r.Word(n.Field("name")), TypeParameters: n.Field("type_parameters"),
		Bases: func() []expr {
			r.OfType(n.Child("where_clause"))
			return r.OfTypes(withoutLifetimes(n.Field("bounds")))
		},
		Body: body,
	})
}

func (r *reader) structItem(n node) expr {
	r.declareType(facts.KindType, n, func(id facts.DeclID) { r.fields(id, n.Field("body")) })
	return unknown
}

// fields declares the fields of a struct or a variant. Those without names are also its parameters.
func (r *reader) fields(id facts.DeclID, body node) {
	r.Values(body.Children("attribute_item"))
	for _, field := range body.Children("field_declaration") {
		r.Declare(facts.KindVariable, r.Word(field.Field("name")), r.OfType(field.Field("type")))
	}
	unnamed := r.OfTypes(body.Fields("type"))
	for i, value := range unnamed {
		r.Declare(facts.KindVariable, extract.Word{Text: strconv.Itoa(i), Offset: r.Nameless(body).Offset}, value)
	}
	r.Decl(id).Params = r.List(unnamed)
}

// enum declares each variant that has fields as a type that extends the enum.
func (r *reader) enum(n node) expr {
	r.declareType(facts.KindType, n, func(enum facts.DeclID) {
		r.Values(n.Field("body").Children("attribute_item"))
		for _, variant := range n.Field("body").Children("enum_variant") {
			name, fields := r.Word(variant.Field("name")), variant.Field("body")
			r.Value(variant.Field("value"))
			if !fields.Exists() {
				r.Declare(facts.KindVariable, name, r.Self(enum))
				continue
			}
			id := r.Declare(facts.KindType, name, r.Self(enum))
			r.Inside(id, func() { r.fields(id, fields) })
		}
	})
	return unknown
}

func (r *reader) trait(n node) expr {
	r.declareType(facts.KindInterface, n, func(facts.DeclID) { r.Value(n.Field("body")) })
	return unknown
}

func (r *reader) impl(n node) expr {
	r.Class(tree.Class{
		Kind: facts.KindExtension, Name: r.Nameless(n.Field("type")), TypeParameters: n.Field("type_parameters"),
		Bases: func() []expr {
			extended := r.OfType(n.Field("type"))
			r.Decl(r.Parent).Value = extended
			r.OfType(n.Child("where_clause"))
			return r.OfTypes(n.Fields("trait"))
		},
		Body: func(facts.DeclID) { r.Value(n.Field("body")) },
	})
	return unknown
}

func (r *reader) aliasDeclaration(n node) expr {
	r.TypeAlias(n.Field("name"), n.Field("type_parameters"), n.Field("type"))
	return unknown
}

// associatedType reads "type Item: Priced;", which is to its trait what a parameter is.
func (r *reader) associatedType(n node) expr {
	r.TypeAlias(n.Field("name"), n.Field("type_parameters"), n.Field("bounds"))
	return unknown
}

func (r *reader) constant(n node) expr {
	r.Declare(facts.KindVariable, r.Word(n.Field("name")), r.OfType(n.Field("type")))
	r.Value(n.Field("value"))
	return unknown
}

// module reads a module with a body, or else one that is a file of its own.
func (r *reader) module(n node) expr {
	name := r.Word(n.Field("name"))
	if !n.Field("body").Exists() {
		r.Declare(facts.KindAlias, name, r.Imported(facts.ChildModule+name.Text))
		return unknown
	}
	id := r.Declare(facts.KindModule, name, unknown)
	r.Inside(id, func() { r.Value(n.Field("body")) })
	return unknown
}

func (r *reader) externCrate(n node) expr {
	if alias := n.Field("alias"); alias.Exists() {
		r.Declare(facts.KindAlias, r.Word(alias), r.Imported(n.Field("name").Text()))
	}
	return unknown
}

func (r *reader) macroDefinition(n node) expr {
	r.DeclareIn(r.Parent, facts.KindMacro, r.Word(n.Field("name")), unknown)
	for _, rule := range n.Children("macro_rule") {
		r.Unread(rule.Field("right"))
	}
	return unknown
}

func (r *reader) useDeclaration(n node) expr {
	r.Importing(func() expr {
		r.useTree(n.Field("argument"), usePrefix{})
		return unknown
	})
	return unknown
}

// usePrefix is the path before the braces of a "use". It is zero outside any.
type usePrefix struct {
	value expr
	last  extract.Word
}

func (r *reader) useTree(n node, prefix usePrefix) {
	switch n.Type() {
	case "use_list":
		for _, part := range tree.Parts(n) {
			r.useTree(part, prefix)
		}
	case "scoped_use_list":
		r.useTree(n.Field("list"), r.usePath(n.Field("path"), prefix))
	case "use_wildcard":
		r.Declare(facts.KindWildcard, r.Nameless(n), r.usePath(n.First(), prefix).value)
	case "use_as_clause":
		r.Declare(facts.KindAlias, r.Word(n.Field("alias")), r.usePath(n.Field("path"), prefix).value)
	default:
		imported := r.usePath(n, prefix)
		r.Declare(facts.KindAlias, imported.last, imported.value)
	}
}

// usePath returns a prefix that a path is added to.
func (r *reader) usePath(n node, prefix usePrefix) usePrefix {
	switch {
	case !n.Exists(), n.Is("self") && prefix.value != unknown:
		return prefix
	case isModulePath(n):
		return usePrefix{value: r.Imported(n.Text()), last: r.Nameless(n)}
	case n.Is("scoped_identifier"):
		return r.usePath(n.Field("name"), r.usePath(n.Field("path"), prefix))
	case prefix.value == unknown:
		name := r.Word(n)
		return usePrefix{value: r.UseNonLocal(name), last: name}
	default:
		name := r.Word(n)
		return usePrefix{value: r.Use(name, r.Path(prefix.value, name.Text)), last: name}
	}
}

func attributeNames(n node) []string {
	if n.Is("attribute_item") {
		return nil
	}
	return tree.DecoratorNames(tree.Preceding(n, "attribute_item"))
}
