package fit

import (
	"context"
	"slices"

	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/query/parse"
	"github.com/vidx/vidx/internal/query/rank"
	"github.com/vidx/vidx/internal/query/search"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/storage"
)

// EmbedCandidates gives vectors of the default model to the n best keyword hits of each question, and leaves all other
// chunks pending. That takes a small part of the time for embedding hundreds of commits in full. A hybrid search can
// then reorder those hits, but it can find little that keywords miss.
func EmbedCandidates(ctx context.Context, store *storage.Store, asked []questions.Question, n int) error {
	model, err := embed.Prepare(embed.Model{Name: embed.DefaultModel})
	if err != nil {
		return err
	}
	stored, err := storage.Get(store.Reader, storage.View.Identities)
	if err != nil {
		return err
	}
	model = model.Keeping(stored...)
	if err := store.UseModel(model); err != nil {
		return err
	}
	var pending []storage.Content
	err = store.Snapshot(func(snap *storage.Snapshot) error {
		best, err := bestChunks(snap, asked, n)
		pending = snap.Contents(best.AndNot(snap.Embedded(model, storage.Code)).Slice())
		return err
	})
	if err != nil {
		return err
	}
	return addVectors(ctx, store, model, pending)
}

func bestChunks(snap *storage.Snapshot, asked []questions.Question, n int) (*num.ChunkSet, error) {
	best := new(num.ChunkSet)
	for _, q := range asked {
		list, err := search.Candidates(snap, CheckoutOf(q), parse.Text(q.Text), search.Vectors{})
		if err != nil {
			return best, err
		}
		for _, hit := range rank.Fitted().Order(list, n) {
			best.Add(num.Chunk(list.Candidates[hit.Index].Key))
		}
	}
	return best, nil
}

func addVectors(ctx context.Context, store *storage.Store, model embed.Model, contents []storage.Content) error {
	const batchSize = 100
	embedder, err := embed.Open(model, settings.Settings{})
	if err != nil {
		return err
	}
	defer embedder.Close()
	for batch := range slices.Chunk(contents, batchSize) {
		var texts []string
		for _, content := range batch {
			texts = append(texts, content.Text)
		}
		values, err := embedder.Documents(ctx, texts)
		if err != nil {
			return err
		}
		var vectors []storage.Vector
		for i, content := range batch {
			vectors = append(vectors, storage.Vector{Chunk: content.Chunk, ID: content.ID, Values: values[i]})
		}
		if err := store.AddVectors(model, storage.Code, vectors, ""); err != nil {
			return err
		}
	}
	return nil
}
