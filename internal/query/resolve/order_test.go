package resolve

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/vidx/vidx/internal/code/facts"
)

// The resolver remembers much, and code has cycles. Each use must still get the answer of a new resolver.
func TestTheOrderOfQuestionsChangesNoAnswer(t *testing.T) {
	for name, files := range projects(t) {
		t.Run(name, func(t *testing.T) { checkOrders(t, parse(t, files)) })
	}
}

// projects returns the test projects for references, by their names.
func projects(t testing.TB) map[string]texts {
	t.Helper()
	archives, err := filepath.Glob("../../../testdata/references/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("there are no projects:", err)
	}
	byName := map[string]texts{}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files := texts{}
		for _, file := range archive.Files {
			files[file.Name] = string(file.Data)
		}
		byName[filepath.Base(name)] = files
	}
	return byName
}

func TestTheOrderOfQuestionsChangesNoAnswerInCycles(t *testing.T) {
	checkOrders(t, parse(t, texts{
		"calls.py": "class A:\n  def run(self): pass\nclass B:\n  def run(self): pass\nclass C:\n" +
			"  def run(self): pass\n" +
			"def f(c):\n  return A() if c else g(c)\ndef g(c):\n  return B() if c else h(c)\n" +
			"def h(c):\n  return C() if c else f(c)\nf(1).run()\ng(1).run()\nh(1).run()",
		"one.py":   "from two import *\nclass X(Y):\n  def x(self): self.y()\nY().x()",
		"two.py":   "from one import *\nclass Y(X):\n  def y(self): self.x()\nX().y()",
		"left.ts":  "export * from './right'\nimport { r, l2 } from './right'\nexport function l() {}\nr(); l2()",
		"right.ts": "export * from './left'\nexport { l as l2 } from './left'\nexport function r() {}",
		"Base.java": "class Base extends Base.Inner.Deep {\n" +
			"  static class Inner extends Base { static class Deep { void d() {} } }\n" +
			"  void b() { d(); new Inner().d(); }\n}",
	}))
}

type placedUse struct {
	path string
	use  facts.Use
}

func checkOrders(t *testing.T, source *parsedSource) {
	t.Helper()
	var uses []placedUse
	alone := map[placedUse][]string{}
	for _, path := range source.paths {
		if source.facts[path] == nil {
			continue
		}
		for _, use := range source.facts[path].Uses {
			u := placedUse{path, use}
			uses = append(uses, u)
			alone[u] = verdictsOf(New(t.Context(), source), u)
		}
	}
	for seed := range uint64(8) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(uses), func(i, j int) { uses[i], uses[j] = uses[j], uses[i] })
		r := New(t.Context(), source)
		for _, u := range uses {
			if got := verdictsOf(r, u); !slices.Equal(got, alone[u]) {
				t.Fatalf("%s:%d, seed %d:\n  got %q\nalone %q", u.path, u.use.Line, seed, got, alone[u])
			}
		}
	}
}

// verdictsOf judges a use against each declaration of its name, and lists its callees.
func verdictsOf(r *Resolver, u placedUse) []string {
	var verdicts []string
	note := func(what string, d Decl, doubt Doubt) {
		verdicts = append(verdicts, fmt.Sprint(what, " ", d.File.Path, ":", d.Facts().Line, " doubt ", doubt))
	}
	f := r.File(u.path)
	for _, callee := range r.Callees(f, u.use) {
		if callee.Decl.File != nil {
			note("calls", callee.Decl, callee.Doubt)
		}
	}
	for _, d := range r.allNamed(f.LastName(u.use.Expr), f.language) {
		note("means", d, r.Judge(f, u.use, r.Targets([]Decl{d})).Doubt)
	}
	slices.Sort(verdicts)
	return verdicts
}
