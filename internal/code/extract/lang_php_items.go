package extract

// This file reads the declarations of PHP.

import (
	"cmp"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

func phpItems() map[string]readFunc {
	return table(map[string]readFunc{
		"namespace_definition":      phpNamespaceDefinition,
		"namespace_use_declaration": phpUse,
		"use_declaration":           phpTraitRules,
		"property_declaration":      phpProperties,
		"const_declaration":         phpConstants,
		"enum_case":                 phpEnumCase,
		"property_hook":             phpClosure,

		"anonymous_function arrow_function":      phpClosure,
		"function_definition method_declaration": phpFunction,

		"class_declaration interface_declaration trait_declaration enum_declaration": phpClass,
	})
}

// phpNamespaceDefinition starts a namespace, which lasts until the next one.
func phpNamespaceDefinition(r *treeReader, n node) expr {
	name := r.nameless(n)
	name.text = phpPath(n.Field("name").Text())
	r.parent = r.declareIn(0, facts.KindNamespace, name, unknown)
	r.phpImports = nil
	return r.value(n.Field("body"))
}

func phpUse(r *treeReader, n node) expr {
	group := n.Child("namespace_name").Text()
	if r.phpImports == nil {
		r.phpImports = map[string]string{}
	}
	for _, clause := range cmp.Or(n.Field("body"), n).Children("namespace_use_clause") {
		path := clause.First()
		name := cmp.Or(path.Child("name"), path)
		alias := r.word(cmp.Or(clause.Field("alias"), name))
		prefix := phpPath(group + `\` + strings.TrimSuffix(path.Text(), name.Text()))
		r.phpImports[alias.text] = phpPath(prefix + "." + name.Text())
		id := r.importAs(alias, func() expr { return r.useMember(r.imported(prefix), r.word(name)) })
		r.decl(id).Flags = facts.Private
	}
	return unknown
}

// atTopLevel reads a declaration that belongs to its namespace, even if it stands inside a function.
func (r *treeReader) atTopLevel(read func()) {
	outer := r.parent
	r.parent = r.enclosing(facts.KindNamespace)
	r.sealed(read)
	r.parent = outer
}

// phpClass reads a class, and returns a value of it. A trait is like an interface whose methods have bodies.
func phpClass(r *treeReader, n node) expr {
	r.value(n.Field("attributes"))
	c := class{kind: facts.KindType, name: r.declaredName(n)}
	if n.Is("interface_declaration", "trait_declaration") {
		c.kind = facts.KindInterface
	}
	parents := r.ofTypes(partsOf(n.Child("base_clause")))
	if n.Is("anonymous_class") {
		r.phpCalled(facts.OpNew, func() expr { return r.use(c.name, at(parents, 0)) }, n.Child("arguments"))
	}
	c.bases = func() []expr {
		var bases []expr
		for _, traits := range n.Field("body").Children("use_declaration") {
			bases = append(bases, r.ofTypes(traits.Children("name", "qualified_name", "relative_name"))...)
		}
		return append(append(bases, parents...), r.ofTypes(partsOf(n.Child("class_interface_clause")))...)
	}
	c.body = func(id declID) {
		r.locals.declare("$this", r.self(id), true)
		r.locals.declare("parent", r.file.Named(at(parents, 0)), true)
		readChildren(r, n.Field("body"))
	}
	var id declID
	r.atTopLevel(func() { id = r.class(c) })
	return r.instance(r.ref(id))
}

// phpTraitRules reads "A::total insteadof B" and "total as sum". Each says which method a name of the class means.
func phpTraitRules(r *treeReader, n node) expr {
	for _, rule := range partsOf(n.Child("use_list")) {
		method := rule.First()
		alias := partAt(rule, -1)
		if rule.Is("use_instead_of_clause") {
			r.ofType(alias)
			alias = partAt(method, -1)
		}
		meant := r.importing(func() expr {
			if method.Is("name") {
				return r.useMember(r.super(r.parent), r.word(method))
			}
			return r.value(method)
		})
		if alias.Is("name") {
			r.declare(facts.KindAlias, r.word(alias), meant)
		}
	}
	return unknown
}

func phpParameter(n node) parameter {
	name := n.Field("name")
	return parameter{
		pattern: cmp.Or(name.Child("variable_name"), name), declaredType: n.Field("type"),
		initial: n.Field("default_value"), isVariadic: n.Is("variadic_parameter"),
	}
}

func phpFunction(r *treeReader, n node) expr {
	r.value(n.Field("attributes"))
	f := r.functionParts(n)
	if r.inType() && strings.EqualFold(f.name.text, "__construct") {
		f.kind = facts.KindConstructor
	}
	for _, p := range n.Field("parameters").Children("property_promotion_parameter") {
		r.phpProperty(phpParameter(p).pattern, r.ofType(p.Field("type")))
		r.value(p.Child("property_hook_list"))
	}
	f.start = func() {
		for _, p := range f.parameters {
			r.value(p.Field("attributes"))
		}
		if !n.Parent().Is("program", "compound_statement") {
			r.returned = append(r.returned, unknown) // An override may return anything.
		}
	}
	if r.inType() {
		r.function(f)
	} else {
		r.atTopLevel(func() { r.function(f) })
	}
	return unknown
}

func phpClosure(r *treeReader, n node) expr {
	r.value(n.Field("attributes"))
	r.value(n.Child("anonymous_function_use_clause"))
	return readLambda(r, n)
}

// phpProperty declares one by its variable. One without a type holds whatever is assigned to it.
func (r *treeReader) phpProperty(variable node, declared expr) {
	name := r.word(variable.First())
	r.declare(facts.KindVariable, name, declared)
	if declared != unknown {
		r.locals.declare("->"+name.text, declared, true)
	}
}

func phpProperties(r *treeReader, n node) expr {
	r.value(n.Field("attributes"))
	declared := r.ofType(n.Field("type"))
	for _, element := range n.Children("property_element") {
		r.phpProperty(element.Field("name"), declared)
		r.value(element.Field("default_value"))
	}
	return r.value(n.Child("property_hook_list"))
}

func phpConstants(r *treeReader, n node) expr {
	r.value(n.Field("attributes"))
	r.ofType(n.Field("type"))
	for _, element := range n.Children("const_element") {
		r.declare(facts.KindVariable, r.word(element.First()), r.value(partAt(element, 1)))
	}
	return unknown
}

func phpEnumCase(r *treeReader, n node) expr {
	r.value(n.Field("attributes"))
	r.declare(facts.KindVariable, r.word(n.Field("name")), r.instance(r.ref(r.parent)))
	return r.value(n.Field("value"))
}
