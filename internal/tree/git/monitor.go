package git

// No git command passes on what its monitor of the file system says, so this file asks the monitor as git does.

import (
	"cmp"
	"context"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/format/pktline"
)

// maxDaemonWait is for a daemon that hangs. A hook has no limit, as in git, since its first answer may name every file.
const maxDaemonWait = 2 * time.Second

// Monitor is what core.fsmonitor names.
type Monitor struct {
	Repo *Repo
	Hook string // This is a shell command, or "" for git's own daemon.
}

// News is a monitor's answer. It is empty if there was none.
type News struct {
	Token string   // This stands for the present moment in the next question.
	Paths []string // These files and folders have changed.
	// IsComplete is false if anything else may have changed too, as after a restart or lost events.
	IsComplete bool
}

// Since asks what has changed since the monitor gave a token. The token "" only asks for a first one.
func (m Monitor) Since(ctx context.Context, token string) News {
	ask := m.askDaemon
	if m.Hook != "" {
		ask = m.askHook
	}
	answer, err := ask(ctx, token)
	newToken, paths, hasToken := strings.Cut(answer, "\x00")
	if err != nil || !hasToken {
		return News{}
	}
	news := News{Token: newToken, Paths: strings.FieldsFunc(paths, func(r rune) bool { return r == 0 })}
	news.IsComplete = token != "" && !slices.Contains(news.Paths, "/")
	return news
}

// askHook speaks version 2 of the protocol in githooks(5). Like git, it gives the time where it has no token.
func (m Monitor) askHook(ctx context.Context, token string) (string, error) {
	token = cmp.Or(token, strconv.FormatInt(time.Now().UnixNano(), 10))
	cmd := exec.CommandContext(ctx, "sh", "-c", m.Hook+` "$@"`, "fsmonitor", "2", token)
	cmd.Dir, cmd.Env = m.Repo.Root, Environ()
	cmd.WaitDelay = 100 * time.Millisecond // What the hook has started may keep its output open.
	answer, err := cmd.Output()
	return string(answer), err
}

// askDaemon speaks git's "simple IPC": the question and the answer are packets that end with an empty one.
func (m Monitor) askDaemon(ctx context.Context, token string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, maxDaemonWait)
	defer cancel()
	var dialer net.Dialer
	daemon, err := dialer.DialContext(ctx, "unix", filepath.Join(m.Repo.GitDir, "fsmonitor--daemon.ipc"))
	if err != nil {
		return "", err
	}
	defer daemon.Close()
	defer context.AfterFunc(ctx, func() { _ = daemon.Close() })()

	if err := pktline.NewEncoder(daemon).EncodeString(cmp.Or(token, "builtin:fake"), pktline.FlushString); err != nil {
		return "", err
	}
	var answer strings.Builder
	packets := pktline.NewScanner(daemon)
	for packets.Scan() {
		if len(packets.Bytes()) == 0 {
			return answer.String(), nil
		}
		answer.Write(packets.Bytes())
	}
	return "", cmp.Or(packets.Err(), io.ErrUnexpectedEOF)
}
