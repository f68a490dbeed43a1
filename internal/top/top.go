// Package top keeps the best few of many scores. It has its own heap because
// container/heap boxes every element, and these run in the innermost loops.
package top

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/record"
)

// Heap pops the lowest score first.
type Heap []record.Scored

// Push adds an element.
func (h *Heap) Push(s record.Scored) {
	*h = append(*h, s)
	a, i := *h, len(*h)-1
	for ; i > 0 && a[(i-1)/2].Score > s.Score; i = (i - 1) / 2 {
		a[i] = a[(i-1)/2]
	}
	a[i] = s
}

// Pop removes the lowest element.
func (h *Heap) Pop() record.Scored {
	a := *h
	lowest, last := a[0], a[len(a)-1]
	if *h = a[:len(a)-1]; len(a) > 1 {
		h.replaceLowest(last)
	}
	return lowest
}

func (h *Heap) replaceLowest(s record.Scored) {
	a, i := *h, 0
	for child := 1; child < len(a); child = 2*i + 1 {
		if child+1 < len(a) && a[child+1].Score < a[child].Score {
			child++
		}
		if a[child].Score >= s.Score {
			break
		}
		a[i], i = a[child], child
	}
	a[i] = s
}

// Best holds the Size highest scores that it was offered.
type Best struct {
	Size int
	Heap
}

// Admits reports whether Offer would keep a score.
func (b *Best) Admits(score float32) bool { return len(b.Heap) < b.Size || score > b.Heap[0].Score }

// Offer keeps s if it is among the best so far.
func (b *Best) Offer(s record.Scored) {
	if len(b.Heap) < b.Size {
		b.Push(s)
	} else if s.Score > b.Heap[0].Score {
		b.replaceLowest(s)
	}
}

// Take returns the elements, highest first, and empties b. They are valid until b is used again.
func (b *Best) Take() []record.Scored {
	all := b.Heap
	slices.SortFunc(all, func(x, y record.Scored) int { return cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(x.Num, y.Num)) })
	b.Heap = all[:0]
	return all
}
