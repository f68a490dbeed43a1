package main

// The keywords suite builds a first index without a model, beside the first release, which stored no elements and no
// facts. It takes Go's tree, and the repositories of -repos.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

func (b *bench) keywords(context.Context) error {
	release, err := rig.BuildRelease(b.sub("release").Dir)
	if err != nil {
		return err
	}
	tree, err := b.kept("go-keywords", copyOf(b.goSource("")))
	if err != nil {
		return err
	}
	if err := compareFirstIndexes(tree, release); err != nil {
		return err
	}
	for source := range strings.FieldsFuncSeq(b.repos, func(r rune) bool { return r == ',' }) {
		tree, err := b.cloneInto("keywords", source)
		if err != nil {
			return err
		}
		if _, err := tree.Run("git", "reset", "-q", "--hard"); err != nil {
			return err
		}
		if err := compareFirstIndexes(tree, release); err != nil {
			return err
		}
	}
	return nil
}

func compareFirstIndexes(tree rig.Tree, release string) error {
	const rounds = 3
	tree = tree.With("VIDX_MODEL=none")
	sizes := map[string]int64{}
	firstSync := func(program string) trial {
		return trial{call: func() (cost, error) {
			spent, err := measure(tree.Command(program, "sync"))
			if err != nil {
				return spent, err
			}
			sizes[program] = indexOf(tree).Size()
			return spent, os.RemoveAll(indexOf(tree).Path())
		}}
	}
	costs, err := medianCosts(rounds, firstSync("vidx"), firstSync(release))
	if err != nil {
		return err
	}
	printRatio(filepath.Base(tree.Dir)+", and release "+rig.Release, "1.3", costs[0], costs[1])
	now, before := float64(sizes["vidx"])/1e6, float64(sizes[release])/1e6
	fmt.Printf("  on disk %.1f MB, and %.1f MB: ratio %.2f, goal 1.25\n", now, before, now/before)
	return nil
}
