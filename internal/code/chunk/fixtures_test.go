package chunk

// Each folder of internal/code/lang has its fixtures in testdata:
//
//	samples/        Ordinary files. Each has the word EDIT in one element.
//	elements.txtar  The ways to declare something that are easy to miss. Each file is followed by one with the ending
//	                ".want", which lists its elements. One that shares the chunk of something else has a "+".
//	facts.txtar     Each file is followed by one with the ending ".want", which has some lines of its facts in the
//	                notation of notation_test.go. A line may leave out its elements. After "not", it has a text that
//	                no line may contain.
//	golden.txt      All that is stored for each of those files. Only this is written by -update.

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the golden.txt of each language")

const anyFolder = "../lang/*/testdata"

// fixture is a file in the testdata of a language.
type fixture struct {
	folder, name, language, text string
	want                         string
}

func newFixture(folder, name string, text []byte) fixture {
	return fixture{folder: folder, name: name, language: Language(name, string(text)), text: string(text)}
}

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(anyFolder, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no language has %s: %v", pattern, err)
	}
	return paths
}

func readSamples(t testing.TB) []fixture {
	t.Helper()
	var samples []fixture
	for _, path := range glob(t, "samples/*") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, newFixture(filepath.Dir(filepath.Dir(path)), filepath.Base(path), text))
	}
	return samples
}

// readCases returns the files in the archives of one name, each with what is wanted of it.
func readCases(t testing.TB, archiveName string) []fixture {
	t.Helper()
	var cases []fixture
	for _, path := range glob(t, archiveName) {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range slices.Chunk(archive.Files, 2) {
			if len(pair) < 2 || pair[1].Name != pair[0].Name+".want" {
				t.Fatalf("%s: %s is not followed by what is wanted of it", path, pair[0].Name)
			}
			one := newFixture(filepath.Dir(path), pair[0].Name, pair[0].Data)
			one.want = string(pair[1].Data)
			cases = append(cases, one)
		}
	}
	return cases
}

func readFixtures(t testing.TB) []fixture {
	t.Helper()
	return slices.Concat(readSamples(t), readCases(t, "elements.txtar"), readCases(t, "facts.txtar"))
}

func TestElements(t *testing.T) {
	for _, c := range readCases(t, "elements.txtar") {
		if got := describeElements(checkedParse(t, c.language, c.text)); got != c.want {
			t.Errorf("%s has the elements\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestFacts(t *testing.T) {
	for _, c := range readCases(t, "facts.txtar") {
		t.Run(c.name, func(t *testing.T) {
			got := describeFacts(t, ParseWithFacts(t.Context(), c.language, c.text))
			for line := range strings.Lines(c.want) {
				if !holds(line, got) {
					t.Errorf("want %s", line)
				}
			}
			if t.Failed() {
				t.Logf("the facts are\n%s", got)
			}
		})
	}
}

func holds(wanted, got string) bool {
	if unwanted, isNegated := strings.CutPrefix(wanted, "not "); isNegated {
		return !strings.Contains(got, strings.TrimSpace(unwanted))
	}
	wanted = "\n" + strings.TrimSuffix(wanted, "\n")
	return strings.Contains("\n"+got, wanted+"\n") || strings.Contains("\n"+got, wanted+" is ")
}

func TestEachLanguageWithFactsHasATestOfThem(t *testing.T) {
	cases := readCases(t, "facts.txtar")
	for _, s := range readSamples(t) {
		hasFacts := ParseWithFacts(t.Context(), s.language, s.text).Facts != nil
		if hasFacts && !slices.ContainsFunc(cases, func(c fixture) bool { return c.language == s.language }) {
			t.Errorf("no facts.txtar has a file in %s", s.language)
		}
	}
}

// An editor saves code that is half written.
func TestCodeMayLackAnyTokenOrEndAtIt(t *testing.T) {
	token := regexp.MustCompile(`\w+|\S`)
	for _, c := range readCases(t, "elements.txtar") {
		for _, found := range token.FindAllStringIndex(c.text, -1) {
			for _, broken := range []string{c.text[:found[0]] + c.text[found[1]:], c.text[:found[1]] + "\n"} {
				checkedParse(t, c.language, broken)
				describeFacts(t, ParseWithFacts(t.Context(), c.language, broken)) // They must be well formed.
			}
		}
	}
}

// An index parses a file again only if its text or the version has changed. So each part of a golden file is named
// after both, and a part that is there can never be rewritten.
func TestWhatIsStoredChangesOnlyWithTheVersion(t *testing.T) {
	byFolder := map[string][]txtar.File{}
	for _, f := range readFixtures(t) {
		parsed := ParseWithFacts(t.Context(), f.language, f.text)
		digest := Sum(f.text)
		byFolder[f.folder] = append(byFolder[f.folder], txtar.File{
			Name: fmt.Sprintf("%s: %s, text %x, version %d", f.name, f.language, digest[:4], Version),
			Data: []byte(describeChunks(parsed) + "\n" + describeElements(parsed) + "\n" + describeFacts(t, parsed)),
		})
	}
	for folder, parts := range byFolder {
		t.Run(filepath.Base(filepath.Dir(folder)), func(t *testing.T) {
			checkGolden(t, filepath.Join(folder, "golden.txt"), parts)
		})
	}
}

func checkGolden(t *testing.T, path string, parts []txtar.File) {
	t.Helper()
	golden, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for _, old := range txtar.Parse(golden).Files {
		i := slices.IndexFunc(parts, func(part txtar.File) bool { return part.Name == old.Name })
		if i >= 0 && !slices.Equal(parts[i].Data, old.Data) {
			t.Fatalf("no index would get this change; if it is meant, raise Version and run with -update:\n%s",
				diff.Diff(old.Name, old.Data, "now", parts[i].Data))
		}
	}
	got := txtar.Format(&txtar.Archive{Files: parts})
	switch {
	case slices.Equal(got, golden):
	case !*update:
		t.Errorf("a fixture or the version has changed; run with -update:\n%s", diff.Diff(path, golden, "now", got))
	default:
		if err := os.WriteFile(path, got, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
