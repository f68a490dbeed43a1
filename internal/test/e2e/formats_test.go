package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/storage"
)

// TestStoredIndexesOpenWhole opens an index of every format that was ever released, from testdata/formats. Each must
// keep its vectors, descriptions and lineage. With -update, the test first stores an index of a new format.
func TestStoredIndexesOpenWhole(t *testing.T) {
	t.Parallel()
	if *update {
		storeIndexIfMissing(t, storage.Format())
	}
	for format := 1; format <= storage.Format(); format++ {
		r := newRepo(t).describing()
		writeStoredTree(r, "2")
		r.run("tar", "-xzf", archiveOf(t, format), "--no-same-owner", "-C", ".git")

		found := r.search("--no-sync", "--mode", "semantic", "--vectors", "graph", "func cited int return 2")
		equal(t, "hit by meaning", found.Results[0].Name, "cited")
		contains(t, r.search("--no-sync", "stored1").Results[0].Description, "aardvark")

		oldID := chunk.IDOf("func cited() int { return 1 }").String()
		cited := ask[api.Citation](r, "show", "--no-sync", oldID)
		equal(t, "successor", cited.Successor, found.Results[0].ID)

		r.sync()
		equal(t, "calls to models", r.modelCalls(), 0)
		r.run("vidx", "doctor")
	}
}

func archiveOf(t *testing.T, format int) string {
	t.Helper()
	path, err := filepath.Abs(fmt.Sprintf("%s/testdata/formats/%d.tar.gz", projectRoot, format))
	check(t, err)
	return path
}

// storeIndexIfMissing syncs twice, with an edit in between. The first sync seals a graph segment, and the second adds
// an open segment and lineage.
func storeIndexIfMissing(t *testing.T, format int) {
	t.Helper()
	archive := archiveOf(t, format)
	_, err := os.Stat(archive)
	if err == nil {
		return
	}
	r := newRepo(t).describing()
	writeStoredTree(r, "1")
	r.sync()
	writeStoredTree(r, "2")
	r.sync()
	r.run("tar", "-czf", archive, "--exclude", "sync.log", "--exclude", "listings", "-C", ".git", "vidx")
}

// writeStoredTree writes the files of the stored indexes, which have enough chunks to fill a graph segment. The
// function cited returns the given value.
func writeStoredTree(r repo, value string) {
	r.sh("seq -f '# %g' 1030 >many.md")
	r.write("a.go", goFile("stored", 2)+"\nfunc cited() int { return "+value+" }\n")
}

// oldChunksRepo returns a repository with files in many languages, and with the index that the first release made of
// them. It also returns the places that this release listed.
func oldChunksRepo(t *testing.T) (repo, []api.Place) {
	t.Helper()
	archive, err := filepath.Abs(projectRoot + "/testdata/formats/chunker1.tar.gz")
	check(t, err)
	r := newRepo(t).describing()
	r.run("tar", "-xzf", archive, "--no-same-owner")
	var places []api.Place
	check(t, json.Unmarshal([]byte(r.sh("cat .git/places.json")), &places))
	return r, places
}

func TestAnUpgradeKeepsEveryIDAndEmbedsOnlyNewText(t *testing.T) {
	t.Parallel()
	r, before := oldChunksRepo(t)
	report := r.sync()
	equal(t, "files parsed", report.Files.Parsed, r.status().Files)

	after := ask[[]api.Place](r, "ls")
	newIDs := map[string]bool{}
	for _, place := range after {
		newIDs[place.ID] = true
	}
	stays := func(old api.Place) bool { return newIDs[old.ID] }
	gone := slices.DeleteFunc(slices.Clone(before), stays)
	for _, old := range before {
		delete(newIDs, old.ID)
	}
	// Most chunks keep their text, and each of the others is embedded once.
	if len(newIDs) == 0 || len(newIDs) > len(after)/2 {
		t.Errorf("%d of %d chunks are new", len(newIDs), len(after))
	}
	equal(t, "chunks embedded", report.Chunks.Embedded, len(newIDs))

	for _, old := range gone {
		checkLeadsToItsLines(r, old, before)
	}
	r.converged()
	r.run("vidx", "doctor")
}

// The archive has files with nested functions, components and tests, and the index that release 4142b7b made of them.
func TestAnUpgradeAddsElementsAndAsksNoModel(t *testing.T) {
	t.Parallel()
	archive, err := filepath.Abs(projectRoot + "/testdata/formats/chunker3.tar.gz")
	check(t, err)
	r := newRepo(t).describing()
	r.run("tar", "-xzf", archive, "--no-same-owner")
	ids := func() (ids []string) {
		for _, place := range ask[[]api.Place](r, "ls") {
			ids = append(ids, place.ID)
		}
		return ids
	}
	before := ids()
	contains(t, r.run("vidx", "callers", "--no-sync", "post"), "Page.tsx") // The old facts are not read.

	contains(t, r.run("vidx", "callers", "post"), "Page.save")
	r.sync()
	equal(t, "calls to models", r.modelCalls(), 0)
	equal(t, "whether the ids are the same", slices.Equal(ids(), before), true)
	r.converged()
	r.run("vidx", "doctor")
}

// checkLeadsToItsLines checks that an old id leads to a place on the lines of one that it had. The raw JSON of a
// notebook has lines that are in no chunk any more, so there it only has to lead into the same file.
func checkLeadsToItsLines(r repo, old api.Place, before []api.Place) {
	cited := ask[api.Citation](r, "show", "--no-sync", old.ID)
	for _, now := range slices.Concat(cited.Locations, cited.SuccessorLocations) {
		isOldPlace := func(p api.Place) bool {
			overlaps := p.StartLine <= now.EndLine && now.StartLine <= p.EndLine
			return p.ID == old.ID && p.Path == now.Path && (overlaps || now.Language == "jupyter")
		}
		if slices.ContainsFunc(before, isOldPlace) {
			return
		}
	}
	check(r.t, fmt.Errorf("%+v leads to %+v", old, cited))
}

func TestAnUpgradeFollowsAFileThatWasAlsoEdited(t *testing.T) {
	t.Parallel()
	r, before := oldChunksRepo(t)
	r.sh("echo '// One more line.' >>Pool.m")
	r.sync()
	old := before[slices.IndexFunc(before, func(p api.Place) bool { return p.Path == "Pool.m" })]
	checkLeadsToItsLines(r, old, before)
}

func TestAnOldIndexThatCannotBeWrittenSaysWhatToDo(t *testing.T) {
	t.Parallel()
	r, _ := oldChunksRepo(t)
	for _, question := range [][]string{{"search", "--mode", "keyword", "take"}, {"ls", "Pool.java"}} {
		outcome := r.runWithReadOnlyIndex(question...)
		contains(t, outcome.Stderr, "an earlier release made the index")
		equal(t, "status of "+question[0], outcome.Status, 2)
	}
	r.sync()
	contains(t, r.runWithReadOnlyIndex("ls", "Pool.java").Stdout, "take")
}
