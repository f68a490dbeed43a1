package words

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestQuery(t *testing.T) {
	tests := []struct{ query, want string }{
		{"parseHTTPHeaders", "parsehttphead pars http header"},
		{"parse_http_headers", "parsehttphead pars http header"},
		{"URLs IPv4", "url ipv4"},
		{"how are connections closed", "connect close"},
		{"how to", "how to"},
		{"café cafe\u0301 CAFÉ", "cafe"},
		{`+a:"b" -c* /d/`, "b c d"},
		{"关闭连接", "关闭 闭连 连接"},
		{"เอกสาร", "เอ อก กส สา าร"},
		{"ใช้vidxที่ ๒๕", "ใช้ vidx ที่ ๒๕"},
		{strings.Repeat("word ", 1<<18), "word"},
	}
	for _, test := range tests {
		got := strings.Join(Query(test.query), " ")
		if got != test.want {
			t.Errorf("Query(%.40q) = %q, want %q", test.query, got, test.want)
		}
	}
}

func TestWordIsFoundInTextWithoutSpaces(t *testing.T) {
	for _, c := range []struct{ word, sentence, unrelated string }{
		{"เอกสาร", "ระบบค้นหาเอกสารทำงานเร็วมาก", "วันนี้ฝนตกหนัก"},
		{"ทำงาน", "ระบบค้นหาเอกสารทำงานเร็วมาก", "วันนี้ฝนตกหนัก"},
		{"ไม่", "ฉันไม่รู้", "บ้านไม้"},
		{"ເອກະສານ", "ລະບົບຄົ້ນຫາເອກະສານໄວຫຼາຍ", "ມື້ນີ້ຝົນຕົກ"},
		{"ឯកសារ", "ប្រព័ន្ធស្វែងរកឯកសារលឿនណាស់", "ថ្ងៃនេះភ្លៀង"},
		{"စာရွက်", "ဒီစာရွက်ကိုရှာပါ", "မိုးရွာတယ်"},
	} {
		terms := Query(c.word)
		for _, term := range terms {
			if !slices.Contains(Terms(c.sentence), term) {
				t.Errorf("%s is not indexed under %s", c.sentence, term)
			}
		}
		var marked strings.Builder
		for _, match := range Find(c.sentence, terms) {
			marked.WriteString(c.sentence[match.Start:match.End])
		}
		if marked.String() != c.word {
			t.Errorf("%s marks %q in %s", c.word, marked.String(), c.sentence)
		}
		if matches := Find(c.unrelated, terms); len(matches) > 0 {
			t.Errorf("%s is found in %s: %v", c.word, c.unrelated, matches)
		}
	}
}

// An index stores the count of each chunk, and the vector of its spaced text.
func TestCountAndSpacedTakeThaiForLetters(t *testing.T) {
	const text = "ใช้API 连接 x"
	if got := Count(text); got != 3 {
		t.Errorf("it has %d words, want 3", got)
	}
	if got := Spaced(text); got != "ใช้ API 连接 x" {
		t.Errorf("it is spaced as %q", got)
	}
}

func TestSpaced(t *testing.T) {
	const want = "s.close Idle Conns(max size, base URLs)"
	got := Spaced("s.closeIdleConns(max_size, baseURLs)")
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFind(t *testing.T) {
	const text = "s.closeIdleConns(max_idle) 关闭连接"
	tests := []struct {
		query string
		want  []string
	}{
		{"idle", []string{"Idle", "idle"}},
		{"close_idle_conns", []string{"closeIdleConns", "idle"}},
		{"连接", []string{"连接"}},
		{"闭连接", []string{"闭连", "接"}},
		{"闭", []string{"闭"}},
		{"open", nil},
	}
	for _, test := range tests {
		var got []string
		for _, match := range Find(text, Query(test.query)) {
			got = append(got, text[match.Start:match.End])
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%q matches %q, want %q", test.query, got, test.want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("s.closeIdleConns(größe_ǅ) 连接 ทำงาน", "idle conn größe 连 ทำ")
	f.Fuzz(func(t *testing.T, text, query string) {
		previousEnd := 0
		for _, match := range Find(text, Query(query)) {
			if match.Start < previousEnd {
				t.Fatalf("%+v overlaps a match that ends at %d", match, previousEnd)
			}
			if match.End <= match.Start || match.End > len(text) {
				t.Fatalf("%+v is not a range of a text of %d bytes", match, len(text))
			}
			previousEnd = match.End
		}
		Spaced(text) // It must not panic.
	})
}

func TestNonLetterAgreesWithIsLetter(t *testing.T) {
	t.Parallel()
	nonLetter := regexp.MustCompile(NonLetter)
	for r := range unicode.MaxRune {
		// The two may disagree about the digits of Thai and the scripts near it, which no name is written with.
		isScriptDigit := r > unicode.MaxASCII && unicode.IsNumber(r)
		if !isScriptDigit && nonLetter.MatchString(string(r)) == IsLetter(r) {
			t.Fatalf("they disagree about %U", r)
		}
	}
}

func TestWholeFindsANameBetweenIdeographs(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text, name string
		want       []int
	}{
		{"调用Close方法", "Close", []int{6}},
		{"éClose Close_ Close", "Close", []int{15}},
		{"调用者(调用)", "调用", []int{10}},
	} {
		if got := Whole(c.text, c.name); !slices.Equal(got, c.want) {
			t.Errorf("%q is whole in %q at %v, want %v", c.name, c.text, got, c.want)
		}
	}
}
