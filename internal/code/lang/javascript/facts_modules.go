package javascript

// This file reads the imports and exports of JavaScript, both the standard ones and those of CommonJS.

import (
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// program reads a file, and hides from other files what it does not export.
func (r *reader) program(n node) expr {
	r.Locals.Declare("exports", r.Ref(0), true)
	for _, statement := range tree.Parts(n) {
		first := len(r.File.Decls)
		r.Value(statement)
		if statement.Is("export_statement", "ambient_declaration") && !statement.Child("default").Exists() {
			continue
		}
		for i := first; i < len(r.File.Decls); i++ {
			if d := &r.File.Decls[i]; d.Parent == 0 && !d.Flags.Has(facts.Outward) {
				d.Flags |= facts.Private
			}
		}
	}
	return unknown
}

// importCall returns the path of require("path") or import("path").
func importCall(call node) (path string, isImport bool) {
	callee := call.Field("function")
	argument := call.Field("arguments").First()
	isImport = callee.Is("import") || callee.Is("identifier") && callee.Text() == "require"
	if !isImport || !argument.Is("string") {
		return "", false
	}
	return argument.First().Text(), true
}

// isImportCall reports whether a value is a module that is loaded by a call, or a member of one.
func isImportCall(value node) bool {
	if value.Is("member_expression", "await_expression") {
		value = value.First()
	}
	_, isImport := importCall(value)
	return isImport
}

func (r *reader) source(statement node) expr {
	return r.Imported(statement.Field("source").First().Text())
}

func (r *reader) importStatement(n node) expr {
	if clause := n.Child("import_require_clause"); clause.Exists() {
		r.Declare(facts.KindAlias, r.Word(clause.First()), r.source(clause))
		return unknown
	}
	module := r.source(n)
	for _, part := range tree.Parts(n.Child("import_clause")) {
		switch part.Type() {
		case "identifier":
			id := r.Declare(facts.KindAlias, r.Word(part), r.Member(module, facts.DefaultExport))
			r.Importing(func() expr { return r.Use(r.Word(part), r.Ref(id)) })
		case "namespace_import":
			r.Declare(facts.KindAlias, r.Word(part.First()), module)
		case "named_imports":
			for _, specifier := range part.Children("import_specifier") {
				name, alias := r.specifier(specifier)
				r.ImportAs(alias, func() expr { return r.UseMember(module, name) })
			}
		}
	}
	return unknown
}

// specifier returns the names of "name as alias". They are the same if there is no alias.
func (r *reader) specifier(specifier node) (name, alias extract.Word) {
	name = r.key(specifier.Field("name"))
	if !specifier.Field("alias").Exists() {
		return name, name
	}
	return name, r.key(specifier.Field("alias"))
}

// importAlias reads "import Cart = shop.Cart".
func (r *reader) importAlias(n node) expr {
	r.ImportAs(r.Word(tree.PartAt(n, 0)), r.Reading(tree.PartAt(n, 1)))
	return unknown
}

// export declares a name that only other files see.
func (r *reader) export(kind facts.Kind, name extract.Word, value expr) {
	id := r.DeclareIn(r.Enclosing(facts.KindModule), kind, name, value)
	r.Decl(id).Flags |= facts.Outward
}

func (r *reader) exportStatement(n node) expr {
	r.Values(n.Fields("decorator"))
	declaration := n.Field("declaration")
	switch {
	case n.Child("default").Exists() && declaration.Exists():
		r.exportValue(facts.DefaultExport, declaration)
	case n.Child("default").Exists():
		r.exportValue(facts.DefaultExport, n.Field("value"))
	case declaration.Exists():
		r.Value(declaration)
	case n.Child("=").Exists():
		r.exportValue(facts.WholeExport, tree.PartAt(n, 0))
	case n.Child("namespace_export").Exists():
		r.export(facts.KindAlias, r.key(n.Child("namespace_export").First()), r.source(n))
	case n.Child("*").Exists():
		r.export(facts.KindWildcard, r.Nameless(n), r.source(n))
	default:
		r.exportClause(n)
	}
	return unknown
}

// exportClause reads "export {a, b as c}", which may take them from another module.
func (r *reader) exportClause(n node) {
	for _, specifier := range n.Child("export_clause").Children("export_specifier") {
		name, alias := r.specifier(specifier)
		exported := r.Importing(func() expr {
			if n.Field("source").Exists() {
				return r.UseMember(r.source(n), name)
			}
			return r.UseName(name)
		})
		r.export(facts.KindAlias, alias, exported)
	}
}

// exportValue exports a value as the module's default, or in its place.
func (r *reader) exportValue(as string, n node) expr {
	var value expr
	switch {
	case n.Is("identifier"):
		value = r.Importing(r.Reading(n))
	case isFunction(n) && n.Field("name").Exists():
		value = r.Ref(r.functionNamed(n, r.Word(n.Field("name"))))
	default:
		value = r.Value(n)
	}
	r.export(facts.KindAlias, extract.Word{Text: as, Offset: r.Nameless(n).Offset}, value)
	return value
}

// exportMember reads "exports.name = value".
func (r *reader) exportMember(name extract.Word, value node) expr {
	switch {
	case isFunction(value) && !r.InFunction():
		id := r.functionNamed(value, name)
		r.Decl(id).Flags |= facts.Outward
	case value.Is("identifier") || isImportCall(value):
		r.export(facts.KindAlias, name, r.Importing(r.Reading(value)))
	default:
		r.export(facts.KindVariable, name, r.Value(value))
	}
	return r.Member(r.Ref(0), name.Text)
}
