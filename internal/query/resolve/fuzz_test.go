package resolve

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/facts"
)

// FuzzResolver puts any text in the place of one file of a project, and asks the resolver about all that it declares
// and uses.
func FuzzResolver(f *testing.F) {
	type file struct{ project, path string }
	var files []file
	byName := projects(f)
	for _, project := range slices.Sorted(maps.Keys(byName)) {
		for _, path := range slices.Sorted(maps.Keys(byName[project])) {
			f.Add(uint(len(files)), byName[project][path])
			files = append(files, file{project, path})
		}
	}
	parsed := map[string]*parsedSource{}
	f.Fuzz(func(t *testing.T, number uint, text string) {
		chosen := files[number%uint(len(files))]
		if parsed[chosen.project] == nil {
			parsed[chosen.project] = parse(t, byName[chosen.project])
		}
		source := parsed[chosen.project].with(parse(t, texts{chosen.path: strings.ToValidUTF8(text, "")}))
		r := New(t.Context(), source)
		if changed := r.File(chosen.path); changed != nil {
			askAbout(t, r, changed)
		}
	})
}

// with returns a source in which the files of another take the place of its own.
func (s *parsedSource) with(other *parsedSource) *parsedSource {
	joined := &parsedSource{
		texts: maps.Clone(s.texts), paths: s.paths,
		languages: maps.Clone(s.languages), facts: maps.Clone(s.facts), declaring: maps.Clone(s.declaring),
	}
	for _, path := range other.paths {
		joined.texts[path], joined.languages[path] = other.texts[path], other.languages[path]
		joined.facts[path] = other.facts[path]
	}
	for name, paths := range other.declaring {
		joined.declaring[name] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(paths, s.declaring[name]))))
	}
	return joined
}

func askAbout(t *testing.T, r *Resolver, f *File) {
	t.Helper()
	r.Loads(f)
	for _, use := range f.Uses {
		r.Meant(f, use)
		r.OutsideNames(f, use)
		r.LeadOf(Use{File: f, Use: use})
		r.Callees(f, use)
		for _, d := range r.allNamed(f.LastName(use.Expr), f.language) {
			verdict := r.Judge(f, use, r.Targets([]Decl{d}))
			if verdict.Doubt != RuledOut && len(verdict.Meant) == 0 {
				t.Errorf("the use at %d:%d is not ruled out, and means nothing", use.Line, use.Column)
			}
			r.LackOf(Use{File: f, Use: use}, d)
		}
	}
	for id := range f.Decls {
		d := f.Decl(facts.DeclID(id))
		r.Owner(d)
		r.Sources(d)
		r.OverridesAny(d)
		r.OutsideBases(d)
		bases, _ := r.Bases(d)
		for _, base := range bases {
			r.Satisfies(d, base)
			r.Unimplemented(d, base, func(Decl) bool { return true })
		}
	}
}
