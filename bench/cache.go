package main

// The cache suite measures an index that is built from the machine's cache of vectors. In every other suite that
// cache is off or starts empty, so no time that is given for a model gains by it.

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/model/hub"
	"github.com/vidx/vidx/internal/test/rig"
)

// ownCache returns the variables that turn the cache on, and put it into a repository's git directory. So the user's
// own cache is neither read nor filled. The models stay where they are.
func ownCache(tree rig.Tree) []string {
	dir := cacheOf(tree)
	return []string{rig.CacheOn, "HOME=" + dir, "XDG_CACHE_HOME=" + dir, "HF_HOME=" + hub.Home()}
}

func cacheOf(tree rig.Tree) string { return filepath.Join(tree.Dir, ".git", "bench-cache") }

func (b *bench) cache(context.Context) error {
	tree, first, err := b.wholeTree()
	if err != nil {
		return err
	}
	fmt.Println("first clone, when its index was built:", first)

	second := tree.In(filepath.Join(b.Dir, "second"))
	defer os.RemoveAll(second.Dir)
	if _, err := b.Run("sh", "-ec", `rm -rf "$1"; git clone -q "$0" "$1"`, tree.Dir, second.Dir); err != nil {
		return err
	}
	again, err := measureFirstSync(second)
	if err != nil {
		return err
	}
	status, err := rig.JSON[api.Status](second, "status")
	if err != nil {
		return err
	}
	fmt.Println("second clone,", again)
	fmt.Printf("it embedded %d chunks (goal 0), and the cache takes %d MB\n",
		status.LastSync.Chunks.Embedded, status.Cache.Bytes/1e6)
	printRatio("until fresh, and until keywords answer", "1.5", cost{Time: again.Fresh}, cost{Time: again.Keywords})
	return nil
}
