package pending

// Which chunks are handed out next.

import (
	"maps"
	"slices"

	"github.com/vidx/vidx/internal/disk/num"
)

// Order returns the chunks of some checkouts in groups, the most urgent first.
type Order func(checkouts []string) ([]*num.ChunkSet, error)

// Up to this many chunks are done so soon that finding their order would not be worth its time.
const fewToOrder = 128

// ordering is what an Order has said so far. The queue's mutex guards it.
type ordering struct {
	order   Order
	groups  []*num.ChunkSet
	ordered num.ChunkSet // These are the chunks that were waiting when the groups were made.
}

// arrange returns the waiting chunks in groups, the most urgent first. A few chunks that have arrived since the order
// was found are an edit that the user has just made, and so they go ahead of all others.
func (o *ordering) arrange(byCheckout map[string]*num.ChunkSet, all *num.ChunkSet) ([]*num.ChunkSet, error) {
	arrived := all.AndNot(&o.ordered)
	if o.order != nil && arrived.Len() > fewToOrder {
		var err error
		o.groups, err = o.order(slices.Collect(maps.Keys(byCheckout)))
		if err != nil {
			return nil, err
		}
		o.ordered.AddSet(all)
		arrived = new(num.ChunkSet)
	}
	return slices.Concat([]*num.ChunkSet{arrived}, o.groups, []*num.ChunkSet{all}), nil
}

// oneGroup is arrange for work whose order does not matter.
func oneGroup[N num.Small](_ map[string]*num.Set[N], all *num.Set[N]) ([]*num.Set[N], error) {
	return []*num.Set[N]{all}, nil
}

// firstOf returns up to size pieces of some work: those of the earliest groups, and within a group the newest first.
func firstOf[N num.Small](work *num.Set[N], groups []*num.Set[N], size int) []N {
	var items []N
	for _, group := range groups {
		if len(items) == size {
			break
		}
		next := work.And(group).AndNot(num.SetOf(items...))
		items = append(items, next.Highest(size-len(items))...)
	}
	return items
}
