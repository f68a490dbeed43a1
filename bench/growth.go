package main

// The growth suite measures how costs grow with the size of a repository, with its shape and with the age of its index.
// It uses the static model, except for the shapes, which are in shapes.go and scaling.go.

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

// repoSize describes a repository for variedCopies.
type repoSize struct {
	name   string
	copies int
	nth    int
}

func (b *bench) growth(ctx context.Context) error {
	if err := b.scaling(ctx); err != nil {
		return err
	}
	if err := b.compareShapes(); err != nil {
		return err
	}
	model, err := b.staticModel()
	if err != nil {
		return err
	}
	sizes := []repoSize{
		{name: "tenth", copies: 1, nth: 10},
		{name: "once", copies: 1, nth: 1},
		{name: "million", copies: 9, nth: 1},
	}
	for _, size := range sizes {
		if err := b.measureSize(size, model); err != nil {
			return err
		}
	}
	million := b.sub("million").With(model)
	if err := b.recall(ctx, "million (goals 0.95, and 3 times as fast)", million, 1, 0.667); err != nil {
		return err
	}
	return b.compareAged(b.sub("once").With(model))
}

// measureSize prints what an edit, a rename and a search cost in a repository of one size. The time of a sync that
// finds no change is taken off the first two, because scanning the tree grows with its size in any case.
func (b *bench) measureSize(size repoSize, model string) error {
	const rounds = 9
	tree, first, err := b.indexed(size.name, variedCopies(b.goSource(""), size.copies, size.nth), model)
	if err != nil {
		return err
	}
	file := "copy0/" + editedFile
	emptySync := newTrial(tree, "vidx", "sync")
	editSync := emptySync.after(committed(tree, editFunction(tree, file)))
	moveSync := emptySync.after(committed(tree, moveBackAndForth(tree, file)))

	costs, err := medianCosts(rounds, editSync, emptySync, searchWithoutSync(tree))
	if err != nil {
		return err
	}
	scanCost := costs[1]
	editTime := costs[0].Time - scanCost.Time
	searchCost := costs[2]

	costs, err = medianCosts(rounds, moveSync, emptySync)
	if err != nil {
		return err
	}
	moveTime := costs[0].Time - costs[1].Time

	fmt.Printf("%s, when first built: %s\n", size.name, first)
	fmt.Printf("  scan %s; beyond it, an edit %d ms, a rename %d ms; search --no-sync %s\n",
		scanCost, editTime.Milliseconds(), moveTime.Milliseconds(), searchCost)
	return nil
}

// compareAged compares a fresh index with a copy that has been through 1,000 syncs, each of an edit in another file.
func (b *bench) compareAged(fresh rig.Tree) error {
	aged, err := b.scratchCopy(fresh, "aged")
	if err != nil {
		return err
	}
	defer os.RemoveAll(aged.Dir)
	list, err := aged.Run("git", "ls-files", "*.go")
	if err != nil {
		return err
	}
	files := strings.Fields(list)
	for i := range 1000 {
		edit := editFunction(aged, files[i*7%len(files)])
		if err := edit(); err != nil {
			return err
		}
		if _, err := aged.Run("vidx", "sync"); err != nil {
			return err
		}
	}

	sizeRatio := float64(indexOf(aged).Size()) / float64(indexOf(fresh).Size())
	fmt.Printf("after 1,000 small syncs: %.2f times the size (goal 1.3)\n", sizeRatio)
	searches := comparison{
		name:     "search after them, and before",
		goal:     "1.3",
		subject:  searchWithoutSync(aged),
		baseline: searchWithoutSync(fresh),
	}
	return searches.run()
}
