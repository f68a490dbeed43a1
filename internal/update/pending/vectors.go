package pending

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/model/openai"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

// A server is left alone once this many batches in a row have given no vector at all.
const maxFailedBatches = 3

// vectorMaker embeds code and descriptions.
type vectorMaker struct {
	store    *storage.Store
	queue    *Queue
	embedder embed.Embedder
	cached   cache.Vectors
	// bypassCache takes nothing from the cache, and still adds to it.
	bypassCache bool
	cores       int
	meter       *progress.Meter
	tally       *tally

	code, descriptions subject
}

// subject is one of the two texts of a chunk that get a vector.
type subject struct {
	which    storage.Subject
	task     *task[num.Chunk]
	load     func([]num.Chunk) ([]input, error)
	failures streak
}

// input is a text that needs a vector.
type input struct {
	chunk num.Chunk
	key   cache.Key
	text  string
	known []float32 // This is the vector that the same text already has, or nil.
}

func (in input) vector(values []float32) storage.Vector {
	return storage.Vector{Chunk: in.chunk, ID: in.key.Text, Values: values}
}

func newVectorMaker(job Job, embedder embed.Embedder, tally *tally) *vectorMaker {
	m := &vectorMaker{
		store:       job.Store,
		queue:       job.Queue,
		embedder:    embedder,
		cached:      job.Cache.Of(job.Queue.Model(), job.Settings),
		bypassCache: job.Reembed,
		cores:       job.Cores,
		meter:       job.Progress.Meter(progress.Embed),
		tally:       tally,
	}
	m.code = subject{which: storage.Code, task: &job.Queue.code, load: m.loadCode}
	m.descriptions = subject{which: storage.Description, task: &job.Queue.descriptions, load: m.loadDescriptions}
	return m
}

func (m *vectorMaker) embedCode(ctx context.Context) error { return m.embedAll(ctx, &m.code) }

func (m *vectorMaker) embedDescriptions(ctx context.Context) error {
	return m.embedAll(ctx, &m.descriptions)
}

// embedAll works until the queue has no more of a subject.
func (m *vectorMaker) embedAll(ctx context.Context, s *subject) error {
	left, err := leftOf(m.queue, s.task)
	if err != nil || left == 0 {
		return err
	}
	batchSize, goroutines := m.embedder.Pace(left, m.cores)
	if s.which == storage.Description {
		goroutines = 1 // Two chunks can be described in the same words, which must be embedded only once.
	}
	m.meter.Advance(0, left)
	group, ctx := errgroup.WithContext(ctx)
	for range goroutines {
		group.Go(func() error { return m.embedBatches(ctx, s, batchSize) })
	}
	return group.Wait()
}

func (m *vectorMaker) embedBatches(ctx context.Context, s *subject, size int) error {
	for ctx.Err() == nil {
		b, err := take(m.queue, s.task, size)
		if err != nil || len(b.items) == 0 {
			return err
		}
		if err := m.embedBatch(ctx, s, b); err != nil {
			return err
		}
	}
	return nil
}

// embedBatch stores as many vectors as the cache and the model give. It returns an error only if the index fails.
func (m *vectorMaker) embedBatch(ctx context.Context, s *subject, b batch[num.Chunk]) error {
	inputs, err := s.load(b.items)
	if err != nil {
		return err
	}
	missing, err := m.takeCached(s.which, inputs)
	if err != nil {
		return err
	}
	embedded, err := m.embedMissing(ctx, s, missing, b.checkout)
	if err != nil {
		return err
	}
	cached := len(inputs) - len(missing)
	m.meter.Advance(cached+embedded, finish(m.queue, s.task, len(b.items)))
	return nil
}

// embedMissing asks the model, and returns how many vectors it has stored.
func (m *vectorMaker) embedMissing(ctx context.Context, s *subject, inputs []input, checkout string) (int, error) {
	if len(inputs) == 0 {
		return 0, nil
	}
	vectors, failure := embedInputs(ctx, m.embedder, inputs)
	err := m.store.AddVectors(m.queue.Model(), s.which, vectors, checkout)
	switch {
	case isDimensionError(err):
		failure = cmp.Or(failure, err)
		vectors = nil
	case err != nil:
		return 0, err
	}
	m.keepInCache(inputs, vectors)
	failedBatches := s.failures.record(len(vectors) == 0)
	if failure != nil {
		m.tally.fail(progress.Embed, failure)
		if failedBatches >= maxFailedBatches || !openai.Isolated(failure) {
			m.tally.stop(progress.Embed, failure)
			m.queue.abandonEmbedding()
		}
	}
	if s.which == storage.Code {
		m.tally.add(Outcome{Embedded: len(vectors)})
	}
	return len(vectors), nil
}

func isDimensionError(err error) bool { return errors.As(err, new(embed.DimensionError)) }

// embedInputs sends each distinct text that has no vector to the model. The
// vectors that it returns are good even if there is an error.
func embedInputs(ctx context.Context, embedder embed.Embedder, inputs []input) ([]storage.Vector, error) {
	byText := map[string][]float32{}
	for _, in := range inputs {
		if in.known != nil {
			byText[in.text] = in.known
		}
	}
	var texts []string
	for _, in := range inputs {
		if _, seen := byText[in.text]; !seen {
			byText[in.text] = nil
			texts = append(texts, in.text)
		}
	}
	var failure error
	if len(texts) > 0 {
		var values [][]float32
		values, failure = embedder.Documents(ctx, texts)
		for i, text := range texts {
			byText[text] = values[i]
		}
	}
	var vectors []storage.Vector
	for _, in := range inputs {
		if values := byText[in.text]; values != nil {
			vectors = append(vectors, in.vector(values))
		}
	}
	return vectors, failure
}

func (m *vectorMaker) loadCode(chunks []num.Chunk) ([]input, error) {
	return storage.Get(m.store.Reader, func(v storage.View) []input {
		var inputs []input
		for _, c := range v.Contents(chunks) {
			inputs = append(inputs, input{chunk: c.Chunk, key: cache.CodeKey(c.ID), text: c.Text})
		}
		return inputs
	})
}

func (m *vectorMaker) loadDescriptions(chunks []num.Chunk) ([]input, error) {
	identity := m.queue.Model().Identity
	var inputs []input
	err := m.store.Snapshot(func(snap *storage.Snapshot) error {
		// A snapshot has the vectors of the model in use, which another sync may just have changed.
		sameModel := snap.Model().Identity == identity
		for _, c := range snap.Contents(chunks) {
			in := input{chunk: c.Chunk, key: cache.DescriptionKey(c.ID, c.Description), text: c.Description}
			twins := snap.Vectors(storage.Description, snap.SameDescription(c))
			if sameModel && len(twins) > 0 {
				in.known = twins[0].Values
			}
			inputs = append(inputs, in)
		}
		return nil
	})
	return inputs, err
}
