package resolve

// This file finds the crate that a path of Rust starts with, by the names that Cargo.toml gives to dependencies.

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// rustBuiltIn has the crates and the types that any path may start with.
const rustBuiltIn = "std core alloc proc_macro test clippy rustfmt str char bool f32 f64 " +
	"i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize"

// cargoFiles is the files Cargo.toml of the checkout.
type cargoFiles struct {
	byFolder  map[string]*cargoFile
	byPackage map[string][]string // These two have the paths of those with a library.
	byLibrary map[string][]string
}

type cargoFile struct {
	Package struct{ Name string }
	Lib     struct{ Name, Path string }
	cargoTables
	Target    map[string]cargoTables
	Workspace cargoTables

	folder       string
	dependencies map[string]any // These are of all the tables, by their names in code.
}

type cargoTables struct {
	Dependencies map[string]any
	Dev          map[string]any `toml:"dev-dependencies"`
	Build        map[string]any `toml:"build-dependencies"`
}

func (t cargoTables) addTo(dependencies map[string]any) map[string]any {
	for _, table := range []map[string]any{t.Build, t.Dev, t.Dependencies} {
		for name, dependency := range table {
			dependencies[crateName(name)] = dependency
		}
	}
	return dependencies
}

func crateName(written string) string {
	return strings.ReplaceAll(written, "-", "_")
}

func readCargoFiles(r *Resolver) *cargoFiles {
	all := &cargoFiles{
		byFolder: map[string]*cargoFile{}, byPackage: map[string][]string{}, byLibrary: map[string][]string{},
	}
	for _, file := range r.endingWith("Cargo.toml") {
		m := &cargoFile{folder: folderOf(file), dependencies: map[string]any{}}
		if _, err := toml.Decode(r.source.Text(file), m); err != nil {
			continue // Cargo could not build this crate either.
		}
		for _, target := range slices.Sorted(maps.Keys(m.Target)) {
			m.Target[target].addTo(m.dependencies)
		}
		m.addTo(m.dependencies)
		all.byFolder[m.folder] = m
		if r.exists(m.root()) {
			packageName, libraryName := crateName(m.Package.Name), crateName(cmp.Or(m.Lib.Name, m.Package.Name))
			all.byPackage[packageName] = append(all.byPackage[packageName], file)
			all.byLibrary[libraryName] = append(all.byLibrary[libraryName], file)
		}
	}
	return all
}

// root returns the path of the first file of the library.
func (m *cargoFile) root() string {
	return path.Join(m.folder, cmp.Or(m.Lib.Path, "src/lib.rs"))
}

// crate returns what the first name of a path means if no scope has it. Besides a dependency, that may be something of
// the crate's first file: "extern crate" there holds for all modules, and in the edition 2015 a "use" starts there.
func (c *rustCrates) crate(r *Resolver, scope Decl, name string) meaning {
	if c.cargo == nil {
		c.cargo = readCargoFiles(r)
	}
	from := scope.File.Path
	if found := c.cargo.dependency(r, from, name); len(found) > 0 {
		return found
	}
	if words.IsAmong(name, rustBuiltIn) {
		return outsideName(name)
	}
	if named := c.cargo.byLibrary[name]; len(named) > 0 {
		return c.cargo.library(r, folderOf(nearest(from, named)[0]))
	}
	root := c.rootOf(r, scope)
	return r.declaredIn(root, question{from: root.File, name: name, want: wantType}, facts.Outward).orAnything()
}

// dependency returns the library that the package of a file depends on under a name, if it does.
func (all *cargoFiles) dependency(r *Resolver, from, name string) meaning {
	isInherited := false
	for _, folder := range FoldersAround(from) {
		m := all.byFolder[folder]
		if m == nil {
			continue
		}
		listed, isListed := m.dependencies[name]
		details, _ := listed.(map[string]any)
		if isInherited || details["workspace"] == true {
			isInherited = true
			listed, isListed = m.Workspace.addTo(map[string]any{})[name]
			details, _ = listed.(map[string]any)
		}
		if !isListed && isInherited {
			continue
		}
		if !isListed {
			return nil
		}
		if place, isLocal := details["path"].(string); isLocal {
			return all.library(r, path.Join(folder, place))
		}
		// A "[patch]" may send one from a registry to the checkout.
		renamed, _ := details["package"].(string)
		if named := all.byPackage[crateName(cmp.Or(renamed, name))]; len(named) > 0 {
			return all.library(r, folderOf(nearest(from, named)[0]))
		}
		return outsideName(name)
	}
	return nil
}

func (all *cargoFiles) library(r *Resolver, folder string) meaning {
	if all.byFolder[folder] == nil {
		return anything()
	}
	return r.module(all.byFolder[folder].root())
}
