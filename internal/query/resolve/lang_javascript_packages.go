package resolve

// This file follows package.json, by Node's algorithm. A package of the checkout is taken to be installed wherever its
// name is imported. Nothing says which conditions hold, so an import leads to the targets of all of them.

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/words"
)

// jsPackage is a package.json in the checkout.
type jsPackage struct {
	folder       string
	dependencies map[string]string
	fields       map[string]any
}

// jsPackages reads them as they are needed.
type jsPackages struct {
	r        *Resolver
	byFolder map[string]*jsPackage
	// These two are nil until all are read.
	byName     map[string][]string // These are paths.
	isRequired map[string]bool
}

// in returns the package in a folder, or nil if there is none or its package.json is malformed.
func (all *jsPackages) in(folder string) *jsPackage {
	p, isRead := all.byFolder[folder]
	if isRead {
		return p
	}
	all.byFolder[folder] = nil
	p = &jsPackage{folder: folder, dependencies: map[string]string{}}
	if json.Unmarshal([]byte(all.r.source.Text(path.Join(folder, "package.json"))), &p.fields) != nil {
		return nil
	}
	for _, kind := range []string{"peerDependencies", "optionalDependencies", "devDependencies", "dependencies"} {
		listed, _ := p.fields[kind].(map[string]any)
		for name, version := range listed {
			p.dependencies[name], _ = version.(string)
		}
	}
	all.byFolder[folder] = p
	return p
}

func (all *jsPackages) readAll() {
	if all.byName != nil {
		return
	}
	all.byName, all.isRequired = map[string][]string{}, map[string]bool{}
	for _, file := range all.r.endingWith("package.json") {
		p := all.in(folderOf(file))
		if p == nil {
			continue
		}
		all.byName[p.text("name")] = append(all.byName[p.text("name")], file)
		for name := range p.dependencies {
			all.isRequired[name] = true
		}
	}
}

func (p *jsPackage) text(field string) string {
	text, _ := p.fields[field].(string)
	return text
}

// around returns the packages that a file is in, the innermost first.
func (all *jsPackages) around(file string) []*jsPackage {
	var found []*jsPackage
	for _, folder := range FoldersAround(file) {
		if p := all.in(folder); p != nil {
			found = append(found, p)
		}
	}
	return found
}

// named returns the package of the checkout that a file means by a name. If there is none, it says whether the name is
// known to be that of another.
func (all *jsPackages) named(name, from string) (own *jsPackage, isOutside bool) {
	for _, p := range all.around(from) {
		version, isListed := p.dependencies[name]
		protocol, place, _ := strings.Cut(version, ":")
		switch {
		case !isListed:
			continue
		case isRelative(version):
			return all.inFolder(path.Join(p.folder, version)), false
		case words.IsAmong(protocol, "file link portal"), protocol == "workspace" && isRelative(place):
			return all.inFolder(path.Join(p.folder, place)), false
		case protocol == "npm", protocol == "workspace" && strings.LastIndexByte(place, '@') > 0:
			name, _ = splitSpecifier(place)
			if at := strings.LastIndexByte(name, '@'); at > 0 {
				name = name[:at]
			}
		}
		return all.nearestNamed(name, from), protocol != "workspace"
	}
	own = all.nearestNamed(name, from)
	return own, all.isRequired[name]
}

func (all *jsPackages) inFolder(folder string) *jsPackage {
	if p := all.in(folder); p != nil {
		return p
	}
	return &jsPackage{folder: folder}
}

// nearestNamed returns nil if no package has a name. Of two that are equally near, the deeper is a copy or an example.
func (all *jsPackages) nearestNamed(name, from string) *jsPackage {
	all.readAll()
	if name == "" || len(all.byName[name]) == 0 {
		return nil
	}
	byDepth := func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") }
	return all.in(folderOf(slices.MinFunc(nearest(from, all.byName[name]), byDepth)))
}

// splitSpecifier divides "@shop/cart/items" into the package "@shop/cart" and the rest.
func splitSpecifier(specifier string) (name, rest string) {
	name, rest, _ = strings.Cut(specifier, "/")
	if len(name) > 1 && name[0] == '@' {
		scoped, after, _ := strings.Cut(rest, "/")
		return name + "/" + scoped, after
	}
	return name, rest
}

// inPackage follows an import that starts with the name of a package.
func (i jsImport) inPackage(specifier string) meaning {
	name, rest := splitSpecifier(specifier)
	scheme, _, hasScheme := strings.Cut(name, ":")
	if hasScheme && words.IsAmong(scheme, "node bun npm jsr http https cloudflare") {
		return outsideName(name)
	}
	own, isOutside := i.packages.named(name, i.from)
	switch {
	case own == nil && (isOutside || words.IsAmong(name, nodeModules)):
		return outsideName(name)
	case own == nil:
		return nil
	case own.fields["exports"] != nil:
		return i.atTargets(own, own.exported(rest))
	case rest == "":
		return i.mainOf(own)
	default:
		return i.builtAt(own, rest)
	}
}

// exported returns the paths in a package to which "exports" sends a path that follows the package's name.
func (p *jsPackage) exported(rest string) []string {
	paths, _ := p.fields["exports"].(map[string]any)
	isPath := func(key string) bool { return strings.HasPrefix(key, ".") }
	if !slices.ContainsFunc(slices.Collect(maps.Keys(paths)), isPath) {
		paths = map[string]any{".": p.fields["exports"]}
	}
	return targetsFor(paths, strings.TrimSuffix("./"+rest, "/"))
}

func targetsFor(patterns map[string]any, name string) []string {
	target, starred, _ := matchPattern(patterns, name)
	targets := stringsIn(target)
	for i := range targets {
		targets[i] = strings.ReplaceAll(targets[i], "*", starred)
	}
	return targets
}

// stringsIn returns all the strings in a decoded value, at any depth.
func stringsIn(decoded any) []string {
	var found []string
	switch decoded := decoded.(type) {
	case string:
		found = append(found, decoded)
	case []any:
		for _, item := range decoded {
			found = append(found, stringsIn(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(decoded)) {
			found = append(found, stringsIn(decoded[key])...)
		}
	}
	return found
}

// byImports follows a name that starts with "#", which the innermost package explains.
func (i jsImport) byImports(specifier string) meaning {
	around := i.packages.around(i.from)
	if len(around) == 0 {
		return nil
	}
	patterns, _ := around[0].fields["imports"].(map[string]any)
	var found meaning
	for _, target := range targetsFor(patterns, specifier) {
		if isRelative(target) {
			found = found.or(i.builtAt(around[0], target))
		} else {
			found = found.or(i.inPackage(target).orAnything())
		}
	}
	return found
}

func (i jsImport) atTargets(p *jsPackage, targets []string) meaning {
	var found meaning
	for _, target := range targets {
		found = found.or(i.builtAt(p, target))
	}
	return found
}

// mainOf returns what a package without "exports" is, or the folder of any package.
func (i jsImport) mainOf(p *jsPackage) meaning {
	var entries []string
	for _, field := range []string{"source", "module", "main", "browser", "types", "typings"} {
		if entry := p.text(field); entry != "" {
			entries = append(entries, entry)
		}
	}
	if found := i.atTargets(p, entries); len(found) > 0 {
		return found
	}
	return i.builtAt(p, "index")
}

// builtAt returns the module at a path in a package, and its source if the path is one that a build writes. The source
// of "dist/esm/cart.mjs" is "src/cart.ts", or else "cart.ts".
func (i jsImport) builtAt(p *jsPackage, entry string) meaning {
	const outputs = "dist build lib out esm cjs es types module commonjs"
	at := func(parts ...string) meaning {
		stem := path.Join(p.folder, path.Join(parts...))
		if found := i.file(stem); len(found) > 0 {
			return found
		}
		return i.file(path.Join(stem, "index"))
	}
	found := at(entry)
	rest := path.Clean(entry)
	if words.IsAmong(path.Ext(rest), ".js .mjs .cjs .ts .mts .cts") {
		rest = strings.TrimSuffix(strings.TrimSuffix(rest, path.Ext(rest)), ".d")
	}
	if len(found) == 0 {
		found = at("src", rest)
	}
	for {
		folder, inside, _ := strings.Cut(rest, "/")
		if !words.IsAmong(folder, outputs) || inside == "" {
			return found
		}
		if source := at("src", inside); len(source) > 0 {
			return source.or(found)
		}
		if len(found) == 0 {
			found = at(inside)
		}
		rest = inside
	}
}
