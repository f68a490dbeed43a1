package e2e

// This file has the commands of the scripts. They are described at the top of script_test.go.

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/test/rig"
)

func (s script) vidx(args []string) {
	s.Check(s.Exec("vidx", args...))
}

func (s script) git(args []string) {
	s.Check(s.Exec("git", args...))
}

func (s script) sh(args []string) {
	s.Check(s.Exec("sh", "-ec", args[0]))
}

func (s script) exits(args []string) {
	want := args[0]
	err := s.Exec(args[1], args[2:]...)
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || strconv.Itoa(exit.ExitCode()) != want {
		s.Fatalf("want status %s, got %v", want, err)
	}
}

func (s script) start(args []string) {
	s.git(append([]string{"init", "-q"}, args...))
	s.commit(nil)
}

func (s script) commit([]string) {
	s.Check(s.tree().Commit())
}

func (s script) edit(args []string) {
	escapes := strings.NewReplacer(`\n`, "\n", `\t`, "\t")
	path := args[0]
	old := escapes.Replace(args[1])
	replacement := escapes.Replace(args[2])

	text := s.ReadFile(path)
	if !strings.Contains(text, old) {
		s.Fatalf("%s does not hold %q", path, old)
	}
	edited := strings.Replace(text, old, replacement, 1)
	s.Check(s.tree().Write(path, edited))
}

func (s script) functions(args []string) {
	n, err := strconv.Atoi(args[2])
	s.Check(err)
	s.Check(s.tree().Write(args[0], goFile(args[1], n)))
}

func (s script) json(args []string) {
	s.Check(hasFields(s.ReadFile("stdout"), args))
}

func (s script) keep(args []string) {
	value := field(s.ReadFile("stdout"), args[1])
	s.Setenv(args[0], value)
}

// finds also checks that every place of every hit holds the hit's text.
func (s script) finds(args []string) {
	query := args[0]
	want := args[1:]
	found, err := rig.JSON[api.Results](s.tree(), "search", "--", query)
	s.Check(err)

	root, _ := rootAndConfig(s.tree())
	var got []string
	for i, result := range found.Results {
		for _, place := range placesOf(result) {
			location := fmt.Sprintf("%s:%d", place.Path, place.StartLine)
			if s.textAt(root, place) != result.Text {
				s.Fatalf("a hit is not at %s", location)
			}
			if i == 0 && strings.Contains(result.Text, query) {
				got = append(got, location)
			}
		}
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		s.Fatalf("%s is at %v, want %v", query, got, want)
	}
}

// textAt reads the lines of a place from the working tree.
func (s script) textAt(root string, place api.Place) string {
	data, err := os.ReadFile(filepath.Join(root, place.Path))
	s.Check(err)
	text := strings.ToValidUTF8(string(data), "\ufffd")
	lines := strings.Split(text, "\n")
	if len(lines) < place.EndLine {
		s.Fatalf("%s has no line %d", place.Path, place.EndLine)
	}
	return strings.Join(lines[place.StartLine-1:place.EndLine], "\n")
}

func (s script) embedded(args []string) {
	s.checkCount(s.server.Texts(), args[0])
}

func (s script) prompted(args []string) {
	s.checkCount(s.server.Prompts(), args[0])
}

func (s script) longest(args []string) {
	limit, err := strconv.Atoi(args[0])
	s.Check(err)
	for _, text := range slices.Concat(s.server.Texts(), s.server.Prompts()) {
		if len(text) > limit {
			s.Fatalf("a model was sent %d bytes: %.100q", len(text), text)
		}
	}
}

// checkCount compares the number of texts with a count of the form N or <=N.
func (s script) checkCount(texts []string, want string) {
	digits, atMost := strings.CutPrefix(want, "<=")
	n, err := strconv.Atoi(digits)
	s.Check(err)
	tooMany := len(texts) > n
	tooFew := len(texts) < n && !atMost
	if tooMany || tooFew {
		s.Fatalf("want %s, got %d: %.2000q", want, len(texts), texts)
	}
}

func (s script) settled([]string) {
	s.Check(s.tree().Settled())
}

func (s script) eventually(args []string) {
	s.Check(rig.Eventually(func() error {
		status := s.tree().Try("vidx", "status", "--json")
		return hasFields(status.Stdout, args)
	}))
}

func (s script) converged([]string) {
	s.Check(converged(s.tree()))
}

func (s script) needs(args []string) {
	_, err := exec.LookPath(args[0])
	rig.Need(s.t, err == nil, args[0])
}

func (s script) controlServer(args []string) {
	action := args[0]
	s.stalled.Store(action == "stall") // Any other action releases the requests that are waiting.
	switch action {
	case "stall":
		s.server.Inject(s.waitWhileStalled)
	case "refuse":
		s.server.Inject(refuseText(args[1]))
	case "retrain":
		s.server.Retrain()
	case "ok":
		s.server.Inject(nil)
	default:
		s.Fatalf("the server has no action %q", action)
	}
}

// waitWhileStalled is a fault that holds a request back until the script releases it or the client gives up.
func (s script) waitWhileStalled(_ http.ResponseWriter, r *http.Request, _ []string) bool {
	for s.stalled.Load() && r.Context().Err() == nil {
		time.Sleep(5 * time.Millisecond)
	}
	return r.Context().Err() != nil
}

// refuseText returns a fault that refuses each request that contains the text.
func refuseText(text string) rig.Fault {
	return func(w http.ResponseWriter, _ *http.Request, inputs []string) bool {
		if !strings.Contains(strings.Join(inputs, ""), text) {
			return false
		}
		http.Error(w, "not this", http.StatusBadRequest)
		return true
	}
}
