package broken

// This file finds the templates, the strings and the imports that name an element or a file which is gone.

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/source"
)

// findUnparsed lists the words outside the facts that may have meant something which is gone, and can mean nothing else.
func (s *search) findUnparsed(ctx context.Context) {
	gone := s.goneElements()
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		s.Names = append(s.Names, name)
		uses := s.after.Unparsed(ctx, gone[name])
		uses = slices.DeleteFunc(uses, func(use follow.Found) bool { return !mayMeanAny(use, gone[name]) })
		if len(uses) == 0 {
			continue
		}
		type position struct {
			file *query.File
			line int
		}
		isExplained := map[position]bool{}
		for _, spelling := range spellingsIn(uses, name) {
			namesakes, _ := target.Named(s.after.Checkout(), spelling) // That there are none is no error here.
			namesakes = slices.DeleteFunc(namesakes, func(e query.Element) bool { return e.Name != spelling })
			for _, use := range s.after.Unparsed(ctx, namesakes) {
				isExplained[position{use.File, use.Line}] = true
			}
		}
		for _, use := range uses {
			if s.Judged++; !isExplained[position{use.File, use.Line}] && s.stoodBefore(use) {
				s.addGone(use, gone[name][0].Place(), false)
			}
		}
	}
}

// mayMeanAny asks more of the use of a key, since keys have the commonest names. It stands in code, and it has the key
// above too, unless the key has several words or is a translation.
func mayMeanAny(use follow.Found, gone []query.Element) bool {
	return slices.ContainsFunc(gone, func(e query.Element) bool {
		if e.Kind != element.Key {
			return true
		}
		if source.RoleOf(use.File.Path) == source.Prose || source.IsConfiguration(use.File.Path) {
			return false
		}
		if names := strings.Split(e.Symbol, "."); len(names) > 1 {
			return strings.Contains(use.File.Line(use.Line), strings.Join(names[len(names)-2:], "."))
		}
		isTranslation := slices.ContainsFunc([]string{"locale", "i18n", "lang", "translation", "messages"},
			func(folder string) bool { return strings.Contains(e.File.Path, folder) })
		return use.Reason == follow.String && (isTranslation || len(words.Parts(e.Name)) > 1)
	})
}

func spellingsIn(uses []follow.Found, name string) []string {
	spellings := []string{name}
	for _, use := range uses {
		spellings = append(spellings, use.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(spellings)))
}

// stoodBefore reports whether the earlier side has a line too. A new one may just as well declare the name.
func (s *search) stoodBefore(use follow.Found) bool {
	old := s.before.Open(s.oldPath(use.File.Path))
	if old == nil || !s.isChanged[use.File.Path] {
		return old != nil
	}
	return strings.Contains(old.Text(1, old.LastLine()), strings.TrimSpace(use.File.Line(use.Line)))
}

// goneElements returns, by name, the elements and the keys that their files no longer have.
func (s *search) goneElements() map[string][]query.Element {
	gone := map[string][]query.Element{}
	for _, p := range s.pairs {
		old, now := s.before.Open(p.Old.Path), s.after.Open(p.Old.Path)
		if old == nil || now == nil && !p.New.Gone || source.RoleOf(old.Path) == source.Data {
			continue
		}
		isKept := map[string]bool{}
		if now != nil {
			for _, e := range slices.Concat(now.Elements(), now.Keys()) {
				isKept[e.Symbol] = true
			}
		}
		for _, e := range slices.Concat(old.Elements(), old.Keys()) {
			one := query.Element{Element: e, File: old}
			isNamed := e.Name != "" && (element.IsReferable(e.Kind) || e.Kind == element.Key)
			if isNamed && !isKept[e.Symbol] && !one.IsInTest() && (e.Kind == element.Key || one.Host() == one) {
				gone[e.Name] = append(gone[e.Name], one)
			}
		}
	}
	return gone
}

// placeOfFile has the whole path as its symbol.
func placeOfFile(file *query.File) api.Place {
	place := file.Whole().Place()
	place.Symbol = file.Path
	return place
}

// findUsesOfFiles lists the imports and the strings that lead to a file which is gone, or whose own file was moved.
func (s *search) findUsesOfFiles(ctx context.Context) {
	importers := slices.Collect(maps.Keys(s.oldPaths))
	var gone []*query.File
	for _, p := range s.pairs {
		if p.New.Gone && !p.Old.Gone && !s.isIgnoredNow(ctx, p.Old.Path) {
			file := s.before.Open(p.Old.Path)
			if file == nil {
				file = query.SkippedFile(p.Old.Path)
			}
			gone = append(gone, file)
			s.Names = append(s.Names, path.Base(file.Path))
			for _, word := range follow.WordsForFile(file.Path) {
				importers = append(importers, s.after.Mentioning(word)...)
			}
		}
	}
	for _, importer := range slices.Compact(slices.Sorted(slices.Values(importers))) {
		if ctx.Err() == nil {
			s.judgeImports(ctx, importer)
		}
	}
	for _, file := range gone {
		for _, use := range s.after.Dependents(ctx, file.Whole()) {
			s.judgePath(use, file)
		}
	}
}

// isIgnoredNow reports whether a file is still on the disk, and only git no longer has it.
func (s *search) isIgnoredNow(ctx context.Context, file string) bool {
	c := s.after.Checkout()
	_, err := os.Lstat(filepath.Join(c.Workspace.Root, file))
	return err == nil && c.Workspace.Repo.Ignores(ctx, file)
}

// judgeImports lists the imports of a file that have led into the checkout, and now lead nowhere.
func (s *search) judgeImports(ctx context.Context, importer string) {
	file, old := s.after.Open(importer), s.before.Open(s.oldPath(importer))
	parsed := s.after.Resolver().File(importer)
	if parsed == nil || old == nil {
		return
	}
	for _, e := range parsed.Exprs {
		written := parsed.Names[e.Name]
		if e.Op != facts.OpImport || s.after.Resolver().LeadsIn(parsed, written) {
			continue
		}
		led := s.before.Imported(old, written)
		if s.Judged++; len(led) == 0 || s.isIgnoredNow(ctx, led[0]) {
			continue
		}
		isRelative := strings.HasPrefix(written, ".")
		cause := placeOfFile(s.before.Open(led[0]))
		for _, at := range linesImporting(file, written) {
			problem := Problem{Found: at, Sort: api.Gone, Cause: cause, IsCertain: isRelative || !s.mayBringCode()}
			if s.after.Open(led[0]) == nil {
				s.addGone(at, cause, problem.IsCertain)
			} else {
				problem.Message = written + " no longer leads to " + cause.Path
				s.add(problem)
			}
		}
	}
}

// linesImporting returns where an import path is written. The facts do not say that.
func linesImporting(file *query.File, imported string) []follow.Found {
	var found []follow.Found
	for i, line := range file.Lines(1, file.LastLine()) {
		for _, written := range []string{imported, "mod " + strings.TrimPrefix(imported, facts.ChildModule)} {
			before, after, has := strings.Cut(line, written)
			isQuoted := strings.IndexAny(after, "\"'`>") == 0 && strings.LastIndexAny(before, "\"'`<") == len(before)-1
			isStated := slices.ContainsFunc([]string{"import ", "from ", "pub ", "mod "}, func(keyword string) bool {
				return strings.HasPrefix(strings.TrimSpace(line), keyword)
			})
			if has && (isQuoted || isStated && len(follow.WholeWords(line, written)) > 0) {
				found = append(found, follow.Found{File: file, Line: i + 1, Column: len(before) + 1, Name: written})
			}
		}
	}
	return found
}

// judgePath is about a string that names a file which is gone.
func (s *search) judgePath(use follow.Found, gone *query.File) {
	s.Judged++
	stem, _, _ := strings.Cut(strings.TrimLeft(path.Base(gone.Path), "_"), ".")
	namesAnother := slices.ContainsFunc(s.after.Paths(), func(other string) bool {
		return strings.Contains(other, stem) && follow.NamesFile(use.Name, use.File.Path, other, true)
	})
	if namesAnother || !s.stoodBefore(use) || path.Base(use.File.Path) == ".gitignore" {
		return
	}
	parsed := s.after.Resolver().File(use.File.Path)
	isImport := parsed != nil && parsed.ImportsPath(use.Name)
	if isImport && s.after.Resolver().LeadsIn(parsed, use.Name) {
		return
	}
	s.addGone(use, placeOfFile(gone), isImport && use.Reason == follow.Certain)
}
