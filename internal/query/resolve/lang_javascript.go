package resolve

// This file has the rules of JavaScript and TypeScript. Where their imports lead is in lang_javascript_imports.go.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

func javascriptLanguage() *language {
	l := newLanguage("javascript")
	l.isDynamic = true
	l.structural = true
	l.mayFollowDot = mayBeInAnyValue
	l.anyTypes = "any unknown object Object Function Proxy"
	l.classTypes = "string number boolean bigint symbol Array ReadonlyArray Map ReadonlyMap WeakMap Set ReadonlySet " +
		"WeakSet Promise Date RegExp Error URL URLSearchParams Headers Request Response FormData Buffer Uint8Array " +
		facts.Tuple + " " + someContainer
	l.universal = "toString hasOwnProperty"
	l.hooks = "toJSON valueOf then next handleEvent"
	l.methods = effects(map[effect]string{
		givesSame:   "reverse sort finally",
		givesItems:  "filter slice concat toSorted toReversed splice",
		givesItem:   "find findLast pop shift at deref",
		givesLast:   "get",
		givesValues: "values",
	})
	l.imports = newJSProjects().imported
	l.unbound = jsUnbound
	l.undeclared = jsUndeclared
	l.undeclaredNames = func(_ *Resolver, module Decl) ([]string, bool) {
		return []string{facts.DefaultExport}, len(module.children(facts.WholeExport)) > 0
	}
	l.extending = jsExtending
	l.canSee = jsCanSee
	return l
}

// jsUnbound takes an unbound name for a global one. A script that is no module may be what declares it.
func jsUnbound(r *Resolver, _ Decl, q question) meaning {
	inScripts := r.anywhere(q, isScript).with(func(v *value) { v.doubt = ByName })
	if len(inScripts) > 0 {
		return inScripts
	}
	const globals = "console process document navigator fetch crypto performance require module setTimeout " +
		"clearTimeout setInterval clearInterval parseInt parseFloat isNaN encodeURIComponent decodeURIComponent"
	if isCapitalised(q.name) || words.IsAmong(q.name, globals) {
		return outsideName(q.name)
	}
	return anything() // Some frameworks import names by themselves.
}

// isScript reports whether a file neither imports nor exports anything.
func isScript(f *File) bool {
	isExport := func(d facts.Decl) bool { return d.Parent == 0 && d.Name != 0 && !d.Flags.Has(facts.Private) }
	isImport := func(e facts.Expr) bool { return e.Op == facts.OpImport }
	return !slices.ContainsFunc(f.Decls, isExport) && !slices.ContainsFunc(f.Exprs, isImport)
}

// jsUndeclared finds a name in what a module exports in place of itself, which is also its default.
func jsUndeclared(r *Resolver, module Decl, q question) meaning {
	whole := wholeExport(r, module)
	if q.name != facts.DefaultExport {
		return whole.each(r.held).each(func(v value) meaning { return r.find(v, q) })
	}
	if len(whole) > 0 {
		return whole
	}
	return declaration(module)
}

func wholeExport(r *Resolver, module Decl) meaning {
	return r.declaredIn(module, question{from: module.File, name: facts.WholeExport}, facts.Private)
}

// jsExtending searches the file of a type or an object. What other files add to it is not found.
func jsExtending(extended value, member string) extensionSearch {
	if member == "" || extended.sort != instance {
		return extensionSearch{}
	}
	return extensionSearch{file: extended.decl.File, member: member}
}

// jsCanSee is false for what a module neither exports nor puts into an object.
func jsCanSee(f *File, d Decl) bool {
	return f == d.File || !d.has(facts.Private) || len(d.File.AliasesOf(d.Name())) > 0 || isScript(d.File)
}
