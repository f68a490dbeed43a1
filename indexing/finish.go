package indexing

// Steps 5 and 6 of a sync, which only the holder of the embed lock takes, so
// that nothing is paid for twice.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/vidx/vidx/internal/lock"
	"github.com/vidx/vidx/internal/record"
	"github.com/vidx/vidx/internal/upkeep"
	"github.com/vidx/vidx/storage"
)

// How often the worker looks whether it should give way.
const glance = 50 * time.Millisecond

var errGiveWay = errors.New("more urgent work has come")

func (r *run) finish(ctx context.Context) error {
	for {
		unlock, err := r.lockEmbed(ctx)
		if err != nil {
			return err
		}
		err = r.newTurn().take(ctx)
		_ = os.Truncate(lock.Embed.Path(r.w.Index), 0) // the note on progress
		if unlock(); !errors.Is(err, errGiveWay) {
			return err
		}
	}
}

func (r *run) lockEmbed(ctx context.Context) (func(), error) {
	if r.Background {
		if err := lock.Want.Do(ctx, r.w.Index, func() error { return nil }); err != nil { // after whoever is waiting
			return nil, err
		}
		return lock.Embed.Wait(ctx, r.w.Index)
	}
	if unlock, err := lock.Embed.Try(r.w.Index); unlock != nil || err != nil {
		return unlock, err
	}
	r.meter("wait").advance(0, 0)
	return lock.Demand(ctx, r.w.Index)
}

// turn is one tenure of the embed lock.
type turn struct {
	*run
	cores    int
	yielding atomic.Bool // a user waits for the lock

	claiming sync.Mutex
	claimed  [tasks]*record.Set // under way, done or failed
	underWay [tasks]int
	waiting  [tasks]int // unclaimed, at the last claim
	givenUp  [tasks]bool
	strikes  [tasks]int // failures in a row
	meters   [tasks]*meter
}

// task is a kind of work on a backlog. The first two are the subjects.
type task int

const (
	embedCode task = iota
	embedDescriptions
	describeChunks
	summarizeFiles
	tasks
)

func (r *run) newTurn() *turn {
	t := &turn{run: r, cores: runtime.GOMAXPROCS(0)}
	if r.Background {
		t.cores = max(t.cores/2, 1)
	}
	if jobs := r.w.Settings.Jobs; jobs > 0 {
		t.cores = int(min(jobs, int64(runtime.GOMAXPROCS(0))))
	}
	for i := range t.claimed {
		t.claimed[i] = roaring.New()
	}
	embedding := r.meter("embed")
	t.meters = [tasks]*meter{embedding, embedding, r.meter("describe"), r.meter("summarize")}
	return t
}

func (t *turn) take(ctx context.Context) (err error) {
	if t.Background {
		if t.model, err = storage.Get(t.store, storage.View.Model); err != nil {
			return err
		}
		watching, stop := t.watch(ctx, func() bool { return lock.Want.Taken(t.w.Index) })
		defer stop()
		defer context.AfterFunc(watching, func() { t.yielding.Store(true) })()
	}
	if err := t.store.MendVectors(false); err != nil {
		return err
	}
	if t.Reembed && !t.dropped {
		if err := t.store.DropVectors(t.model); err != nil {
			return err
		}
		t.dropped, t.report.Chunks.Reused = true, 0
	}
	if err := t.pay(ctx); err != nil {
		return err
	}
	return t.maintain(ctx)
}

// watch returns a context that ends with errGiveWay once urgent says so.
func (t *turn) watch(ctx context.Context, urgent func() bool) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	var wg sync.WaitGroup
	wg.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(glance):
				if urgent() {
					cancel(errGiveWay)
				}
			}
		}
	})
	return ctx, func() {
		cancel(nil)
		wg.Wait()
	}
}

// pay calls the models until nothing is left that they can do.
func (t *turn) pay(ctx context.Context) error {
	if left, err := t.left(embedCode, embedDescriptions, describeChunks, summarizeFiles); left == 0 || err != nil {
		return err
	}
	embedder, err := t.prepare(ctx)
	if err != nil {
		return err
	} else if embedder != nil {
		defer embedder.Close()
	}
	for {
		for _, step := range []func() error{
			func() error { return t.embed(ctx, embedder, embedCode) },
			func() error { return t.describe(ctx) }, // one batch, so that new code does not wait long
			func() error { return t.embed(ctx, embedder, embedDescriptions) },
		} {
			if err := cmp.Or(step(), ctx.Err()); err != nil {
				return err
			} else if t.yielding.Load() {
				return errGiveWay
			}
		}
		if left, err := t.left(embedCode, embedDescriptions, describeChunks, summarizeFiles); left == 0 || err != nil {
			return err
		}
		if _, err := t.store.Maintain(ctx, 0); err != nil {
			return err
		}
	}
}

func (t *turn) maintain(ctx context.Context) error {
	deadline := upkeep.Deadline(t.w)
	if t.Background {
		var stop func()
		ctx, stop = t.watch(ctx, func() bool {
			left, _ := t.left(embedCode)
			return left > 0 || t.yielding.Load()
		})
		defer stop()
	} else {
		deadline = deadline.AddDate(0, 0, -1) // the worker's job, unless there is none
	}
	t.meter("maintain").advance(0, 0)
	expired, err := storage.Get(t.store, func(v storage.View) bool { return v.WorthCollecting(deadline) })
	if err == nil && expired {
		_, err = upkeep.Collect(ctx, t.w, t.store, false)
	}
	if err == nil {
		_, err = t.store.Maintain(ctx, t.cores)
	}
	if errors.Is(err, record.ErrDamagedKeywords) { // a merge reads every byte
		err = lock.Publish.Do(ctx, t.w.Index, func() error { return t.store.MendKeywords(ctx, true) })
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// checkouts returns those that the turn works for.
func (t *turn) checkouts(v storage.View) []record.Checkout {
	if !t.Background {
		return []record.Checkout{v.Checkout(t.checkout)}
	}
	return slices.DeleteFunc(v.Checkouts(), func(c record.Checkout) bool { return c.Midway || strings.HasPrefix(c.Key, record.RevPrefix) })
}

// open returns, by checkout, the work of a task that nobody has claimed. The caller holds t.claiming.
func (t *turn) open(v storage.View, of task) (work map[string]*record.Set, total int) {
	work, all := map[string]*record.Set{}, roaring.New()
	for _, c := range t.checkouts(v) {
		b := v.Backlog(c, t.model, t.describer != nil)
		set := [tasks]*record.Set{b.Embed[record.Code], b.Embed[record.Description], b.Describe, b.Summarize}[of]
		if set.AndNot(t.claimed[of]); !set.IsEmpty() && !t.givenUp[of] {
			work[c.Key] = set
			all.Or(set)
		}
	}
	return work, int(all.GetCardinality())
}

// left counts the unclaimed work of tasks.
func (t *turn) left(of ...task) (int, error) {
	t.claiming.Lock()
	defer t.claiming.Unlock()
	return storage.Get(t.store, func(v storage.View) (left int) {
		for _, task := range of {
			_, n := t.open(v, task)
			left += n
		}
		return left
	})
}

// claim is a batch of one checkout's work.
type claim struct {
	checkout string
	nums     []record.Num
}

// claim chooses afresh, newest first, so what was just edited goes ahead of a long backlog.
func (t *turn) claim(of task, size int) (claim, error) {
	t.claiming.Lock()
	defer t.claiming.Unlock()
	return storage.Get(t.store, func(v storage.View) (c claim) {
		work, total := t.open(v, of)
		for key, set := range work {
			if best := work[c.checkout]; best == nil || set.Maximum() > best.Maximum() || set.Maximum() == best.Maximum() && key == t.checkout {
				c.checkout = key
			}
		}
		if total == 0 || t.yielding.Load() {
			return c
		}
		for it := work[c.checkout].ReverseIterator(); it.HasNext() && len(c.nums) < size; {
			c.nums = append(c.nums, it.Next())
		}
		t.claimed[of].AddMany(c.nums)
		t.underWay[of], t.waiting[of] = t.underWay[of]+len(c.nums), total-len(c.nums)
		return c
	})
}

// advance reports that some of the claimed work is over, and how much of that succeeded.
func (t *turn) advance(of task, over, done int) {
	t.claiming.Lock()
	defer t.claiming.Unlock()
	t.underWay[of] -= over
	t.meters[of].advance(done, t.underWay[of]+t.waiting[of])
}

// fail records why a model failed, once for each stage. Hopeless tasks are given up.
func (t *turn) fail(stage string, err error, hopeless ...task) {
	t.claiming.Lock()
	defer t.claiming.Unlock()
	for _, of := range hopeless {
		t.givenUp[of] = true
	}
	if !errors.Is(err, context.Canceled) && !slices.ContainsFunc(t.failures, func(f string) bool { return strings.HasPrefix(f, stage) }) {
		t.failures = append(t.failures, fmt.Sprintf("%s: %v", stage, err))
	}
}

// struckOut counts a task's failures in a row, and reports whether they have reached a limit.
func (t *turn) struckOut(of task, failed bool, limit int) bool {
	t.claiming.Lock()
	defer t.claiming.Unlock()
	if t.strikes[of]++; !failed {
		t.strikes[of] = 0
	}
	return t.strikes[of] >= limit
}

// meter returns one for a stage. The worker also leaves its progress in the file of the embed lock, for Status.
func (r *run) meter(stage string) *meter {
	return &meter{stage: stage, tell: func(p Progress) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.options.Progress != nil {
			r.options.Progress(p)
		}
		if r.Background && stage != "read" && (time.Since(r.noted) > 4*glance || p.Done == 0) {
			note, _ := json.Marshal(p) // finite numbers cannot fail
			r.noted, _ = time.Now(), os.WriteFile(lock.Embed.Path(r.w.Index), note, 0o666)
		}
	}}
}
