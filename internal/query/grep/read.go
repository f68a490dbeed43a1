package grep

// This file gets the bytes of files, from the working tree or from a commit.

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/tree/git"
)

// reader reads files for one goroutine.
type reader interface {
	// read returns bytes that are valid until its next call. If there are more than the limit, it returns at least
	// so many, and errTooLarge.
	read(file string, limit int) ([]byte, error)
	close()
}

var errTooLarge = errors.New("the file is too large")

// readersFor returns a function that opens a reader of the scope's checkout.
func readersFor(ctx context.Context, s *scope.Scope) (func() (reader, error), error) {
	w := s.Workspace
	if s.State.Commit == "" {
		return func() (reader, error) { return &diskReader{root: w.Root}, nil }, nil
	}
	files, err := w.Repo.Tree(ctx, s.State.Commit, nil)
	if err != nil {
		return nil, err
	}
	blobs := make(map[string]string, len(files))
	for _, file := range files {
		blobs[file.Path] = file.Object
	}
	return func() (reader, error) {
		objects, err := w.Repo.Objects(ctx, false)
		return commitReader{objects: objects, blobs: blobs}, err
	}, nil
}

// diskReader calls the system itself, because package os makes seven calls for a file where three do. It keeps the last
// folder open, so that the system has one name to look up for each file, and not a whole path.
type diskReader struct {
	root     string
	folder   string // It is empty if no folder is open.
	folderFD int
	buffer   []byte
}

func (r *diskReader) read(file string, limit int) ([]byte, error) {
	const block, minRoom = 512, 256 << 10
	fd, err := r.open(file)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: file, Err: err}
	}
	defer func() { _ = unix.Close(fd) }()
	r.buffer = r.buffer[:0]
	for len(r.buffer) <= limit {
		if len(r.buffer) == cap(r.buffer) {
			r.buffer = slices.Grow(r.buffer, max(minRoom, len(r.buffer)))
		}
		n, err := unix.Read(fd, r.buffer[len(r.buffer):min(cap(r.buffer), 2*limit)])
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return nil, &fs.PathError{Op: "read", Path: file, Err: err}
		case n == 0 || len(r.buffer) == 0 && n%block != 0:
			// A file system that gives less than was asked for before a file's end gives whole blocks.
			return r.buffer[:len(r.buffer)+n], nil
		default:
			r.buffer = r.buffer[:len(r.buffer)+n]
		}
	}
	return r.buffer, errTooLarge
}

func (r *diskReader) open(file string) (fd int, err error) {
	folder, name := path.Split("/" + file)
	if folder != r.folder {
		r.close()
		r.folderFD, err = unix.Open(r.root+folder, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_DIRECTORY, 0)
		if err != nil {
			return -1, err
		}
		r.folder = folder
	}
	// The file may have become a link or a pipe since it was indexed.
	return unix.Openat(r.folderFD, name, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
}

func (r *diskReader) close() {
	if r.folder != "" {
		_ = unix.Close(r.folderFD) // It was only read.
		r.folder = ""
	}
}

type commitReader struct {
	objects *git.Objects
	blobs   map[string]string // This has the id of each path's blob.
}

func (r commitReader) read(file string, limit int) ([]byte, error) {
	content, size, err := r.objects.Open("blob", r.blobs[file])
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data := make([]byte, min(size, int64(limit)))
	_, err = io.ReadFull(content, data)
	if err == nil && size > int64(limit) {
		err = errTooLarge
	}
	return data, err
}

func (r commitReader) close() { r.objects.Close() }
