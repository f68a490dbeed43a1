package main

// This suite compares what "vidx callers" lists with what each language's own tools say.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/bench/internal/oracle"
	"github.com/vidx/vidx/internal/test/rig"
)

// targetsPerRepository is the most functions and methods whose callers are asked for.
const targetsPerRepository = 150

// judgedLanguage is a language with its oracle and the repositories in which it is measured.
type judgedLanguage struct {
	name    string
	oracle  oracle.Oracle
	tuning  []judgedRepository
	heldOut []judgedRepository
}

// judgedRepository is a folder of -checkouts, and the part of it that the oracle compiles.
type judgedRepository struct {
	name, project string
}

func judgedLanguages(python string) []judgedLanguage {
	type repositories = []judgedRepository
	return []judgedLanguage{
		{"go", oracle.Go(), repositories{{"gin", "."}, {"caddy", "."}}, repositories{{"chi", "."}}},
		{"python", oracle.Python(python),
			repositories{{"flask", "src"}, {"requests", "src"}}, repositories{{"httpx", "."}}},
		{"typescript", oracle.TypeScript(),
			repositories{{"hono", "tsconfig.spec.json"}, {"trpc", "packages/server/tsconfig.json"}},
			repositories{{"zod", "packages/zod/tsconfig.json"}}},
		{"java", oracle.Java(), repositories{{"gson", "gson"}, {"jsoup", "."}}, repositories{{"commons-csv", "."}}},
		{"rust", oracle.Rust(), repositories{{"ripgrep", "."}, {"fd", "."}}, repositories{{"indexmap", "."}}},
		{"c", oracle.C(python), repositories{{"libuv", "build"}, {"jq", "build"}}, repositories{{"zlib", "build"}}},
	}
}

func (b *bench) callers(context.Context) error {
	if b.checkouts == "" {
		return fmt.Errorf("%w -checkouts", errMissing)
	}
	fmt.Println("| Language | Repository | Targets | True calls | Certain ones that are right |",
		"True ones marked certain | True ones listed | Possible ones for each true one | Certain ones not judged |")
	chosen := 0
	for _, language := range judgedLanguages(b.python) {
		repositories := language.choose(b.only, b.heldOut)
		chosen += len(repositories)
		if err := b.scoreLanguage(language, repositories); err != nil {
			return err
		}
	}
	if chosen == 0 {
		return fmt.Errorf("-only %s names no language or repository; a held-out one needs -held-out", b.only)
	}
	return nil
}

// choose returns the repositories that the flags -only and -held-out ask for.
func (l judgedLanguage) choose(only string, heldOut bool) []judgedRepository {
	all := l.tuning
	if heldOut {
		all = l.heldOut
	}
	var chosen []judgedRepository
	for _, repository := range all {
		if only == "" || only == l.name || only == repository.name {
			chosen = append(chosen, repository)
		}
	}
	return chosen
}

// scoreLanguage prints a row for each repository, and one for all of them if there are several.
func (b *bench) scoreLanguage(language judgedLanguage, repositories []judgedRepository) error {
	if len(repositories) == 0 {
		return nil
	}
	if err := language.oracle.Check(b.Tree); err != nil {
		fmt.Printf("| %s | skipped: %q |\n", language.name, err)
		return nil
	}
	var total oracle.Score
	for _, repository := range repositories {
		folder, err := filepath.Abs(filepath.Join(b.checkouts, repository.name))
		if err != nil {
			return err
		}
		if !exists(folder) {
			fmt.Printf("| %s | %s | no checkout |\n", language.name, repository.name)
			continue
		}
		files, err := language.oracle.Ask(b.In(folder), repository.project)
		if err != nil {
			return fmt.Errorf("%s: %w", repository.name, err)
		}
		score, err := b.scoreCheckout(b.In(folder), files)
		if err != nil {
			return fmt.Errorf("%s: %w", repository.name, err)
		}
		fmt.Println(scoreRow(language.name, repository.name, score))
		total.Add(score)
	}
	if len(repositories) > 1 {
		fmt.Println(scoreRow(language.name, "all", total))
	}
	return nil
}

// scoreCheckout indexes a copy of a checkout, and asks for the callers of a sample of the targets in the index.
func (b *bench) scoreCheckout(checkout rig.Tree, files []oracle.File) (oracle.Score, error) {
	tree, err := b.indexedCopy(checkout)
	if err != nil {
		return oracle.Score{}, err
	}
	status, err := rig.JSON[struct{ Skipped []oracle.Place }](tree, "status", "--all")
	if err != nil {
		return oracle.Score{}, err
	}
	isSkipped := func(path string) bool { return slices.Contains(status.Skipped, oracle.Place{Path: path}) }
	score, misses, err := askCallers(tree, oracle.NewTruth(oracle.Without(files, isSkipped)))
	if err != nil || !b.misses {
		return score, err
	}
	for _, miss := range misses {
		text, err := lineAt(checkout.Dir, miss.Place)
		if err != nil {
			return score, err
		}
		fmt.Printf("%s %s@%s %s: %s\n", miss.Kind, miss.Target.Name, miss.Target.Place, miss.Place, text)
	}
	return score, nil
}

// indexedCopy returns a kept copy of a checkout's tracked files, indexed without a model.
func (b *bench) indexedCopy(checkout rig.Tree) (rig.Tree, error) {
	commit, err := checkout.Run("git", "rev-parse", "--short=10", "HEAD")
	if err != nil {
		return rig.Tree{}, err
	}
	name := filepath.Base(checkout.Dir) + "-" + strings.TrimSpace(commit)
	tree, err := b.kept(name, func(tree rig.Tree) error {
		_, err := checkout.Run("git", "checkout-index", "--all", "--prefix="+tree.Dir+"/")
		return err
	})
	if err != nil {
		return tree, err
	}
	tree = tree.With("VIDX_MODEL=none")
	_, err = tree.Run("vidx", "sync")
	return tree, err
}

// askCallers scores the vidx of a tree. A target that vidx refuses is reported, and counts as one without callers.
func askCallers(tree rig.Tree, truth oracle.Truth) (oracle.Score, []oracle.Miss, error) {
	type answer struct{ Results []oracle.Listed }
	var total oracle.Score
	var misses []oracle.Miss
	var refusals []error
	targets := truth.Sample(targetsPerRepository)
	for _, target := range targets {
		listed, err := rig.JSON[answer](tree, "callers", "--no-sync", "--", target.String())
		if err != nil {
			refusals = append(refusals, err)
		}
		score, missed := truth.Judge(target, listed.Results)
		total.Add(score)
		misses = append(misses, missed...)
	}
	if len(refusals) > 0 && len(refusals) == len(targets) {
		return total, nil, refusals[0]
	}
	for _, err := range refusals {
		fmt.Printf("refused %q\n", err)
	}
	return total, misses, nil
}

func lineAt(root string, place oracle.Place) (string, error) {
	text, err := os.ReadFile(filepath.Join(root, place.Path))
	if err != nil {
		return "", err
	}
	lines := strings.Split(string(text), "\n")
	if place.Line < 1 || place.Line > len(lines) {
		return "", fmt.Errorf("there is no line %s", place)
	}
	return strings.TrimSpace(lines[place.Line-1]), nil
}

func scoreRow(language, repository string, s oracle.Score) string {
	share := func(part, whole int) string {
		if whole == 0 {
			return "-"
		}
		return fmt.Sprintf("%.3f", float64(part)/float64(whole))
	}
	right := share(s.TrueCertain, s.TrueCertain+s.WrongCertain)
	certain := share(s.TrueCertain, s.True)
	listed := share(s.TrueCertain+s.TruePossible, s.True)
	return fmt.Sprintf("| %s | %s | %d | %d | %s | %s | %s | %s | %d |",
		language, repository, s.Targets, s.True, right, certain, listed, share(s.Possible, s.True), s.Unjudged)
}
