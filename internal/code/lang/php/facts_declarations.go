package php

// This file reads the declarations of PHP.

import (
	"cmp"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

func (r *reader) declarationRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"namespace_definition":      r.namespaceDefinition,
		"namespace_use_declaration": r.useDeclaration,
		"use_declaration":           r.traitRules,
		"property_declaration":      r.properties,
		"const_declaration":         r.constants,
		"enum_case":                 r.enumCase,
		"property_hook":             r.closure,

		"anonymous_function arrow_function":      r.closure,
		"function_definition method_declaration": r.functionDeclaration,

		"class_declaration interface_declaration trait_declaration enum_declaration": r.classDeclaration,
	})
}

// namespaceDefinition starts a namespace, which lasts until the next one.
func (r *reader) namespaceDefinition(n node) expr {
	name := r.Nameless(n)
	name.Text = dottedPath(n.Field("name").Text())
	r.Parent = r.DeclareIn(0, facts.KindNamespace, name, unknown)
	r.imports = nil
	return r.Value(n.Field("body"))
}

func (r *reader) useDeclaration(n node) expr {
	group := n.Child("namespace_name").Text()
	if r.imports == nil {
		r.imports = map[string]string{}
	}
	for _, clause := range cmp.Or(n.Field("body"), n).Children("namespace_use_clause") {
		path := clause.First()
		name := cmp.Or(path.Child("name"), path)
		alias := r.Word(cmp.Or(clause.Field("alias"), name))
		prefix := dottedPath(group + `\` + strings.TrimSuffix(path.Text(), name.Text()))
		r.imports[alias.Text] = dottedPath(prefix + "." + name.Text())
		id := r.ImportAs(alias, func() expr { return r.UseMember(r.Imported(prefix), r.Word(name)) })
		r.Decl(id).Flags = facts.Private
	}
	return unknown
}

// atTopLevel reads a declaration that belongs to its namespace, even if it stands inside a function.
func (r *reader) atTopLevel(read func()) {
	outer := r.Parent
	r.Parent = r.Enclosing(facts.KindNamespace)
	r.Sealed(read)
	r.Parent = outer
}

// classDeclaration reads a class, and returns a value of it. A trait is like an interface whose methods have bodies.
func (r *reader) classDeclaration(n node) expr {
	r.Value(n.Field("attributes"))
	c := tree.Class{Kind: facts.KindType, Name: r.DeclaredName(n)}
	if n.Is("interface_declaration", "trait_declaration") {
		c.Kind = facts.KindInterface
	}
	parents := r.OfTypes(tree.Parts(n.Child("base_clause")))
	if n.Is("anonymous_class") {
		r.calledWith(facts.OpNew, func() expr { return r.Use(c.Name, extract.At(parents, 0)) }, n.Child("arguments"))
	}
	c.Bases = func() []expr {
		var bases []expr
		for _, traits := range n.Field("body").Children("use_declaration") {
			bases = append(bases, r.OfTypes(traits.Children("name", "qualified_name", "relative_name"))...)
		}
		return append(append(bases, parents...), r.OfTypes(tree.Parts(n.Child("class_interface_clause")))...)
	}
	c.Body = func(id facts.DeclID) {
		r.Locals.Declare("$this", r.Self(id), true)
		r.Locals.Declare("parent", r.File.Named(extract.At(parents, 0)), true)
		r.documentedProperties(n.Previous())
		r.ReadChildren(n.Field("body"))
	}
	var id facts.DeclID
	r.atTopLevel(func() { id = r.Class(c) })
	return r.Instance(r.Ref(id))
}

// propertyTag matches "@property Cart $cart". Its groups are the type's namespace, the type and the name.
//
//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var propertyTag = element.NewLazyRegexp(`@property(?:-read)? +\??(\\(?:\w+\\)*)?([A-Z]\w*)(?:\|null)? +\$(\w+)`)

// documentedProperties declares the properties that a class gives through "__get", as its doc comment says.
func (r *reader) documentedProperties(comment node) {
	if !comment.Is("comment") {
		return
	}
	text := comment.Text()
	start, _ := comment.Offsets()
	for _, at := range propertyTag().FindAllStringSubmatchIndex(text, -1) {
		typeName := r.Name(text[at[4]:at[5]])
		if isQualified := at[2] >= 0; isQualified {
			typeName = r.Member(r.Imported(dottedPath(text[at[2]+1:at[3]])), text[at[4]:at[5]])
		}
		name := extract.Word{Text: text[at[6]:at[7]], Offset: start + at[6]}
		r.Declare(facts.KindVariable, name, r.Instance(typeName))
	}
}

// traitRules reads "A::total insteadof B" and "total as sum". Each says which method a name of the class means.
func (r *reader) traitRules(n node) expr {
	for _, rule := range tree.Parts(n.Child("use_list")) {
		method := rule.First()
		alias := tree.PartAt(rule, -1)
		if rule.Is("use_instead_of_clause") {
			r.OfType(alias)
			alias = tree.PartAt(method, -1)
		}
		meant := r.Importing(func() expr {
			if method.Is("name") {
				return r.UseMember(r.Super(r.Parent), r.Word(method))
			}
			return r.Value(method)
		})
		if alias.Is("name") {
			r.Declare(facts.KindAlias, r.Word(alias), meant)
		}
	}
	return unknown
}

func parameterParts(n node) tree.Parameter {
	name := n.Field("name")
	return tree.Parameter{
		Pattern: cmp.Or(name.Child("variable_name"), name), DeclaredType: n.Field("type"),
		Initial: n.Field("default_value"), IsVariadic: n.Is("variadic_parameter"),
	}
}

func (r *reader) functionDeclaration(n node) expr {
	r.Value(n.Field("attributes"))
	f := r.FunctionParts(n)
	if r.InType() && strings.EqualFold(f.Name.Text, "__construct") {
		f.Kind = facts.KindConstructor
	}
	for _, p := range n.Field("parameters").Children("property_promotion_parameter") {
		r.property(parameterParts(p).Pattern, r.OfType(p.Field("type")))
		r.Value(p.Child("property_hook_list"))
	}
	f.Start = func() {
		for _, p := range f.Parameters {
			r.Value(p.Field("attributes"))
		}
		if !n.Parent().Is("program", "compound_statement") {
			r.Returned = append(r.Returned, unknown) // An override may return anything.
		}
	}
	if r.InType() {
		r.Function(f)
	} else {
		r.atTopLevel(func() { r.Function(f) })
	}
	return unknown
}

func (r *reader) closure(n node) expr {
	r.Value(n.Field("attributes"))
	r.Value(n.Child("anonymous_function_use_clause"))
	return r.ReadLambda(n)
}

// property declares one by its variable. One without a type holds whatever is assigned to it.
func (r *reader) property(variable node, declared expr) {
	name := r.Word(variable.First())
	r.Declare(facts.KindVariable, name, declared)
	if declared != unknown {
		r.Locals.Declare("->"+name.Text, declared, true)
	}
}

func (r *reader) properties(n node) expr {
	r.Value(n.Field("attributes"))
	declared := r.OfType(n.Field("type"))
	for _, element := range n.Children("property_element") {
		r.property(element.Field("name"), declared)
		r.Value(element.Field("default_value"))
	}
	return r.Value(n.Child("property_hook_list"))
}

func (r *reader) constants(n node) expr {
	r.Value(n.Field("attributes"))
	r.OfType(n.Field("type"))
	for _, element := range n.Children("const_element") {
		r.Declare(facts.KindVariable, r.Word(element.First()), r.Value(tree.PartAt(element, 1)))
	}
	return unknown
}

func (r *reader) enumCase(n node) expr {
	r.Value(n.Field("attributes"))
	r.Declare(facts.KindVariable, r.Word(n.Field("name")), r.Instance(r.Ref(r.Parent)))
	return r.Value(n.Field("value"))
}

func attributeNames(n node) []string {
	var names []string
	for _, group := range n.Field("attributes").Children("attribute_group") {
		names = append(names, tree.DecoratorNames(group.Children("attribute"))...)
	}
	return names
}
