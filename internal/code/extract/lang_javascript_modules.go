package extract

// This file reads the imports and exports of JavaScript, both the standard ones and those of CommonJS.

import "github.com/vidx/vidx/internal/code/facts"

// jsProgram reads a file, and hides from other files what it does not export.
func jsProgram(r *treeReader, n node) expr {
	r.locals.declare("exports", r.ref(0), true)
	for _, statement := range partsOf(n) {
		first := len(r.file.Decls)
		r.value(statement)
		if statement.Is("export_statement", "ambient_declaration") && !statement.Child("default").Exists() {
			continue
		}
		for i := first; i < len(r.file.Decls); i++ {
			if d := &r.file.Decls[i]; d.Parent == 0 && !d.Flags.Has(facts.Outward) {
				d.Flags |= facts.Private
			}
		}
	}
	return unknown
}

// jsImportCall returns the path of require("path") or import("path").
func jsImportCall(call node) (path string, isImport bool) {
	callee := call.Field("function")
	argument := call.Field("arguments").First()
	isImport = callee.Is("import") || callee.Is("identifier") && callee.Text() == "require"
	if !isImport || !argument.Is("string") {
		return "", false
	}
	return argument.First().Text(), true
}

// isJSImport reports whether a value is a module that is loaded by a call, or a member of one.
func isJSImport(value node) bool {
	if value.Is("member_expression", "await_expression") {
		value = value.First()
	}
	_, isImport := jsImportCall(value)
	return isImport
}

func (r *treeReader) jsSource(statement node) expr {
	return r.imported(statement.Field("source").First().Text())
}

func jsImport(r *treeReader, n node) expr {
	if clause := n.Child("import_require_clause"); clause.Exists() {
		r.declare(facts.KindAlias, r.word(clause.First()), r.jsSource(clause))
		return unknown
	}
	module := r.jsSource(n)
	for _, part := range partsOf(n.Child("import_clause")) {
		switch part.Type() {
		case "identifier":
			id := r.declare(facts.KindAlias, r.word(part), r.member(module, facts.DefaultExport))
			r.importing(func() expr { return r.use(r.word(part), r.ref(id)) })
		case "namespace_import":
			r.declare(facts.KindAlias, r.word(part.First()), module)
		case "named_imports":
			for _, specifier := range part.Children("import_specifier") {
				name, alias := r.jsSpecifier(specifier)
				r.importAs(alias, func() expr { return r.useMember(module, name) })
			}
		}
	}
	return unknown
}

// jsSpecifier returns the names of "name as alias". They are the same if there is no alias.
func (r *treeReader) jsSpecifier(specifier node) (name, alias word) {
	name = r.jsKey(specifier.Field("name"))
	if !specifier.Field("alias").Exists() {
		return name, name
	}
	return name, r.jsKey(specifier.Field("alias"))
}

// jsImportAlias reads "import Cart = shop.Cart".
func jsImportAlias(r *treeReader, n node) expr {
	r.importAs(r.word(partAt(n, 0)), r.reading(partAt(n, 1)))
	return unknown
}

// export declares a name that only other files see.
func (r *treeReader) export(kind facts.Kind, name word, value expr) {
	id := r.declareIn(r.enclosing(facts.KindModule), kind, name, value)
	r.decl(id).Flags |= facts.Outward
}

func jsExport(r *treeReader, n node) expr {
	r.values(n.Fields("decorator"))
	declaration := n.Field("declaration")
	switch {
	case n.Child("default").Exists() && declaration.Exists():
		r.jsExportValue(facts.DefaultExport, declaration)
	case n.Child("default").Exists():
		r.jsExportValue(facts.DefaultExport, n.Field("value"))
	case declaration.Exists():
		r.value(declaration)
	case n.Child("=").Exists():
		r.jsExportValue(facts.WholeExport, partAt(n, 0))
	case n.Child("namespace_export").Exists():
		r.export(facts.KindAlias, r.jsKey(n.Child("namespace_export").First()), r.jsSource(n))
	case n.Child("*").Exists():
		r.export(facts.KindWildcard, r.nameless(n), r.jsSource(n))
	default:
		r.jsExportClause(n)
	}
	return unknown
}

// jsExportClause reads "export {a, b as c}", which may take them from another module.
func (r *treeReader) jsExportClause(n node) {
	for _, specifier := range n.Child("export_clause").Children("export_specifier") {
		name, alias := r.jsSpecifier(specifier)
		exported := r.importing(func() expr {
			if n.Field("source").Exists() {
				return r.useMember(r.jsSource(n), name)
			}
			return r.useName(name)
		})
		r.export(facts.KindAlias, alias, exported)
	}
}

// jsExportValue exports a value as the module's default, or in its place.
func (r *treeReader) jsExportValue(as string, n node) expr {
	var value expr
	switch {
	case n.Is("identifier"):
		value = r.importing(r.reading(n))
	case isJSFunction(n) && n.Field("name").Exists():
		value = r.ref(r.jsFunctionNamed(n, r.word(n.Field("name"))))
	default:
		value = r.value(n)
	}
	r.export(facts.KindAlias, word{text: as, offset: r.nameless(n).offset}, value)
	return value
}

// jsExportMember reads "exports.name = value".
func (r *treeReader) jsExportMember(name word, value node) expr {
	switch {
	case isJSFunction(value) && !r.inFunction():
		id := r.jsFunctionNamed(value, name)
		r.decl(id).Flags |= facts.Outward
	case value.Is("identifier") || isJSImport(value):
		r.export(facts.KindAlias, name, r.importing(r.reading(value)))
	default:
		r.export(facts.KindVariable, name, r.value(value))
	}
	return r.member(r.ref(0), name.text)
}
