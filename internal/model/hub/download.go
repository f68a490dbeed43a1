package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const (
	// stallLimit is how long a download may go without receiving anything.
	stallLimit = 30 * time.Second
	// maxFileBytes keeps a server that never stops sending from filling the disk.
	maxFileBytes = 4 << 30
	// lockRetryDelay is how often a process looks whether another has finished its download.
	lockRetryDelay = 100 * time.Millisecond
)

// Download fetches those of the files that the cache lacks. The first file must
// exist on the hub, and any other may be absent. While a file arrives, progress
// is called with the bytes that have come and the size of that file. It returns
// ErrDamaged if a name that it needs is taken by something else.
func (r Repo) Download(ctx context.Context, files []string, progress func(done, total int)) error {
	if len(r.Missing(files)) == 0 && !r.needsReplacing(files) {
		return nil
	}
	if isTrue("HF_HUB_OFFLINE") {
		return errors.New("HF_HUB_OFFLINE is set")
	}
	if err := os.MkdirAll(r.path("blobs"), 0o777); err != nil {
		return err
	}
	lock := flock.New(r.path("blobs", "vidx.lock"))
	if _, err := lock.TryLockContext(ctx, lockRetryDelay); err != nil {
		return err
	}
	defer lock.Close()

	if err := r.dropOwnDamage(files); err != nil {
		return err
	}
	// Another process may have fetched some of the files while this one waited for the lock.
	for _, file := range r.Missing(files) {
		err := r.downloadFile(ctx, file, progress)
		optional := file != files[0]
		if optional && errors.Is(err, notFoundError{}) {
			err = r.recordAbsent(file)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

// downloadFile fetches one file into the cache. The caller must hold the lock.
func (r Repo) downloadFile(ctx context.Context, file string, progress func(done, total int)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stallTimer := time.AfterFunc(stallLimit, func() { cancel(errors.New("the download stalled")) })
	defer stallTimer.Stop()

	version, err := r.lookUp(ctx, file)
	if err != nil {
		return err
	}
	blob := r.path("blobs", version.checksum)
	if r.isOwnCopy && verify(blob, version.checksum) != nil {
		_ = os.Remove(blob) // It is seldom there.
	}
	if !isTaken(blob) {
		err := r.downloadBlob(ctx, file, version, func(done, total int) {
			stallTimer.Reset(stallLimit)
			progress(done, total)
		})
		if err != nil {
			return err
		}
	}
	// The blob may be another program's.
	if err := verify(blob, version.checksum); err != nil {
		return err
	}
	if err := r.addToSnapshot(file, version); err != nil {
		return err
	}
	return r.recordCommit(version.commit)
}

func (r Repo) downloadBlob(ctx context.Context, file string, version fileVersion, progress func(int, int)) error {
	response, err := r.request(ctx, http.MethodGet, version.commit, file)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	statedSize := int(response.ContentLength) // it is -1 if the server does not say
	counter := &byteCounter{report: func(done int) { progress(done, max(done, statedSize)) }}
	body := io.TeeReader(io.LimitReader(response.Body, maxFileBytes), counter)

	defer os.Remove(r.temporary())
	if err := save(r.temporary(), body); err != nil {
		return err
	}
	sound, err := matchesChecksum(r.temporary(), version.checksum)
	if err != nil {
		return err
	}
	if !sound {
		return errors.New("the download does not match its checksum")
	}
	return addName(r.temporary(), r.path("blobs", version.checksum))
}

// byteCounter is a writer that reports how many bytes it has been given so far.
type byteCounter struct {
	total  int
	report func(total int)
}

func (c *byteCounter) Write(data []byte) (int, error) {
	c.total += len(data)
	c.report(c.total)
	return len(data), nil
}

// save writes content to a new file, and waits until it is on the disk.
func save(path string, content io.Reader) error {
	_ = os.Remove(path) // What a killed process left here may be a second name of a file in the cache.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, copyErr := io.Copy(file, content)
	syncErr := file.Sync()
	closeErr := file.Close()
	return errors.Join(copyErr, syncErr, closeErr)
}
