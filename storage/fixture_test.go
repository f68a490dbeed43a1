package storage

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/storage/internal/catalog"
)

const (
	mainKey   = "." // This is the checkout that most tests use.
	dimension = 16
	rowSize   = 20 + dimension
)

var model = embed.Model{Name: "test", Identity: "test model"}

// index is a real index in a folder of its own. Its methods fail the test on any error.
type index struct {
	*Store
	t *testing.T
}

func newIndex(t *testing.T) *index { return createIndex(t, indexdir.At(t.TempDir())) }

func createIndex(t *testing.T, dir indexdir.Dir) *index {
	t.Helper()
	s, err := Create(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	must(t, s.UseModel(model))
	return &index{Store: s, t: t}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func equalList[T comparable](t *testing.T, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// versionOf returns a file version with one chunk, on a line of its own, for each text.
func versionOf(texts ...string) chunk.FileVersion {
	key := chunk.VersionKey{Digest: chunk.Sum(strings.Join(texts, "\n")), Language: "go", Chunker: 1}
	version := chunk.FileVersion{VersionKey: key}
	for i, text := range texts {
		name := strings.Fields(text)[0]
		span := chunk.Span{ID: chunk.IDOf(text), Start: i + 1, End: i + 1, Kind: "function", Name: name, Symbol: name}
		version.Chunks = append(version.Chunks, chunk.Chunk{Span: span, Text: text, Describable: true})
	}
	return version
}

// numbered returns n different texts that start with a word.
func numbered(word string, n int) []string {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = fmt.Sprintf("%s %d", word, i)
	}
	return texts
}

// vectorOf stands in for a model: it gives each text a direction of its own.
func vectorOf(text string) []float32 {
	random := rand.New(rand.NewPCG(uint64(chunk.IDOf(text)), 0))
	values := make([]float32, dimension)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

func chunkOf(v View, text string) num.Chunk {
	id := chunk.IDOf(text)
	return v.ChunkNum(id)
}

// textsOf returns the sorted texts of chunks.
func textsOf(v View, chunks []num.Chunk) []string {
	var texts []string
	for _, c := range v.Contents(chunks) {
		texts = append(texts, c.Text)
	}
	slices.Sort(texts)
	return texts
}

// get returns what f reads from the present state.
func get[T any](x *index, f func(catalog.ReadTx) T) T {
	x.t.Helper()
	result, err := read(x.Reader, f)
	must(x.t, err)
	return result
}

// ask returns what f finds in a snapshot of the present state.
func ask[T any](x *index, f func(*Snapshot) T) T {
	x.t.Helper()
	var result T
	must(x.t, x.Snapshot(func(s *Snapshot) error {
		result = f(s)
		return nil
	}))
	return result
}

// file stores a file version, and returns it as a file to publish.
func (x *index) file(path string, texts ...string) File {
	x.t.Helper()
	versions, err := x.AddVersions([]chunk.FileVersion{versionOf(texts...)})
	must(x.t, err)
	return File{Path: path, Stamp: 1, Version: versions[0], Language: "go"}
}

// publish returns the number of chunks that the update retired.
func (x *index) publish(u Update) int {
	x.t.Helper()
	retired, err := x.Publish(u)
	must(x.t, err)
	return retired
}

func (x *index) put(checkout, path string, texts ...string) (retired int) {
	x.t.Helper()
	return x.publish(Update{Checkout: checkout, Put: []File{x.file(path, texts...)}})
}

// remove takes a file out of the main checkout.
func (x *index) remove(path string) (retired int) {
	x.t.Helper()
	return x.publish(Update{Checkout: mainKey, Delete: []string{path}})
}

func (x *index) vectorsOf(texts ...string) []Vector {
	x.t.Helper()
	return get(x, func(tx catalog.ReadTx) []Vector {
		var batch []Vector
		for _, text := range texts {
			batch = append(batch, Vector{Chunk: chunkOf(tx.View, text), ID: chunk.IDOf(text), Values: vectorOf(text)})
		}
		return batch
	})
}

func (x *index) embed(texts ...string) {
	x.t.Helper()
	must(x.t, x.AddVectors(model, Code, x.vectorsOf(texts...), mainKey))
}

// add publishes a file in the main checkout, and embeds its chunks.
func (x *index) add(path string, texts ...string) {
	x.t.Helper()
	x.put(mainKey, path, texts...)
	x.embed(texts...)
}

func (x *index) describe(text, description string) {
	x.t.Helper()
	c := get(x, func(tx catalog.ReadTx) num.Chunk { return chunkOf(tx.View, text) })
	must(x.t, x.AddDescriptions([]Content{{Chunk: c, Description: description}}, nil, mainKey))
}

func (x *index) maintain() {
	x.t.Helper()
	must(x.t, x.Maintain(x.t.Context(), 1))
}

// collectAll removes all that is retired, as "vidx gc --all" does.
func (x *index) collectAll() Pruned {
	x.t.Helper()
	pruned, err := x.Collect(x.t.Context(), Expiry{Before: time.Now(), All: true})
	must(x.t, err)
	return pruned
}

func (x *index) live(checkout string) []string {
	x.t.Helper()
	return get(x, func(tx catalog.ReadTx) []string { return textsOf(tx.View, tx.Checkout(checkout).Chunks.Slice()) })
}

// pending returns the texts of the main checkout that have no vector.
func (x *index) pending() []string {
	x.t.Helper()
	return get(x, func(tx catalog.ReadTx) []string {
		return textsOf(tx.View, tx.Backlog(tx.Checkout(mainKey), model, false).EmbedCode.Slice())
	})
}

// matches returns the sorted texts of the chunks that have a word in a field, one for each keyword document.
func matches(t *testing.T, s *Snapshot, field ChunkField, word string) []string {
	t.Helper()
	var texts []string
	must(t, s.ChunkPostings(field, words.Terms(word)[0], func(c num.Chunk, _, _ int) {
		texts = append(texts, textsOf(s.View, []num.Chunk{c})...)
	}))
	slices.Sort(texts)
	return texts
}

func (x *index) matches(field ChunkField, word string) []string {
	x.t.Helper()
	return ask(x, func(s *Snapshot) []string { return matches(x.t, s, field, word) })
}

// matchingPaths returns the paths of the file documents that have a word in a field.
func (x *index) matchingPaths(field DocField, word string) []string {
	x.t.Helper()
	return ask(x, func(s *Snapshot) []string {
		var paths []string
		must(x.t, s.DocPostings(field, words.Terms(word)[0], func(d num.Doc, _, _ int) {
			for _, doc := range s.Docs([]num.Doc{d}) {
				paths = append(paths, doc.Path)
			}
		}))
		return paths
	})
}

// nearest returns the texts of the n chunks of the main checkout that are nearest to a text, in order.
func nearest(s *Snapshot, text string, n int, method Method) []string {
	var texts []string
	for _, hit := range s.Nearest(vectorOf(text), s.Checkout(mainKey).Chunks, n, method) {
		texts = append(texts, textsOf(s.View, []num.Chunk{hit.Num})...)
	}
	return texts
}

func (x *index) nearest(text string, n int, method Method) []string {
	x.t.Helper()
	return ask(x, func(s *Snapshot) []string { return nearest(s, text, n, method) })
}

// paths returns the paths of the files in a folder of the index.
func (x *index) paths(folder string) []string {
	x.t.Helper()
	paths, err := filepath.Glob(x.dir.Path(folder, "*"))
	must(x.t, err)
	return paths
}

func (x *index) faults() Faults {
	x.t.Helper()
	faults, err := x.Check()
	must(x.t, err)
	return faults
}

func (x *index) filesChanged() bool {
	x.t.Helper()
	changed, err := x.FilesChanged()
	must(x.t, err)
	return changed
}

// wantWhole checks that the index has every file that it names, intact, and no other.
func (x *index) wantWhole() {
	x.t.Helper()
	equal(x.t, "the faults", x.faults(), Faults{})
	equal(x.t, "files have changed", x.filesChanged(), false)
	unnamed, err := x.unnamedFiles()
	must(x.t, err)
	equalList(x.t, "the files that nothing names", unnamed)
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// flipBit damages a file as a bad disk does, with its size and time unchanged.
func flipBit(t *testing.T, path string, offset int) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	data := readFile(t, path)
	data[offset] ^= 1
	must(t, os.WriteFile(path, data, 0o666))
	must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
}

// appleTerm is the word "apple" as the keyword index has it.
var appleTerm = words.Terms("apple")[0]

func tomorrow() time.Time { return time.Now().AddDate(0, 0, 1) }

func (x *index) graphNodes() int {
	x.t.Helper()
	return get(x, func(tx catalog.ReadTx) int { return tx.GraphNodes(model) })
}
