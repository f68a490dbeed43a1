package extract

// This file reads the declarations, the types and the imports of Python.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

func pythonParameter(n node) parameter {
	p := parameter{pattern: n, declaredType: n.Field("type"), initial: n.Field("value")}
	switch n.Type() {
	case "keyword_separator", "positional_separator":
		return parameter{}
	case "default_parameter", "typed_default_parameter":
		p.pattern = n.Field("name")
	case "typed_parameter":
		p.pattern = n.First()
	}
	p.isVariadic = p.pattern.Is("list_splat_pattern", "dictionary_splat_pattern")
	return p
}

func pythonTypeParameter(n node) (name node, bounds []node) {
	constrained := n.Child("constrained_type")
	if !constrained.Exists() {
		return n.Child("identifier"), nil
	}
	return constrained.First().Child("identifier"), []node{partAt(constrained, 1)}
}

// pythonDecorators returns the last names of the decorators of a definition.
func pythonDecorators(definition node) []string {
	var names []string
	for _, decorator := range definition.Parent().Children("decorator") {
		callee, _, _ := strings.Cut(decorator.First().Text(), "(")
		names = append(names, lastName(callee))
	}
	return names
}

func pythonFunction(r *treeReader, n node) expr {
	f := r.functionParts(n)
	decorators := pythonDecorators(n)
	isDecorated := func(names ...string) bool {
		return slices.ContainsFunc(decorators, func(d string) bool { return slices.Contains(names, d) })
	}
	receiverName, receiver := "", r.self(r.parent)
	if r.inType() && !isDecorated("staticmethod") && len(f.parameters) > 0 {
		if first := pythonParameter(f.parameters[0]); !first.isVariadic {
			receiverName = first.pattern.Text()
			f.parameters = f.parameters[1:]
		}
	}
	switch {
	case r.inType() && f.name.text == "__init__":
		f.kind = facts.KindConstructor
	case isDecorated("classmethod") || f.name.text == "__new__":
		receiver = r.ref(r.parent)
	case isDecorated("property", "cached_property", "setter", "deleter"):
		f.flags = facts.Getter
	}
	isFixture := isDecorated("fixture")
	f.start = func() {
		r.locals.declare(receiverName, receiver, true)
		if isFixture || strings.HasPrefix(f.name.text, "test") {
			r.pytestParameters(f.parameters)
		}
	}
	id := r.function(f)
	if isDecorated("overload") {
		r.decl(id).Flags |= facts.Announced
	}
	return unknown
}

// pytestParameters gives each plain parameter of a test what the fixture of that name provides.
func (r *treeReader) pytestParameters(parameters []node) {
	around := r.decl(r.parent).Parent
	for _, p := range parameters {
		if p.Is("identifier") {
			fixture := r.add(facts.Expr{Op: facts.OpFixture, X: r.nameIn(around, p.Text())})
			r.locals.assign(p.Text(), fixture)
		}
	}
}

func pythonClass(r *treeReader, n node) expr {
	// The bases are read outside the class, whose members would otherwise hide their names.
	var bases []expr
	kind := facts.KindType
	for _, base := range partsOf(n.Field("superclasses")) {
		if base.Is("keyword_argument") {
			r.value(base)
			continue
		}
		name, _, _ := strings.Cut(base.Text(), "[")
		switch lastName(name) {
		case "Protocol":
			kind = facts.KindInterface
		case "object", "Generic", "ABC": // They add nothing that could be called.
		default:
			bases = append(bases, r.ofType(base))
		}
	}
	r.class(class{
		kind: kind, name: r.word(n.Field("name")), typeParameters: n.Field("type_parameters"),
		bases: func() []expr { return bases },
		body:  func(declID) { r.value(n.Field("body")) },
	})
	return unknown
}

func pythonTypeAlias(r *treeReader, n node) expr {
	name := n.Field("left").First()
	if name.Is("generic_type") {
		r.typeAlias(name.First(), name.Child("type_parameter"), n.Field("right"))
	} else {
		r.typeAlias(name, nil, n.Field("right"))
	}
	return unknown
}

func pythonGenericType(r *treeReader, n node) expr {
	typeArguments := n.Fields("subscript")
	if n.Is("generic_type") {
		typeArguments = partsOf(n.Child("type_parameter"))
	}
	name := lastName(n.First().Text())
	if name == "Literal" {
		return unknown
	}
	base := r.ofType(n.First())
	values := r.ofTypes(typeArguments)
	switch name {
	case "Optional", "Union":
		return r.either(values...)
	case "ClassVar", "Final", "Annotated":
		return at(values, 0)
	case "type", "Type":
		return r.file.Named(at(values, 0))
	default:
		return r.generic(base, values...)
	}
}

// pythonQuotedType reads a type that is written as a string.
func pythonQuotedType(r *treeReader, n node) expr {
	return r.reparse(n.Child("string_content"), "\n", r.ofType)
}

func pythonImport(r *treeReader, n node) expr {
	for _, imported := range n.Fields("name") {
		if imported.Is("aliased_import") {
			r.declare(facts.KindAlias, r.word(imported.Field("alias")), r.imported(imported.Field("name").Text()))
		} else {
			r.declare(facts.KindAlias, r.word(imported.First()), r.imported(imported.First().Text()))
		}
	}
	return unknown
}

func pythonImportFrom(r *treeReader, n node) expr {
	module := r.imported(n.Field("module_name").Text())
	if n.Child("wildcard_import").Exists() {
		r.declare(facts.KindWildcard, r.nameless(n), module)
	}
	for _, imported := range n.Fields("name") {
		name, alias := imported, imported
		if imported.Is("aliased_import") {
			name, alias = imported.Field("name"), imported.Field("alias")
		}
		r.importAs(r.word(alias), func() expr { return r.useMember(module, r.word(name)) })
	}
	return unknown
}
