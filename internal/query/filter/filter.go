// Package filter decides which files and chunks a question is about: by path, by
// language, by kind of element, and by whether they are tests. It also tells the
// user about a value that matches nothing, since that is usually a typing mistake.
package filter

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
)

// Filter is a parsed api.Filter. Its zero value lets everything through.
type Filter struct {
	paths, excludes []pattern
	languages       []string
	tests           tests
	// Kinds are in lower case. If there are none, every kind is wanted.
	Kinds []string
}

// New parses a filter.
func New(options api.Filter, resolve Resolver) (Filter, error) {
	paths, err := newPatterns(options.Paths, resolve)
	if err != nil {
		return Filter{}, err
	}
	excludes, err := newPatterns(options.Excludes, resolve)
	if err != nil {
		return Filter{}, err
	}
	f := Filter{paths: paths, excludes: excludes}
	f.languages = splitList(options.Languages)
	f.Kinds = splitList(options.Kinds)
	switch {
	case options.NoTests && options.OnlyTests:
		return Filter{}, errors.New("tests cannot be both left out and all that is wanted")
	case options.NoTests:
		f.tests = noTests
	case options.OnlyTests:
		f.tests = onlyTests
	}
	return f, nil
}

func newPatterns(all []string, resolve Resolver) ([]pattern, error) {
	var patterns []pattern
	for _, given := range all {
		p, err := newPattern(given, resolve)
		if err != nil {
			return nil, err
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

// splitList accepts values that are separated by commas or spaces, in any case.
func splitList(values []string) []string {
	joined := strings.ToLower(strings.Join(values, " "))
	return strings.Fields(strings.ReplaceAll(joined, ",", " "))
}

// Roots returns the files and folders that every match lies within, or nil for the whole tree.
func (f Filter) Roots() []string {
	var roots []string
	for _, p := range f.paths {
		roots = append(roots, p.bases...)
	}
	return roots
}

// LimitsFiles reports whether the filter leaves out whole files.
func (f Filter) LimitsFiles() bool {
	return len(f.paths)+len(f.excludes)+len(f.languages) > 0 || f.tests != withTests
}

// LimitsElements reports whether the filter may leave out some elements of a file that it keeps.
func (f Filter) LimitsElements() bool { return len(f.Kinds) > 0 || f.tests != withTests }

// HasElement reports whether an element is wanted, provided that its file is.
func (f Filter) HasElement(file, kind, symbol string) bool {
	return f.HasKind(kind) && f.tests.keepsElement(file, kind, symbol)
}

// HasKind reports whether a kind of element is wanted.
func (f Filter) HasKind(kind string) bool { return len(f.Kinds) == 0 || slices.Contains(f.Kinds, kind) }

// KindWarning is what to tell the user if the kinds match no chunk.
func (f Filter) KindWarning() string {
	return fmt.Sprintf(`the kind %q matches no chunk; "vidx ls" shows the kinds`, strings.Join(f.Kinds, ", "))
}

// Infixes returns some texts. A Matcher needs to see only the paths that contain one, or all if there are none.
func (f Filter) Infixes() []string {
	if len(f.languages) > 0 || len(f.excludes) > 0 {
		return nil // A warning says if one of these matches no file at all.
	}
	var texts []string
	for _, p := range f.paths {
		texts = append(texts, p.infixes()...)
	}
	return texts
}

// Matcher applies a filter to files, and remembers which of its values have matched one.
// Its caller first passes every file to See, and then asks Keep about each.
type Matcher struct {
	patterns                   []*pattern
	paths, languages, excludes []condition
	tests                      tests
	anyKept                    bool
}

// condition is one value of a filter.
type condition struct {
	name    string // This is how a warning names it.
	holds   func(file, language string) bool
	matched bool
}

// Matcher returns a matcher that has seen no file yet.
func (f Filter) Matcher() *Matcher {
	m := &Matcher{tests: f.tests}
	m.paths = m.addPatterns("path", f.paths)
	m.excludes = m.addPatterns("exclusion", f.excludes)
	for _, given := range f.languages {
		m.languages = append(m.languages, languageCondition(given))
	}
	return m
}

// addPatterns gives the matcher its own copies of some patterns, and returns a condition for each.
func (m *Matcher) addPatterns(noun string, patterns []pattern) []condition {
	var conditions []condition
	for _, p := range patterns {
		m.patterns = append(m.patterns, &p)
		holds := func(file, _ string) bool { return p.matches(file) }
		conditions = append(conditions, condition{name: fmt.Sprintf("the %s %q", noun, p.given), holds: holds})
	}
	return conditions
}

// languageCondition takes the name of a language, or a file extension.
func languageCondition(given string) condition {
	names := chunk.Languages(given)
	extension := "." + strings.TrimPrefix(given, ".")
	holds := func(file, language string) bool {
		return slices.Contains(names, language) || strings.EqualFold(path.Ext(file), extension)
	}
	return condition{name: fmt.Sprintf("the language %q", given), holds: holds}
}

// See tells the matcher that the index has a path. A path that exists is then not taken for a glob.
func (m *Matcher) See(file string) {
	for _, p := range m.patterns {
		p.see(file)
	}
}

// Keep reports whether a file is inside the filter.
func (m *Matcher) Keep(file, language string) bool {
	inPaths := anyHolds(m.paths, file, language) || len(m.paths) == 0
	inLanguages := anyHolds(m.languages, file, language) || len(m.languages) == 0
	excluded := anyHolds(m.excludes, file, language)
	keep := inPaths && inLanguages && !excluded && m.tests.keepsFile(file)
	m.anyKept = m.anyKept || keep
	return keep
}

// anyHolds tries every condition, also after one has held, so that each can note its match.
func anyHolds(conditions []condition, file, language string) bool {
	held := false
	for i := range conditions {
		if conditions[i].holds(file, language) {
			conditions[i].matched = true
			held = true
		}
	}
	return held
}

// Warnings says what matched nothing. It is called after Keep has seen every file.
func (m *Matcher) Warnings() []string {
	var warnings []string
	for _, c := range slices.Concat(m.paths, m.languages, m.excludes) {
		if !c.matched {
			warnings = append(warnings, c.name+" matches no file in the index")
		}
	}
	if len(warnings) == 0 && !m.anyKept {
		return []string{"no file in the index matches all of the filters"}
	}
	return warnings
}
