package git

import (
	"bufio"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os/exec"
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
	content, size, err := o.Open(kind, object)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data := make([]byte, size)
	_, err = io.ReadFull(content, data)
	return data, err
}

// Open is Read for an object that may be too large for memory. No other can be read until the content is closed.
func (o *Objects) Open(kind, object string) (content io.ReadCloser, size int64, err error) {
	o.mu.Lock()
	// The reply is a line with the object's id, kind and size, then the content, then a newline.
	_, _ = fmt.Fprintln(o.requests, object) // If this or the next fails, so does the parsing below.
	header, _ := o.replies.ReadString('\n')
	var actualKind string
	if _, err := fmt.Sscanf(header, object+" %s %d", &actualKind, &size); err != nil {
		o.mu.Unlock()
		return nil, 0, fmt.Errorf("git does not have the object %s", object)
	}
	content = &reply{LimitedReader: io.LimitedReader{R: o.replies, N: size}, objects: o}
	if actualKind != kind {
		_ = content.Close()
		return nil, 0, fmt.Errorf("the object %s is a %s, not a %s", object, actualKind, kind)
	}
	return content, size, nil
}

// reply is the content of the object that is open.
type reply struct {
	io.LimitedReader
	objects *Objects
}

// Read does not take the end of git for the end of the object.
func (r *reply) Read(p []byte) (int, error) {
	n, err := r.LimitedReader.Read(p)
	if errors.Is(err, io.EOF) && r.N > 0 {
		return n, io.ErrUnexpectedEOF
	}
	return n, err
}

func (r *reply) Close() error {
	defer r.objects.mu.Unlock()
	_, err := io.CopyN(io.Discard, r.R, r.N+1)
	return err
}

// Root returns the tree of a commit.
func (o *Objects) Root(commit string) (tree string, err error) {
	data, err := o.Read("commit", commit)
	firstLine, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimPrefix(firstLine, "tree "), err
}

// Folder returns the ids of those regular files in a tree whose names are wanted, and of all its folders, by name.
// The name of a folder ends in a slash.
func (o *Objects) Folder(tree string, isWanted func(name string) bool) (map[string]string, error) {
	data, err := o.Read("tree", tree)
	found := map[string]string{}
	// Each entry is the mode, a space, the name, a NUL byte, and the id in binary.
	for rest, idLength := string(data), len(tree)/2; err == nil && rest != ""; rest = rest[idLength:] {
		var head string
		if head, rest, _ = strings.Cut(rest, "\x00"); len(rest) < idLength {
			return nil, fmt.Errorf("the tree %s is damaged", tree)
		}
		mode, name, _ := strings.Cut(head, " ")
		switch {
		case strings.TrimPrefix(mode, "0") == "40000":
			found[name+"/"] = hex.EncodeToString([]byte(rest[:idLength]))
		case strings.HasPrefix(mode, "100") && isWanted(name):
			found[name] = hex.EncodeToString([]byte(rest[:idLength]))
		}
	}
	return found, err
}

// Close ends the process.
func (o *Objects) Close() {
	_ = o.requests.Close()
	_ = o.cmd.Wait() // Every read has already reported its own outcome.
}
