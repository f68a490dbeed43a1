package e2e

// This file checks the central promise: after any history, one sync leaves an index that answers as one built from
// nothing does. The index built from nothing is called the reference.

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/test/rig"
)

// convergenceQuery has words that most chunks of the tests' files contain.
const convergenceQuery = "func return the package len"

// converged checks that the index is fresh, that every live chunk has its vector, and that it lists and finds what the
// reference does. It does not sync the index.
func converged(tree rig.Tree) error {
	status, err := rig.JSON[api.Status](tree, "status")
	if err != nil {
		return err
	}
	if !status.Fresh || status.Vectors != status.Chunks {
		return fmt.Errorf("the index is not complete: %+v", status)
	}

	gitDir, err := os.MkdirTemp("", "vidx-reference-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(gitDir)
	reference, err := buildReference(tree, gitDir)
	if err != nil {
		return fmt.Errorf("building the reference: %w", err)
	}

	if err := sameAnswer("ls", tree, reference, listChunks); err != nil {
		return err
	}
	if status.Chunks == 0 {
		return nil
	}
	if err := sameAnswer("semantic search", tree, reference, findBy("semantic")); err != nil {
		return err
	}
	return sameAnswer("keyword search", tree, reference, findBy("keyword"))
}

// buildReference indexes the same files where they are, under a new git directory that has the same configuration.
func buildReference(tree rig.Tree, gitDir string) (rig.Tree, error) {
	// A file that is both tracked and ignored is indexed, so the new repository has to track it too.
	const script = `git init -q
		git config include.path "$0"
		(unset GIT_DIR GIT_WORK_TREE; git -C "$1" ls-files -zci --exclude-standard) |
			git -C "$1" update-index --add --remove -z --stdin
		vidx sync`
	root, config := rootAndConfig(tree)
	reference := tree.With(
		"GIT_DIR="+gitDir,
		"GIT_WORK_TREE="+root,
		"VIDX_API_KEY="+rig.ReferenceKey,
		// The reference takes nothing from a shared index or from the cache.
		"VIDX_SHARED_URL= ",
		"VIDX_CACHE_SIZE=0",
	)
	_, err := reference.Run("sh", "-ec", script, config, root)
	return reference, err
}

// rootAndConfig returns the root of the working tree and the path of its git configuration.
func rootAndConfig(tree rig.Tree) (root, config string) {
	out, err := tree.Run("git", "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir")
	if err != nil {
		return tree.Dir, os.DevNull // It is a plain folder.
	}
	paths := strings.Split(out, "\n")
	return paths[0], filepath.Join(paths[1], "config")
}

// question asks an index something, and returns the answer as lines that can be compared.
type question func(rig.Tree) ([]string, error)

// sameAnswer asks both indexes a question, and reports the first line in which their answers differ.
func sameAnswer(name string, tree, reference rig.Tree, answerOf question) error {
	got, err := answerOf(tree)
	if err != nil {
		return err
	}
	want, err := answerOf(reference)
	if err != nil {
		return fmt.Errorf("asking the reference: %w", err)
	}
	for i := range max(len(got), len(want)) {
		if lineAt(got, i) != lineAt(want, i) {
			return fmt.Errorf("%s differs in line %d: the index has\n%s\nand one built from nothing has\n%s",
				name, i+1, lineAt(got, i), lineAt(want, i))
		}
	}
	return nil
}

func lineAt(lines []string, i int) string {
	if i >= len(lines) {
		return "no more lines"
	}
	return lines[i]
}

func listChunks(tree rig.Tree) ([]string, error) {
	places, err := rig.JSON[[]json.RawMessage](tree, "ls")
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, place := range places {
		lines = append(lines, string(place))
	}
	return lines, nil
}

// findBy returns the question that lists every result of a search in its order, with its score, its id and all of its
// places. It searches with a limit that no test reaches, so that no result is cut off.
func findBy(mode string) question {
	return func(tree rig.Tree) ([]string, error) {
		found, err := rig.JSON[api.Results](tree,
			"search", "--no-sync", "--mode", mode, "--vectors", "exact", "-n", "100000", convergenceQuery)
		if err != nil {
			return nil, err
		}
		if mode == "semantic" && len(found.Results) == 0 {
			return nil, errors.New("semantic search finds nothing, though the index has chunks")
		}
		var lines []string
		for _, result := range found.Results {
			lines = append(lines, fmt.Sprintf("%.6f %+v also %+v", result.Score, result.Place, result.Also))
		}
		return lines, nil
	}
}

func placesOf(result api.Result) []api.Place {
	return append([]api.Place{result.Place}, result.Also...)
}
