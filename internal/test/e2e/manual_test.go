package e2e

// This test runs the console blocks of the README and the guide, in a clone of this repository and with the default
// model. The lines that a page shows below a command must be among those that it prints, in their order. An ellipsis
// stands for any text.

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/test/rig"
)

// guideStart is the commit at which both pages begin.
const guideStart = "d04fc5c8~"

// shownCommand is a command in a page, with the lines that stand below it.
type shownCommand struct {
	script string
	output []string
}

func TestTheManualShowsWhatItsCommandsPrint(t *testing.T) {
	t.Parallel()
	project, err := filepath.Abs(projectRoot)
	check(t, err)
	// With the cache, the second page embeds nothing.
	home := newRepo(t).withDefaultModel().with(rig.CacheOn)
	if home.In(project).Try("git", "cat-file", "-e", guideStart).Status != 0 {
		t.Skip("needs the history of vidx")
	}
	for i, page := range []string{"README.md", "docs/guide.md"} {
		r := home.beside(fmt.Sprint("clone", i))
		home.run("git", "clone", "-q", "--no-checkout", project, r.Dir)
		r.run("git", "checkout", "-q", guideStart)
		text, err := os.ReadFile(filepath.Join(project, page))
		check(t, err)
		commands := shownCommands(string(text))
		if len(commands) == 0 {
			t.Fatalf("%s shows no commands", page)
		}
		for _, command := range commands {
			checkShown(r, command)
		}
	}
}

func checkShown(r repo, command shownCommand) {
	script := command.script
	if strings.HasPrefix(script, "vidx check") {
		script = "! " + script // The pages show it finding a problem.
	}
	printed := r.sh(script)
	if strings.Contains(command.script, "git commit") {
		check(r.t, r.Settled())
	}
	rest := strings.Split(printed, "\n")
	for _, shown := range command.output {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(shown), "…", ".*") + "$")
		i := slices.IndexFunc(rest, pattern.MatchString)
		if i < 0 {
			r.t.Fatal(fmt.Sprintf("%s\nlacks, in its place:\n%s\nIt prints:\n%s", command.script, shown, printed))
		}
		rest = rest[i+1:]
	}
}

// shownCommands reads the console blocks of a page. A command follows "$ ", and its further lines follow ">".
func shownCommands(page string) []shownCommand {
	var commands []shownCommand
	for _, block := range firstGroups("(?s)```console\n(.*?)\n```", page) {
		for line := range strings.SplitSeq(block, "\n") {
			if script, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				commands = append(commands, shownCommand{script: script})
				continue
			}
			last := &commands[len(commands)-1]
			if more, continues := strings.CutPrefix(line, ">"); continues {
				last.script += "\n" + strings.TrimPrefix(more, " ")
			} else {
				last.output = append(last.output, line)
			}
		}
	}
	return commands
}
