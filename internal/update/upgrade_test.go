package update

import (
	"strings"
	"testing"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// publishOldChunks stores a file as an earlier chunker would have cut it, with
// the doc comment left out of the function. It describes that function, and returns its id.
func publishOldChunks(t *testing.T, store *storage.Store, text string) chunk.ID {
	chunks := chunk.Split(t.Context(), "go", text)
	function := &chunks[1]
	function.Text = strings.TrimPrefix(function.Text, "// a adds.\n")
	function.Start++
	function.ID = chunk.IDOf(function.Text)
	key := chunk.VersionKey{Digest: chunk.Sum(text), Language: "go", Chunker: chunk.Version - 1}
	versions := must(store.AddVersions([]chunk.FileVersion{{VersionKey: key, Parsed: chunk.Parsed{Chunks: chunks}}}))
	file := storage.File{Path: "a.go", Version: versions[0], Language: "go"}
	must(store.Publish(storage.Update{Checkout: workspace.MainCheckout, Put: []storage.File{file}}))

	described := storage.Content{Description: "Written once."}
	must(0, store.View(func(v storage.View) error {
		described.Chunk = v.ChunkNum(function.ID)
		return nil
	}))
	must(0, store.AddDescriptions([]storage.Content{described}, nil, ""))
	return function.ID
}

func TestNewChunkerReusesWhatItCan(t *testing.T) {
	const text = "package p\n\n// a adds.\nfunc a() int {\n\tx := 1\n\treturn x + 1\n}\n"
	ctx := t.Context()
	server := rig.NewServer()
	defer server.Close()
	w := must(workspace.Find(ctx, t.TempDir(), map[string]string{"embedUrl": server.URL, "model": "m"}))
	u := New(w, func(api.Progress) {}, nil)
	defer u.Close()
	store, model, err := u.openForWriting(ctx, configuredModel)
	must(0, err)
	oldID := publishOldChunks(t, store, text)
	f := finisher{
		workspace: w, store: store, cache: cache.New(0), progress: progress.NewReporter(),
		checkout: w.Checkout, model: model,
	}
	must(f.finish(ctx))
	server.Texts()

	must(0, rig.Tree{Dir: w.Root}.Write("a.go", text))
	report := must(u.Sync(ctx, api.SyncOptions{}))

	if want := (api.FileCounts{Unchanged: 1, Parsed: 1}); report.Files != want {
		t.Errorf("files: got %+v, want %+v", report.Files, want)
	}
	if texts := server.Texts(); len(texts) != 1 {
		t.Errorf("embedded %q, want only the function with its comment", texts)
	}
	old := must(cite.Show(ctx, w, u, oldID.String(), api.ShowOptions{}))
	successor := must(cite.Show(ctx, w, u, old.Successor, api.ShowOptions{}))
	if successor.Description != "Written once." {
		t.Errorf("the new chunk did not take over the description: %+v", successor)
	}
}
