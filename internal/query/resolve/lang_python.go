package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

const pythonBuiltins = "abs all any bool bytearray bytes callable chr classmethod compile dict dir divmod enumerate " +
	"eval exec filter float format frozenset getattr globals hasattr hash help hex id input int isinstance " +
	"issubclass iter len list locals map max min next object open ord pow print property range repr reversed " +
	"round set setattr slice sorted staticmethod str sum super tuple type vars zip Exception BaseException"

func pythonLanguage() *language {
	l := newLanguage("python")
	l.structural = true
	l.mayFollowDot = mayBeInAnyValue
	l.lookUp = pythonLookUp
	l.anyTypes = "Any object type Type"
	l.methods = effects(map[effect]string{
		givesItems:   "keys",
		givesLast:    "get pop popleft setdefault",
		givesValues:  "values",
		givesEntered: "__enter__",
	})
	l.imports = pythonImport
	l.unbound = func(_ *Resolver, _ Decl, q question) meaning {
		isException := strings.HasSuffix(q.name, "Error") || strings.HasSuffix(q.name, "Warning")
		if isException || isAmong(q.name, pythonBuiltins) {
			return outsideName(q.name)
		}
		return anything()
	}
	l.undeclared = func(r *Resolver, module Decl, q question) meaning {
		if stemOf(module.File.Path) != "__init__" {
			return nil
		}
		return r.pythonModule(path.Join(folderOf(module.File.Path), q.name))
	}
	l.undeclaredNames = pythonSubmodules
	l.inPackage = func(r *Resolver, folder string, q question) meaning {
		return r.pythonModule(path.Join(folder, q.name))
	}
	l.constructed = pythonConstructed
	return l
}

// pythonLookUp lets code right in the body of a class name the members, which its methods cannot.
func pythonLookUp(r *Resolver, innermost Decl, q question) meaning {
	if innermost.holdsMembers() {
		if own := r.declaredIn(innermost, q, facts.Assigned); len(own) > 0 {
			return own
		}
	}
	return r.lookUp(innermost, q)
}

// pythonSubmodules returns the names of what stands beside an __init__.py.
func pythonSubmodules(r *Resolver, module Decl) (names []string, isOpen bool) {
	if stemOf(module.File.Path) != "__init__" {
		return nil, false
	}
	folder := folderOf(module.File.Path)
	for _, file := range below(r.source.Paths(), folder) {
		first, _, _ := strings.Cut(strings.TrimPrefix(file, folder+"/"), "/")
		names = append(names, stemOf(first))
	}
	return slices.Compact(names), false
}

// pythonConstructed takes a name with a capital for a class, unless its instances stand in for other values.
func pythonConstructed(names []string) string {
	name := names[len(names)-1]
	standsIn := func(word string) bool { return strings.Contains(name, word) }
	if slices.ContainsFunc([]string{"Proxy", "Mock", "Lazy", "Field", "Key", "Var"}, standsIn) {
		return ""
	}
	if isCapitalised(name) || len(names) == 1 && isAmong(name, "dict list set str bytes tuple open") {
		return name
	}
	return ""
}

// pythonModule returns the module or the package at a path without an extension, if there is one.
func (r *Resolver) pythonModule(stem string) meaning {
	first := path.Join(stem, "__init__")
	for _, file := range []string{first + ".py", stem + ".py", first + ".pyi", stem + ".pyi"} {
		if r.exists(file) {
			return r.module(file)
		}
	}
	if slices.ContainsFunc(below(r.source.Paths(), stem), func(file string) bool { return strings.HasSuffix(file, ".py") }) {
		return meaning{{sort: pack, name: stem}}
	}
	return nil
}

func pythonImport(r *Resolver, scope Decl, importPath string) meaning {
	name := strings.TrimLeft(importPath, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(importPath) - len(name); dots > 0 {
		folder := path.Join(folderOf(scope.File.Path), strings.Repeat("../", dots-1))
		return r.pythonModule(path.Join(folder, relative)).orAnything()
	}

	for _, root := range r.pythonRoots(scope.File) {
		if found := r.pythonModule(path.Join(root, relative)); len(found) > 0 {
			return found
		}
	}
	// A package elsewhere in the checkout may well be installed. A lone file is found only if a script adds its folder.
	top, _, _ := strings.Cut(relative, "/")
	isInPackage := func(folder string) bool { return r.exists(path.Join(folderOf(folder), "__init__.py")) }
	isNested := func(file string) bool { return isInPackage(folderOf(file)) }
	packages := slices.DeleteFunc(r.endingWith(top+"/__init__.py"), isNested)
	if len(packages) > 0 {
		root := folderOf(folderOf(nearest(scope.File.Path, packages)[0]))
		return r.pythonModule(path.Join(root, relative)).orAnything()
	}
	if len(slices.DeleteFunc(r.endingWith(top+".py"), isInPackage)) > 0 {
		return anything()
	}
	return outsideName(name)
}

// pythonRoots returns the folders from which a file's imports most likely start, the nearest first. A folder that is a
// package is none of them, unless it is the root of the checkout.
func (r *Resolver) pythonRoots(f *File) []string {
	var roots []string
	for _, folder := range foldersAround(f.Path) {
		if folder == "." || !r.exists(path.Join(folder, "__init__.py")) {
			roots = append(roots, folder, path.Join(folder, "src"), path.Join(folder, "lib"))
		}
	}
	return slices.DeleteFunc(roots, func(root string) bool {
		return root != "." && r.exists(path.Join(root, "__init__.py"))
	})
}

// fixture returns what pytest passes for a parameter: the result of the function of that name in the test's own
// scope, or else in the nearest conftest.py.
func (r *Resolver) fixture(f *File, name facts.ExprID) meaning {
	provided := func(found meaning) meaning {
		functions := found.where(value.isFunction)
		return functions.each(r.valueOf).each(yielded)
	}
	if found := provided(r.refer(f, name, wantAny)); len(found) > 0 {
		return found
	}
	q := question{from: f, name: f.Names[f.Exprs[name].Name]}
	for _, folder := range foldersAround(f.Path) {
		conftest := r.File(path.Join(folder, "conftest.py"))
		if conftest == nil {
			continue
		}
		if found := provided(r.inModule(conftest.Decl(0), q)); len(found) > 0 {
			return found
		}
	}
	return anything()
}
