package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// Objects reads objects through one git process. It is safe for concurrent use.
type Objects struct {
	mu       sync.Mutex
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// Objects starts a reader, which the caller closes. With fetch, a partial clone may download what it lacks.
func (r *Repo) Objects(ctx context.Context, fetch bool) (*Objects, error) {
	cmd := r.command(ctx, "cat-file", "--batch")
	if !fetch {
		cmd.Env = append(cmd.Env, offline)
	}
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &Objects{cmd: cmd, requests: requests, replies: bufio.NewReader(replies)}, nil
}

// Read returns the content of an object, which must be of the given kind, such as "blob".
func (o *Objects) Read(kind, object string) ([]byte, error) {
	return o.ReadStart(kind, object, math.MaxInt64)
}

// ReadStart is like Read, but keeps no more than limit bytes.
func (o *Objects) ReadStart(kind, object string, limit int64) ([]byte, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if _, err := fmt.Fprintln(o.requests, object); err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}

	// The reply is a line with the object's id, kind and size, then the content, then a newline.
	header, _ := o.replies.ReadString('\n') // If this fails, so does the parsing below.
	var actualKind string
	var size int64
	if _, err := fmt.Sscanf(header, object+" %s %d", &actualKind, &size); err != nil {
		return nil, fmt.Errorf("git does not have the object %s", object)
	}
	data := make([]byte, min(size, limit))
	if _, err := io.ReadFull(o.replies, data); err != nil {
		return nil, err
	}
	if _, err := io.CopyN(io.Discard, o.replies, size+1-int64(len(data))); err != nil {
		return nil, err
	}
	if actualKind != kind {
		return nil, fmt.Errorf("the object %s is a %s, not a %s", object, actualKind, kind)
	}
	return data, nil
}

// Close ends the process.
func (o *Objects) Close() {
	_ = o.requests.Close()
	_ = o.cmd.Wait() // Every read has already reported its own outcome.
}

// Sizes returns the sizes of objects, by their ids. An object that git does not have has the size 0.
func (r *Repo) Sizes(ctx context.Context, objects []string) (map[string]int64, error) {
	if len(objects) == 0 {
		return map[string]int64{}, nil
	}
	const format = "--batch-check=%(objectname) %(objectsize)"
	out, err := r.runWithInput(ctx, asLines(objects), "cat-file", "--buffer", format)
	sizes := make(map[string]int64, len(objects))
	for line := range strings.Lines(out) {
		object, size, _ := strings.Cut(strings.TrimSpace(line), " ")
		sizes[object], _ = strconv.ParseInt(size, 10, 64) // Reading a missing object reports it.
	}
	return sizes, err
}
