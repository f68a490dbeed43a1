package e2e

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// tester is a testing.T or a rapid.T.
type tester interface {
	Helper()
	Fatal(args ...any)
	Cleanup(f func())
}

func check(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t tester, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatal(fmt.Sprintf("%s: got %v, want %v", what, got, want))
	}
}

func contains(t tester, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatal(fmt.Sprintf("%q is not in %q", part, text))
	}
}

// field returns the value at a dotted path in a JSON text, as a string. The path "results.0.id" names a field of a
// list's first item, and "results.len" is the list's length. A value that is missing gives "<nil>".
func field(text, path string) string {
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		return err.Error()
	}
	for step := range strings.SplitSeq(path, ".") {
		value = child(value, step)
	}
	return fmt.Sprint(value)
}

// child follows one step of a dotted path.
func child(value any, step string) any {
	switch value := value.(type) {
	case map[string]any:
		return value[step]
	case []any:
		if step == "len" {
			return len(value)
		}
		i, err := strconv.Atoi(step)
		if err != nil || i >= len(value) {
			return nil
		}
		return value[i]
	default:
		return nil
	}
}

// hasFields checks a JSON text against pairs of the form PATH=VALUE.
func hasFields(text string, pairs []string) error {
	for _, pair := range pairs {
		path, want, _ := strings.Cut(pair, "=")
		got := field(text, path)
		if got != want {
			return fmt.Errorf("%s is %q, want %q", path, got, want)
		}
	}
	return nil
}
