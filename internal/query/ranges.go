package query

// This file finds the element around some lines without looking at all the elements of a file.

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
)

// rangeIndex has one range for each distinct pair of a first and a last line, in the order of the first lines.
type rangeIndex struct {
	elements []chunk.Element
	ranges   []lineRange
	outer    []int // For each element, this has the next larger one that has all of its lines, or -1.
}

type lineRange struct {
	start, end int
	element    int // This is the first element that has the range.
	endsLater  int // This is the nearest range before this one that ends after it, or -1.
}

func newRangeIndex(elements []chunk.Element) *rangeIndex {
	ranges := make([]lineRange, len(elements))
	for i, e := range elements {
		ranges[i] = lineRange{start: e.Start, end: e.End, element: i}
	}
	slices.SortFunc(ranges, func(a, b lineRange) int {
		return cmp.Or(a.start-b.start, b.end-a.end, a.element-b.element)
	})
	x := &rangeIndex{elements: elements, outer: outerElements(ranges)}
	ranges = slices.DeleteFunc(ranges, func(r lineRange) bool { return x.countsForOuter(r.element) })
	ranges = slices.CompactFunc(ranges, func(a, b lineRange) bool { return a.start == b.start && a.end == b.end })
	for i := range ranges {
		before := i - 1
		for before >= 0 && ranges[before].end <= ranges[i].end {
			before = ranges[before].endsLater
		}
		ranges[i].endsLater = before
	}
	x.ranges = ranges
	return x
}

// outerElements takes the sorted ranges of all elements.
func outerElements(ranges []lineRange) []int {
	outer := make([]int, len(ranges))
	var open []lineRange
	for _, r := range ranges {
		for len(open) > 0 && (open[len(open)-1].end < r.end || open[len(open)-1].length() <= r.length()) {
			open = open[:len(open)-1]
		}
		outer[r.element] = -1
		if len(open) > 0 {
			outer[r.element] = open[len(open)-1].element
		}
		open = append(open, r)
	}
	return outer
}

// countsForOuter reports whether the lines of an element count for the one around it. That is so for a field that a
// constructor gives its class, and for what starts and ends on the line of another's name.
func (x *rangeIndex) countsForOuter(i int) bool {
	if x.outer[i] < 0 {
		return false
	}
	e, outer := x.elements[i], x.elements[x.outer[i]]
	isOnNameLine := e.Start == outer.Line && e.End == outer.Line
	isOfClass := element.ClassOf(e.Kind) == element.ClassField && !strings.HasPrefix(e.Symbol, outer.Symbol)
	return isOnNameLine || isOfClass && element.IsFunction(outer.Kind)
}

// around returns the shortest element that has some lines, and the first of those. It is zero if there is none.
func (x *rangeIndex) around(from, to int) chunk.Element {
	var best *lineRange
	i := sort.Search(len(x.ranges), func(i int) bool { return x.ranges[i].start > from }) - 1
	for i >= 0 {
		next := &x.ranges[i]
		if next.end < to {
			i = next.endsLater
			continue
		}
		if best == nil || cmp.Or(next.length()-best.length(), next.element-best.element) < 0 {
			best = next
		}
		i--
	}
	if best == nil {
		return chunk.Element{}
	}
	return x.elements[best.element]
}

func (r lineRange) length() int { return r.end - r.start }
