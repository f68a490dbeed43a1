package main

// The suite "check" holds what vidx finds after seeded faults against a compiler, and then asks it about real commits.

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/bench/internal/probe"
	"github.com/vidx/vidx/internal/test/rig"
)

const (
	compileKey     = "bench.compile"
	faultsAtOnce   = 25
	checkedCommits = 100
)

func (b *bench) check(context.Context) error {
	fmt.Println("| Repository | Fault | Lines that the compiler rejects |",
		"Of those, listed | Certain | Certain and not rejected |")
	return b.inCheckouts([]judgedLanguage{
		{name: "go", tuning: repositories{{name: "miniflux"}, {name: "gin"}}, heldOut: repositories{{name: "chi"}}},
		{name: "typescript", tuning: repositories{{"hono", "src"}, {"bulletproof-react", "apps/react-vite"}}},
		{
			name: "java", tuning: repositories{{"gson", "gson/src/main"}},
			heldOut: repositories{{"commons-csv", "src/main"}},
		},
	}, b.scoreFaults)
}

// fault breaks an element, and keeps the numbers of the lines.
type fault struct {
	name, kinds string
	apply       func(lines []string, p api.Place, head int)
}

func faults() []fault {
	return []fault{
		{"renames", "function,method,type,interface,const", renameElement},
		{"removals", "function,method", removeFunction},
		{"new parameters", "function,method", addParameter},
	}
}

// nameEnd returns the index of the line that declares an element, or -1, and the offset after its name there.
func nameEnd(lines []string, p api.Place) (index, offset int) {
	name := regexp.MustCompile(`\b` + regexp.QuoteMeta(p.Name) + `\b`)
	for i := p.StartLine - 1; i < p.EndLine; i++ {
		all := name.FindAllStringIndex(lines[i], -1)
		if len(all) > 0 && strings.IndexAny(strings.TrimSpace(lines[i]), "/*@") != 0 {
			// A result type or a receiver may have the name too, and stands before the one that has the brackets.
			hasBrackets := func(at []int) bool { return strings.HasPrefix(lines[i][at[1]:], "(") }
			return i, all[max(slices.IndexFunc(all, hasBrackets), 0)][1]
		}
	}
	return -1, 0
}

func renameElement(lines []string, p api.Place, _ int) {
	if i, end := nameEnd(lines, p); i >= 0 {
		lines[i] = lines[i][:end] + "Renamed" + lines[i][end:]
	}
}

func removeFunction(lines []string, p api.Place, head int) {
	own := lines[p.StartLine-1 : p.EndLine]
	text := strings.Join(own, "")
	isWhole := strings.Trim(own[len(own)-1], " \t;") == "}" && strings.Count(text, "{") == strings.Count(text, "}")
	if head > 0 && isWhole {
		clear(own)
	}
}

func addParameter(lines []string, p api.Place, head int) {
	i, end := nameEnd(lines, p)
	if i < 0 || head == 0 || !strings.Contains(lines[i][end:], "(") {
		return
	}
	before, after, _ := strings.Cut(lines[i][end:], "(")
	parameter := cmp.Or(map[string]string{"go": "extra int", "java": "int extra"}[p.Language], "extra: number")
	if !strings.HasPrefix(after, ")") {
		parameter += ", "
	}
	lines[i] = lines[i][:end] + before + "(" + parameter + after
}

func (b *bench) scoreFaults(tree rig.Tree, language judgedLanguage, repository judgedRepository) error {
	old, err := rejectedLines(tree, language.name)
	if err != nil {
		return err
	}
	defer tree.Try("git", "checkout", "-q", ".")
	for _, f := range faults() {
		tree.Try("git", "checkout", "-q", ".")
		sample, err := sampleOf(tree, language.name, repository.project, f.kinds, faultsAtOnce)
		for _, place := range sample {
			lines := strings.Split(textOf(tree, place.Path), "\n")
			f.apply(lines, place, probe.HeadOf(lines, place))
			err = cmp.Or(err, tree.Write(place.Path, strings.Join(lines, "\n")))
		}
		if err != nil {
			return err
		}
		rejected, err := rejectedLines(tree, language.name)
		if err != nil {
			return err
		}
		maps.DeleteFunc(rejected, func(line, _ string) bool { return old[line] != "" })
		answer, err := rig.JSON[api.Check](tree, "check", "HEAD")
		if err != nil {
			return err
		}
		wasRejected := func(p api.Problem) bool { return old[blamedFor(p, old)] != "" }
		problems := slices.DeleteFunc(answer.Problems, wasRejected)
		fmt.Printf("| %s | %s | %s\n", repository.name, f.name, b.compareProblems(rejected, problems))
	}
	return nil
}

func (b *bench) compareProblems(rejected map[string]string, problems []api.Problem) string {
	isCertain := map[string]bool{}
	for _, p := range slices.Backward(problems) {
		isCertain[blamedFor(p, rejected)] = p.Certain
	}
	var listed, certain, unconfirmed int
	for _, line := range slices.Sorted(maps.Keys(rejected)) {
		switch is, isListed := isCertain[line]; {
		case is:
			listed, certain = listed+1, certain+1
		case isListed:
			listed++
		case b.misses:
			fmt.Printf("unlisted %s %.200s\n", line, rejected[line])
		}
	}
	for line, is := range isCertain {
		if is && rejected[line] == "" {
			unconfirmed++
			if b.misses {
				fmt.Println("unconfirmed", line)
			}
		}
	}
	return fmt.Sprintf("%d | %d | %d | %d |", len(rejected), listed, certain, unconfirmed)
}

// blamedFor returns the line at which a compiler reports a problem.
func blamedFor(p api.Problem, rejected map[string]string) string {
	line := fmt.Sprint(p.Path, ":", p.Line.Line)
	// A compiler may blame a later line of a call that has several.
	const mostLines = 30
	isOpen := p.Problem == api.Arguments && strings.Count(p.Text, "(") > strings.Count(p.Text, ")")
	for later := 1; isOpen && rejected[line] == "" && later < mostLines; later++ {
		if next := fmt.Sprint(p.Path, ":", p.Line.Line+later); strings.Contains(rejected[next], "argument") {
			line = next
		}
	}
	if above := fmt.Sprint(p.Path, ":", p.Line.Line-1); strings.Contains(rejected[above], "does not override or") {
		line = above // javac blames the annotation.
	}
	return line
}

// rejectedLines returns the compiler's message for each PATH:LINE. It leaves out what is only unused or untyped now.
func rejectedLines(tree rig.Tree, language string) (map[string]string, error) {
	var report string
	if language == "go" {
		mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedImports | packages.NeedDeps
		config := &packages.Config{Mode: mode, Dir: tree.Dir, Env: os.Environ(), Tests: true}
		loaded, err := packages.Load(config, "./...")
		if err != nil {
			return nil, err
		}
		for _, p := range loaded {
			for _, failure := range p.TypeErrors {
				report += failure.Error() + "\n"
			}
		}
	} else {
		outcome := tree.Try("sh", "-c", tree.Try("git", "config", compileKey).Stdout)
		report = outcome.Stdout + outcome.Stderr
	}
	rejected := map[string]string{}
	isHarmless := regexp.MustCompile(`not used|never (?:used|read|thrown)|implicitly has|warning:`)
	for _, match := range regexp.MustCompile(`(?m)^(\S+?)[:(](\d+)[:,](.*)`).FindAllStringSubmatch(report, -1) {
		if !isHarmless.MatchString(match[3]) {
			rejected[strings.TrimPrefix(match[1], tree.Dir+"/")+":"+match[2]] = match[3]
		}
	}
	return rejected, nil
}

// soundCommits counts the last commits of each of -repos for which check finds a problem. They are taken to be sound.
func (b *bench) soundCommits(context.Context) error {
	if b.repos == "" {
		return fmt.Errorf("%w -repos", errMissing)
	}
	fmt.Println("| Repository | Commits | With a certain problem | With only possible ones |")
	for repository := range strings.SplitSeq(b.repos, ",") {
		if err := b.checkCommits(repository); err != nil {
			return fmt.Errorf("%s: %w", repository, err)
		}
	}
	return nil
}

func (b *bench) checkCommits(repository string) error {
	tree := b.sub("sound-" + filepath.Base(repository)).With("VIDX_MODEL=none")
	const script = `rm -rf "$1"; git clone -q --shared --no-checkout "$0" "$1"
		git -C "$1" rev-list --first-parent -n "$2" HEAD`
	listed, err := b.Run("sh", "-ec", script, repository, tree.Dir, fmt.Sprint(checkedCommits))
	if err != nil {
		return err
	}
	commits := strings.Fields(listed)
	var certain, withAny int
	for _, commit := range commits {
		if _, err := tree.Run("git", "checkout", "-qf", commit); err != nil {
			return err
		}
		answer, err := rig.JSON[api.Check](tree, "check", "HEAD~")
		if err != nil {
			return fmt.Errorf("%s: %w", commit, err)
		}
		certain += min(answer.Certain, 1)
		withAny += min(answer.Total, 1)
		if b.misses && answer.Total > 0 {
			p := answer.Problems[0]
			fmt.Printf("%.8s, %d certain: %s: %s:%d\n", commit, answer.Certain, p.Message, p.Path, p.Line.Line)
		}
	}
	fmt.Printf("| %s | %d | %d | %d |\n", filepath.Base(repository), len(commits), certain, withAny-certain)
	return nil
}
