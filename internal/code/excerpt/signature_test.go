package excerpt

import (
	"strings"
	"testing"
)

func TestSignature(t *testing.T) {
	cases := map[string]string{
		"func (p *Pool) Take(v interface{}) error {\n\treturn nil\n}": "func (p *Pool) Take(v interface{}) error",
		"func Size() int { return 1 }":                                "func Size() int",
		"class Pool(Base):  # noqa\n    pass":                         "class Pool(Base)",
		"def take(\n  self,\n  # why\n  n: int = 1,\n) -> T:\n  pass": "def take(self, n: int = 1) -> T",
		"function draw(at: { x: number }) {":                          "function draw(at: { x: number })",
		"int take(int n); // takes":                                   "int take(int n)",
		"int give(int n); /* gives */":                                "int give(int n)",
		"class Pool<\n  T\n> {":                                       "class Pool",
		"## Usage (short)\nText.":                                     "## Usage (short)",
	}
	for text, want := range cases {
		if got := Signature(strings.Split(text, "\n")); got != want {
			t.Errorf("the signature of %q is %q, want %q", text, got, want)
		}
	}
}
