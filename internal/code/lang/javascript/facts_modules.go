package javascript

// This file reads the imports and exports of JavaScript, both the standard ones and those of CommonJS.

import (
	"cmp"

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

// loaded reads require("path") or import("path"). A module that is called or handed on at once stands for what it
// exports by default, which is thereby used.
func (r *reader) loaded(call node, path string) expr {
	module := r.Imported(path)
	around := call.Parent()
	for around.Is("parenthesized_expression") {
		around = around.Parent()
	}
	isCalled := around.Is("call_expression", "new_expression")
	isAwaited := around.Field("property").Text() == "then"
	isHandedOn := around.Is("arguments", "array", "arrow_function", "return_statement")
	if !isCalled && !isAwaited && !isHandedOn {
		return module
	}
	at := r.Word(call.Field("arguments").First().First()).Offset
	exported := r.UseMember(module, extract.Word{Text: facts.DefaultExport, Offset: at})
	if isCalled {
		return exported
	}
	return module
}

// awaitsImport reads `import("path").then(module => …)`, and reports whether a call is that.
func (r *reader) awaitsImport(call node) bool {
	callee, passed := call.Field("function"), tree.Parts(call.Field("arguments"))
	if callee.Field("property").Text() != "then" || len(passed) == 0 || !isFunction(passed[0]) {
		return false
	}
	path, isImport := importCall(callee.Field("object"))
	if !isImport {
		return false
	}
	parameter := cmp.Or(passed[0].Field("parameter"), passed[0].Field("parameters").First())
	module := r.Imported(path)
	r.Function(tree.Function{
		Kind: facts.KindFunction, Name: r.Nameless(passed[0]), Body: passed[0].Field("body"),
		Start: func() { r.DeclarePattern(parameterParts(parameter).Pattern, module, true) },
	})
	r.Values(passed[1:])
	return true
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
		r.exportValue(facts.DefaultExport, declaration, declaration)
	case n.Child("default").Exists():
		r.exportValue(facts.DefaultExport, n.Child("default"), n.Field("value"))
	case declaration.Exists():
		r.Value(declaration)
	case n.Child("=").Exists():
		r.exportValue(facts.WholeExport, n.Child("="), tree.PartAt(n, 0))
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

// exportValue exports a value as the module's default, or in its place. The value is declared at the given keyword,
// where its element is. A node that is a declaration by itself is given as its own keyword.
func (r *reader) exportValue(as string, keyword, n node) expr {
	name := extract.Word{Text: exportedCode(n).Field("name").Text(), Offset: r.Word(keyword).Offset}
	var value expr
	switch {
	case n.Is("identifier"):
		value = r.Importing(r.Reading(n))
	case n == keyword, isImportCall(n):
		value = r.Value(n)
	case isFunction(n):
		value = r.Ref(r.functionNamed(n, name))
	case wrapsFunction(n):
		value = r.Ref(r.wrappedFunction(n, name))
	case n.Is("class"):
		value = r.Ref(r.classNamed(n, name))
	default:
		r.MayWrap(func() { value = r.Ref(r.Declare(facts.KindVariable, name, r.Value(n))) })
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
		r.MayWrap(func() { r.export(facts.KindVariable, name, r.Value(value)) })
	}
	return r.Member(r.Ref(0), name.Text)
}
