package githooks

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/tree/git"
)

const (
	startTimeout  = 2 * time.Second         // This is the longest wait for a new worker to take its lock.
	startInterval = 2500 * time.Microsecond // This is the time between two looks at that lock.
	niceness      = 10
)

// startDetached starts the worker in a session of its own, so that it outlives the terminal.
// The worker gets none of this process's descriptors, so that no pipe waits for it to end.
func startDetached(at indexdir.Dir, dir string, worker *exec.Cmd) error {
	closeInheritedOnExec()
	worker.Dir = dir
	worker.Env = append(git.Environ(), worker.Env...)
	worker.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := worker.Start(); err != nil {
		return err
	}
	err := awaitStart(at, worker)
	// The low priority is only a courtesy, so a failure to set it does no harm.
	_ = syscall.Setpriority(syscall.PRIO_PGRP, worker.Process.Pid, niceness)
	return err
}

// closeInheritedOnExec keeps the descriptors that this process inherited from reaching its children.
func closeInheritedOnExec() {
	// Glob reads only the names. ReadDir would examine the entries on macOS, and stop at one that cannot be.
	descriptors, _ := filepath.Glob("/dev/fd/*")
	for _, descriptor := range descriptors {
		fd, err := strconv.Atoi(filepath.Base(descriptor))
		if err != nil {
			continue
		}
		if fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
}

// awaitStart waits until the worker holds its lock or has ended, so that
// the user's next command is told that a worker is busy.
func awaitStart(at indexdir.Dir, worker *exec.Cmd) error {
	ended := make(chan error, 1)
	go func() { ended <- worker.Wait() }()

	deadline := time.Now().Add(startTimeout)
	for time.Now().Before(deadline) {
		select {
		case err := <-ended:
			return err
		case <-time.After(startInterval):
		}
		if workerRunning(at) {
			return nil
		}
	}
	return nil
}
