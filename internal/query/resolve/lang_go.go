package resolve

import (
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/vidx/vidx/internal/code/facts"
)

const goOperators = "append cap clear close complex copy delete imag len " +
	"make max min new panic print println real recover"

func goLanguage() *language {
	l := newLanguage("go")
	l.structural = true
	l.arguments = areCounted
	l.hierarchy = goTypes{}
	l.anyTypes = "any comparable"
	l.operators = goOperators
	l.finalTypes = "strings.Builder bytes.Buffer sync.Mutex sync.RWMutex sync.WaitGroup sync.Once sync.Pool sync.Map " +
		"time.Time time.Duration reflect.Value http.Header url.Values atomic.Bool atomic.Int32 atomic.Int64 " +
		"atomic.Uint32 atomic.Uint64 atomic.Pointer atomic.Value"
	l.methods = effects(map[effect]string{givesItem: "Load Swap"})
	l.imports = new(goModules).imported
	l.unbound = goUnbound
	l.packageOf = goPackageOf
	l.folderOfPackage = func(key string) string {
		folder, _, _ := strings.Cut(key, "\n")
		return folder
	}
	l.extending = goExtending
	l.onlyFolder = func(d Decl) string {
		if isCapitalised(d.Name()) {
			return ""
		}
		return folderOf(d.File.Path)
	}
	l.canSee = func(f *File, d Decl) bool { return d.OnlyFolder() == "" || d.OnlyFolder() == folderOf(f.Path) }
	return l
}

// goPackageOf returns the folder of a file. A program and an external test, which may stand beside the package that
// an import of that folder means, also have their name in the key.
func goPackageOf(f *File) string {
	name := f.Decl(0).Name()
	if name == "main" || strings.HasSuffix(name, "_test") {
		return folderOf(f.Path) + "\n" + name
	}
	return folderOf(f.Path)
}

// goExtending searches the files in a type's folder that declare something of a name.
func goExtending(extended value, member string) extensionSearch {
	if !extended.isOf(facts.KindType) {
		return extensionSearch{}
	}
	return extensionSearch{element: member, folder: folderOf(extended.decl.File.Path), member: member}
}

// goUnbound finds the import that has a name. Its path nearly always tells. Otherwise the package's own files do.
func goUnbound(r *Resolver, scope Decl, q question) meaning {
	f := scope.File
	imports := slices.Clone(f.Decl(0).childrenOfKind(facts.KindAlias))
	imports = slices.DeleteFunc(imports, func(d Decl) bool { return d.Name() != "" })
	for _, d := range imports {
		importPath := f.Names[f.Exprs[d.Facts().Value].Name]
		if usualPackageName(importPath) == q.name {
			return r.behind(d, wantAny)
		}
	}
	if isAmong(q.name, goOperators) || isAmong(q.name, "any comparable complex64 complex128 error") {
		return outsideName(q.name)
	}
	for _, d := range imports {
		for _, imported := range r.behind(d, wantAny) {
			if imported.sort == pack && r.goPackageName(imported.name) == q.name {
				return meaning{imported}
			}
		}
	}
	return anything()
}

// usualPackageName returns "yaml" for "gopkg.in/yaml.v3", for "example.com/go-yaml" and for "example.com/yaml/v2".
func usualPackageName(importPath string) string {
	name := path.Base(importPath)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(path.Dir(importPath))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return strings.TrimSuffix(name, "-go")
}

func (r *Resolver) goPackageName(folder string) string {
	for _, file := range r.inFolder(folder, ".go") {
		if f := r.File(file); f != nil && goPackageOf(f) == folder {
			return f.Decl(0).Name()
		}
	}
	return ""
}

// goModules knows the folders of the checkout's modules.
type goModules struct {
	read    sync.Once
	modules []goModule
}

type goModule struct {
	folder string
	prefix string // The import paths of its packages start with this, once a slash is added to them.
}

func (g *goModules) imported(r *Resolver, scope Decl, importPath string) meaning {
	g.read.Do(func() { g.readModules(r) })
	var files []string
	for _, folder := range g.folders(scope.File, importPath) {
		if inFolder := r.inFolder(folder, ".go"); len(inFolder) > 0 {
			files = append(files, inFolder[0])
		}
	}
	if len(files) == 0 {
		return outsideName(usualPackageName(importPath))
	}
	return meaning{{sort: pack, name: folderOf(nearest(scope.File.Path, files)[0])}}
}

func (g *goModules) readModules(r *Resolver) {
	for _, file := range r.endingWith("go.mod") {
		module := goModule{folder: folderOf(file), prefix: modfile.ModulePath([]byte(r.source.Text(file))) + "/"}
		if module.prefix == "std/" {
			module.prefix = "" // This is Go's own library.
		}
		g.modules = append(g.modules, module)
	}
}

// folders returns the folders that an import path may mean.
func (g *goModules) folders(from *File, importPath string) []string {
	var folders []string
	for _, module := range g.modules {
		if rest, isInside := strings.CutPrefix(importPath+"/", module.prefix); isInside {
			folders = append(folders, path.Join(module.folder, rest))
		}
		if module.folder == "." || strings.HasPrefix(from.Path, module.folder+"/") {
			folders = append(folders, path.Join(module.folder, "vendor", importPath))
		}
	}
	// Without a go.mod, the checkout is some unknown part of the import path.
	for rest, found := importPath, len(g.modules) == 0; found; _, rest, found = strings.Cut(rest, "/") {
		folders = append(folders, path.Clean(rest))
	}
	return folders
}
