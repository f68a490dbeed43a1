package cite

// This file follows a chunk through a checkout and through the stored lineage.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/lineage"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/storage"
)

// These are the states of a cited chunk.
const (
	Live       = "live"
	Superseded = "superseded"
	Removed    = "removed"
)

// records is what the index knows of chunks, and of what became of them.
type records interface {
	target.FileLister
	ChunkNums([]chunk.ID) map[chunk.ID]num.Chunk
	Contents([]num.Chunk) []storage.Content
	Places(checkout string, chunks []num.Chunk) []storage.Place
	Successors(chunk.ID) []chunk.ID
	Predecessors(chunk.ID) []chunk.ID
	LastSeen(chunk.ID) storage.LastSeen
}

// tracer answers for one checkout.
type tracer struct {
	index    records
	checkout storage.Checkout
}

func newTracer(c query.Checkout) tracer {
	return tracer{index: c.View, checkout: c.View.Checkout(c.State.Checkout)}
}

// number returns 0 if the chunk is no longer held.
func (t tracer) number(id chunk.ID) num.Chunk { return t.index.ChunkNums([]chunk.ID{id})[id] }

func (t tracer) isLive(id chunk.ID) bool { return t.checkout.Chunks.Contains(t.number(id)) }

// content is empty if the chunk has been pruned.
func (t tracer) content(id chunk.ID) storage.Content {
	contents := t.index.Contents([]num.Chunk{t.number(id)})
	if len(contents) == 0 {
		return storage.Content{}
	}
	return contents[0]
}

// places returns where a chunk stands in the checkout. Its place in the preferred file comes first.
func (t tracer) places(id chunk.ID, preferred string) []storage.Place {
	places := t.index.Places(t.checkout.Key, []num.Chunk{t.number(id)})
	i := slices.IndexFunc(places, func(p storage.Place) bool { return p.Path == preferred })
	if i <= 0 {
		return places
	}
	return slices.Concat(places[i:i+1], places[:i], places[i+1:])
}

// liveSuccessor returns the nearest live chunk that a chunk has become.
func (t tracer) liveSuccessor(id chunk.ID) (chunk.ID, bool) {
	path, found := lineage.Walk(id, t.index.Successors, t.isLive)
	return path[len(path)-1], found
}

// reachable returns a chunk and all those that edges lead to from it, the nearest first.
func reachable(id chunk.ID, edges func(chunk.ID) []chunk.ID) []chunk.ID {
	all, _ := lineage.Walk(id, edges, func(chunk.ID) bool { return false })
	return all
}

// isFromEncryptedFile reports whether a chunk that is not live, or what it became, was last seen in a file that git
// encrypts. The index may hold such text from before the file was skipped, but does not give it out.
func (t tracer) isFromEncryptedFile(id chunk.ID) bool {
	var paths []string
	for _, version := range reachable(id, t.index.Successors) {
		if path := t.index.LastSeen(version).Path; path != "" {
			paths = append(paths, path)
		}
	}
	files := target.FilesAt(t.index, t.checkout.Key, slices.Compact(paths))
	return slices.ContainsFunc(files, func(f storage.File) bool { return f.Note == source.Encrypted })
}

// lastSeen returns where a chunk was when it left a checkout. Its names are a part of its text, and as private.
func (t tracer) lastSeen(id chunk.ID) storage.LastSeen {
	last := t.index.LastSeen(id)
	if t.isFromEncryptedFile(id) {
		last.Name = ""
		last.Symbol = ""
	}
	return last
}

// lastSighting returns where removed code was last seen, in this form or in one that it was edited into.
func (t tracer) lastSighting(id chunk.ID) storage.LastSeen {
	latest := id
	for _, successor := range reachable(id, t.index.Successors)[1:] {
		if !t.index.LastSeen(successor).Time.Before(t.index.LastSeen(latest).Time) {
			latest = successor
		}
	}
	return t.lastSeen(latest)
}
