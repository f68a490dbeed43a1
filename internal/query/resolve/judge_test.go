package resolve

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

// judgement is a use of a name, with its doubt for each of some declarations.
type judgement struct {
	about string
	files texts
	name  string
	use   string
	want  map[string]Doubt
}

func checkJudgements(t *testing.T, tests []judgement) {
	t.Helper()
	for _, test := range tests {
		t.Run(test.about, func(t *testing.T) {
			source := parse(t, test.files)
			for decl, want := range test.want {
				if got := judgeAt(t, New(t.Context(), source), test.name, test.use, decl); got != want {
					t.Errorf("the doubt for %s is %d, want %d", decl, got, want)
				}
			}
		})
	}
}

func TestScopes(t *testing.T) {
	checkJudgements(t, []judgement{
		{
			about: "the body of a Python class sees its members", name: "f", use: "a.py:4",
			files: texts{"a.py": "def f(): pass\nclass A:\n  def f(): pass\n  x = f()"},
			want:  map[string]Doubt{"a.py:1": RuledOut, "a.py:3": Certain},
		},
		{
			about: "a Python method does not", name: "f", use: "a.py:4",
			files: texts{"a.py": "def f(): pass\nclass A:\n  def f(self): pass\n  def g(self): f()"},
			want:  map[string]Doubt{"a.py:1": Certain, "a.py:3": RuledOut},
		},
		{
			about: "a Rust module does not see the one around it", name: "drop", use: "a.rs:2",
			files: texts{"a.rs": "fn drop(n: i32) {}\nmod m { fn g() { drop(1); } }"},
			want:  map[string]Doubt{"a.rs:1": RuledOut},
		},
		{
			about: "a Java field is apart from a method", name: "size", use: "A.java:4",
			files: texts{"A.java": "class A {\n  int size;\n  int size() { return 0; }\n  int f() { return size; }\n}"},
			want:  map[string]Doubt{"A.java:2": Certain, "A.java:3": RuledOut},
		},
		{
			about: "a small name of Go stays in its folder", name: "run", use: "b/b.go:2",
			files: texts{
				"a/a.go": "package a\ntype T int\nfunc (T) run() {}",
				"b/b.go": "package b\nfunc f() { unknown().run() }",
			},
			want: map[string]Doubt{"a/a.go:3": RuledOut},
		},
		{
			about: "a static function of C stays in its file", name: "init", use: "a.c:2",
			files: texts{
				"a.c": "static void init(void) {}\nvoid f(void) { init(); }",
				"b.c": "static void init(void) {}",
			},
			want: map[string]Doubt{"a.c:1": Certain, "b.c:1": RuledOut},
		},
	})
}

func TestHierarchies(t *testing.T) {
	const classes = "class A:\n  def f(self): pass\nclass B(A):\n  def f(self): pass\nclass C:\n  def f(self): pass\n"
	checkJudgements(t, []judgement{
		{
			about: "a stated class may be a subclass", name: "f", use: "a.py:7",
			files: texts{"a.py": classes + "def g(a: A): a.f()"},
			want:  map[string]Doubt{"a.py:2": Certain, "a.py:4": ByDispatch, "a.py:6": RuledOut},
		},
		{
			about: "a constructed one may not", name: "f", use: "a.py:7",
			files: texts{"a.py": classes + "A().f()"},
			want:  map[string]Doubt{"a.py:2": Certain, "a.py:4": RuledOut},
		},
		{
			about: "an unknown receiver may be any", name: "f", use: "a.py:7",
			files: texts{"a.py": classes + "def g(a): a.f()"},
			want:  map[string]Doubt{"a.py:2": ByName, "a.py:6": ByName},
		},
		{
			about: "embedding overrides nothing", name: "F", use: "a.go:6",
			files: texts{"a.go": "package a\ntype A struct{}\nfunc (A) F() {}\ntype B struct{ A }\n" +
				"func (B) F() {}\nfunc g(a A) { a.F() }"},
			want: map[string]Doubt{"a.go:3": Certain, "a.go:5": RuledOut},
		},
		{
			about: "a Go interface is whatever has its methods", name: "F", use: "a.go:7",
			files: texts{"a.go": "package a\ntype I interface{ F() }\ntype A int\nfunc (A) F() {}\n" +
				"type B int\nfunc (B) F(n int) {}\n" +
				"func g(i I) { i.F() }"},
			want: map[string]Doubt{"a.go:2": Certain, "a.go:4": ByDispatch, "a.go:6": RuledOut},
		},
		{
			about: "a class method of Ruby is not that of another class", name: "f", use: "a.rb:3",
			files: texts{"a.rb": "class A\n  def self.f; end\n  def self.g; f; end\nend\nclass B\n" +
				"  def self.f; end\nend"},
			want: map[string]Doubt{"a.rb:2": Certain, "a.rb:6": RuledOut},
		},
	})
}

func TestOverloads(t *testing.T) {
	const overloads = "class A {\n  void f(int n) {}\n  void f(String s) {}\n  void f() {}\n"
	checkJudgements(t, []judgement{
		{
			about: "a known argument chooses", name: "f", use: "A.java:5",
			files: texts{"A.java": overloads + "  void g() { f(1); }\n}"},
			want:  map[string]Doubt{"A.java:2": Certain, "A.java:3": RuledOut, "A.java:4": RuledOut},
		},
		{
			about: "an unknown one only counts", name: "f", use: "A.java:5",
			files: texts{"A.java": overloads + "  void g() { f(Other.make()); }\n}"},
			want:  map[string]Doubt{"A.java:2": ByOverload, "A.java:3": ByOverload, "A.java:4": RuledOut},
		},
		{
			about: "a named argument may be for a later parameter", name: "F", use: "A.cs:4",
			files: texts{"A.cs": "class A {\n  void F(int a, int b) {}\n  void F(int a, int b = 0, int c = 0) {}\n" +
				"  void G() { F(1, c: 2); }\n}"},
			want: map[string]Doubt{"A.cs:2": ByOverload, "A.cs:3": ByOverload},
		},
		{
			about: "an explicit implementation is no overload", name: "F", use: "A.cs:4",
			files: texts{"A.cs": "class A : I {\n  public void F(object o) {}\n  void I.F(A a) {}\n" +
				"  void G(A a) { a.F(a); }\n}"},
			want: map[string]Doubt{"A.cs:2": Certain, "A.cs:3": RuledOut},
		},
		{
			about: "an override does not hide one that only looks alike", name: "F", use: "A.cs:5",
			files: texts{"A.cs": "class A {\n  public virtual void F(Guid g) {}\n  public void F(Guid? g) {}\n}\n" +
				"class B : A { public override void F(Guid g) {} void G(Guid? g) { F(g); } }"},
			want: map[string]Doubt{"A.cs:3": ByOverload, "A.cs:5": ByOverload},
		},
		{
			about: "nor one with type parameters", name: "F", use: "A.cs:3",
			files: texts{"A.cs": "class A { public void F<T>() {} }\nclass B : A { public void F() {} }\n" +
				"class C { void G(B b) { b.F<C>(); } }"},
			want: map[string]Doubt{"A.cs:1": Certain},
		},
		{
			about: "a private one is not chosen from outside", name: "F", use: "B.cs:1",
			files: texts{
				"A.cs": "class A {\n  private void F(B b) {}\n  public void F(object o) {}\n}",
				"B.cs": "class B { void G(A a) { a.F(this); } }",
			},
			want: map[string]Doubt{"A.cs:2": RuledOut, "A.cs:3": Certain},
		},
		{
			about: "labels choose", name: "f", use: "a.swift:3",
			files: texts{"a.swift": "func f(a: Int) {}\nfunc f(b: Int) {}\nfunc g() { f(b: 1) }"},
			want:  map[string]Doubt{"a.swift:1": RuledOut, "a.swift:2": Certain},
		},
	})
}

// chain repeats a line, in which the first number is one more than the second.
func chain(line string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, line+"\n", i+1, i)
	}
	return text.String()
}

func TestLongChains(t *testing.T) {
	typedefs := func(count int) texts {
		return texts{
			"a.h": "typedef struct S { int m; } T0;\nstruct R { int m; };\n" +
				chain("typedef T%[2]d T%[1]d;", count),
			"a.c": fmt.Sprintf("#include \"a.h\"\nint f(T%d v) { return v.m; }", count),
		}
	}
	checkJudgements(t, []judgement{
		{
			about: "hundreds of typedefs are followed", files: typedefs(400), name: "m", use: "a.c:2",
			want: map[string]Doubt{"a.h:1": Certain, "a.h:2": RuledOut},
		},
		{
			about: "too many rule nothing out", files: typedefs(maxHeight), name: "m", use: "a.c:2",
			want: map[string]Doubt{"a.h:1": ByName, "a.h:2": ByName},
		},
		{
			about: "nor do too many bases", name: "f", use: "a.py:3",
			files: texts{
				"a.py": "class C0:\n  def f(self): pass\ndef g(): C500().f()\n" + chain("class C%d(C%d): pass", 500),
			},
			want: map[string]Doubt{"a.py:2": ByName},
		},
	})
}

func TestACancelledResolverRulesNothingOut(t *testing.T) {
	source := parse(t, texts{"a.py": "class A:\n  def f(self): pass\nclass B:\n  def f(self): pass\nB().f()"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := judgeAt(t, New(ctx, source), "f", "a.py:5", "a.py:2"); got != ByName {
		t.Errorf("the doubt is %d", got)
	}
}
