package extract

// This file reads the items and the types of Rust.

import (
	"slices"
	"strconv"

	"github.com/vidx/vidx/internal/code/facts"
)

func rustTypes() map[string]readFunc {
	return table(map[string]readFunc{
		"type_identifier identifier":               rustTypeName,
		"scoped_type_identifier scoped_identifier": readTypeName,
		"generic_type generic_type_with_turbofish": rustGenericType,
		"primitive_type unit_type":                 readBuiltinType,
		"never_type":                               readNothing,
		"tuple_type":                               readTupleType,
		"array_type":                               rustArrayType,
		"function_type":                            readLambda,
		"qualified_type":                           rustQualifiedType,
		"bounded_type trait_bounds":                rustBounds,
		"lifetime removed_trait_bound":             readNothing,
		"macro_invocation block":                   readAsValue,

		"reference_type pointer_type dynamic_type abstract_type": lastType,
		"bracketed_type type_binding higher_ranked_trait_bound":  rustWrappedType,
	})
}

func rustTypeName(r *treeReader, n node) expr {
	switch n.Text() {
	case "_":
		return unknown
	case "Self":
		return r.self(r.enclosingType())
	default:
		return r.typeNameApart(n)
	}
}

func rustWrappedType(r *treeReader, n node) expr {
	return r.ofType(partAt(n, -1))
}

// rustQualifiedType reads "Cart as Priced", whose members are those that Cart has.
func rustQualifiedType(r *treeReader, n node) expr {
	r.ofType(n.Field("alias"))
	return r.ofType(n.Field("type"))
}

func rustBounds(r *treeReader, n node) expr {
	return r.either(r.ofTypes(withoutLifetimes(n))...)
}

func withoutLifetimes(list node) []node {
	return slices.DeleteFunc(partsOf(list), func(n node) bool { return n.Is("lifetime") })
}

func rustGenericType(r *treeReader, n node) expr {
	return r.generic(r.ofType(n.Field("type")), r.ofTypes(withoutLifetimes(n.Field("type_arguments")))...)
}

func rustArrayType(r *treeReader, n node) expr {
	r.value(n.Field("length"))
	return r.builtin(facts.List, r.ofType(n.Field("element")))
}

func rustParameter(n node) parameter {
	switch {
	case n.Is("self_parameter", "attribute_item"):
		return parameter{}
	case n.Is("parameter") && n.Field("pattern").Is("self"):
		return parameter{}
	case n.Is("parameter"):
		return parameter{pattern: n.Field("pattern"), declaredType: n.Field("type")}
	case n.Parent().Is("closure_parameters"):
		return parameter{pattern: n}
	default:
		return parameter{declaredType: n}
	}
}

// rustTypeParameter returns the bounds that stand beside the name, and those in the item's "where".
func rustTypeParameter(n node) (name node, bounds []node) {
	if !n.Is("type_parameter") {
		return nil, nil
	}
	name = n.Field("name")
	bounds = withoutLifetimes(n.Field("bounds"))
	for _, predicate := range partsOf(n.Parent().Parent().Child("where_clause")) {
		if predicate.Field("left").Text() == name.Text() {
			bounds = append(bounds, withoutLifetimes(predicate.Field("bounds"))...)
		}
	}
	return name, bounds
}

func rustFunction(r *treeReader, n node) expr {
	f := r.functionParts(n)
	first := n.Field("parameters").Child("self_parameter", "parameter")
	hasReceiver := first.Is("self_parameter") || first.Field("pattern").Is("self")
	if r.inType() && !hasReceiver {
		f.flags = facts.Static
	}
	owner := r.parent
	f.start = func() {
		r.ofType(n.Child("where_clause"))
		r.locals.declare("self", r.self(owner), true)
	}
	id := r.function(f)
	if !f.result.Exists() {
		r.decl(id).Value = r.builtin(facts.Tuple)
	}
	return unknown
}

func (r *treeReader) rustType(kind facts.Kind, n node, body func(declID)) {
	r.class(class{
		kind: kind, name: r.word(n.Field("name")), typeParameters: n.Field("type_parameters"),
		bases: func() []expr {
			r.ofType(n.Child("where_clause"))
			return r.ofTypes(withoutLifetimes(n.Field("bounds")))
		},
		body: body,
	})
}

func rustStructItem(r *treeReader, n node) expr {
	r.rustType(facts.KindType, n, func(id declID) { r.rustFields(id, n.Field("body")) })
	return unknown
}

// rustFields declares the fields of a struct or a variant. Those without names are also its parameters.
func (r *treeReader) rustFields(id declID, body node) {
	r.values(body.Children("attribute_item"))
	for _, field := range body.Children("field_declaration") {
		r.declare(facts.KindVariable, r.word(field.Field("name")), r.ofType(field.Field("type")))
	}
	unnamed := r.ofTypes(body.Fields("type"))
	for i, value := range unnamed {
		r.declare(facts.KindVariable, word{text: strconv.Itoa(i), offset: r.nameless(body).offset}, value)
	}
	r.decl(id).Params = r.list(unnamed)
}

// rustEnum declares each variant that has fields as a type that extends the enum.
func rustEnum(r *treeReader, n node) expr {
	r.rustType(facts.KindType, n, func(enum declID) {
		r.values(n.Field("body").Children("attribute_item"))
		for _, variant := range n.Field("body").Children("enum_variant") {
			name, fields := r.word(variant.Field("name")), variant.Field("body")
			r.value(variant.Field("value"))
			if !fields.Exists() {
				r.declare(facts.KindVariable, name, r.self(enum))
				continue
			}
			id := r.declare(facts.KindType, name, r.self(enum))
			r.inside(id, func() { r.rustFields(id, fields) })
		}
	})
	return unknown
}

func rustTrait(r *treeReader, n node) expr {
	r.rustType(facts.KindInterface, n, func(declID) { r.value(n.Field("body")) })
	return unknown
}

func rustImpl(r *treeReader, n node) expr {
	r.class(class{
		kind: facts.KindExtension, name: r.nameless(n.Field("type")), typeParameters: n.Field("type_parameters"),
		bases: func() []expr {
			extended := r.ofType(n.Field("type"))
			r.decl(r.parent).Value = extended
			r.ofType(n.Child("where_clause"))
			return r.ofTypes(n.Fields("trait"))
		},
		body: func(declID) { r.value(n.Field("body")) },
	})
	return unknown
}

func rustTypeAlias(r *treeReader, n node) expr {
	r.typeAlias(n.Field("name"), n.Field("type_parameters"), n.Field("type"))
	return unknown
}

// rustAssociatedType reads "type Item: Priced;", which is to its trait what a parameter is.
func rustAssociatedType(r *treeReader, n node) expr {
	r.typeAlias(n.Field("name"), n.Field("type_parameters"), n.Field("bounds"))
	return unknown
}

func rustConstant(r *treeReader, n node) expr {
	r.declare(facts.KindVariable, r.word(n.Field("name")), r.ofType(n.Field("type")))
	r.value(n.Field("value"))
	return unknown
}

// rustModule reads a module with a body, or else one that is a file of its own.
func rustModule(r *treeReader, n node) expr {
	name := r.word(n.Field("name"))
	if !n.Field("body").Exists() {
		r.declare(facts.KindAlias, name, r.imported(facts.ChildModule+name.text))
		return unknown
	}
	id := r.declare(facts.KindModule, name, unknown)
	r.inside(id, func() { r.value(n.Field("body")) })
	return unknown
}

func rustExternCrate(r *treeReader, n node) expr {
	if alias := n.Field("alias"); alias.Exists() {
		r.declare(facts.KindAlias, r.word(alias), r.imported(n.Field("name").Text()))
	}
	return unknown
}

func rustMacroDefinition(r *treeReader, n node) expr {
	r.declareIn(r.parent, facts.KindMacro, r.word(n.Field("name")), unknown)
	for _, rule := range n.Children("macro_rule") {
		unread(r, rule.Field("right"))
	}
	return unknown
}

func rustUse(r *treeReader, n node) expr {
	r.importing(func() expr {
		r.rustUseTree(n.Field("argument"), rustPrefix{})
		return unknown
	})
	return unknown
}

// rustPrefix is the path before the braces of a "use". It is zero outside any.
type rustPrefix struct {
	value expr
	last  word
}

func (r *treeReader) rustUseTree(n node, prefix rustPrefix) {
	switch n.Type() {
	case "use_list":
		for _, part := range partsOf(n) {
			r.rustUseTree(part, prefix)
		}
	case "scoped_use_list":
		r.rustUseTree(n.Field("list"), r.rustUsePath(n.Field("path"), prefix))
	case "use_wildcard":
		r.declare(facts.KindWildcard, r.nameless(n), r.rustUsePath(n.First(), prefix).value)
	case "use_as_clause":
		r.declare(facts.KindAlias, r.word(n.Field("alias")), r.rustUsePath(n.Field("path"), prefix).value)
	default:
		imported := r.rustUsePath(n, prefix)
		r.declare(facts.KindAlias, imported.last, imported.value)
	}
}

// rustUsePath returns a prefix that a path is added to.
func (r *treeReader) rustUsePath(n node, prefix rustPrefix) rustPrefix {
	switch {
	case !n.Exists(), n.Is("self") && prefix.value != unknown:
		return prefix
	case isRustModulePath(n):
		return rustPrefix{value: r.imported(n.Text()), last: r.nameless(n)}
	case n.Is("scoped_identifier"):
		return r.rustUsePath(n.Field("name"), r.rustUsePath(n.Field("path"), prefix))
	case prefix.value == unknown:
		name := r.word(n)
		return rustPrefix{value: r.useNonLocal(name), last: name}
	default:
		name := r.word(n)
		return rustPrefix{value: r.use(name, r.path(prefix.value, name.text)), last: name}
	}
}
