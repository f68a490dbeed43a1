package resolve

// This file reads the aliases of Vite, webpack and SvelteKit. Their settings are programs, which are never run. An
// alias whose target is more than a plain path still counts, and leads to something unknown.

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/tokens"
	"github.com/vidx/vidx/internal/code/words"
)

// jsAlias replaces a name at the start of an import.
type jsAlias struct {
	name    string
	isWhole bool   // Nothing may follow the name.
	target  string // It is a path from the root of the checkout. It is empty if it is not known.
}

// byAliases returns where the aliases of the nearest folder that has a matching one send an import.
func (i jsImport) byAliases(specifier string) meaning {
	for _, folder := range FoldersAround(i.from) {
		var found meaning
		for _, alias := range i.aliases.get(i.r, folder, func() []jsAlias { return i.aliasesIn(folder) }) {
			rest, hasName := strings.CutPrefix(specifier, alias.name)
			switch {
			case !hasName, rest != "" && (alias.isWhole || rest[0] != '/'):
			case alias.target == "":
				found = found.or(anything())
			default:
				found = found.or(i.at(path.Join(alias.target, rest)))
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func (i jsImport) aliasesIn(folder string) []jsAlias {
	var all []jsAlias
	for _, tool := range []string{"vite", "vitest", "webpack", "svelte"} {
		for _, file := range i.r.pathsStarting(path.Join(folder, tool+".config.")) {
			settings := jsSettings{
				Source: tokens.Source{Text: i.r.source.Text(file), Syntax: tokens.Syntax{SingleQuotes: true}},
				folder: folder, isSvelte: tool == "svelte",
			}
			all = append(all, settings.aliases()...)
		}
	}
	return all
}

// jsSettings is a bundler's file of settings.
type jsSettings struct {
	tokens.Source
	folder   string
	isSvelte bool
}

func (s jsSettings) aliases() []jsAlias {
	var found []jsAlias
	for _, listed := range s.valuesOf("alias", s.All(), 0) {
		for _, entry := range s.Inside(listed.At(0)).SplitAtCommas() {
			name, target := entry.Cut(":")
			if entry.At(0).Is("{") { // It is "{find: …, replacement: …}".
				name = slices.Concat(s.valuesOf("find", entry, 0)...)
				target = slices.Concat(s.valuesOf("replacement", entry, 0)...)
			}
			if len(name) != 1 {
				continue
			}
			key, isWhole := strings.CutSuffix(unquoted(name[0]), "$")
			key = strings.TrimSuffix(strings.TrimSuffix(key, "/*"), "/")
			place := strings.TrimSuffix(s.pathIn(target), "/*")
			found = append(found, jsAlias{name: key, isWhole: isWhole, target: place})
		}
	}
	if s.isSvelte {
		lib := jsAlias{name: "$lib", target: path.Join(s.folder, "src/lib")}
		for _, moved := range s.valuesOf("lib", s.All(), 0) {
			lib.target = s.pathIn(moved)
		}
		found = append(found, lib)
	}
	return found
}

// valuesOf returns the value of each property of a name, in some tokens and in the groups among them.
func (s jsSettings) valuesOf(name string, list tokens.List, depth int) []tokens.List {
	const deepest = 12
	var found []tokens.List
	for i, t := range list {
		if unquoted(t) == name && list.At(i+1).Is(":") {
			value := list.From(i + 2)
			found = append(found, value.UpTo(value.Index(",")))
		} else if depth < deepest {
			found = append(found, s.valuesOf(name, s.Inside(t), depth+1)...)
		}
	}
	return found
}

// pathIn returns the path that an expression plainly gives, or "". It may be a string, or one that is joined to the
// folder of the settings by "resolve", "join" or "new URL".
func (s jsSettings) pathIn(expression tokens.List) string {
	if len(expression) == 1 && expression[0].Kind == tokens.Literal {
		written := unquoted(expression[0])
		if !s.isSvelte && !isRelative(written) && !strings.HasPrefix(written, "/") {
			return "" // It is the name of a package.
		}
		return path.Join(s.folder, written)
	}
	called, passed := expression.At(len(expression)-2), s.Inside(expression.Last())
	if called.Is("fileURLToPath") && len(passed) == 3 {
		return s.pathIn(passed)
	}
	if !called.Is("resolve", "join", "URL") || expression.Has("require", "+", "?") {
		return ""
	}
	joined := s.folder
	for _, argument := range passed.SplitAtCommas() {
		written := s.Text[argument[0].Start:argument.Last().End]
		switch {
		case len(argument) == 1 && argument[0].Kind == tokens.Literal:
			joined = path.Join(joined, unquoted(argument[0]))
		case !words.IsAmong(written, "__dirname import.meta.dirname import.meta.url process.cwd()"):
			return ""
		}
	}
	return joined
}

func unquoted(t tokens.Token) string {
	return strings.Trim(t.Text, `"'`)
}
