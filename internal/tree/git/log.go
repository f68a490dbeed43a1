package git

// This file reads commits from "git log" while git is still walking the history.

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Commit is a commit with the files that it changed. For a merge, those are the files that differ from every parent.
type Commit struct {
	ID            string
	Parents       []string // Where a shallow clone ends, there are none.
	Author, Email string   // They are as .mailmap has them.
	Contact       string   // This is "Author <Email>" as the commit itself has them.
	Date          time.Time
	Committed     int64 // This is the committer's date, in seconds since 1970.
	Message       string
	Changes       []Change
}

// Subject returns the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(strings.TrimSpace(c.Message), "\n")
	return strings.TrimSpace(subject)
}

// Body returns the rest of the message.
func (c Commit) Body() string {
	_, body, _ := strings.Cut(strings.TrimSpace(c.Message), "\n")
	return strings.TrimSpace(body)
}

// ChangeTo returns the change to a file. The log of a path also has the files below it, if it was once a folder.
func (c Commit) ChangeTo(path string) (change Change, found bool) {
	i := slices.IndexFunc(c.Changes, func(change Change) bool { return change.Path == path })
	if i < 0 {
		return Change{}, false
	}
	return c.Changes[i], true
}

// Log yields the commits of a walk. An error is the last thing that it yields. Leaving the loop ends the walk.
type Log = iter.Seq2[Commit, error]

// FileLog walks back from a commit through those that changed a path, until the path is gone. As in "git log PATH", a
// merge that took the file from one parent leads to that parent alone. A commit comes after a child of it.
func (r *Repo) FileLog(ctx context.Context, from, path string) Log {
	return r.log(ctx, "", withPaths([]string{"--diff-merges=combined", "--remove-empty", from}, []string{path}))
}

// FileLogSince walks forward through the commits that changed a path after the commit since, on the line of first
// parents that leads to the commit until. Each is compared with its first parent alone.
func (r *Repo) FileLogSince(ctx context.Context, since, until, path string) Log {
	args := []string{"--diff-merges=first-parent", "--first-parent", "--reverse", since + ".." + until}
	return r.log(ctx, "", withPaths(args, []string{path}))
}

// LogExcept walks through all that leads to a commit and to none of the known ones, which need not exist any more.
// A merge has no changes.
func (r *Repo) LogExcept(ctx context.Context, head string, known []string) Log {
	return r.log(ctx, except(head, known), []string{"--diff-merges=off", "--ignore-missing", "--stdin"})
}

// CountExcept returns how many commits LogExcept yields.
func (r *Repo) CountExcept(ctx context.Context, head string, known []string) (int, error) {
	count, err := r.runWithInput(ctx, except(head, known), "rev-list", "--count", "--ignore-missing", "--stdin")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(count))
}

// except returns the input that asks git for what leads to head and to none of the known commits.
func except(head string, known []string) string {
	return strings.Join(append([]string{head}, known...), "\n^") + "\n"
}

// Reachable returns the commits that any branch, tag, stash or worktree leads to.
func (r *Repo) Reachable(ctx context.Context) (map[string]bool, error) {
	out, err := r.run(ctx, "rev-list", "--all")
	return idSet(out), err
}

// Commits yields some commits, in the given order. Each is compared with its first parent alone.
func (r *Repo) Commits(ctx context.Context, ids []string) Log {
	return r.log(ctx, asLines(ids), []string{"--diff-merges=first-parent", "--no-walk=unsorted", "--stdin"})
}

// A NUL byte ends each field, and none can contain one.
const (
	logFormat = "--format=%H%x00%P%x00%aN%x00%aE%x00%aI%x00%ct%x00%an <%ae>%x00%B"
	logFields = 8
)

func (r *Repo) log(ctx context.Context, input string, args []string) Log {
	// These options undo what the user may have configured for "git log".
	plain := []string{
		"log", logFormat, "--root", "--no-follow", "--no-show-signature", "--no-relative", "--encoding=UTF-8",
		"--ignore-submodules=none",
	}
	return func(yield func(Commit, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		cmd := r.command(ctx, slices.Concat(plain, rawFormat(), args)...)
		cmd.Stdin = strings.NewReader(input)
		// A clone without trees would download them over one connection for each commit.
		cmd.Env = append(cmd.Env, offline)
		out, wait, err := start(ctx, cmd)
		if err != nil {
			yield(Commit{}, err)
			return
		}
		reader := logReader{in: bufio.NewReaderSize(out, 1<<16)}
		for reader.more() {
			commit, err := reader.commit()
			if errors.Is(err, io.EOF) {
				break // git has failed, and will say why.
			}
			if !yield(commit, err) || err != nil {
				cancel()
				_ = wait() // It was killed on purpose.
				return
			}
		}
		if err := wait(); err != nil {
			yield(Commit{}, r.explainLogError(err))
		}
	}
}

func (r *Repo) explainLogError(err error) error {
	if !r.IsPartialClone() || !strings.Contains(err.Error(), "promisor remote") {
		return err
	}
	const advice = `"git fetch --refetch --filter=blob:none" downloads them in one request`
	return errors.New("this partial clone lacks the trees of older commits; " + advice)
}

// start starts a command, and returns its output and a function that waits for it.
func start(ctx context.Context, cmd *exec.Cmd) (out io.Reader, wait func() error, err error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err = cmd.StdoutPipe()
	if err != nil {
		return nil, nil, err
	}
	wait = func() error {
		err := cmd.Wait()
		return explain(ctx, cmd, err, stderr.String())
	}
	return out, wait, cmd.Start()
}

// logReader parses the output of git log: the fields of a commit, then a record and a path for each changed file.
type logReader struct{ in *bufio.Reader }

// more passes over what git puts between the parts of its output, and reports whether anything follows.
func (l logReader) more() bool {
	for {
		next, err := l.in.Peek(1)
		if err != nil {
			return false
		}
		if next[0] != 0 && next[0] != '\n' {
			return true
		}
		_, _ = l.in.Discard(1) // The byte is in the buffer.
	}
}

func (l logReader) fields(count int) ([]string, error) {
	fields := make([]string, count)
	for i := range fields {
		field, err := l.in.ReadString(0)
		if err != nil {
			return nil, err
		}
		fields[i] = field[:len(field)-1]
	}
	return fields, nil
}

func (l logReader) commit() (Commit, error) {
	fields, err := l.fields(logFields)
	if err != nil {
		return Commit{}, err
	}
	c := Commit{ID: fields[0], Parents: strings.Fields(fields[1]), Author: fields[2], Email: fields[3]}
	// Histories that were converted from other systems have dates that are no dates. Those stay zero.
	c.Date, _ = time.Parse(time.RFC3339, fields[4])
	if _, err := c.Date.MarshalText(); err != nil {
		c.Date = time.Time{}
	}
	c.Committed, _ = strconv.ParseInt(fields[5], 10, 64)
	c.Contact, c.Message = fields[6], fields[7]
	c.Changes, err = l.changes()
	setCommits(c.Changes, c.Parents, c.ID)
	return c, err
}

func (l logReader) changes() ([]Change, error) {
	var changes []Change
	for l.more() {
		if next, _ := l.in.Peek(1); next[0] != ':' {
			break
		}
		fields, err := l.fields(2)
		if err != nil {
			return nil, err
		}
		change, err := parseChange(fields[0], fields[1])
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}
