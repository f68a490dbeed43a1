package installed

// This file says where each language's tools put packages.

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// homeOf returns the folder above the "bin" that has a program, or "".
func homeOf(program string) string {
	found, err := exec.LookPath(program)
	if err == nil {
		found, err = filepath.EvalSymlinks(found)
	}
	if err != nil {
		return ""
	}
	return filepath.Dir(filepath.Dir(found))
}

func inHome(name string) string {
	home, _ := os.UserHomeDir() // Without one, nothing is found there.
	return filepath.Join(home, name)
}

// goStores returns the standard library and the module cache.
func goStores() []string {
	firstPath, _, _ := strings.Cut(os.Getenv("GOPATH"), string(filepath.ListSeparator))
	modules := cmp.Or(os.Getenv("GOMODCACHE"), filepath.Join(cmp.Or(firstPath, inHome("go")), "pkg", "mod"))
	if root := cmp.Or(os.Getenv("GOROOT"), homeOf("go")); root != "" {
		return []string{modules, filepath.Join(root, "src")}
	}
	return []string{modules}
}

func (f *Finder) goPackage(imported string, around []string) Package {
	stores := goStores()
	for _, folder := range around {
		manifest, err := modfile.Parse("go.mod", []byte(Read(f.inTree(folder, "go.mod"))), nil)
		if err != nil || manifest.Module == nil {
			continue
		}
		p := Package{Mount: path.Join(folder, "vendor", imported)}
		required, rest := requiredFor(manifest, imported)
		if required.Path == "" && len(stores) > 1 {
			version, _, _ := strings.Cut(Read(filepath.Join(stores[1], "..", "VERSION")), "\n")
			p.Label, p.Dir = strings.TrimSpace("std "+version), firstThere(filepath.Join(stores[1], imported))
			return p
		}
		// These refuse what is no module's path or version, such as a folder that replaces one.
		name, nameErr := module.EscapePath(required.Path)
		version, versionErr := module.EscapeVersion(required.Version)
		if nameErr == nil && versionErr == nil {
			p.Label = required.Path + " " + required.Version
			p.Dir = firstThere(f.inTree(p.Mount), filepath.Join(stores[0], name+"@"+version, rest))
		}
		return p
	}
	return Package{}
}

// requiredFor returns the module that has a package, after replacements, and the package's path inside that.
func requiredFor(manifest *modfile.File, imported string) (required module.Version, rest string) {
	for _, line := range manifest.Require {
		if strings.HasPrefix(imported+"/", line.Mod.Path+"/") && len(line.Mod.Path) > len(required.Path) {
			required, rest = line.Mod, imported[len(line.Mod.Path):]
		}
	}
	for _, line := range manifest.Replace {
		if line.Old.Path == required.Path && cmp.Or(line.Old.Version, required.Version) == required.Version {
			return line.New, rest
		}
	}
	return required, rest
}

const sitePackages = "lib/python3*/site-packages"

// pythonStores returns the active environments, and the library of the interpreter on the PATH.
func pythonStores() []string {
	interpreter := homeOf("python3")
	return slices.Concat(
		matching(os.Getenv("VIRTUAL_ENV"), sitePackages), matching(os.Getenv("CONDA_PREFIX"), sitePackages),
		matching(interpreter, "lib/python3.*"), matching(interpreter, sitePackages),
		matching(interpreter, "lib/python3/dist-packages"),
	)
}

func (f *Finder) pythonPackage(imported string, around []string) Package {
	name, _, _ := strings.Cut(imported, ".")
	var stores []string
	for _, folder := range around {
		stores = slices.Concat(stores, matching(f.inTree(folder), "*env/"+sitePackages))
	}
	for _, store := range append(stores, pythonStores()...) {
		found := firstThere(filepath.Join(store, name), filepath.Join(store, name+".py"))
		if found != "" {
			return Package{Label: pythonLabel(store, name), Dir: found, Mount: filepath.Base(found)}
		}
	}
	return Package{}
}

// pythonLabel finds the version of a package that is published under the name by which it is imported, or else of the
// one that lists it.
func pythonLabel(store, name string) string {
	if strings.HasPrefix(filepath.Base(store), "python3.") {
		return filepath.Base(store)
	}
	distributions := matching(store, "*.dist-info")
	label := func(folder string) string {
		return strings.Replace(strings.TrimSuffix(filepath.Base(folder), ".dist-info"), "-", " ", 1)
	}
	isNamed := func(folder string) bool {
		return strings.HasPrefix(strings.ToLower(label(folder)), strings.ToLower(name)+" ")
	}
	lists := func(folder string) bool {
		return strings.Contains("\n"+Read(filepath.Join(folder, "RECORD")), "\n"+name+"/")
	}
	for _, fits := range []func(string) bool{isNamed, lists} {
		if i := slices.IndexFunc(distributions, fits); i >= 0 {
			return label(distributions[i])
		}
	}
	return name
}

func (f *Finder) nodePackage(imported string, around []string) Package {
	segments := strings.Split(imported, "/")
	name := segments[0]
	if strings.HasPrefix(name, "@") && len(segments) > 1 {
		name += "/" + segments[1]
	}
	for _, folder := range around {
		p := Package{Mount: path.Join(folder, "node_modules", name)}
		if p.Dir = firstThere(f.inTree(p.Mount)); p.Dir == "" {
			continue
		}
		var manifest struct{ Version string }
		text := Read(filepath.Join(p.Dir, "package.json"))
		_ = json.Unmarshal([]byte(text), &manifest) // The version is only a label.
		p.Label = strings.TrimSpace(name + " " + manifest.Version)
		return p
	}
	return Package{}
}

func cargoStores() []string {
	return matching(cmp.Or(os.Getenv("CARGO_HOME"), inHome(".cargo")), "registry/src/*")
}

// crate takes the version from Cargo.lock. Of several, it takes the latest.
func (f *Finder) crate(name string, around []string) Package {
	for _, folder := range around {
		var lock struct {
			Package []struct{ Name, Version, Source string }
		}
		if _, err := toml.Decode(Read(f.inTree(folder, "Cargo.lock")), &lock); err != nil {
			continue
		}
		for _, locked := range slices.Backward(lock.Package) {
			versioned := locked.Name + "-" + locked.Version
			if strings.ReplaceAll(locked.Name, "-", "_") != name || locked.Source == "" || !isPlain(versioned) {
				continue
			}
			places := []string{f.inTree(folder, "vendor", versioned), f.inTree(folder, "vendor", locked.Name)}
			for _, store := range cargoStores() {
				places = append(places, filepath.Join(store, versioned))
			}
			return Package{
				Label: locked.Name + " " + locked.Version, Dir: firstThere(places...), Mount: "vendor/" + locked.Name,
			}
		}
	}
	return Package{}
}
