package resolve

import (
	"fmt"
	"strings"
	"testing"
)

// In each of these, the call on the last line may run B.run at run time.
func TestNotKnowingRulesNothingOut(t *testing.T) {
	const (
		python     = "class B:\n  def run(self): pass\nclass A:\n  def run(self): pass\n  def next(self): return B()\n"
		typescript = "class B {\n  run() {} }\nclass A { run() {} }\n"
	)
	tests := map[string]struct{ path, code string }{
		"a list of both":    {"a.py", python + "for x in [A(), B()]: x.run()"},
		"a list that grows": {"a.py", python + "xs = [A()]\nxs.append(B())\nfor x in xs: x.run()"},
		"a tuple of both":   {"a.py", python + "for x in (A(), B()): x.run()"},
		"a union of lists": {
			"a.ts", typescript + "function f(xs: A[] | B[]) { for (const x of xs) x.run() }",
		},
		"a list of who knows what": {"a.py", python + "def f(xs: list[A] | list):\n  for x in xs: x.run()"},
		"a type argument half known": {
			"a.ts", typescript + "class Box<T> { item: T }\nfunction f(b: Box<A | any>) { b.item.run() }",
		},
		"two arguments for one type": {
			"a.ts", typescript + "function pick<T>(a: T, b: T): T { return b }\npick(new A(), new B()).run()",
		},
		"functions in a cycle": {
			"a.py", python + "def f(c): return A() if c else g(c)\ndef g(c): return B() if c else f(c)\nf(1).run()",
		},
		"a field made from itself": {
			"a.py", python + "class W:\n  def start(self): self.at = A()\n" +
				"  def step(self): self.at = self.at.next()\n" +
				"  def go(self): self.at.run()",
		},
		"a field of an outside base": {
			"a.py", python + "import far\nclass W(far.Base):\n  def start(self): self.at = A()\n" +
				"  def go(self): self.at.run()",
		},
		"an attribute that a subclass replaces": {
			"a.py", python + "class Sub(W):\n  kind = B\nclass W:\n  kind = A\n  def go(self): self.kind().run()",
		},
		"a result that a subclass replaces": {
			"a.py", python + "class Sub(W):\n  def make(self): return B()\nclass W:\n  def make(self): return A()\n" +
				"  def go(self): self.make().run()",
		},
		"a variable that a loop assigns": {
			"a.py", python + "def f():\n  x = A()\n  while x: x.run(); x = x.next()",
		},
		"the same in JavaScript": {
			"a.ts", typescript + "function f() { for (let x = new A(); x; x = new B()) x.run() }",
		},
		"a global variable": {
			"a.py", python + "x = A()\ndef swap():\n  global x\n  x = B()\ndef f(): x.run()",
		},
		"a variable of a module": {
			"a.ts", typescript + "let x = new A()\nfunction swap() { x = new B() }\nfunction f() { x.run() }",
		},
		"a mixin": {"a.py", python + "class W(B, A): pass\ndef f(a: A): a.run()"},
		"super in a mixin": {
			"a.py", "class B(A):\n  def run(self): pass\nclass A:\n  def run(self): pass\nclass W(M, B): pass\n" +
				"class M(A):\n  def run(self): super().run()",
		},
		"an outside interface": {
			"a.ts", typescript + "import { Job } from 'node:far'\nfunction f(j: Job) { j.run() }",
		},
		"an interface of a subclass": {
			"a.java", "class B {\n  void run() {} }\ninterface I { void run(); }\nclass W extends B implements I {}\n" +
				"class U { void f(I i) { i.run(); } }",
		},
		"a default value of the base": {
			"a.kt", "class B : A() {\n  override fun run(n: Int) {}\n}\nopen class A {\n" +
				"  open fun run(n: Int = 0) {}\n}\n" +
				"fun f(b: B) = b.run()",
		},
		"an unknown base that comes first": {"a.py", python + "class W(made(), A): pass\nW().run()"},
		"a class method of a subclass": {
			"a.py", "class B(A):\n  def run(cls): pass\nclass A:\n  def run(cls): pass\n  @classmethod\n" +
				"  def go(cls): cls.run()",
		},
		"a class that is passed": {
			"a.py", "class B(A):\n  def run(self): pass\nclass A:\n  def run(self): pass\n" +
				"def f(kind: type[A]): kind().run()",
		},
		"one method by two receivers": {
			"a.py", "class B(A):\n  def run(self): pass\nclass A:\n  def run(self): pass\nclass C(A): pass\n" +
				"def f(a: A): (C() or a).run()",
		},
	}
	for about, test := range tests {
		t.Run(about, func(t *testing.T) {
			r := New(t.Context(), parse(t, texts{test.path: test.code}))
			if judgeAt(t, r, "run", lastLine(test.path, test.code), test.path+":2") == RuledOut {
				t.Error("it is ruled out")
			}
		})
	}
}

func TestKnowingStillRulesOut(t *testing.T) {
	const ruby = "class Other\n  def save; end\nend\nmodule Mixed\n  def save; end\nend\n"
	checkJudgements(t, []judgement{
		{
			about: "a function that returns its own result", name: "run", use: "a.py:6",
			files: texts{"a.py": "class A:\n  def run(self): pass\nclass B:\n  def run(self): pass\n" +
				"def f(c): return A() if c else f(c)\nf(1).run()"},
			want: map[string]Doubt{"a.py:2": Certain, "a.py:4": RuledOut},
		},
		{
			about: "a mixin that comes second", name: "run", use: "a.py:6",
			files: texts{"a.py": "class A:\n  def run(self): pass\nclass B:\n  def run(self): pass\n" +
				"class W(A, B): pass\ndef f(a: A): a.run()"},
			want: map[string]Doubt{"a.py:2": Certain, "a.py:4": RuledOut},
		},
		{
			about: "a test of the type that has ended", name: "run", use: "a.php:5",
			files: texts{"a.php": "<?php\nclass A { function run() {} }\nclass B extends A { function run() {} }\n" +
				"function f(A $a) { if ($a instanceof B) { echo 1; } if (!$a instanceof B) { echo 2; }\n$a->run(); }"},
			want: map[string]Doubt{"a.php:2": Certain, "a.php:3": ByDispatch},
		},
		{
			about: "super with an outside base", name: "save", use: "a.rb:8",
			files: texts{"a.rb": ruby + "class Note < Record\n  def save; super; end\nend"},
			want:  map[string]Doubt{"a.rb:2": RuledOut, "a.rb:5": ByName, "a.rb:8": RuledOut},
		},
		{
			about: "super with a base of the checkout", name: "save", use: "a.rb:8",
			files: texts{"a.rb": ruby + "class Note < Other\n  def save; super; end\nend"},
			want:  map[string]Doubt{"a.rb:2": Certain, "a.rb:8": RuledOut},
		},
		{
			about: "super in a module", name: "save", use: "a.rb:8",
			files: texts{"a.rb": ruby + "module Logged\n  def save; super; end\nend"},
			want:  map[string]Doubt{"a.rb:2": ByName},
		},
	})
}

func lastLine(path, code string) string {
	return fmt.Sprint(path, ":", strings.Count(code, "\n")+1)
}
