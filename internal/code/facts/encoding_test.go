package facts

import (
	"errors"
	"reflect"
	"testing"
)

// sample is what "func total() { cart.size() }" gives.
func sample() *File {
	return &File{
		Names: []string{"", "total", "cart", "size"},
		Decls: []Decl{{}, {Kind: KindFunction, Name: 1, Line: 3, Decorators: []string{"app.get", "cache"}}},
		Exprs: []Expr{{}, {Op: OpName, Name: 2, N: 1}, {Op: OpMember, Name: 3, X: 1}, {Op: OpCall, X: 2}},
		Uses:  []Use{{Line: 3, Column: 16, Expr: 1}, {Line: 3, Column: 21, Expr: 3}},
		Links: []Link{{Element: 0, Decl: 1}},
	}
}

func TestDecodeGivesWhatWasEncoded(t *testing.T) {
	t.Parallel()
	decoded, err := Decode(sample().Encode())
	if err != nil || !reflect.DeepEqual(decoded, sample()) {
		t.Errorf("got %+v, %v", decoded, err)
	}
}

func TestDecodeRefusesAnyShorterData(t *testing.T) {
	t.Parallel()
	data := sample().Encode()
	for length := range data {
		if _, err := Decode(data[:length]); !errors.Is(err, ErrMalformed) {
			t.Errorf("%d of %d bytes give %v", length, len(data), err)
		}
	}
}

func TestDecodeRefusesNumbersThatLeadNowhere(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(*File){
		"an expression that is its own part":   func(f *File) { f.Exprs[2].X = 2 },
		"a declaration that is its own parent": func(f *File) { f.Decls[1].Parent = 1 },
		"a scope that does not exist":          func(f *File) { f.Exprs[1].N = 2 },
		"a link to no declaration":             func(f *File) { f.Links[0].Decl = 2 },
		"a use of no expression":               func(f *File) { f.Uses[0].Expr = 4 },
	} {
		f := sample()
		damage(f)
		if _, err := Decode(f.Encode()); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
