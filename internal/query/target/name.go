package target

// This file finds the elements that have a name, and puts the most likely first.

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/tree/source"
)

// Named returns the elements that have a name, the most likely first, or else an UnknownNameError.
// Letter case counts only if some element has the name as it is written.
func Named(c query.Checkout, written string) ([]query.Element, error) {
	if best := named(c, written, looseInPart); len(best) > 0 {
		return best, nil
	}
	return nil, cmp.Or(c.View.Err(), error(UnknownNameError{Name: written}))
}

// Spelled is Named for a name that stands in a file, where letter case always counts. It may return nothing.
func Spelled(c query.Checkout, written string) []query.Element {
	return named(c, written, exactInPart)
}

func named(c query.Checkout, written string, leastFit fit) []query.Element {
	best, bestFit := bestNamed(c, written, declared)
	if bestFit < exactInPart {
		if keys, keyFit := bestNamed(c, written, keysNamed); keyFit > bestFit {
			best, bestFit = keys, keyFit
		}
	}
	if bestFit < leastFit {
		best = nil
	}
	if len(best) == 0 {
		readings := readingsOf(written)
		last := readings[len(readings)-1]
		best = slices.DeleteFunc(fieldsBehind(c, last.last), func(e query.Element) bool {
			isThere, _ := last.locates(e, filepath.Base(c.Workspace.Root), strings.EqualFold)
			return !isThere
		})
	}
	sortByLikelihood(best)
	return withOrigins(c, best)
}

// bestNamed returns those elements from some source that fit a name best.
func bestNamed(
	c query.Checkout, written string, from func(query.Checkout, string) []query.Element,
) (best []query.Element, bestFit fit) {
	for _, n := range readingsOf(written) {
		for _, e := range from(c, n.last) {
			switch fit := n.fit(e, filepath.Base(c.Workspace.Root)); {
			case fit > bestFit:
				best, bestFit = []query.Element{e}, fit
			case fit == bestFit && fit != noFit:
				best = append(best, e)
			}
		}
	}
	return best, bestFit
}

// declared returns the elements that have a name in any letter case, except those in files that have since changed.
func declared(c query.Checkout, name string) []query.Element {
	var elements []query.Element
	for _, stored := range slices.Compact([]string{name, element.Unnamed}) {
		for _, d := range c.View.Declarations(c.State.Checkout, stored) {
			e := d.In(d.File.Path)
			if strings.EqualFold(e.Name, name) && !c.State.Stale[d.File.Path] {
				elements = append(elements, query.Element{Element: e, File: c.Open(d.File)})
			}
		}
	}
	return elements
}

// name is one way to read a written name: what an element is called, and the words that say where it stands.
type name struct {
	qualifiers []string
	last       string
}

// readingsOf returns the ways to read a name, from the one with no qualifiers to the one with the most. There are
// several because the name of a section or a setting may itself have a dot or a slash in it.
func readingsOf(written string) []name {
	const separators, maxReadings = `.:#/\>`, 16
	var readings []name
	for _, text := range slices.Compact([]string{written, strings.TrimSuffix(written, "()")}) {
		readings = append(readings, name{last: text})
		for i, r := range text {
			if !strings.ContainsRune(separators, r) {
				continue
			}
			last := strings.TrimSpace(text[i+1:])
			if last != "" && !strings.ContainsRune(separators, rune(last[0])) {
				readings = append(readings, name{qualifiers: qualifiersIn(text[:i]), last: last})
			}
		}
	}
	return readings[max(len(readings)-maxReadings, 0):]
}

// qualifiersIn leaves out the words that only say "here", as in self.close or crate::Pool.
func qualifiersIn(text string) []string {
	return slices.DeleteFunc(wordsIn(text), func(word string) bool {
		return slices.Contains([]string{"self", "Self", "this", "crate", "super", "prototype"}, word)
	})
}

// wordsIn divides a symbol or a path. It divides at underscores too, since the crate my_pool is in the folder my-pool.
func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// fit says how well a name fits an element. Only the elements with the best fit are meant.
type fit int

const (
	noFit fit = iota
	// These two fit if letter case is ignored.
	looseInPart
	loose
	// exactInPart leaves out a type that the element is in, as http.Serve does for the method Server.Serve.
	exactInPart
	exact
)

// fit compares a name with an element of the project in a folder.
func (n name) fit(e query.Element, project string) fit {
	same := func(a, b string) bool { return a == b }
	if e.Name == n.last {
		if found, isWhole := n.locates(e, project, same); found {
			return pick(isWhole, exact, exactInPart)
		}
	}
	if found, isWhole := n.locates(e, project, strings.EqualFold); found {
		return pick(isWhole, loose, looseInPart)
	}
	return noFit
}

func pick(isWhole bool, whole, inPart fit) fit {
	if isWhole {
		return whole
	}
	return inPart
}

// locates reports whether the qualifiers are among the words that say where an element stands, in their order, and
// whether they end with what is right around it.
func (n name) locates(e query.Element, project string, equal func(a, b string) bool) (found, isWhole bool) {
	if len(n.qualifiers) == 0 {
		return true, true
	}
	owners := wordsIn(strings.TrimSuffix(e.Symbol, e.Name))
	if hasSuffix(owners, n.qualifiers, equal) {
		return true, true
	}
	around := slices.Concat(wordsIn(project), wordsIn(e.File.Path), owners)
	if !isSubsequence(n.qualifiers, around, equal) {
		// A package may have another name than its folder. That is seldom needed, and takes a read of the file.
		around = slices.Concat(wordsIn(path.Dir(e.File.Path)), wordsIn(packageOf(e.File)), owners)
		if !isSubsequence(n.qualifiers, around, equal) {
			return false, false
		}
	}
	namesFile := hasSuffix(wordsIn(e.File.Path), n.qualifiers, equal)
	return true, len(owners) == 0 || namesFile || hasSuffix(n.qualifiers, owners, equal)
}

func packageOf(file *query.File) string {
	for _, e := range file.Elements() {
		if e.Kind == "package" || e.Kind == "namespace" {
			return e.Name
		}
	}
	return ""
}

func hasSuffix(words, suffix []string, equal func(a, b string) bool) bool {
	return len(suffix) <= len(words) && slices.EqualFunc(words[len(words)-len(suffix):], suffix, equal)
}

func isSubsequence(wanted, words []string, equal func(a, b string) bool) bool {
	for _, word := range words {
		if len(wanted) > 0 && equal(word, wanted[0]) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// sortByLikelihood puts first what someone who types a name most likely wants: the product before its tests and
// examples, what defines the name before what only repeats it, what others can use before what is internal, and a long
// element before a short one, which is often a stub or a wrapper.
func sortByLikelihood(elements []query.Element) {
	type judged struct {
		query.Element
		merits []int
	}
	all := make([]judged, len(elements))
	for i, e := range elements {
		role := source.RoleOf(e.File.Path)
		if filter.IsTest(e.File.Path, e.Kind, e.Symbol) {
			role = min(role, source.Test)
		}
		class := element.ClassOf(e.Kind)
		isCode := 0
		if class > element.ClassTitle {
			isCode = 1
		}
		all[i] = judged{e, []int{isCode, int(role), int(class), reach(e), e.End - e.Start}}
	}
	slices.SortFunc(all, func(a, b judged) int {
		return cmp.Or(slices.Compare(b.merits, a.merits), cmp.Compare(a.File.Path, b.File.Path), a.Line-b.Line)
	})
	for i, j := range all {
		elements[i] = j.Element
	}
}

// reach is 0 for an element in a folder that is private by convention, and 1 for any other.
func reach(e query.Element) int {
	if slices.Contains(strings.Split(e.File.Path, "/"), "internal") {
		return 0
	}
	return 1
}
