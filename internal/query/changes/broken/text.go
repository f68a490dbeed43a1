package broken

// This file finds the templates and the strings that name an element which is gone.

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/source"
)

// findUnparsed lists the words outside the facts that may have meant something which is gone, and can mean nothing
// else.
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

// findNamesOfRoutes lists the strings that ask for the URL of a route which no longer has that name.
func (s *search) findNamesOfRoutes(ctx context.Context) {
	mayHaveRoutes := func(p past.Pair) bool {
		return strings.Contains(p.Old.Path, "urls") || strings.Contains(p.Old.Path, "routes")
	}
	if !slices.ContainsFunc(s.pairs, mayHaveRoutes) {
		return
	}
	for _, old := range s.before.NamedRoutes(ctx) {
		if !s.isChanged[old.File.Path] {
			continue
		}
		cause := api.Place{Path: old.File.Path, StartLine: old.Line, EndLine: old.Line, Name: old.Name}
		for _, use := range s.after.StaleRequests(ctx, old) {
			if cause.Symbol = "the route " + use.Name; s.stoodBefore(use) {
				s.addGone(use, cause, false)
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
	return distinct(spellings)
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
		for _, e := range lostElements(old, now) {
			gone[e.Name] = append(gone[e.Name], e)
		}
	}
	return gone
}

// lostElements takes two versions of a file, of which the later may be nil. It leaves out what only its own code names.
func lostElements(old, now *query.File) []query.Element {
	isKept := map[string]bool{}
	if now != nil {
		for _, e := range slices.Concat(now.Elements(), now.Keys()) {
			isKept[e.Symbol] = true
		}
	}
	var lost []query.Element
	for _, declared := range slices.Concat(old.Elements(), old.Keys()) {
		e := query.Element{Element: declared, File: old}
		if e.Name == "" || isKept[e.Symbol] || e.IsInTest() {
			continue
		}
		if e.Kind == element.Key || element.IsReferable(e.Kind) && e.Host() == e {
			lost = append(lost, e)
		}
	}
	return lost
}
