// Package installed finds the packages that a project has installed, and reads their files. It runs nothing, and
// downloads nothing.
//
// What a repository says can choose only among packages in their usual places: the user's caches and environments, and
// folders of the working tree such as node_modules. A name or a version from it is never more than a few plain segments
// of a path, no link may lead out of those places, and only source files and manifests are read.
package installed

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Package is an installed package.
type Package struct {
	// Label is its name and, if that is known, its version.
	Label string
	// Dir is its folder on disk, or its one file.
	Dir string
	// Mount is the path at which the rules of its language would find it, if it were a part of the checkout.
	Mount string

	kind *kind
}

// kind is a way of installing packages. Its lists have spaces between the items.
type kind struct {
	languages  string
	extensions string // These are the ends of the names of the files that may be read.
	isFlat     bool   // A folder below a package is another package.
	takesNames bool   // Code names a package without importing it.
	// find is given an import path, and the folders of the working tree around the importing file, the nearest first.
	find func(f *Finder, imported string, around []string) Package
	// stores returns the folders outside the working tree that hold packages.
	stores func() []string
}

func kinds() []*kind {
	return []*kind{
		{languages: "go", extensions: ".go", isFlat: true, find: (*Finder).goPackage, stores: goStores},
		{languages: "python jupyter", extensions: ".py .pyi", find: (*Finder).pythonPackage, stores: pythonStores},
		{
			languages: "javascript typescript tsx vue svelte astro", find: (*Finder).nodePackage,
			extensions: ".js .mjs .cjs .jsx .ts .mts .cts .tsx /package.json", stores: func() []string { return nil },
		},
		{
			languages: "rust", extensions: ".rs /Cargo.toml", takesNames: true,
			find: (*Finder).crate, stores: cargoStores,
		},
	}
}

// kindFor returns nil for a language whose packages are not looked for.
func kindFor(language string) *kind {
	for _, k := range kinds() {
		if slices.Contains(strings.Fields(k.languages), language) {
			return k
		}
	}
	return nil
}

// Finder finds packages for one question.
type Finder struct {
	Workspace *workspace.Workspace
}

// Find returns the package that a file in some language means by an import path or, unless isImport, by a name that it
// neither declares nor imports. The file may be in a mounted package.
func (f *Finder) Find(from, language, imported string, isImport bool) (p Package, found bool) {
	k := kindFor(language)
	if k == nil || !isImport && !k.takesNames || !isPlain(imported) {
		return Package{}, false
	}
	var around []string
	for folder := from; folder != "."; {
		folder = path.Dir(folder)
		around = append(around, folder)
	}
	p = k.find(f, imported, around)
	p.kind = k
	if p.Dir == "" {
		return Package{}, false
	}
	p.Dir, found = f.allowed(p.Dir, p.kind)
	return p, found
}

// isPlain reports whether a name can only lead below the folder that it is joined to.
func isPlain(name string) bool {
	return filepath.IsLocal(name) && !strings.HasPrefix(name, ".") && !strings.Contains(name, "..")
}

// allowed returns where a path really is, and whether that is a place for packages.
func (f *Finder) allowed(given string, k *kind) (actual string, isAllowed bool) {
	actual, err := filepath.EvalSymlinks(given)
	if err != nil {
		return "", false
	}
	isInStore := slices.ContainsFunc(k.stores(), func(store string) bool {
		store, err := filepath.EvalSymlinks(store)
		_, isBelow := below(store, actual)
		return err == nil && isBelow
	})
	inTree, isInTree := below(f.Workspace.Root, given)
	if !isInTree {
		return actual, isInStore
	}
	// A link in the working tree may be tracked, so it may lead only to another such place in the tree.
	target, staysInTree := below(f.Workspace.Root, actual)
	isInStore = isInStore || slices.ContainsFunc(strings.Split(target, "/"), func(folder string) bool {
		return folder == "node_modules" || folder == "site-packages" || folder == "vendor"
	})
	return actual, staysInTree && isInStore && !scan.Gate{Workspace: f.Workspace}.Excludes(inTree+"/", target+"/")
}

func below(folder, file string) (relative string, isBelow bool) {
	relative, err := filepath.Rel(folder, file)
	return relative, err == nil && filepath.IsLocal(relative)
}

// At returns a package of one file for an absolute path, if that is a source file in a place for packages.
func (f *Finder) At(file string) (p Package, found bool) {
	file = workspace.OnDisk(file) // The root itself may be behind a link.
	for _, k := range kinds() {
		if actual, isAllowed := f.allowed(file, k); k.mayRead(actual) && isAllowed {
			return Package{Label: "a dependency", Dir: actual, Mount: actual, kind: k}, true
		}
	}
	return Package{}, false
}

func (k *kind) mayRead(file string) bool {
	hasEnd := func(end string) bool { return strings.HasSuffix(file, end) }
	return slices.ContainsFunc(strings.Fields(k.extensions), hasEnd) && !source.IsSecretName(file)
}

// Files returns the files of a package that may be read, by their paths below its mount. It follows no link.
func (p Package) Files() map[string]string {
	const unwanted = "node_modules __pycache__ locale locales static templates tests testdata benches examples target"
	isUnwanted := func(folder fs.DirEntry) bool { return slices.Contains(strings.Fields(unwanted), folder.Name()) }
	files := map[string]string{}
	_ = filepath.WalkDir(p.Dir, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir // What cannot be read is not installed.
		case entry.IsDir() && file != p.Dir && (p.kind.isFlat || isUnwanted(entry)):
			return fs.SkipDir
		case entry.Type().IsRegular() && p.kind.mayRead(file) && !strings.HasSuffix(file, "_test.go"):
			files[p.Mount+strings.TrimPrefix(file, p.Dir)] = file
		}
		return nil
	})
	return files
}

// Read returns the text of a file that Files has named, or "" if it cannot be read, is huge or holds a secret.
func Read(file string) string {
	const largest = 8 << 20
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return ""
	}
	data, _ := os.ReadFile(file)
	text, _ := source.Decode(data, "")
	if source.IsSecretText(file, text) {
		return ""
	}
	return source.WithholdKeys(text)
}

// inTree returns the absolute path of something in the working tree.
func (f *Finder) inTree(parts ...string) string {
	return filepath.Join(f.Workspace.Root, filepath.Join(parts...))
}

// firstThere returns the first of some paths that exists, or "".
func firstThere(paths ...string) string {
	for _, candidate := range paths {
		if _, err := os.Stat(candidate); err == nil {
			return candidate
		}
	}
	return ""
}

// matching returns the paths below a folder that match a glob, the last by name first.
func matching(folder, glob string) []string {
	if folder == "" {
		return nil
	}
	found, _ := fs.Glob(os.DirFS(folder), glob)
	slices.Reverse(found)
	for i := range found {
		found[i] = filepath.Join(folder, found[i])
	}
	return found
}
