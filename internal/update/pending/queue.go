package pending

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/storage"
)

// Scope says whose work a queue holds.
type Scope struct {
	// Checkout is the key of the checkout that is being synced.
	Checkout string
	// AllWorktrees takes the work of every worktree, apart from those in the middle of a rebase.
	AllWorktrees bool
	Model        embed.Model
	Describing   bool
	// Order puts a long backlog in order. If it is nil, the newest chunks come first.
	Order Order
}

// Queue hands out the pending work in batches, each piece at most once. It reads
// the catalog again for every batch, so it also sees what was published meanwhile.
// It is safe for concurrent use, and lasts for as long as the embed lock is held.
type Queue struct {
	reader *storage.Reader
	paused atomic.Bool

	mu           sync.Mutex
	scope        Scope
	code         task[num.Chunk] // These need a vector for their code.
	descriptions task[num.Chunk] // These need a vector for their description.
	undescribed  task[num.Chunk] // These need a description.
	unsummarized task[num.Doc]   // These need a summary.
}

// task is the state of one kind of work. The queue's mutex guards it.
type task[N num.Small] struct {
	// of picks this kind of work from a checkout's backlog.
	of func(storage.Backlog) *num.Set[N]
	// arrange divides the waiting work into groups, the most urgent first.
	arrange func(byCheckout map[string]*num.Set[N], all *num.Set[N]) ([]*num.Set[N], error)
	// taken is what has been handed out, whether it is under way, done or failed.
	taken     num.Set[N]
	underWay  int
	waiting   int // This is how much was not yet taken when the last batch was.
	abandoned bool
}

// NewQueue returns the queue of the work in a scope.
func NewQueue(reader *storage.Reader, scope Scope) *Queue {
	q := &Queue{reader: reader, scope: scope}
	q.code.of = func(b storage.Backlog) *num.ChunkSet { return b.EmbedCode }
	q.descriptions.of = func(b storage.Backlog) *num.ChunkSet { return b.EmbedDescriptions }
	q.undescribed.of = func(b storage.Backlog) *num.ChunkSet { return b.Describe }
	q.unsummarized.of = func(b storage.Backlog) *num.DocSet { return b.Summarize }

	chunks := &ordering{order: scope.Order}
	q.code.arrange = chunks.arrange
	q.undescribed.arrange = chunks.arrange
	q.descriptions.arrange = oneGroup
	q.unsummarized.arrange = oneGroup
	return q
}

// Pause makes the queue hand out no more work. The batches under way are finished.
func (q *Queue) Pause() { q.paused.Store(true) }

// Paused reports whether Pause was called.
func (q *Queue) Paused() bool { return q.paused.Load() }

// Model returns the model whose vectors are wanted. It gains its identity once it has been downloaded.
func (q *Queue) Model() embed.Model {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.scope.Model
}

func (q *Queue) setModel(m embed.Model) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.scope.Model = m
}

func (q *Queue) abandonEmbedding() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.code.abandoned = true
	q.descriptions.abandoned = true
}

func (q *Queue) abandonDescribing() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.undescribed.abandoned = true
	q.unsummarized.abandoned = true
}

// backlogs returns the work of each checkout in the scope, by its key. The caller holds q.mu.
func (q *Queue) backlogs() (map[string]storage.Backlog, error) {
	return storage.Get(q.reader, func(v storage.View) map[string]storage.Backlog {
		var checkouts []storage.Checkout
		if q.scope.AllWorktrees {
			checkouts = slices.DeleteFunc(v.Checkouts(), isShortLived)
		} else {
			checkouts = []storage.Checkout{v.Checkout(q.scope.Checkout)}
		}
		backlogs := map[string]storage.Backlog{}
		for _, c := range checkouts {
			backlogs[c.Key] = v.Backlog(c, q.scope.Model, q.scope.Describing)
		}
		return backlogs
	})
}

// isShortLived reports whether a checkout is a searched commit or a step of a
// rebase. Its chunks are worth a model's time only if the user asks for them.
func isShortLived(c storage.Checkout) bool {
	return c.MidRebase || strings.HasPrefix(c.Key, storage.RevPrefix)
}

// available returns the work that has not been handed out, by checkout and as one set.
func (t *task[N]) available(backlogs map[string]storage.Backlog) (map[string]*num.Set[N], *num.Set[N]) {
	byCheckout := map[string]*num.Set[N]{}
	all := new(num.Set[N])
	if t.abandoned {
		return byCheckout, all
	}
	for key, backlog := range backlogs {
		work := t.of(backlog).AndNot(&t.taken)
		if !work.IsEmpty() {
			byCheckout[key] = work
			all.AddSet(work)
		}
	}
	return byCheckout, all
}

func (t *task[N]) count(backlogs map[string]storage.Backlog) int {
	_, all := t.available(backlogs)
	return all.Len()
}

// Left counts the work of all kinds that has not been handed out.
func (q *Queue) Left() (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	backlogs, err := q.backlogs()
	toEmbed := q.code.count(backlogs) + q.descriptions.count(backlogs)
	toDescribe := q.undescribed.count(backlogs) + q.unsummarized.count(backlogs)
	return toEmbed + toDescribe, err
}

// CodeLeft counts the chunks whose code needs a vector and that have not been handed out.
func (q *Queue) CodeLeft() (int, error) { return leftOf(q, &q.code) }

func leftOf[N num.Small](q *Queue, t *task[N]) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	backlogs, err := q.backlogs()
	return t.count(backlogs), err
}

// codeToEmbed returns the chunks that CodeLeft counts.
func (q *Queue) codeToEmbed() ([]num.Chunk, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	backlogs, err := q.backlogs()
	_, all := q.code.available(backlogs)
	return all.Slice(), err
}

// lacking returns all that lacks anything, even where its model is out of reach.
func (q *Queue) lacking() ([]num.Chunk, []num.Doc, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	backlogs, err := q.backlogs()
	var chunks num.ChunkSet
	var docs num.DocSet
	for _, backlog := range backlogs {
		chunks.AddSet(backlog.Chunks())
		docs.AddSet(backlog.Summarize)
	}
	return chunks.Slice(), docs.Slice(), err
}

// batch is some of the work of one checkout.
type batch[N num.Small] struct {
	checkout string
	items    []N
}

// take hands out up to size pieces of work, the most urgent first. The batch is empty if there is none.
func take[N num.Small](q *Queue, t *task[N], size int) (batch[N], error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	backlogs, err := q.backlogs()
	if err != nil {
		return batch[N]{}, err
	}
	byCheckout, all := t.available(backlogs)
	if all.IsEmpty() || q.Paused() {
		return batch[N]{}, nil
	}
	groups, err := t.arrange(byCheckout, all)
	if err != nil {
		return batch[N]{}, err
	}
	checkout := holderOf(firstOf(all, groups, 1)[0], byCheckout, q.scope.Checkout)
	items := firstOf(byCheckout[checkout], groups, size)
	t.taken.Add(items...)
	t.underWay += len(items)
	t.waiting = all.Len() - len(items)
	return batch[N]{checkout, items}, nil
}

// holderOf returns a checkout whose work includes n, the preferred one if it is among those.
func holderOf[N num.Small](n N, byCheckout map[string]*num.Set[N], preferred string) string {
	holder := ""
	for key, work := range byCheckout {
		if work.Contains(n) && holder != preferred {
			holder = key
		}
	}
	return holder
}

// finish notes that so many pieces of work are no longer under way, and returns how many are still to do.
func finish[N num.Small](q *Queue, t *task[N], count int) (left int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	t.underWay -= count
	return t.underWay + t.waiting
}
