package pending

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Outcome is what the models did.
type Outcome struct {
	Embedded  int // This counts the chunks whose code a model embedded.
	Described int
	Fetched   int // This counts the chunks whose vector came from the shared index.
	Cached    int // This counts those whose vector came from the machine's cache.
	// Failures has one failure for each stage: the one that stopped it, or else the first.
	Failures []Failure
	Warnings []string
}

// Failure is why a model left chunks pending.
type Failure struct {
	Stage string // It is progress.Embed or progress.Describe.
	Cause error
}

func (f Failure) String() string { return fmt.Sprintf("%s: %v", f.Stage, f.Cause) }

// Add counts another outcome into this one.
func (o *Outcome) Add(other Outcome) {
	o.Embedded += other.Embedded
	o.Described += other.Described
	o.Fetched += other.Fetched
	o.Cached += other.Cached
	o.Warnings = append(o.Warnings, other.Warnings...)
	for _, failure := range other.Failures {
		sameStage := func(earlier Failure) bool { return earlier.Stage == failure.Stage }
		if !slices.ContainsFunc(o.Failures, sameStage) {
			o.Failures = append(o.Failures, failure)
		}
	}
}

// tally is an Outcome that several goroutines add to.
type tally struct {
	mu  sync.Mutex
	sum Outcome
}

func (t *tally) add(o Outcome) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sum.Add(o)
}

// fail records why a model failed. Being interrupted is not the model's failure.
func (t *tally) fail(stage string, cause error) {
	if !errors.Is(cause, context.Canceled) {
		t.add(Outcome{Failures: []Failure{{stage, cause}}})
	}
}

// stop records why a stage was given up. The user needs that more than an earlier failure, which concerned one text.
func (t *tally) stop(stage string, cause error) {
	if errors.Is(cause, context.Canceled) {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	others := slices.DeleteFunc(t.sum.Failures, func(f Failure) bool { return f.Stage == stage })
	others = append(others, Failure{stage, cause})
	t.sum.Failures = others
}

func (t *tally) outcome() Outcome {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sum
}

// streak counts how many calls in a row have failed. It is safe for concurrent use.
type streak struct {
	mu       sync.Mutex
	failures int
}

// record notes the result of one call, and returns the number of failures in a row.
func (s *streak) record(failed bool) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if failed {
		s.failures++
	} else {
		s.failures = 0
	}
	return s.failures
}
