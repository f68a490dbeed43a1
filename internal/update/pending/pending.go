// Package pending gets chunks what they still lack from models: vectors,
// descriptions and the summaries of their files. It is step 5 of a sync.
//
// Only the holder of the embed lock calls this package. Each batch is chosen from
// the catalog and committed before it counts as done, so no text is sent to a
// model twice, and an interruption loses only the batches that were under way.
//
// A model that fails is no error here. Its chunks stay pending, and the
// [Outcome] says why.
package pending

import (
	"context"
	"errors"
	"time"

	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/model/describe"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

// ErrGiveWay means that the work was broken off for something more urgent, and should be taken up again.
var ErrGiveWay = errors.New("more urgent work has come")

// Job is what the models are run with.
type Job struct {
	Store     *storage.Store
	Queue     *Queue
	Settings  settings.Settings
	Describer *describe.Describer // It is nil if descriptions are off.
	Cache     *cache.Cache
	Cores     int
	Progress  *progress.Reporter
	// Reembed has the model make every vector, even if the cache or the shared index has it.
	Reembed bool
	// KeepIdentity refuses a model whose files have changed, since using it would embed everything again.
	KeepIdentity bool
}

// Run calls the models until nothing is left that they can do. It returns
// ErrGiveWay once the queue is paused.
func Run(ctx context.Context, job Job) (Outcome, error) {
	var tally tally
	err := run(ctx, job, &tally)
	return tally.outcome(), err
}

func run(ctx context.Context, job Job, tally *tally) error {
	left, err := job.Queue.Left()
	if err != nil || left == 0 {
		return err
	}
	embedder, err := openEmbedder(ctx, job, tally)
	if err != nil {
		return err
	}
	if embedder != nil {
		defer embedder.Close()
	}
	vectors := newVectorMaker(job, embedder, tally)
	if err := vectors.takeAllCached(ctx); err != nil {
		return err
	}
	if job.Settings.SharedURL != "" && !job.Reembed {
		if err := fetchShared(ctx, job, tally); err != nil {
			return err
		}
	}
	descriptions := newDescriptionMaker(job, tally)
	return alternate(ctx, job, vectors, descriptions)
}

// alternate embeds all the code, describes one batch, embeds those descriptions
// and starts again. So code that arrives meanwhile never waits long for its vector.
func alternate(ctx context.Context, job Job, vectors *vectorMaker, descriptions *descriptionMaker) error {
	steps := []func(context.Context) error{vectors.embedCode, descriptions.describeBatch, vectors.embedDescriptions}
	for {
		if err := takeSteps(ctx, job.Queue, steps); err != nil {
			return err
		}
		left, err := job.Queue.Left()
		if err != nil || left == 0 {
			return err
		}
		// Every batch of descriptions adds a keyword segment, and each segment slows searches down.
		if _, err := job.Store.MaintainBriefly(ctx); err != nil {
			return err
		}
	}
}

func takeSteps(ctx context.Context, queue *Queue, steps []func(context.Context) error) error {
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if queue.Paused() {
			return ErrGiveWay
		}
	}
	return nil
}

// EmbedCode embeds the pending code for at most the given time, and does nothing
// else: it downloads no model, describes nothing and asks no shared index. A
// model that cannot be opened is passed over, for Run to report.
func EmbedCode(ctx context.Context, job Job, limit time.Duration) (outcome Outcome, timedOut bool, err error) {
	embedder, openErr := embed.Open(job.Queue.Model(), job.Settings)
	if openErr != nil {
		return Outcome{}, false, nil // The chunks stay pending, which the caller sees.
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var tally tally
	err = newVectorMaker(job, embedder, &tally).embedCode(ctx)
	timedOut = errors.Is(ctx.Err(), context.DeadlineExceeded)
	return tally.outcome(), timedOut, errors.Join(err, embedder.Close())
}
