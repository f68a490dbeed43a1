package main

// The first suite measures how long it takes to build an index from nothing, beside the search tool semble.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// firstSyncCost is what a first sync took.
type firstSyncCost struct {
	Keywords time.Duration // until readers could search by keywords
	Source   time.Duration // until all source outside tests and data had its vectors
	Fresh    time.Duration // until readers saw that no chunk was pending
	Whole    cost          // of the whole process, which also builds the graph and merges keywords
	Bytes    int64
	Chunks   int

	sourceChunks *num.ChunkSet
}

func (f firstSyncCost) String() string {
	return fmt.Sprintf("%d chunks: keywords %.1fs, source %.1fs, fresh %.1fs, all %s, %d MB on disk",
		f.Chunks, f.Keywords.Seconds(), f.Source.Seconds(), f.Fresh.Seconds(), f.Whole, f.Bytes/1e6)
}

// measureFirstSync removes a repository's index and its own cache, and builds them again. Meanwhile it watches the
// index as a reader would.
func measureFirstSync(tree rig.Tree) (firstSyncCost, error) {
	var first firstSyncCost
	if err := errors.Join(os.RemoveAll(indexOf(tree).Path()), os.RemoveAll(cacheOf(tree))); err != nil {
		return first, err
	}
	start := time.Now()
	var whole cost
	done := make(chan error)
	go func() {
		var err error
		whole, err = measure(tree.Command("vidx", "sync"))
		done <- err
	}()

	for {
		// Looking less often as time passes keeps the error near 1%, and takes little from the sync.
		interval := max(time.Since(start)/100, 20*time.Millisecond)
		select {
		case <-time.After(interval):
			first.observe(tree, time.Since(start))
		case err := <-done:
			first.observe(tree, time.Since(start))
			first.Whole = whole
			first.Bytes = indexOf(tree).Size()
			return first, err
		}
	}
}

// observe notes the time of each state that the index has reached since the last call. It ignores errors, because the
// index may not exist yet, and the sync itself reports anything else.
func (f *firstSyncCost) observe(tree rig.Tree, elapsed time.Duration) {
	if f.Fresh != 0 {
		return
	}
	store, err := storage.Open(indexOf(tree))
	if err != nil {
		return
	}
	defer store.Close()
	_ = store.View(func(v storage.View) error {
		checkout := v.Checkout(workspace.MainCheckout)
		if checkout.Generation == 0 {
			return nil // Nothing is published yet.
		}
		f.Chunks = checkout.Chunks.Len()
		if f.Keywords == 0 {
			f.Keywords = elapsed
			f.sourceChunks = sourceChunks(v)
		}
		backlog := v.Backlog(checkout, v.Model(), false)
		if f.Source == 0 && backlog.EmbedCode.And(f.sourceChunks).IsEmpty() {
			f.Source = elapsed
		}
		if backlog.Empty() {
			f.Fresh = elapsed
		}
		return nil
	})
}

// sourceChunks returns the chunks of the files that are neither tests nor data.
func sourceChunks(v storage.View) *num.ChunkSet {
	var docs []num.Doc
	for _, f := range v.Files(workspace.MainCheckout, "") {
		if source.RoleOf(f.Path) > source.Test && !source.HasDataFormat(f.Path) {
			docs = append(docs, f.Doc)
		}
	}
	return v.ChunksOf(docs)
}

func (b *bench) firstIndex(context.Context) error {
	model, err := b.staticModel()
	if err != nil {
		return err
	}
	tree, err := b.kept("go-static", copyOf(b.goSource("")))
	if err != nil {
		return err
	}
	first, err := measureFirstSync(tree.With(model))
	if err != nil {
		return err
	}
	fmt.Println("static model,", first)
	return b.compareWithSemble(tree, first)
}

// compareWithSemble has semble index the same tree with the same model, which it does on its first search.
func (b *bench) compareWithSemble(tree rig.Tree, first firstSyncCost) error {
	if err := b.needModule("semble"); err != nil {
		return err
	}
	cache := filepath.Join(b.Dir, "semble")
	if err := os.RemoveAll(cache); err != nil {
		return err
	}
	sembleTree := tree.With("SEMBLE_MODEL_NAME="+b.static, "SEMBLE_CACHE_LOCATION="+cache)
	sembleSearch := newTrial(sembleTree, b.python, "-c", "from semble.cli import main; main()", "search", timedQuery)
	semble, err := sembleSearch.run()
	if err != nil {
		return err
	}

	fmt.Printf("semble, %d MB on disk\n", indexdir.At(cache).Size()/1e6)
	peak := first.Whole.Peak
	printRatio("until keyword search answers, and semble", "0.2", cost{Time: first.Keywords, Peak: peak}, semble)
	printRatio("until fresh, and semble", "0.25", cost{Time: first.Fresh, Peak: peak}, semble)
	printRatio("until the graph is built, and semble", "none", first.Whole, semble)
	searches := comparison{
		name:     "search, and semble's",
		goal:     "none",
		rounds:   1,
		subject:  newTrial(tree, "vidx", "search", timedQuery),
		baseline: sembleSearch,
	}
	return searches.run()
}
