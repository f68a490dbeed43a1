// Package lock owns the locks of an index. They are held by the operating system,
// so a process that is killed frees them, and a lock's file is never stale.
package lock

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/vidx/vidx/internal/disk/indexdir"
)

// Name is a lock that excludes other goroutines as well as other processes.
type Name string

// The locks of an index. Whoever needs both Embed and Publish takes them in that order.
const (
	// Embed is held while models are called and while the index is maintained.
	Embed Name = "embed.lock"
	// Publish is held while chunks are stored and while a checkout is changed.
	Publish Name = "publish.lock"
	// Want is held while a user waits for Embed. The worker gives up Embed when it sees that.
	Want Name = "want.lock"
	// Brief is held for a moment, to create the catalog or to change the log or the wake-ups.
	Brief Name = "brief.lock"
)

// retryInterval is the time between two attempts to take a lock.
const retryInterval = 5 * time.Millisecond

// Path returns the lock's file.
func (n Name) Path(at indexdir.Dir) string {
	return at.Path(string(n))
}

// file returns the lock's file, not yet locked. It will be opened for writing, so
// that an index which cannot be written fails here, before any work is done.
func (n Name) file(at indexdir.Dir) *flock.Flock {
	return flock.New(n.Path(at), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// Wait takes the lock as soon as it is free, and returns the function that releases it.
// After an error that function does nothing.
func (n Name) Wait(ctx context.Context, at indexdir.Dir) (unlock func(), err error) {
	file := n.file(at)
	_, err = file.TryLockContext(ctx, retryInterval)
	return func() { _ = file.Close() }, err
}

// Try takes the lock if it is free. If someone else holds it, unlock and err are both nil.
func (n Name) Try(at indexdir.Dir) (unlock func(), err error) {
	file := n.file(at)
	locked, err := file.TryLock()
	if !locked {
		return nil, err
	}
	return func() { _ = file.Close() }, nil
}

// Do waits for the lock, and runs f while it holds it.
func (n Name) Do(ctx context.Context, at indexdir.Dir, f func() error) error {
	unlock, err := n.Wait(ctx, at)
	if err != nil {
		return err
	}
	defer unlock()
	return f()
}

// Writable reports whether this process could take the lock if it were free, and so can write the index.
func (n Name) Writable(at indexdir.Dir) bool {
	file, err := os.OpenFile(n.Path(at), os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return false
	}
	return file.Close() == nil
}

// Taken reports whether someone holds the lock.
func (n Name) Taken(at indexdir.Dir) bool {
	unlock, err := n.Try(at)
	if err != nil {
		return false
	}
	if unlock == nil {
		return true
	}
	unlock()
	return false
}

// Demand takes Embed ahead of the worker. It holds Want while it waits, which asks the worker to give way.
func Demand(ctx context.Context, at indexdir.Dir) (unlock func(), err error) {
	unlockWant, err := Want.Wait(ctx, at)
	if err != nil {
		return nil, err
	}
	defer unlockWant()
	return Embed.Wait(ctx, at)
}
