package parse

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestTermsAreWeighedByRepetitionAndTitle(t *testing.T) {
	q := Text("\n  Pool leaks\r\n\r\nThe pool should close each socket of the pool.")
	want := []Term{
		{"pool", 2, true, 1, false}, {"leak", 1, true, 1, false}, {"close", 1, false, 1, false},
		{"each", 1, false, 1, false}, {"socket", 1, false, 1, false},
	}
	if !slices.Equal(q.Terms, want) {
		t.Errorf("the terms are %v, want %v", q.Terms, want)
	}
	if q.Title != "Pool leaks" || !q.HasBody() || q.Lookup {
		t.Errorf("the query is %+v", q)
	}
}

func TestLongQueryKeepsBothEnds(t *testing.T) {
	var text strings.Builder
	text.WriteString("first\n")
	for i := 0; text.Len() < 2*MaxBytes; i++ {
		fmt.Fprintf(&text, "é%d ", i)
	}
	text.WriteString("last")
	q := Text(text.String())
	terms := q.TermTexts()
	if !q.Shortened || terms[0] != "first" || terms[len(terms)-1] != "last" || len(q.Text) > MaxBytes+1 {
		t.Errorf("read %d bytes, from %q to %q", len(q.Text), terms[0], terms[len(terms)-1])
	}
}

func TestNames(t *testing.T) {
	tests := map[string]string{
		"serve":                                   "serve",
		"Server::serve":                           "Server.serve",
		"How are idle connections closed":         "",
		"It fails. Then the Server stops":         "Server",
		"call close_idle or conn->readAll":        "close_idle conn.readAll",
		"`uniq` and distinct() with .union added": "uniq distinct union",
		"HTTP is slow":                            "",
	}
	for text, want := range tests {
		var names []string
		for _, name := range Text(text).Names {
			names = append(names, name.String())
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("the names in %q are %q, want %q", text, got, want)
		}
	}
}

func TestPathsMeanFiles(t *testing.T) {
	tests := []struct {
		text, file string
		want       bool
	}{
		{"see cart.py", "src/shop/cart.py", true},
		{"see /home/ada/venv/shop/cart.py:12", "src/shop/cart.py", true},
		{`see C:\build\shop\Cart.java`, "src/shop/Cart.java", true},
		{"see shop.cart.Cart.total", "src/shop/cart.py", true},
		{"see shop::cart::total", "shop/cart/mod.rs", true},
		{"see shop/cart.js", "shop/cart.ts", true},
		{"see /usr/lib/json/decoder.py", "shop/decoder.py", false},
		{"see self.cart", "src/shop/cart.py", false},
		{"see shop/cart.py", "shop/cart/item.py", false},
	}
	for _, test := range tests {
		means := func(p Path) bool { return p.Means(FileParts(test.file)) }
		if got := slices.ContainsFunc(Text(test.text).Paths, means); got != test.want {
			t.Errorf("%q means %s: %v, want %v", test.text, test.file, got, test.want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, trace := range traceTests {
		f.Add(trace.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		q := Text(text)
		if q.TraceShare < 0 || q.TraceShare > 1 {
			t.Errorf("the share of traces is %v", q.TraceShare)
		}
		if slices.ContainsFunc(q.Names, func(name Name) bool { return len(name) == 0 }) {
			t.Errorf("a name is empty: %v", q.Names)
		}
	})
}

func TestReport(t *testing.T) {
	var long strings.Builder
	for i := range 40 {
		fmt.Fprintf(&long, "w%d ", i)
	}
	tests := map[string]float64{
		"how are idle connections closed":   0,
		"use_pool":                          0,
		"how to use Server#serve":           0,
		"Pool crashes when it is empty":     0.7,
		"Remove the second lock":            0.7,
		"TypeError: items is not iterable":  0.7,
		"Idle connections stay open (#12)":  0.7,
		"Idle connections\nThey stay open.": 0.7,
		long.String():                       1,
	}
	for text, want := range tests {
		if got := Text(text).Report(); got != want {
			t.Errorf("%q is a report by %v, want %v", text, got, want)
		}
	}
}

func TestPartsOfAnIdentifierShareOneWord(t *testing.T) {
	weights := map[string]float64{}
	for _, term := range Text("reset maxIdlePoolSize pool").Terms {
		weights[term.Text] = term.TitleWeight()
	}
	want := map[string]float64{"reset": 1, "maxidlepools": 1, "max": 0.25, "idl": 0.25, "pool": 1, "size": 0.25}
	if !maps.Equal(weights, want) {
		t.Errorf("the weights are %v, want %v", weights, want)
	}
}

func TestFormOfAReportGivesNoTerms(t *testing.T) {
	const report = "## Crash\n<!-- Be\nbrief. -->\n### Expected behaviour\n**Version:** 7\n__Your system__\n" +
		"![shot](https://example.invalid/1.png)\nhttps://example.invalid/main/cart?raw=1#sum\n__init__\n## TaxRate"
	want := []string{"crash", "7", "cart", "sum", "init", "taxrat", "tax", "rate"}
	if got := Text(report).TermTexts(); !slices.Equal(got, want) {
		t.Errorf("the terms are %q, want %q", got, want)
	}
}
