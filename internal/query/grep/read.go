package grep

// This file gets the bytes of files, from the working tree or from a commit.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall"

	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/tree/git"
)

// reader reads files for one goroutine.
type reader interface {
	// read returns bytes that are valid until its next call.
	read(path string) ([]byte, error)
	close()
}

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

// diskReader calls the system itself, because package os makes seven calls for a file where four do.
type diskReader struct {
	root   string
	buffer []byte
}

// maxRead ends the reading of a file that has grown since it was indexed. No indexed file is that large.
const maxRead = 1 << 30

func (r *diskReader) read(path string) ([]byte, error) {
	const minRoom = 256 << 10
	// The path may have become a link or a pipe since it was indexed.
	const flags = syscall.O_RDONLY | syscall.O_CLOEXEC | syscall.O_NOFOLLOW | syscall.O_NONBLOCK
	fd, err := syscall.Open(r.root+"/"+path, flags, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	defer syscall.Close(fd)
	r.buffer = r.buffer[:0]
	for len(r.buffer) <= maxRead {
		r.buffer = slices.Grow(r.buffer, minRoom)
		n, err := syscall.Read(fd, r.buffer[len(r.buffer):cap(r.buffer)])
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return nil, &fs.PathError{Op: "read", Path: path, Err: err}
		case n == 0:
			return r.buffer, nil
		default:
			r.buffer = r.buffer[:len(r.buffer)+n]
		}
	}
	return nil, fmt.Errorf("%s is too large", path)
}

func (r *diskReader) close() {}

type commitReader struct {
	objects *git.Objects
	blobs   map[string]string // This has the id of each path's blob.
}

func (r commitReader) read(path string) ([]byte, error) { return r.objects.Read("blob", r.blobs[path]) }

func (r commitReader) close() { r.objects.Close() }
