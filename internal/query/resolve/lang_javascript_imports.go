package resolve

// This file finds the file that an import of JavaScript leads to. It reads tsconfig.json, jsconfig.json and
// package.json. One that is malformed says nothing, and the imports that depend on it are then unknown.

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"github.com/vidx/vidx/internal/code/facts"
)

// jsProjects has the settings that have been read.
type jsProjects struct {
	configs      map[string]jsConfig  // These are by path.
	packages     map[string]jsPackage // These are by name. The map is nil until they are read.
	dependencies map[string]bool
}

// jsConfig is what a tsconfig.json says about imports.
type jsConfig struct {
	baseFolder string              // It is empty if there is none.
	paths      map[string][]string // The targets start at the root of the checkout.
}

// jsPackage is a package in the checkout.
type jsPackage struct {
	folder                                          string
	Name, Source, Main, Module                      string
	Dependencies, DevDependencies, PeerDependencies map[string]string
}

func newJSProjects() *jsProjects {
	return &jsProjects{configs: map[string]jsConfig{}, dependencies: map[string]bool{}}
}

func (p *jsProjects) imported(r *Resolver, scope Decl, specifier string) meaning {
	for _, stem := range p.stems(r, scope.File, specifier) {
		if file := r.jsFile(stem); file != "" {
			return r.module(file).each(func(module value) meaning { return withWholeExport(r, module) })
		}
	}
	name, _ := splitSpecifier(specifier)
	_, isOwn := p.packages[name]
	isPlainName := !strings.ContainsAny(specifier, "./@~#$")
	if !isOwn && (p.dependencies[name] || isPlainName || strings.Contains(specifier, ":")) {
		return outsideName(name)
	}
	return anything() // It may be a name that only a bundler's settings explain.
}

// withWholeExport returns a module, and the function or the class that it exports in place of itself.
func withWholeExport(r *Resolver, module value) meaning {
	if module.sort != declared {
		return meaning{module}
	}
	isCallable := func(v value) bool { return v.is(facts.KindFunction, facts.KindType) }
	return wholeExport(r, module.decl).where(isCallable).or(meaning{module})
}

// stems returns the paths that an import may mean, the likeliest first. They may lack their extension.
func (p *jsProjects) stems(r *Resolver, from *File, specifier string) []string {
	if strings.HasPrefix(specifier, ".") {
		stem := path.Join(folderOf(from.Path), specifier)
		return append([]string{stem}, readPackage(r, path.Join(stem, "package.json")).entries("")...)
	}
	stems := p.nearestConfig(r, from).stems(specifier)
	p.readPackages(r)
	name, rest := splitSpecifier(specifier)
	if own, isOwn := p.packages[name]; isOwn {
		stems = append(stems, own.entries(rest)...)
	}
	return stems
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

// jsFile returns the file that a path means, or "". An import of "cart.js" may mean the source "cart.ts".
func (r *Resolver) jsFile(stem string) string {
	bare := stem
	if isAmong(path.Ext(stem), ".js .jsx .mjs .cjs") {
		bare = strings.TrimSuffix(stem, path.Ext(stem))
	}
	if r.exists(stem) {
		return stem
	}
	for _, start := range []string{bare, path.Join(stem, "index")} {
		for extension := range strings.FieldsSeq(".ts .tsx .js .jsx .mts .cts .mjs .cjs .vue .d.ts") {
			if r.exists(start + extension) {
				return start + extension
			}
		}
	}
	return ""
}

// entries returns the paths that an import of the package, or of a path in it, may mean. What its package.json names is
// often built, and then the source has the same path below src.
func (p jsPackage) entries(rest string) []string {
	if p.folder == "" {
		return nil
	}
	named := []string{rest}
	if rest == "" {
		named = []string{p.Source, p.Module, p.Main, "index"}
	}
	var stems []string
	for _, entry := range slices.DeleteFunc(named, func(entry string) bool { return entry == "" }) {
		_, withoutFolder, _ := strings.Cut(path.Clean(entry), "/")
		stems = append(stems, path.Join(p.folder, "src", entry), path.Join(p.folder, entry))
		if withoutFolder != "" && rest == "" {
			stems = append(stems, path.Join(p.folder, "src", withoutFolder))
		}
	}
	return stems
}

func readPackage(r *Resolver, file string) jsPackage {
	var p jsPackage
	if r.exists(file) && json.Unmarshal([]byte(r.source.Text(file)), &p) == nil {
		p.folder = folderOf(file)
	}
	return p
}

func (p *jsProjects) readPackages(r *Resolver) {
	if p.packages != nil {
		return
	}
	p.packages = map[string]jsPackage{}
	for _, file := range r.endingWith("package.json") {
		own := readPackage(r, file)
		// Of two packages with one name, the deeper is a copy or an example.
		earlier, isTaken := p.packages[own.Name]
		if own.Name != "" && (!isTaken || len(own.folder) < len(earlier.folder)) {
			p.packages[own.Name] = own
		}
		for _, listed := range []map[string]string{own.Dependencies, own.DevDependencies, own.PeerDependencies} {
			for name := range listed {
				p.dependencies[name] = true
			}
		}
	}
}

func (p *jsProjects) nearestConfig(r *Resolver, from *File) jsConfig {
	for _, folder := range foldersAround(from.Path) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			if file := path.Join(folder, name); r.exists(file) {
				return p.config(r, file)
			}
		}
	}
	return jsConfig{}
}

// config reads a tsconfig.json, with the files of the checkout that it extends or refers to.
func (p *jsProjects) config(r *Resolver, file string) jsConfig {
	if config, isRead := p.configs[file]; isRead || !r.exists(file) {
		return config
	}
	p.configs[file] = jsConfig{} // A file may extend itself.
	var written struct {
		Extends         any
		References      []struct{ Path string }
		CompilerOptions struct {
			BaseURL string
			Paths   map[string][]string
		}
	}
	if json.Unmarshal(jsonc.ToJSON([]byte(r.source.Text(file))), &written) != nil {
		return jsConfig{}
	}

	folder := folderOf(file)
	others := stringsIn(written.Extends)
	for _, reference := range written.References {
		others = append(others, reference.Path)
	}
	config := jsConfig{paths: map[string][]string{}}
	for _, other := range others {
		inherited := p.config(r, path.Join(folder, strings.TrimSuffix(other, ".json")+".json"))
		config.baseFolder = cmp.Or(inherited.baseFolder, config.baseFolder)
		maps.Copy(config.paths, inherited.paths)
	}
	if written.CompilerOptions.BaseURL != "" {
		config.baseFolder = path.Join(folder, written.CompilerOptions.BaseURL)
	}
	for pattern, targets := range written.CompilerOptions.Paths {
		config.paths[pattern] = nil
		for _, target := range targets {
			config.paths[pattern] = append(config.paths[pattern], path.Join(cmp.Or(config.baseFolder, folder), target))
		}
	}
	p.configs[file] = config
	return config
}

// stringsIn returns a decoded string, or those in a decoded list.
func stringsIn(decoded any) []string {
	items, isList := decoded.([]any)
	if !isList {
		items = []any{decoded}
	}
	var found []string
	for _, item := range items {
		if text, isText := item.(string); isText {
			found = append(found, text)
		}
	}
	return found
}

// stems returns where the settings send an import. The longest pattern that matches comes first.
func (c jsConfig) stems(specifier string) []string {
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	var stems []string
	for _, pattern := range slices.SortedFunc(maps.Keys(c.paths), longestFirst) {
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		rest, hasPrefix := strings.CutPrefix(specifier, prefix)
		matched, hasSuffix := strings.CutSuffix(rest, suffix)
		if !hasPrefix || !hasSuffix || !hasStar && matched != "" {
			continue
		}
		for _, target := range c.paths[pattern] {
			stems = append(stems, strings.Replace(target, "*", matched, 1))
		}
	}
	if c.baseFolder != "" {
		stems = append(stems, path.Join(c.baseFolder, specifier))
	}
	return stems
}
