package resolve

// This file says what a use or an import refers to.

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// Meant returns the declarations that a use refers to. It reports whether nothing else may be meant.
func (r *Resolver) Meant(f *File, use facts.Use) (decls []Decl, isKnown bool) {
	referents := ask(r, anything(), func() meaning { return r.referents(f, use) })
	return declsIn(referents), referents.isKnown()
}

// Imported returns the modules that an import path leads to from a file.
func (r *Resolver) Imported(f *File, importPath string) []Decl {
	imported := ask(r, nil, func() meaning { return f.language.imports(r, f.Decl(0), importPath) })
	modules := declsIn(r.noteUnfound(Unfound{From: f.Path, Name: importPath, IsImport: true}, imported))
	for _, v := range imported {
		if folder := f.language.folderOfPackage(v.name); v.sort == pack && folder != "" {
			for file := range r.filesAt(r.inFolder(folder, path.Ext(f.Path)), f.language) {
				modules = append(modules, file.Decl(0))
			}
		}
	}
	return modules
}

// OutsideNames returns the dotted names that a use is known to have outside the checkout.
func (r *Resolver) OutsideNames(f *File, use facts.Use) []string {
	var names []string
	for _, v := range ask(r, nil, func() meaning { return r.referents(f, use) }) {
		switch {
		case v.sort == outside, v.sort == pack && f.language.nestedPackages:
			names = append(names, v.name)
		case v.sort == outsideMember && v.doubt == Certain:
			names = append(names, dotted(v.holder.name, v.name))
		}
	}
	return names
}

// Unfound is an import path, or else a name that a file neither declares nor imports.
type Unfound struct {
	From, Name string
	IsImport   bool
}

// Unfound returns those that the questions so far have come across, and that led to nothing in the checkout.
func (r *Resolver) Unfound() []Unfound { return r.unfound }

func (r *Resolver) noteUnfound(u Unfound, found meaning) meaning {
	if !slices.ContainsFunc(found, func(v value) bool { return v.sort == declared || v.sort == pack }) {
		r.unfound = append(r.unfound, u)
	}
	return found
}

func declsIn(m meaning) []Decl {
	var decls []Decl
	for _, v := range m {
		if v.sort == declared {
			decls = append(decls, v.decl)
		}
	}
	return decls
}

// Loads returns the files, or the folders of the packages, that loading a file loads directly. It reports whether every
// import is known to lead there, or out of the checkout.
func (r *Resolver) Loads(f *File) (paths []string, isKnown bool) {
	isKnown = true
	add := func(m meaning) {
		for _, v := range m {
			if v.sort == declared {
				paths = append(paths, v.decl.File.Path)
			} else if folder := f.language.folderOfPackage(v.name); v.sort == pack && folder != "" {
				paths = append(paths, folder)
			}
		}
	}
	for id, e := range f.Exprs {
		isOfImport := e.Op == facts.OpMember && f.Exprs[e.X].Op == facts.OpImport
		if e.Op != facts.OpImport && (!isOfImport || f.language.packageOf != nil) {
			continue
		}
		found := ask(r, anything(), func() meaning { return r.refer(f, facts.ExprID(id), wantAny) })
		add(found)
		isKnown = isKnown && (isOfImport || found.isKnown() || isAsset(f.Names[e.Name]))
	}
	return paths, isKnown
}

// isAsset reports whether an import path names a file that loads no code, such as a style sheet.
func isAsset(imported string) bool {
	imported, _, _ = strings.Cut(imported, "?")
	const extensions = ".css .scss .sass .less .json .svg .png .jpg .gif .webp .html .md .txt .yaml .woff2"
	return words.IsAmong(path.Ext(imported), extensions)
}

// LeadsIn reports whether an import path leads to some file of the checkout.
func (r *Resolver) LeadsIn(f *File, imported string) bool {
	isFolder := func(v value) bool { return v.sort == pack && len(below(r.source.Paths(), v.name)) > 0 }
	isFile := isRelative(imported) && r.exists(path.Join(folderOf(f.Path), imported))
	found := ask(r, anything(), func() meaning { return f.language.imports(r, f.Decl(0), imported) })
	return isFile || len(r.Imported(f, imported)) > 0 || !f.IsInPackage() && slices.ContainsFunc(found, isFolder)
}
