// Package progress turns the counts of a running sync into reports of how far it has come.
package progress

import (
	"sync"
	"time"

	"github.com/vidx/vidx/api"
)

// The stages of a sync. Their names are promised to other programs.
const (
	Wait      = "wait"
	Read      = "read"
	Download  = "download"
	Fetch     = "fetch"
	Embed     = "embed"
	Describe  = "describe"
	Summarize = "summarize"
	Maintain  = "maintain"
	Commits   = "commits" // This is no part of a sync, but of "vidx commits".
)

// Reporter passes the states of all the stages of one sync to its listeners, one call at a time.
type Reporter struct {
	mu        sync.Mutex
	listeners []func(api.Progress)
}

// NewReporter returns a reporter that calls each of the listeners.
func NewReporter(listeners ...func(api.Progress)) *Reporter {
	return &Reporter{listeners: listeners}
}

// Announce reports that a stage of unknown length has begun.
func (r *Reporter) Announce(stage string) { r.report(api.Progress{Stage: stage}) }

func (r *Reporter) report(state api.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, listener := range r.listeners {
		listener(state)
	}
}

// Meter counts the work of one stage. It is safe for concurrent use.
type Meter struct {
	reporter *Reporter
	stage    string

	mu      sync.Mutex
	started time.Time
	done    int
}

// Meter returns a meter for a stage. Its clock starts with the first call of Advance.
func (r *Reporter) Meter(stage string) *Meter { return &Meter{reporter: r, stage: stage} }

// Advance adds to the work that is done, and says how much is left after that.
func (m *Meter) Advance(done, left int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.started.IsZero() {
		m.started = time.Now()
	}
	m.done += done
	state := api.Progress{Stage: m.stage, Done: m.done, Total: m.done + left}
	if m.done > 0 {
		secondsForEach := time.Since(m.started).Seconds() / float64(m.done)
		state.SecondsLeft = secondsForEach * float64(left)
	}
	m.reporter.report(state)
}
