package search

import (
	"context"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/rank"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// origin is an index that has not been opened for a search yet.
type origin interface {
	// expectedModel returns the model that the source will most likely have, or why it will have none.
	expectedModel() (embed.Model, error)
	// read calls use with one consistent state of the index. It may call it again if that was old or damaged.
	read(ctx context.Context, use func(source) error) error
}

func originOf(w *workspace.Workspace, index query.Index, req request) origin {
	if req.shared {
		return newSharedOrigin(w, index, req)
	}
	return localOrigin{w, index, req}
}

// source is one state of an index, limited to the chunks that are inside the request's filters.
type source interface {
	keywordSource
	vectorSource

	// exclude leaves one more chunk out.
	exclude(chunk.ID)
	// places returns every place of the chunks, ordered by repository, path and line.
	places(chunks []rank.Key) []place
	contents(chunks []rank.Key) map[rank.Key]storage.Content
	// standing is asked last, since its warnings depend on what was retrieved.
	standing() standing
}

// keywordSource retrieves by words. lookUp comes first, and the other methods answer for its terms. Those that
// return a list give the best first, by BM25 with the given worth of each term.
type keywordSource interface {
	// lookUp returns the rarity of each term, which is 0 if it occurs nowhere.
	lookUp(terms []string) (rarity []float64, err error)
	topChunks(worth rank.Worth, n int) []rank.Key
	// definitions returns up to n chunks that start an element of that name, in any case.
	definitions(name string, worth rank.Worth, n int) []rank.Key
	// topFiles takes the terms' stress in the query, since their rarity among files is not that among chunks.
	topFiles(by fileField, stress []float64, n int) []file
	// read returns the files with their pieces, and the counts of the terms in those.
	read(files []file, stress []float64) []*rank.File
}

// vectorSource retrieves by meaning.
type vectorSource interface {
	// model returns the model that a query must be embedded with.
	model() (embed.Model, error)
	// check says why a vector of that model cannot be compared with the stored ones.
	check(vector []float32) error
	// vectorOf returns the stored vector of a chunk's code.
	vectorOf(chunk.ID) ([]float32, error)
	nearest(vector []float32, n int) []rank.Key
	// cosines leaves out the chunks that have no vector.
	cosines(vector []float32, chunks []rank.Key) map[rank.Key]float64
}

// file is a file of a source.
type file struct {
	repo, path, language string
	version              int64 // This is how the source finds its pieces.
}

// place is where a chunk stands.
type place struct {
	chunk.Span
	file
	key rank.Key
}

// fileField is a way to match a whole file.
type fileField int

const (
	byPath    fileField = iota
	byOutline           // This takes the names that it declares, and its summary.
)

// standing says how complete a source's answer is.
type standing struct {
	fresh    bool
	pending  int
	warnings []string
	commits  map[string]string // This has the commit of each repository, in a shared index.
}

// A word of a description counts for this much, where one of the code counts for 1.
const descriptionWeight = 0.5

// These are the usual lengths, in terms, of the texts that are not code; see words.ChunkLength.
const (
	sentenceLength = 15
	pathLength     = 4
	outlineLength  = 40
)
