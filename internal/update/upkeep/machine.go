package upkeep

// This file is the part of garbage collection that reaches beyond the index, to what all repositories share.

import (
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/storage"
)

// otherModels returns the erasures for the vectors of all models but the one in use, which "gc --all" removes.
func otherModels(v storage.View) []cache.Erasure {
	var erasures []cache.Erasure
	inUse := v.Model().Identity
	for _, identity := range v.Identities() {
		if identity == inUse {
			continue
		}
		erasure := cache.Erasure{Identity: identity}
		model := embed.Model{Identity: identity}
		embedded := v.Embedded(model, storage.Code).Or(v.Embedded(model, storage.Description))
		for _, c := range v.ChunkIDs(embedded.Slice()) {
			erasure.Chunks = append(erasure.Chunks, c.ID)
		}
		erasures = append(erasures, erasure)
	}
	return erasures
}

// eraseFromCache erases the vectors of other models, and those of every chunk that the index has ever pruned. So it
// also covers what an ordinary collection has removed, and what an interrupted one has left.
func eraseFromCache(vectors *cache.Cache, index *storage.Reader, ofOtherModels []cache.Erasure) error {
	pruned, err := storage.Get(index, storage.View.PrunedIDs)
	if err != nil {
		return err
	}
	erasures := ofOtherModels
	if len(pruned) > 0 {
		erasures = append(erasures, cache.Erasure{Chunks: pruned})
	}
	if len(erasures) == 0 {
		return nil
	}
	return vectors.Erase(erasures)
}
