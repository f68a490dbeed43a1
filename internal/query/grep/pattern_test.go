package grep

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The needles only spare work, so a pattern must find what its expression finds when that is tried on every line.
func TestNeedlesLoseNoLine(t *testing.T) {
	atoms := []string{
		"a", "B", "ab", "é", "Σ", "_", " ", "1", ".", `\.`, "[ab]", "[^a]", "[é-ë]", `\w`, `\b`, "^", "$",
		"a*", "B+", "(ab)?", "(a|Bé)", "(a|)", "b{2}", "b{0,2}", "(?i:b)", "|",
	}
	letters := []rune("aAbB_1 .éÉσΣς方")
	rapid.Check(t, func(t *rapid.T) {
		given := strings.Join(rapid.SliceOfN(rapid.SampledFrom(atoms), 1, 4).Draw(t, "pattern"), "")
		how := Syntax{
			Fixed:      rapid.Bool().Draw(t, "fixed"),
			IgnoreCase: rapid.Bool().Draw(t, "ignore case"),
			Word:       rapid.Bool().Draw(t, "word"),
		}
		lines := rapid.SliceOfN(rapid.StringOfN(rapid.SampledFrom(letters), 0, 6, -1), 50, 50).Draw(t, "lines")
		pattern, err := Compile(given, how)
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, h := range pattern.hits([]byte(strings.Join(lines, "\n") + "\n")) {
			got = append(got, h.line)
		}
		if want := tryEveryLine(given, how, lines); !slices.Equal(got, want) {
			t.Fatalf("got the lines %v, want %v", got, want)
		}
	})
}

func tryEveryLine(source string, how Syntax, lines []string) []int {
	if how.Fixed {
		source = regexp.QuoteMeta(source)
	}
	if how.IgnoreCase {
		source = "(?i:" + source + ")"
	}
	if how.Word {
		source = `(^|[ .方])(` + source + `)([ .方]|$)`
	}
	expression := regexp.MustCompile(source)
	var numbers []int
	for i, line := range lines {
		if expression.MatchString(line) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func TestColumnIsThatOfTheFirstMatch(t *testing.T) {
	cases := []struct {
		pattern string
		how     Syntax
		line    string
		want    int
	}{
		{"pool", Syntax{}, "é spool pool", 5},
		{"pool", Syntax{Word: true}, "é spool pool", 10},
		{"p.ol", Syntax{Word: true}, "é spool pool", 10},
		{"POOL", Syntax{IgnoreCase: true}, "a Pool", 3},
		{"zebra\nool\n", Syntax{Fixed: true}, "a pool", 4},
	}
	for _, c := range cases {
		pattern, err := Compile(c.pattern, c.how)
		if err != nil {
			t.Fatal(err)
		}
		hits := pattern.hits([]byte(c.line + "\nother\n"))
		if len(hits) != 1 || hits[0].column != c.want {
			t.Errorf("%q with %+v gives %+v, want the column %d", c.pattern, c.how, hits, c.want)
		}
	}
}
