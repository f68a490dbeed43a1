package resolve

// This file finds the files that an import of JavaScript leads to. It asks tsconfig.json, then a bundler's aliases, and
// then package.json. Settings that are malformed say nothing, and the imports that depend on them are then unknown.
// An import counts as outside the checkout only if a package.json depends on it, or if it is the runtime's own.

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

const nodeModules = "assert async_hooks buffer child_process cluster console crypto dgram diagnostics_channel dns " +
	"events fs http http2 https inspector module net os path perf_hooks process querystring readline repl stream " +
	"string_decoder timers tls tty url util v8 vm worker_threads zlib"

// jsProjects has the settings that have been read.
type jsProjects struct {
	configs   map[string]*tsConfig // These are by path.
	configsOf memo[string, []*tsConfig]
	aliases   memo[string, []jsAlias] // These are by folder.
	packages  *jsPackages             // It is nil before the first import.
}

func newJSProjects() *jsProjects {
	return &jsProjects{configs: map[string]*tsConfig{}}
}

func (p *jsProjects) imported(r *Resolver, scope Decl, specifier string) meaning {
	if p.packages == nil {
		p.packages = &jsPackages{r: r, byFolder: map[string]*jsPackage{}}
	}
	specifier, _, _ = strings.Cut(specifier, "?") // A bundler's query says how to load the file.
	i := jsImport{jsProjects: p, r: r, from: scope.File.Path}
	if isRelative(specifier) {
		if found := i.at(path.Join(folderOf(i.from), specifier)); len(found) > 0 {
			return found
		}
		return i.byConfigs(specifier)
	}
	if found := i.byConfigs(specifier); len(found) > 0 {
		return found
	}
	if found := i.byAliases(specifier); len(found) > 0 {
		return found
	}
	if strings.HasPrefix(specifier, "#") {
		return i.byImports(specifier)
	}
	return i.inPackage(specifier)
}

// jsImport follows an import of one file. Its methods return nothing where they find no file.
type jsImport struct {
	*jsProjects
	r    *Resolver
	from string
}

// at returns the module at a path, which may be that of a folder, and may lack its extension.
func (i jsImport) at(stem string) meaning {
	if found := i.file(stem); len(found) > 0 {
		return found
	}
	if own := i.packages.in(stem); own != nil {
		return i.mainOf(own)
	}
	return i.file(path.Join(stem, "index"))
}

// firstAt returns the module at the first of some paths that has one.
func (i jsImport) firstAt(stems []string) meaning {
	for _, stem := range stems {
		if found := i.at(stem); len(found) > 0 {
			return found
		}
	}
	return nil
}

// file returns the modules that a path may mean without being a folder. They are several where a file has declarations
// beside it, or a variant for another platform.
func (i jsImport) file(stem string) meaning {
	bare, forms := formsOf(stem)
	var files []string
	if i.r.exists(stem) && bare == stem {
		files = []string{stem}
	} else if len(i.r.pathsStarting(bare+".")) > 0 {
		for _, platform := range []string{"", ".ios", ".android", ".native", ".web"} {
			files = append(files, i.filesOfForms(bare+platform, forms)...)
		}
	}
	var found meaning
	for _, file := range files {
		found = found.or(i.r.module(file).each(func(module value) meaning { return withWholeExport(i.r, module) }))
	}
	return found
}

// jsForms is the extensions that a path may have, each list in the order in which they are tried.
type jsForms struct{ sources, declarations, scripts string }

// formsOf returns a path without its extension, and the files that it may mean. So "cart.js" may mean "cart.ts".
func formsOf(stem string) (bare string, forms jsForms) {
	bare = strings.TrimSuffix(stem, path.Ext(stem))
	switch path.Ext(stem) {
	case ".mjs":
		return bare, jsForms{".mts", ".d.mts", ".mjs"}
	case ".cjs":
		return bare, jsForms{".cts", ".d.cts", ".cjs"}
	case ".jsx":
		return bare, jsForms{".tsx .ts", ".d.ts", ".jsx .js"}
	case ".js":
		return bare, jsForms{".ts .tsx", ".d.ts", ".js .jsx"}
	default:
		return stem, jsForms{".ts .tsx .mts .cts", ".d.ts", ".js .jsx .mjs .cjs .vue"}
	}
}

// filesOfForms follows TypeScript, which prefers a source. Other files also load the script, if there is one.
func (i jsImport) filesOfForms(bare string, forms jsForms) []string {
	first := func(extensions string) []string {
		for extension := range strings.FieldsSeq(extensions) {
			if i.r.exists(bare + extension) {
				return []string{bare + extension}
			}
		}
		return nil
	}
	source := first(forms.sources)
	if source != nil && words.IsAmong(path.Ext(i.from), ".ts .tsx .mts .cts") {
		return source
	}
	return slices.Concat(source, first(forms.scripts), first(forms.declarations))
}

// withWholeExport returns a module, and the function or the class that it exports in place of itself.
func withWholeExport(r *Resolver, module value) meaning {
	if module.sort != declared {
		return meaning{module}
	}
	isCallable := func(v value) bool { return v.is(facts.KindFunction, facts.KindType) }
	return wholeExport(r, module.decl).where(isCallable).or(meaning{module})
}

// matchPattern returns the key that a name is or else, of those with a star that it matches, the one with the longest
// start. It also returns what the star stands for. Node and TypeScript agree on this.
func matchPattern[V any](patterns map[string]V, name string) (best V, starred string, isMatched bool) {
	if exact, isKey := patterns[name]; isKey {
		return exact, "", true
	}
	longestPrefix, longestSuffix := -1, -1
	for pattern, targets := range patterns {
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		rest, hasPrefix := strings.CutPrefix(name, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		isBetter := len(prefix) > longestPrefix || len(prefix) == longestPrefix && len(suffix) > longestSuffix
		if hasStar && hasPrefix && hasSuffix && isBetter {
			best, starred, longestPrefix, longestSuffix = targets, middle, len(prefix), len(suffix)
		}
	}
	return best, starred, longestPrefix >= 0
}
