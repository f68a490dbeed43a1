package lsp

// This file keeps the index of a working tree current.
//
// A look for changes takes several times as long as an answer, so requests share the last one. A request waits for a
// new look only if the editor has told of a change on disk since, or if the last is older than two pauses. While the
// editor is in use, looks follow each other a pause apart, so that hardly any request waits. Otherwise nothing runs.

import (
	"context"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/query/target"
)

const (
	// The pause is at least minPause. In a large tree it is longer, so that looks take a small part of one core.
	minPause     = 2 * time.Second
	pausePerLook = 20
	idleAfter    = time.Minute
	manyNewFiles = 200 // To read so many is reported as progress.
)

// tree is a working tree that the editor has some folders of.
type tree struct {
	root     string // It is spelled as the editor does, which may be through a link.
	realRoot string
	indexDir string
	editor   *editor
	stopped  chan struct{}
	// A value in these asks for a look or a check at once.
	lookWanted, checkWanted chan struct{}
	// marked has the paths of the open files whose text starts with a byte-order mark.
	marked sync.Map

	// These belong to the goroutine that looks.
	index    *indexing.Index
	advance  func(api.Progress)
	warnings []string
	closing  sync.WaitGroup

	mu        sync.Mutex
	last      *look         // It is nil before the first has ended.
	looked    chan struct{} // It is closed and replaced when a look ends.
	pause     time.Duration
	changedAt time.Time // This is when the editor last told of a change on disk.
	usedAt    time.Time
}

// look is the outcome of one look for changes.
type look struct {
	started time.Time
	index   *indexing.Index
	err     error
	users   sync.WaitGroup
}

// openTree finds the working tree around a folder. It holds nothing until it runs.
func openTree(ctx context.Context, dir string, options Options, e *editor) (*tree, error) {
	t := &tree{
		editor: e, stopped: make(chan struct{}), looked: make(chan struct{}), pause: minPause, usedAt: time.Now(),
		lookWanted: make(chan struct{}, 1), checkWanted: make(chan struct{}, 1),
	}
	var err error
	if t.index, err = options.Open(ctx, dir, func(now api.Progress) { t.advance(now) }); err != nil {
		return nil, err
	}
	t.realRoot, t.indexDir = t.index.Root(), t.index.Dir()
	t.root = spelledLike(dir, t.realRoot)
	return t, nil
}

// spelledLike returns a folder as the start of a path, if that leads through it.
func spelledLike(path, folder string) string {
	wanted, err := os.Stat(folder)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		if found, err := os.Stat(path); err == nil && os.SameFile(found, wanted) {
			return path
		}
	}
	return folder
}

func (t *tree) isSame(other *tree) bool { return t.realRoot == other.realRoot }

// relative returns a path from the root, and reports whether it is in the tree.
func (t *tree) relative(path string) (relative string, isInside bool) {
	if relative, isInside = strings.CutPrefix(path, t.root+"/"); isInside {
		return relative, true
	}
	return strings.CutPrefix(path, t.realRoot+"/")
}

// isSource reports whether a path of the tree is neither git's nor the index's, which a look itself writes to.
func (t *tree) isSource(path string) bool {
	relative, _ := t.relative(path)
	realPath := filepath.Join(t.realRoot, relative) + "/"
	return !strings.Contains("/"+relative+"/", "/.git/") && !strings.HasPrefix(realPath, t.indexDir+"/")
}

// run looks for changes and reports problems until the tree is stopped.
func (t *tree) run(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { t.reportProblems(ctx) })
	running.Go(func() {
		t.look(ctx)
		for t.waitForTurn(ctx) {
			t.look(ctx)
		}
	})
	select {
	case <-ctx.Done():
	case <-t.stopped:
	}
	cancel()
	running.Wait()
	t.setLast(&look{started: time.Now(), err: t.stoppedError()}, false)
	t.closing.Wait()
}

func (t *tree) stoppedError() error {
	return target.AbsentError(t.root + " is no longer in the workspace")
}

// waitForTurn returns when the next look is due, and reports whether there is one.
func (t *tree) waitForTurn(ctx context.Context) bool {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-t.lookWanted:
			return true
		case <-time.After(t.pause):
			if t.isInUse() {
				return true
			}
		}
	}
	return false
}

func (t *tree) isInUse() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Since(t.usedAt) < idleAfter
}

func (t *tree) look(ctx context.Context) {
	var shown *progress
	begin := func() { shown = t.editor.beginProgress(ctx, "Indexing "+filepath.Base(t.root)) }
	if t.last == nil {
		begin()
	}
	t.advance = func(now api.Progress) {
		if shown == nil && now.Total >= manyNewFiles {
			begin()
		}
		if shown != nil {
			shown.report(ctx, now)
		}
	}
	next := &look{started: time.Now()}
	var found api.Refresh
	next.index, found, next.err = t.index.Refreshed(ctx)
	if next.err == nil {
		t.index = next.index
	} else {
		found.Warnings = []string{next.err.Error()}
	}
	t.setLast(next, found.Changed)
	shown.end(ctx)
	t.tell(ctx, found)
	if shown != nil {
		debug.FreeOSMemory() // Indexing needs far more than answering does.
	}
}

// setLast makes a look the one that serves requests. The one before it is closed when its requests have ended.
func (t *tree) setLast(next *look, hasChanged bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if old := t.last; old != nil && old.index != nil {
		t.closing.Go(func() {
			old.users.Wait()
			_ = old.index.Close() // All that it has written was committed.
		})
	}
	if !hasChanged && next.err == nil { // Only such a look shows what looking costs.
		t.pause = max(minPause, pausePerLook*time.Since(next.started))
	}
	if hasChanged {
		ask(t.checkWanted)
	}
	t.last = next
	close(t.looked)
	t.looked = make(chan struct{})
}

// tell passes on the warnings that the look before did not have. The user sees them if answers may be wrong.
func (t *tree) tell(ctx context.Context, found api.Refresh) {
	for _, warning := range found.Warnings {
		switch {
		case slices.Contains(t.warnings, warning) || ctx.Err() != nil:
		case found.Fresh:
			t.editor.log(ctx, warning)
		default:
			t.editor.warn(ctx, warning)
		}
	}
	t.warnings = found.Warnings
}

// noteUse records that the editor is in use.
func (t *tree) noteUse() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.usedAt = time.Now()
}

// noteChange records that the editor has told of a change on disk, which is a use too.
func (t *tree) noteChange() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.usedAt = time.Now()
	t.changedAt = t.usedAt
}

// read calls use with an index that is recent enough.
func (t *tree) read(ctx context.Context, use func(*indexing.Index) error) error {
	t.mu.Lock()
	oldest := time.Now().Add(-2 * t.pause)
	if t.changedAt.After(oldest) {
		oldest = t.changedAt
	}
	for t.last == nil || t.last.started.Before(oldest) {
		looked := t.looked
		if t.last != nil {
			ask(t.lookWanted)
		}
		t.mu.Unlock()
		select {
		case <-looked:
		case <-ctx.Done():
			return ctx.Err()
		case <-t.stopped:
			return t.stoppedError()
		}
		t.mu.Lock()
	}
	last := t.last
	last.users.Add(1)
	defer last.users.Done()
	t.mu.Unlock()
	if last.err != nil {
		return last.err
	}
	return use(last.index)
}

// ask puts a value into a channel, unless one is waiting there already.
func ask(wanted chan<- struct{}) {
	select {
	case wanted <- struct{}{}:
	default:
	}
}
