package terminal

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
)

// Pager passes output through the user's pager. That starts with the first write, so a progress bar can come before.
type Pager struct {
	terminal *os.File
	choose   func() string
	started  atomic.Bool
	process  *exec.Cmd
	input    io.WriteCloser // It is nil if there is no pager to run.
}

// Page makes the Writer write through the pager that choose returns, which is a shell command. It returns nil, and
// changes nothing, unless f is a terminal. The caller closes the pager after the last Flush.
func (w *Writer) Page(f *os.File, choose func() string) *Pager {
	if !interactive(f) {
		return nil
	}
	pager := &Pager{terminal: f, choose: choose}
	w.out.Reset(pager)
	return pager
}

func (p *Pager) Write(data []byte) (int, error) {
	if !p.started.Swap(true) {
		if err := p.start(); err != nil {
			return 0, fmt.Errorf("starting the pager: %w", err)
		}
	}
	if p.input == nil {
		return p.terminal.Write(data)
	}
	return p.input.Write(data)
}

func (p *Pager) start() error {
	command := p.choose()
	if !canRun(command) {
		return nil
	}
	p.process = exec.Command("sh", "-c", command) //nolint:noctx // The user ends it, and Ctrl-C must not.
	p.process.Stdout, p.process.Stderr = p.terminal, os.Stderr
	// These are git's defaults: show colours, and end at once if all fits on the screen. Later values win.
	p.process.Env = append([]string{"LESS=FRX", "LV=-c"}, os.Environ()...)
	input, err := p.process.StdinPipe()
	if err != nil {
		return err
	}
	if err := p.process.Start(); err != nil {
		return err
	}
	p.input = input
	return nil
}

// canRun is false for no pager, and for a program that is not installed, which would swallow the output.
func canRun(command string) bool {
	fields := strings.Fields(command)
	if len(fields) == 0 || command == "cat" {
		return false
	}
	if strings.ContainsAny(fields[0], `|&;<>()$'"\=~{`+"`") {
		return true // Only the shell knows what this runs.
	}
	_, err := exec.LookPath(fields[0])
	return err == nil
}

// Started reports whether anything has been written. It is false for a nil Pager, and safe for concurrent use.
func (p *Pager) Started() bool { return p != nil && p.started.Load() }

// Hides reports whether the pager would cover what is written to f now.
func (p *Pager) Hides(f *os.File) bool { return p.Started() && interactive(f) }

// Close waits until the user has left the pager. It does nothing for a nil Pager.
func (p *Pager) Close() {
	if !p.Started() || p.input == nil {
		return
	}
	_ = p.input.Close()
	_ = p.process.Wait() // A pager reports its own faults.
}
