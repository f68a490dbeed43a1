package overview

// This file tells from a file's imports how far away the declaration of a name may be.

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// imported says what an import makes of a name.
type imported uint8

const (
	notImported imported = iota
	anything
	onlyModule
	standard // It is from the language's own library.
)

// imports is what a file imports.
type imports struct {
	file  *facts.File
	names map[string]imported
	// modules has the module that a name is imported from, by its last word.
	modules map[string]string
	// otherNames is the form of a name that stands alone and is not imported.
	otherNames form
}

func importsOf(f *facts.File) imports {
	all := imports{file: f, names: map[string]imported{}, modules: map[string]string{}}
	hasWildcard := false
	for _, decl := range f.Decls {
		hasWildcard = hasWildcard || decl.Kind == facts.KindWildcard && decl.Parent == 0
		if decl.Kind != facts.KindAlias {
			continue
		}
		if decl.Name == 0 { // This is Go's import, whose name is almost always the end of its path.
			all.names[path.Base(f.Names[f.Exprs[decl.Value].Name])] = onlyModule
			continue
		}
		all.names[f.Names[decl.Name]] = sourceOf(f, decl.Value)
		all.modules[f.Names[decl.Name]] = moduleName(f, f.Exprs[decl.Value].X)
	}
	hasPackage := f.Decls[0].Name != 0
	switch {
	case hasWildcard, !hasPackage && len(all.names) == 0:
		all.otherNames = anyName
	case hasPackage:
		all.otherNames = packageName
	}
	return all
}

// moduleName returns "cart" for each of shop.cart, shop::cart, "shop/cart" and "./cart.js".
func moduleName(f *facts.File, id facts.ExprID) string {
	if f.Exprs[id].Op != facts.OpImport {
		return f.Names[f.NameOf(id)]
	}
	imported := f.Names[f.Exprs[id].Name]
	if strings.Contains(imported, "/") {
		stem, _, _ := strings.Cut(path.Base(imported), ".")
		return stem
	}
	return imported[strings.LastIndex(imported, ".")+1:]
}

// sourceOf knows the libraries of Rust and Java, whose names projects often repeat.
func sourceOf(f *facts.File, id facts.ExprID) imported {
	for f.Exprs[id].X != 0 {
		id = f.Exprs[id].X
	}
	if slices.Contains([]string{"std", "java", "javax"}, f.Names[f.Exprs[id].Name]) {
		return standard
	}
	return anything
}

// way is a use without its file.
type way struct {
	name      facts.NameID
	qualifier string
	form      form
}

// wayOf says how an expression uses its last name, and whether the project itself may declare that.
func (i imports) wayOf(named facts.ExprID) (w way, isOwn bool) {
	f := i.file
	w.name = f.NameOf(named)
	e := f.Exprs[named]
	if e.Op != facts.OpMember && e.Op != facts.OpPath && e.Op != facts.OpKey {
		how := i.names[f.Names[w.name]]
		w.form = i.otherNames
		if how == anything {
			w.qualifier, w.form = i.modules[f.Names[w.name]], anyName
		}
		return w, w.name != 0 && (how == notImported || how == anything)
	}
	w.qualifier, w.form = f.Names[f.NameOf(e.X)], valueMember
	how := i.names[w.qualifier]
	switch before := f.Exprs[e.X]; {
	case before.Op == facts.OpImport:
		w.qualifier, w.form = moduleName(f, e.X), moduleMember
	case how != notImported && (before.Op == facts.OpName || before.Op == facts.OpDecl):
		w.form = moduleMember
	}
	return w, how != standard
}
