package rig

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Tree is a folder in which commands run, with the variables that they get.
type Tree struct {
	Dir string
	Env []string
}

// With returns the same folder with more variables, which override the earlier ones.
func (t Tree) With(env ...string) Tree {
	return Tree{Dir: t.Dir, Env: slices.Concat(t.Env, env)}
}

// In returns another folder with the same variables.
func (t Tree) In(dir string) Tree {
	return Tree{Dir: dir, Env: t.Env}
}

// Command returns a command that runs in the tree. The program is looked up on the tree's PATH, not on the caller's.
func (t Tree) Command(program string, args ...string) *exec.Cmd {
	return &exec.Cmd{
		Path: t.lookPath(program),
		Args: append([]string{program}, args...),
		Dir:  t.Dir,
		Env:  t.Env,
	}
}

// lookPath returns the path of a program on the tree's PATH. A program that is not there is returned unchanged.
func (t Tree) lookPath(program string) string {
	for _, dir := range filepath.SplitList(t.getenv("PATH")) {
		found, err := exec.LookPath(filepath.Join(dir, program))
		if err == nil {
			return found
		}
	}
	return program
}

// getenv returns the last value that the tree's variables give to a name.
func (t Tree) getenv(name string) string {
	for _, variable := range slices.Backward(t.Env) {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}

// Outcome is how a command ended.
type Outcome struct {
	Stdout, Stderr string
	Status         int // -1 if the command did not start, or was killed
}

// Capture runs a command and returns its outcome, whether or not it succeeds.
func Capture(cmd *exec.Cmd) Outcome {
	var stdout, stderr strings.Builder
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return Outcome{Stderr: err.Error(), Status: -1}
	}
	return Outcome{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

// Try runs a program that may fail.
func (t Tree) Try(program string, args ...string) Outcome {
	return Capture(t.Command(program, args...))
}

// Run returns the output of a program that must succeed.
func (t Tree) Run(program string, args ...string) (string, error) {
	outcome := t.Try(program, args...)
	if outcome.Status != 0 {
		return outcome.Stdout, failure(program, args, outcome)
	}
	return outcome.Stdout, nil
}

// JSON runs vidx with --json and decodes what it prints. Finding nothing and leaving chunks pending are not errors.
func JSON[T any](t Tree, args ...string) (T, error) {
	const errorStatus = 2
	outcome := t.Try("vidx", append([]string{"--json"}, args...)...)
	var result T
	err := json.Unmarshal([]byte(outcome.Stdout), &result)
	if err != nil || outcome.Status == errorStatus {
		return result, errors.Join(failure("vidx", args, outcome), err)
	}
	return result, nil
}

func failure(program string, args []string, outcome Outcome) error {
	message := cmp.Or(outcome.Stderr, outcome.Stdout)
	return fmt.Errorf("%s %s: status %d: %s", program, strings.Join(args, " "), outcome.Status, message)
}

// Write writes a file, and makes the folders that lead to it.
func (t Tree) Write(path, text string) error {
	path = filepath.Join(t.Dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// Commit commits all that has changed.
func (t Tree) Commit() error {
	_, err := t.Run("sh", "-c", "git add -A && git commit -q --allow-empty -m change")
	return err
}

// ReadJSON decodes a file.
func ReadJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}
