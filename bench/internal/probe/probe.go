// Package probe finds out which tests run which functions. It puts a statement at the start of each of some functions
// that notes the running test, and then runs the suite once.
package probe

import (
	"embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/test/rig"
)

//go:embed scripts
var scripts embed.FS

// Function is a function, and the tests that run it. Each of those is a file or a folder, a tab, and a name.
type Function struct {
	api.Place
	Head  int // Its body starts after this line.
	Tests []string
}

// HeadOf returns the last line of the head of a function that has its body on further lines, or else 0.
func HeadOf(lines []string, p api.Place) int {
	last := min(p.EndLine, len(lines))
	first := p.StartLine + slices.IndexFunc(lines[p.StartLine-1:last], func(line string) bool {
		isComment := strings.IndexAny(strings.TrimSpace(line), "/*#@") == 0
		return !isComment && strings.Contains(line, p.Name)
	})
	if first < p.StartLine || p.Name == "constructor" || strings.Contains(lines[first-1], "const fn") {
		return 0
	}
	headEnd := regexp.MustCompile(`(?:[\w)\]>"'*?] ?\{|=> \{|[\w)\]"']:|^\s*\{)$`)
	depth := 0
	for number := first; number < last; number++ {
		line := strings.TrimRight(lines[number-1], " \r")
		depth += strings.Count(line, "(") - strings.Count(line, ")")
		takesStatement := !strings.Contains(line, "=> ({") && !strings.Contains(lines[number], "#![")
		switch {
		case depth > 0:
		case headEnd.MatchString(line) && takesStatement:
			return number
		case p.Language != "rust": // Only there may the head go on after its brackets.
			return 0
		}
	}
	return 0
}

// Insert returns a text with a line at the start of a function's body.
func Insert(text string, f Function, statement string) string {
	lines := strings.Split(text, "\n")
	if f.Language != "python" {
		lines[f.Head-1] += " " + statement // The lines keep their numbers.
		return strings.Join(lines, "\n")
	}
	hasText := func(line string) bool { return strings.TrimSpace(line) != "" }
	first := lines[f.Head+slices.IndexFunc(lines[f.Head:], hasText)]
	indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	return strings.Join(slices.Insert(lines, f.Head, indent+statement), "\n")
}

func statementFor(language string, number int) string {
	switch language {
	case "python":
		return fmt.Sprintf(`__import__("vidx_probe").ran(%d)`, number)
	case "go":
		return fmt.Sprintf("vidxRan(%d);", number)
	case "rust":
		statement, _ := scripts.ReadFile("scripts/probe.rs.txt") // It is embedded.
		return strings.ReplaceAll(strings.Join(strings.Fields(string(statement)), " "), "NUMBER", strconv.Itoa(number))
	default:
		return fmt.Sprintf("(globalThis as any).vidxRan(%d);", number)
	}
}

// Run gives some functions their tests. The command runs the suite, and the tree is then put back as it was.
func Run(tree rig.Tree, functions []Function, command string) error {
	scratch, err := os.MkdirTemp("", "vidx-probe")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	defer tree.Try("sh", "-c", "git checkout -q . && git clean -qf -- '*vidx_probe.go'")
	if err := os.CopyFS(scratch, scripts); err != nil {
		return err
	}
	if err := insertProbes(tree, functions); err != nil {
		return err
	}
	own, notes := filepath.Join(scratch, "scripts"), filepath.Join(scratch, "notes")
	tree = tree.With("PROBE_NOTES="+notes, "PYTHONPATH="+own, "NODE_OPTIONS=--require "+own+"/probe.cjs")
	outcome := tree.Try("sh", "-c", command) // Some tests may fail.
	noted, err := os.ReadFile(notes)
	if err != nil {
		return fmt.Errorf("no test ran a function: %s%s", outcome.Stdout, outcome.Stderr)
	}
	for line := range strings.Lines(string(noted)) {
		written, test, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(line, tree.Dir+"/", "")), "\t")
		if number, err := strconv.Atoi(written); err == nil && !slices.Contains(functions[number].Tests, test) {
			functions[number].Tests = append(functions[number].Tests, test)
		}
	}
	return nil
}

// insertProbes takes the functions of a file in the order of their lines.
func insertProbes(tree rig.Tree, functions []Function) error {
	for number, f := range slices.Backward(functions) {
		text, err := os.ReadFile(filepath.Join(tree.Dir, f.Path))
		if err == nil {
			err = tree.Write(f.Path, Insert(string(text), f, statementFor(f.Language, number)))
		}
		if clause := regexp.MustCompile(`(?m)^package \w+`).Find(text); err == nil && f.Language == "go" {
			body, _ := scripts.ReadFile("scripts/probe.go.txt") // It is embedded.
			err = tree.Write(path.Join(path.Dir(f.Path), "vidx_probe.go"), string(clause)+"\n\n"+string(body))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Covers reports whether running a test that vidx lists runs one that a probe has noted.
func Covers(listed api.Test, noted string) bool {
	place, name, _ := strings.Cut(noted, "\t")
	switch listed.Language {
	case "python":
		return listed.Test == place+"::"+name
	case "go":
		return path.Join(path.Dir(listed.Path), listed.Name) == path.Join(place, name)
	case "rust":
		module := strings.TrimSuffix(path.Base(strings.TrimSuffix(listed.Path, "/mod.rs")), ".rs")
		isInFile := listed.Kind == "file" && (strings.Contains("::"+name, "::"+module+"::") || module == "lib")
		return strings.HasPrefix(listed.Path, place) && (isInFile || strings.HasSuffix("::"+name, "::"+listed.Test))
	default:
		if listed.Path != place {
			return false
		}
		// The command matches the test's own title, of which a table or a template may fill in any part.
		fixed := regexp.MustCompile(`\$\{.*?\}|\$[\w.]+|%\w|\\.`).Split(listed.Name, -1)
		for i := range fixed {
			fixed[i] = regexp.QuoteMeta(fixed[i])
		}
		pattern := regexp.MustCompile("(?s)(?:^| )" + strings.Join(fixed, ".*") + "$")
		return listed.Kind == "file" || pattern.MatchString(name)
	}
}
