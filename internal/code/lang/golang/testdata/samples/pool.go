// Package pool lends things.
package pool

import "sync"

const (
	small = 1
	large = 2
)

// Pool holds things.
type Pool[T any] struct {
	mu    sync.Mutex
	items []T
}

// Take lends one.
func (p *Pool[T]) Take() T {
	return p.items[EDIT]
}

func init() { setUp() }

func init() { setUpMore() }
