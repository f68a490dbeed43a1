package main

import (
	"errors"
	"syscall"

	"github.com/vidx/vidx/indexing"
)

// These are the exit statuses that docs/commands.md promises.
const (
	exitOK          = 0
	exitNothing     = 1
	exitError       = 2
	exitPending     = 3
	exitInterrupted = 130
)

// A command returns one of these errors when it has already explained the outcome. They only set the exit status.
var (
	errNothing = errors.New("nothing found, or a fault")
	errPending = errors.New("chunks are pending")
)

// exitStatus reports a command's error to the user, and returns the status that goes with it.
func (a *app) exitStatus(err error, interrupted bool) int {
	a.progress.Clear()
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, syscall.EPIPE):
		return exitOK // The reader has seen enough, as in "vidx ls | head".
	case interrupted:
		a.warn("interrupted; finished work is kept")
		return exitInterrupted
	case errors.Is(err, errNothing):
		return exitNothing
	case errors.Is(err, errPending):
		return exitPending
	case errors.Is(err, indexing.ErrUnknownChunk), errors.Is(err, indexing.ErrUnknownName):
		a.warn("%v", err)
		return exitNothing
	default:
		a.warn("%v", err)
		return exitError
	}
}
