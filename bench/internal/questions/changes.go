package questions

// This file finds the functions that a change touched. They are the answers to the change's own description.

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/source"
)

// modifiedFiles returns the files that two revisions both have, with different contents.
func modifiedFiles(repo rig.Tree, before, after string) ([]string, error) {
	out, err := repo.Run("git", "diff-tree", "-r", "-z", "--name-only", "--diff-filter=M", before, after)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// changedFunctions returns the functions and methods of some files whose text differs in a later revision.
func changedFunctions(ctx context.Context, repo rig.Tree, before, after string, paths []string) ([]Answer, error) {
	var changed []Answer
	for _, path := range paths {
		oldTexts, err := functionTexts(ctx, repo, before, path)
		if err != nil {
			return nil, err
		}
		newTexts, err := functionTexts(ctx, repo, after, path)
		if err != nil {
			return nil, err
		}
		for _, symbol := range slices.Sorted(maps.Keys(oldTexts)) {
			if oldTexts[symbol] != newTexts[symbol] {
				changed = append(changed, Answer{Path: path, Symbol: symbol})
			}
		}
	}
	return changed, nil
}

// functionTexts returns the text of each function and method of a file, by its symbol. Overloads share one entry.
func functionTexts(ctx context.Context, repo rig.Tree, rev, path string) (map[string]string, error) {
	chunks, err := chunksAt(ctx, repo, rev, path)
	texts := map[string]string{}
	for _, c := range chunks {
		if c.Kind == "function" || c.Kind == "method" {
			texts[c.Symbol] += c.Text
		}
	}
	return texts, err
}

func chunksAt(ctx context.Context, repo rig.Tree, rev, path string) ([]chunk.Chunk, error) {
	data, err := repo.Run("git", "cat-file", "blob", rev+":"+path)
	if err != nil {
		return nil, err
	}
	text, _ := source.Decode([]byte(data), "")
	return chunk.Split(ctx, chunk.Language(path, text), text), nil
}
