package chunk

import (
	"strings"
	"testing"
)

func TestExceedingTheBudgetIsNoted(t *testing.T) {
	text := "function take() {\n  return 1\n}\n" + strings.Repeat("/* a\n", 20_000)
	for _, language := range []string{"javascript", "kotlin"} {
		parsed := checkedParse(t, language, text)
		if !strings.Contains(parsed.Note, "too complex") || parsed.Chunks[0].Name != "take" {
			t.Errorf("%s: got the note %q and first %+v", language, parsed.Note, parsed.Chunks[0].Span)
		}
	}
	parsed := checkedParse(t, "vue", "<script>\n"+text+"</script>\n")
	if !strings.Contains(parsed.Note, "too complex") {
		t.Errorf("a component has the note %q", parsed.Note)
	}
}
