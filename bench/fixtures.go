package main

// This file makes what the suites measure on: repositories, their indexes and a static model. All of it is kept in the
// bench's folder, so that only the first run has to make it.

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/test/rig"
)

// fillFunc writes the files of a new repository.
type fillFunc func(rig.Tree) error

// sub returns a folder below the bench's own.
func (b *bench) sub(name string) rig.Tree {
	return b.In(filepath.Join(b.Dir, name))
}

// goSource returns a folder of the Go distribution's source tree.
func (b *bench) goSource(folder string) string {
	goRoot := strings.TrimSpace(b.Try("go", "env", "GOROOT").Stdout)
	return filepath.Join(goRoot, "src", folder)
}

// copyOf fills a repository with a folder's files.
func copyOf(folder string) fillFunc {
	return func(tree rig.Tree) error {
		_, err := tree.Run("sh", "-ec", `cp -RP "$0"/. .; rm -rf .git`, folder)
		return err
	}
}

// kept returns the repository of this name, and makes it if no earlier run has. Its one commit has the tag "start".
func (b *bench) kept(name string, fill fillFunc) (rig.Tree, error) {
	tree := b.sub(name)
	if exists(tree.Dir) {
		return tree, nil
	}
	// The repository gets its name last, so that an interrupted run leaves nothing that looks complete.
	draft := b.sub(name + ".draft")
	if err := os.RemoveAll(draft.Dir); err != nil {
		return tree, err
	}
	if err := os.MkdirAll(draft.Dir, 0o777); err != nil {
		return tree, err
	}
	if err := fill(draft); err != nil {
		return tree, fmt.Errorf("filling the repository %s: %w", name, err)
	}
	// The original may track files that its own rules ignore.
	const commitAll = "chmod -R u+w .; git init -q; git add -Af; git commit -qm start; git tag start"
	if _, err := draft.Run("sh", "-ec", commitAll); err != nil {
		return tree, err
	}
	return tree, os.Rename(draft.Dir, tree.Dir)
}

// indexed returns a kept repository with an index that is up to date, and what it took to first build that index.
func (b *bench) indexed(name string, fill fillFunc, env ...string) (rig.Tree, firstSyncCost, error) {
	tree, err := b.kept(name, fill)
	if err != nil {
		return tree, firstSyncCost{}, err
	}
	tree = tree.With(env...)

	// The record is written last, so an index that has one is complete.
	recordPath := indexOf(tree).Path("bench.json")
	var first firstSyncCost
	err = rig.ReadJSON(recordPath, &first)
	if err == nil {
		_, err := tree.Run("sh", "-ec", "git reset -q --hard start; vidx sync")
		return tree, first, err
	}

	first, err = measureFirstSync(tree)
	if err != nil {
		return tree, first, err
	}
	data, err := json.Marshal(first)
	if err != nil {
		return tree, first, err
	}
	return tree, first, os.WriteFile(recordPath, data, 0o666)
}

// wholeTree returns the whole source of the Go distribution, indexed with the default model. That has filled a
// cache of its own, as a user's first index does.
func (b *bench) wholeTree() (rig.Tree, firstSyncCost, error) {
	return b.indexed("go", copyOf(b.goSource("")), ownCache(b.sub("go"))...)
}

// scratchCopy copies a repository with its index, for a suite that changes it. The caller removes the copy.
func (b *bench) scratchCopy(tree rig.Tree, name string) (rig.Tree, error) {
	scratch := tree.In(filepath.Join(b.Dir, name))
	_, err := b.Run("sh", "-ec", `rm -rf "$1"; cp -Rp "$0" "$1"`, tree.Dir, scratch.Dir)
	return scratch, err
}

func indexOf(tree rig.Tree) indexdir.Dir {
	return indexdir.At(filepath.Join(tree.Dir, ".git", "vidx"))
}

// staticModel returns the variable that chooses the static model. It distills the model if there is none yet.
func (b *bench) staticModel() (string, error) {
	const distill = `import sys, model2vec.distill as d
d.distill("sentence-transformers/all-MiniLM-L6-v2", pca_dims=256).save_pretrained(sys.argv[1])`
	if b.static == "" {
		b.static = filepath.Join(b.Dir, "static")
	}
	variable := "VIDX_MODEL=" + b.static
	if exists(filepath.Join(b.static, "model.safetensors")) {
		return variable, nil
	}
	if err := b.needModule("model2vec.distill"); err != nil {
		return "", fmt.Errorf("%w, or -static", err)
	}
	if _, err := b.Run(b.python, "-c", distill, b.static); err != nil {
		return "", err
	}
	return variable, nil
}

// needModule returns errMissing unless the bench's Python has a module.
func (b *bench) needModule(name string) error {
	outcome := b.Try(b.python, "-c", "import "+name)
	if outcome.Status != 0 {
		return fmt.Errorf("%w: the Python module %s", errMissing, name)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
