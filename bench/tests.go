package main

// The suite "tests" edits one function at a time, and holds the tests that vidx lists against those that really run it.

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/bench/internal/probe"
	"github.com/vidx/vidx/internal/test/rig"
)

const (
	probedFunctions = 220
	editedFunctions = 80
)

// inCheckouts calls measure with each checkout that the flags choose, set up to be indexed by keywords.
func (b *bench) inCheckouts(
	languages []judgedLanguage, measure func(rig.Tree, judgedLanguage, judgedRepository) error,
) error {
	if b.checkouts == "" {
		return fmt.Errorf("%w -checkouts", errMissing)
	}
	for _, language := range languages {
		for _, repository := range language.choose(b.only, b.heldOut) {
			folder, err := filepath.Abs(filepath.Join(b.checkouts, repository.name))
			if err != nil || !exists(folder) {
				fmt.Printf("| %s | no checkout |\n", repository.name)
				continue
			}
			tree := b.In(folder).With("VIDX_MODEL=none")
			if changed, err := tree.Run("git", "status", "--porcelain"); changed != "" || err != nil {
				return fmt.Errorf("%s has changes, and this suite edits its files", folder)
			}
			if err := measure(tree, language, repository); err != nil {
				return fmt.Errorf("%s: %w", repository.name, err)
			}
		}
	}
	return nil
}

func (b *bench) tests(context.Context) error {
	fmt.Println("| Repository | Edits | A right test in the first ten | In the first tenth | Right tests in --all |",
		"Share of the suite in --all |")
	return b.inCheckouts([]judgedLanguage{
		{
			name: "python", tuning: repositories{{name: "linkding"}, {name: "flask"}},
			heldOut: repositories{{name: "babybuddy"}},
		},
		{name: "go", tuning: repositories{{name: "miniflux"}, {name: "gin"}}, heldOut: repositories{{name: "chi"}}},
		{name: "typescript", tuning: repositories{{name: "hono"}, {"bulletproof-react", "apps/react-vite"}}},
		{name: "rust", tuning: repositories{{"ripgrep", "crates"}}},
	}, b.scoreTests)
}

// sampleOf returns some of a checkout's elements outside its tests, always the same ones, by path and line.
func sampleOf(tree rig.Tree, language, folder, kinds string, size int) ([]api.Place, error) {
	if _, err := tree.Run("vidx", "sync"); err != nil {
		return nil, err
	}
	listed, err := rig.JSON[[]api.Place](tree, "ls", "--no-tests", "--lang", language, "--kind", kinds, "./"+folder)
	listed = slices.CompactFunc(listed, func(a, b api.Place) bool { return a.Path == b.Path && a.Symbol == b.Symbol })
	var sample []api.Place
	chosen := sameChance().Perm(len(listed))[:min(size, len(listed))]
	slices.Sort(chosen)
	for _, i := range chosen {
		sample = append(sample, listed[i])
	}
	return sample, err
}

func sameChance() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func textOf(tree rig.Tree, path string) string {
	text, _ := os.ReadFile(filepath.Join(tree.Dir, path)) // vidx has just listed it.
	return string(text)
}

// truthOfTests runs the whole suite, which takes minutes.
func truthOfTests(tree rig.Tree, language, folder string) (functions []probe.Function, err error) {
	sample, err := sampleOf(tree, language, folder, "function,method", probedFunctions)
	if err != nil {
		return nil, err
	}
	for _, place := range sample {
		if head := probe.HeadOf(strings.Split(textOf(tree, place.Path), "\n"), place); head > 0 {
			functions = append(functions, probe.Function{Place: place, Head: head})
		}
	}
	return functions, probe.Run(tree, functions, tree.Try("git", "config", testsKey).Stdout)
}

func (b *bench) scoreTests(tree rig.Tree, language judgedLanguage, repository judgedRepository) error {
	functions, err := keptList(tree, "bench-tests", func() ([]probe.Function, error) {
		return truthOfTests(tree, language.name, repository.project)
	})
	if err != nil {
		return err
	}
	functions = slices.DeleteFunc(functions, func(f probe.Function) bool { return len(f.Tests) == 0 })
	sameChance().Shuffle(len(functions), func(i, j int) { functions[i], functions[j] = functions[j], functions[i] })
	functions = functions[:min(len(functions), editedFunctions)]
	var inTen, inTenth, right, listedRight, share float64
	for _, f := range functions {
		answer, err := testsAfterEdit(tree, f)
		if err != nil {
			return err
		}
		first := len(answer.Results) + answer.Examined.Tests
		for _, noted := range f.Tests {
			right++
			if i := slices.IndexFunc(answer.Results, func(t api.Test) bool { return probe.Covers(t, noted) }); i >= 0 {
				listedRight, first = listedRight+1, min(first, i)
			} else if b.misses {
				fmt.Printf("unlisted %q for %s:%d\n", noted, f.Path, f.Head)
			}
		}
		const ten = 10
		if first < ten {
			inTen++
		} else if b.misses {
			fmt.Printf("late %s:%d %s at %d, such as %q\n", f.Path, f.Head, f.Symbol, first+1, f.Tests[0])
		}
		if first < (answer.Examined.Tests+ten-1)/ten {
			inTenth++
		}
		share += float64(answer.Total) / float64(answer.Examined.Tests)
	}
	edits := float64(len(functions))
	fmt.Printf("| %s | %.0f | %.3f | %.3f | %.4f | %.2f |\n",
		repository.name, edits, inTen/edits, inTenth/edits, listedRight/right, share/edits)
	return nil
}

// testsAfterEdit adds a comment without words to a function, so that only the function itself can lead to its tests.
func testsAfterEdit(tree rig.Tree, f probe.Function) (api.Tests, error) {
	comment := "//"
	if f.Language == "python" {
		comment = "#"
	}
	original := textOf(tree, f.Path)
	if err := tree.Write(f.Path, probe.Insert(original, f, comment)); err != nil {
		return api.Tests{}, err
	}
	answer, err := rig.JSON[api.Tests](tree, "tests", "--all", "HEAD")
	return answer, errors.Join(err, tree.Write(f.Path, original))
}
