package rank

import (
	"math"
	"strings"
)

// Rules is a way to rank.
type Rules struct {
	Each []Rule
	// Crowding is taken from a hit for the better ones in the same file, so that one file does not fill the page.
	Crowding float64
}

// Rule is one reason to rank a candidate up or down.
type Rule struct {
	Name   string
	Weight float64
	value  func(e *evidence, i int) float64
}

// ByMeaning orders by cosine alone.
func ByMeaning() Rules {
	return Rules{Each: []Rule{{"meaning", 1, func(e *evidence, i int) float64 { return e.candidates[i].Meaning }}}}
}

// ByRelevance holds every ranking rule. docs/ranking.md says what each is worth.
func ByRelevance() Rules {
	return Rules{Crowding: 1.5, Each: []Rule{
		{"keywords", 0.5, func(e *evidence, i int) float64 { return e.keywords[i] }},
		{"meaning", 0.5, func(e *evidence, i int) float64 { return e.meaning[i] }},
		{"file name", 2, func(e *evidence, i int) float64 { return e.share(e.files[i].name) }},
		{"file name covered", 0.5, func(e *evidence, i int) float64 { return e.files[i].nameCovered }},
		{"file name both", 0, func(e *evidence, i int) float64 { return e.files[i].nameCovered * math.Sqrt(e.share(e.files[i].name)) }},
		{"folder", 1, func(e *evidence, i int) float64 { return e.share(e.files[i].folder &^ e.files[i].name) }},
		{"outline", 0.1, func(e *evidence, i int) float64 { return e.outline[i] }},
		{"file coverage", 0.5, func(e *evidence, i int) float64 { return e.share(e.files[i].found | e.files[i].name) }},
		{"coverage", 0, func(e *evidence, i int) float64 { return e.share(e.candidates[i].Found) }},
		{"file support", 0.3, func(e *evidence, i int) float64 { return math.Sqrt(e.files[i].following) }},
		{"symbol", 0.5, func(e *evidence, i int) float64 {
			terms, covered := e.match(e.candidates[i].Symbol)
			return e.share(terms) * covered
		}},
		{"definition", 1, func(e *evidence, i int) float64 {
			if e.Lookup {
				return 0
			}
			return definition(e, i)
		}},
		{"lookup", 20, func(e *evidence, i int) float64 {
			if !e.Lookup {
				return 0
			}
			return definition(e, i)
		}},
		{"test", -2, func(e *evidence, i int) float64 { return is(!e.files[i].asked && e.files[i].role <= Aside) }},
		{"prose", -1, func(e *evidence, i int) float64 { return is(!e.files[i].asked && e.files[i].role == Prose) }},
		{"preamble", -1, func(e *evidence, i int) float64 {
			c := &e.candidates[i]
			return is(c.Kind == "import" || c.Words < 4)
		}},
	}}
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// definition is 1 for the start of an element that the query names, and less if the case or the qualifier differs.
func definition(e *evidence, i int) (best float64) {
	c := &e.candidates[i]
	if c.Part > 0 || c.Name == "" || c.Kind == "package" || c.Kind == "namespace" || c.Kind == "section" {
		return 0
	}
	for _, name := range e.Names {
		if !strings.EqualFold(Unqualified(name), Unqualified(c.Name)) {
			continue
		}
		score := 0.7 + 0.1*is(Unqualified(name) == Unqualified(c.Name)) + 0.1*is(strings.HasSuffix("."+c.Symbol, "."+name)) +
			0.1*is(c.Kind != "method" && c.Kind != "impl")
		best = max(best, score)
	}
	return best
}
