package follow

// This file finds the lines that import, include or name a file.

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/resolve"
	"github.com/vidx/vidx/internal/tree/source"
)

// WordsForFile returns the words of which a line that names a file has one: its stem, and its folder's name.
func WordsForFile(file string) []string {
	stem, _, _ := strings.Cut(strings.TrimLeft(path.Base(file), "._"), ".")
	if words.IsAmong(stem, "index init__ mod") || strings.HasSuffix(file, ".go") {
		return slices.Compact([]string{stem, path.Base(path.Dir(file))})
	}
	return []string{stem}
}

// usesOfFile returns the lines that lead to a file. Each has as its name the path as it is written there.
func (f *Finder) usesOfFile(ctx context.Context, wanted query.Element) []Found {
	var found []Found
	for _, name := range WordsForFile(wanted.File.Path) {
		for file, places := range f.placesWith(ctx, name) {
			quoted := newQuoting(file)
			for place, at := range wordsAt(file, places, name) {
				at.inString, at.inComment = quoted.at(place, at)
				written, column := pathAround(at, name)
				one := Found{File: file, Line: at.line, Column: column, Name: written, Depth: 1, Target: wanted}
				if reason, leads := f.leadsToFile(file, at, written, wanted.File.Path); leads && file != wanted.File {
					one.Reason = reason
					found = append(found, one)
				}
			}
		}
	}
	return withoutRepeats(found)
}

// pathAround returns the path or the dotted name that a word is a part of.
func pathAround(at word, name string) (written string, column int) {
	isInPath := func(r rune) bool { return isInName(r) || strings.ContainsRune("./-@~$", r) }
	before := at.before[len(strings.TrimRightFunc(at.before, isInPath)):]
	after := at.after[:len(at.after)-len(strings.TrimLeftFunc(at.after, isInPath))]
	return strings.TrimRight(before+name+after, "."), at.column - len(before)
}

// leadsToFile says how surely a path that is written around a word of one file means another.
func (f *Finder) leadsToFile(from *query.File, at word, written, wanted string) (reason Reason, leads bool) {
	if !at.inComment && slices.Contains(f.importedAt(from, at, written), wanted) {
		return Certain, true
	}
	isRelative := strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../")
	switch {
	case isRelative && path.Join(path.Dir(from.Path), written) == wanted && at.inString:
		return Certain, true
	case strings.Contains(at.before, "require_relative") && path.Join(path.Dir(from.Path), written)+".rb" == wanted:
		return Certain, !at.inComment
	case strings.Contains(at.before, "require ") && strings.HasSuffix(wanted, "lib/"+written+".rb"):
		return String, !at.inComment
	case !NamesFile(written, from.Path, wanted, at.mayNameView(written, wanted)):
		return 0, false
	case strings.HasPrefix(at.before, "//go:embed "):
		return String, true
	case at.inComment, source.RoleOf(from.Path) == source.Prose && !source.IsConfiguration(from.Path):
		return mention, true
	default:
		return String, true
	}
}

// mayNameView reports whether a word may name a template. It has to be in a string, and not in a sentence. A name
// without a dot or slash counts only for a template directly in a folder of views, or in a call such as render("cart").
func (w word) mayNameView(written, template string) bool {
	if !w.inString || strings.HasSuffix(w.before, " ") || strings.HasPrefix(w.after, " ") {
		return false
	}
	call := strings.ToLower(strings.TrimRight(w.before, quotes+"(:=> "))
	endsCall := func(name string) bool { return strings.HasSuffix(call, name) }
	isRendered := slices.ContainsFunc(strings.Fields("render include extends partial template layout view"), endsCall)
	isAtTop := isFolderOfViews(path.Base(path.Dir(template)))
	return strings.ContainsAny(written, "./") || isAtTop || isRendered && w.isWholeString()
}

// importedAt returns the files that an import around a word leads to.
func (f *Finder) importedAt(from *query.File, at word, written string) []string {
	parsed := f.resolver.File(from.Path)
	if parsed == nil {
		return nil
	}
	var paths []string
	isPath := parsed.ImportsPath(written) && (at.inString || !isUseAt(parsed, at))
	if isPath || parsed.ImportsPath(facts.ChildModule+written) {
		paths = slices.Concat(f.Imported(from, written), f.Imported(from, facts.ChildModule+written))
	}
	for _, use := range parsed.UsesOn(at.line) {
		if use.Role != facts.InImport || int(use.Column) != at.column {
			continue
		}
		decls, _ := f.resolver.Meant(parsed, use)
		for _, d := range decls {
			if standsForFile(d) {
				paths = append(paths, d.File.Path)
			}
		}
	}
	return paths
}

// standsForFile reports whether a declaration is a module, or is named after its file as a class of Java is.
func standsForFile(d resolve.Decl) bool {
	stem := strings.TrimSuffix(path.Base(d.File.Path), path.Ext(d.File.Path))
	return d.ID == 0 || d.Parent().ID == 0 && d.Name() == stem
}

// NamesFile reports whether what is written in a file is the end of another's path. A string may name a template as
// frameworks do: without extensions or the underscore of a partial, or with dots for slashes.
func NamesFile(written, from, wanted string, isString bool) bool {
	if strings.HasPrefix(written, ".") && strings.Contains(written, "./") {
		return path.Join(path.Dir(from), written) == wanted
	}
	end := "/" + strings.TrimLeft(written, "@~$/")
	if strings.HasSuffix("/"+wanted, end) && strings.Contains(path.Base(wanted), ".") {
		return true
	}
	folders := strings.Split(path.Dir(wanted), "/")
	if !isString || !isTemplate(wanted) && !slices.ContainsFunc(folders, isFolderOfViews) {
		return false
	}
	stem, _, _ := strings.Cut(strings.TrimPrefix(path.Base(wanted), "_"), ".")
	bare := path.Join("/", path.Dir(wanted), stem)
	// A loader may leave out the folder of templates itself, as with "admin/reset.html" in admin/templates.
	loaded := path.Join("/", path.Join(slices.DeleteFunc(folders, isFolderOfViews)...), path.Base(wanted))
	withSlashes := strings.ReplaceAll(end, ".", "/")
	return strings.HasSuffix(bare, end) || strings.HasSuffix(bare, withSlashes) || strings.HasSuffix(loaded, end)
}

func isFolderOfViews(name string) bool {
	return words.IsAmong(strings.ToLower(name), "view views template templates")
}
