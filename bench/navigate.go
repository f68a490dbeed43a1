package main

// The navigate suite times the commands that read code, each with its check for changes, beside rg for the same word.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/vidx/vidx/internal/test/rig"
)

// timedNames are functions of Go's tree, from one that is on a few lines to one that is on thousands.
func timedNames() []string {
	return []string{
		"closeIdleConns", "ParseCertificateRequest", "gcStart", "ReadVarint", "LookupHost", "ParseDuration",
		"NewScanner", "ReadFull", "Close",
	}
}

// timedCommand is a command that takes a name, and the ratio to rg that its median should stay within.
type timedCommand struct {
	args []string
	goal string
}

const navigateRounds = 9

func (b *bench) navigate(context.Context) error {
	tree, _, err := b.indexed("go-keywords", copyOf(b.goSource("")), "VIDX_MODEL=none")
	if err != nil {
		return err
	}
	if !newTrial(tree, "rg").isInstalled() {
		return fmt.Errorf("%w rg", errMissing)
	}
	commands := []timedCommand{
		{[]string{"def"}, "1.0"},
		{[]string{"grep", "-w"}, "0.9 for a rare word"},
		{[]string{"grep", "--vimgrep", "-w"}, "0.9 for a rare word"},
		{[]string{"callers"}, "3, and 3.5 for Close"},
	}
	byCommand := make([][]timedName, len(commands))
	for _, name := range timedNames() {
		timed, err := timeName(tree, name, commands)
		if err != nil {
			return err
		}
		for i := range commands {
			byCommand[i] = append(byCommand[i], timed[i])
		}
	}
	for i, command := range commands {
		printTimedNames(command, byCommand[i])
	}
	if err := timeMaps(tree); err != nil {
		return err
	}
	return timeChanges(tree)
}

// timeChanges times check and tests after an edit of one function, and of the first function in each of 50 files.
func timeChanges(tree rig.Tree) error {
	const edit = `git ls-files 'net/*.go' 'encoding/*.go' | grep -v _test | awk -v n="$0" 'NR % 5 == 0 && n-- > 0' |
		xargs perl -0pi -e 's/^(func .*\{)$/$1 \/\/ edited/m'`
	defer tree.Try("git", "checkout", "-q", ".")
	for _, c := range []struct{ files, goal string }{{"1", "5"}, {"50", "30"}} {
		if _, err := tree.Run("sh", "-ec", "git checkout -q .; "+edit, c.files); err != nil {
			return err
		}
		for _, command := range []string{"check", "tests"} {
			timed := comparison{
				name: command + " after an edit of " + c.files + " files, and rg", goal: c.goal, rounds: navigateRounds,
				subject: newTrial(tree, "vidx", command, "HEAD"), baseline: newTrial(tree, "rg", "-nw", "Close", "."),
			}
			if err := timed.run(); err != nil {
				return err
			}
		}
	}
	return nil
}

// timedName is the cost of one command for one name.
type timedName struct {
	name         string
	own, ripgrep cost
}

func (t timedName) ratio() float64 { return t.own.Time.Seconds() / t.ripgrep.Time.Seconds() }

func (t timedName) workRatio() float64 { return t.own.Work.Seconds() / t.ripgrep.Work.Seconds() }

func timeName(tree rig.Tree, name string, commands []timedCommand) ([]timedName, error) {
	trials := []trial{newTrial(tree, "rg", "-nw", name, ".")}
	for _, command := range commands {
		trials = append(trials, newTrial(tree, "vidx", append(slices.Clone(command.args), name)...))
	}
	costs, err := medianCosts(navigateRounds, trials...)
	if err != nil {
		return nil, err
	}
	var timed []timedName
	for _, own := range costs[1:] {
		timed = append(timed, timedName{name: name, own: own, ripgrep: costs[0]})
	}
	return timed, nil
}

func printTimedNames(command timedCommand, timed []timedName) {
	var peak int64
	fmt.Printf("\nvidx %v\n", command.args)
	for _, t := range timed {
		rg := t.ripgrep.Time.Round(time.Millisecond)
		const row = "  %-24s %s   rg %6s   ratio %5.2f, in processor time %5.2f\n"
		fmt.Printf(row, t.name, t.own, rg, t.ratio(), t.workRatio())
		peak = max(peak, t.own.Peak)
	}
	slices.SortFunc(timed, func(a, b timedName) int { return cmp.Compare(a.ratio(), b.ratio()) })
	const summary = "  median ratio %.2f, goal %s; most memory %d MB, goal 250\n"
	fmt.Printf(summary, timed[len(timed)/2].ratio(), command.goal, peak/1e6)
}

func timeMaps(tree rig.Tree) error {
	fmt.Println()
	for _, folder := range []string{".", "net/http"} {
		c := comparison{
			name: "map " + folder + ", and rg", goal: "3", rounds: navigateRounds,
			subject: newTrial(tree, "vidx", "map", folder), baseline: newTrial(tree, "rg", "-nw", "Close", "."),
		}
		if err := c.run(); err != nil {
			return err
		}
	}
	return nil
}
