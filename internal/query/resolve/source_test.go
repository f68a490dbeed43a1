package resolve

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/facts"
)

// texts has the text of each file by its path.
type texts map[string]string

// parsedSource is a checkout in memory, read by the real parsers.
type parsedSource struct {
	texts     texts
	paths     []string
	languages map[string]string
	facts     map[string]*facts.File
	declaring map[string][]string
}

func parse(t *testing.T, files texts) *parsedSource {
	t.Helper()
	s := &parsedSource{
		texts: files, paths: slices.Sorted(maps.Keys(files)),
		languages: map[string]string{}, facts: map[string]*facts.File{}, declaring: map[string][]string{},
	}
	for _, path := range s.paths {
		s.languages[path] = chunk.Language(path, files[path])
		parsed := chunk.ParseWithFacts(t.Context(), s.Language(path), s.Text(path))
		for _, e := range parsed.Elements {
			s.declaring[e.Name] = slices.Compact(append(s.declaring[e.Name], path))
		}
		if parsed.Facts == nil {
			continue
		}
		decoded, err := facts.Decode(parsed.Facts)
		if err != nil {
			t.Fatal(err)
		}
		s.facts[path] = decoded
	}
	return s
}

func (s *parsedSource) Paths() []string                { return s.paths }
func (s *parsedSource) Language(path string) string    { return s.languages[path] }
func (s *parsedSource) Facts(path string) *facts.File  { return s.facts[path] }
func (s *parsedSource) Declaring(name string) []string { return s.declaring[name] }

func (s *parsedSource) Mentioning(name string) []string {
	lacksName := func(path string) bool { return !strings.Contains(s.texts[path], name) }
	return slices.DeleteFunc(slices.Clone(s.paths), lacksName)
}

func (s *parsedSource) Text(path string) string {
	if s.texts[path] == "" {
		return ""
	}
	return strings.TrimSuffix(s.texts[path], "\n") + "\n"
}

// lineAt returns the file and the line of a place such as "a.py:3".
func lineAt(t *testing.T, r *Resolver, place string) (f *File, line int) {
	t.Helper()
	path, number, _ := strings.Cut(place, ":")
	line, err := strconv.Atoi(number)
	if err != nil || r.File(path) == nil {
		t.Fatalf("%s is no line of a file with facts", place)
	}
	return r.File(path), line
}

// judgeAt judges the last use of a name on one line against the declaration of that name on another.
func judgeAt(t *testing.T, r *Resolver, name, usePlace, declPlace string) Doubt {
	t.Helper()
	declaring, declLine := lineAt(t, r, declPlace)
	isElsewhere := func(d Decl) bool { return int(d.Facts().Line) != declLine }
	decls := slices.DeleteFunc(slices.Clone(declaring.DeclsNamed(name)), isElsewhere)
	using, useLine := lineAt(t, r, usePlace)
	isOther := func(use facts.Use) bool { return using.LastName(use.Expr) != name }
	uses := slices.DeleteFunc(slices.Clone(using.UsesOn(useLine)), isOther)
	if len(decls) == 0 || len(uses) == 0 {
		t.Fatalf("%s is not declared at %s and used at %s", name, declPlace, usePlace)
	}
	return r.Judge(using, uses[len(uses)-1], r.Targets(decls[:1])).Doubt
}
