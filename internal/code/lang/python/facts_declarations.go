package python

// This file reads the declarations, the types and the imports of Python.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

func parameterParts(n node) tree.Parameter {
	p := tree.Parameter{Pattern: n, DeclaredType: n.Field("type"), Initial: n.Field("value")}
	switch n.Type() {
	case "keyword_separator", "positional_separator":
		return tree.Parameter{}
	case "default_parameter", "typed_default_parameter":
		p.Pattern = n.Field("name")
	case "typed_parameter":
		p.Pattern = n.First()
	}
	p.IsVariadic = p.Pattern.Is("list_splat_pattern", "dictionary_splat_pattern")
	return p
}

func typeParameterParts(n node) (name node, bounds []node) {
	constrained := n.Child("constrained_type")
	if !constrained.Exists() {
		return n.Child("identifier"), nil
	}
	return constrained.First().Child("identifier"), []node{tree.PartAt(constrained, 1)}
}

func decorators(n node) []string {
	if !n.Is("function_definition", "class_definition") {
		return nil
	}
	return tree.DecoratorNames(tree.Preceding(n, "decorator"))
}

func (r *reader) functionDeclaration(n node) expr {
	f := r.FunctionParts(n)
	isDecorated := func(names ...string) bool {
		return slices.ContainsFunc(decorators(n), func(d string) bool { return slices.Contains(names, lastName(d)) })
	}
	receiverName, receiver := "", r.Self(r.Parent)
	if r.InType() && !isDecorated("staticmethod") && len(f.Parameters) > 0 {
		if first := parameterParts(f.Parameters[0]); !first.IsVariadic {
			receiverName = first.Pattern.Text()
			r.OfType(first.DeclaredType)
			f.Parameters = f.Parameters[1:]
		}
	}
	switch {
	case r.InType() && f.Name.Text == "__init__":
		f.Kind = facts.KindConstructor
	case isDecorated("classmethod") || f.Name.Text == "__new__":
		receiver = r.Ref(r.Parent)
	case isDecorated("property", "cached_property", "setter", "deleter"):
		f.Flags = facts.Getter
	}
	isFixture := isDecorated("fixture")
	f.Start = func() {
		r.Locals.Declare(receiverName, receiver, true)
		if isFixture || strings.HasPrefix(f.Name.Text, "test") {
			r.pytestParameters(f.Parameters)
		}
	}
	id := r.Function(f)
	if isDecorated("overload") {
		r.Decl(id).Flags |= facts.Announced
	}
	return unknown
}

// pytestParameters gives each plain parameter of a test what the fixture of that name provides.
func (r *reader) pytestParameters(parameters []node) {
	around := r.Decl(r.Parent).Parent
	for _, p := range parameters {
		if p.Is("identifier") {
			fixture := r.Add(facts.Expr{Op: facts.OpFixture, X: r.NameIn(around, p.Text())})
			r.Locals.Assign(p.Text(), fixture)
		}
	}
}

func (r *reader) classDeclaration(n node) expr {
	// The bases are read outside the class, whose members would otherwise hide their names.
	var bases []expr
	kind := facts.KindType
	for _, base := range tree.Parts(n.Field("superclasses")) {
		if base.Is("keyword_argument") {
			r.Value(base)
			continue
		}
		name, _, _ := strings.Cut(base.Text(), "[")
		switch lastName(name) {
		case "Protocol":
			kind = facts.KindInterface
			r.Value(base)
		case "object", "Generic", "ABC": // They add nothing that could be called.
			r.Value(base)
		default:
			bases = append(bases, r.OfType(base))
		}
	}
	r.Class(tree.Class{
		Kind: kind, Name: r.Word(n.Field("name")), TypeParameters: n.Field("type_parameters"),
		Bases: func() []expr { return bases },
		Body:  func(facts.DeclID) { r.Value(n.Field("body")) },
	})
	return unknown
}

func (r *reader) aliasDeclaration(n node) expr {
	name := n.Field("left").First()
	if name.Is("generic_type") {
		r.TypeAlias(name.First(), name.Child("type_parameter"), n.Field("right"))
	} else {
		r.TypeAlias(name, nil, n.Field("right"))
	}
	return unknown
}

func (r *reader) genericType(n node) expr {
	typeArguments := n.Fields("subscript")
	if n.Is("generic_type") {
		typeArguments = tree.Parts(n.Child("type_parameter"))
	}
	name := lastName(n.First().Text())
	if name == "Literal" {
		for _, argument := range typeArguments { // It may be a member of an enum.
			if member := cmp.Or(argument.Child("attribute"), argument); member.Is("attribute") {
				r.Value(member)
			}
		}
		return unknown
	}
	base := r.OfType(n.First())
	values := r.OfTypes(typeArguments)
	switch name {
	case "Optional", "Union":
		return r.Either(values...)
	case "ClassVar", "Final", "Annotated":
		return extract.At(values, 0)
	case "type", "Type":
		return r.Either(r.File.Named(extract.At(values, 0)), unknown) // It may be any subclass.
	default:
		return r.Generic(base, values...)
	}
}

// quotedType reads a type that is written as a string.
func (r *reader) quotedType(n node) expr {
	return r.Reparse(n.Child("string_content"), "\n", r.OfType)
}

func (r *reader) importStatement(n node) expr {
	for _, imported := range n.Fields("name") {
		if imported.Is("aliased_import") {
			r.Declare(facts.KindAlias, r.Word(imported.Field("alias")), r.Imported(imported.Field("name").Text()))
		} else {
			r.Declare(facts.KindAlias, r.Word(imported.First()), r.Imported(imported.First().Text()))
		}
	}
	return unknown
}

func (r *reader) importFrom(n node) expr {
	module := r.Imported(n.Field("module_name").Text())
	if n.Child("wildcard_import").Exists() {
		r.Declare(facts.KindWildcard, r.Nameless(n), module)
	}
	for _, imported := range n.Fields("name") {
		name, alias := imported, imported
		if imported.Is("aliased_import") {
			name, alias = imported.Field("name"), imported.Field("alias")
		}
		r.ImportAs(r.Word(alias), func() expr { return r.UseMember(module, r.Word(name)) })
	}
	return unknown
}
