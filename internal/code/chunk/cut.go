package chunk

// This file cuts a long run of lines into pieces, at places that its content decides. Each possible cut has a strength,
// which depends only on the line after the cut and on whether the line before it is blank. A cut is made where it is
// the strongest within minPiece bytes on either side. An edit can therefore move only the cuts next to it.
//
// Counting off a fixed size from the top would be simpler, but one added line would then change every chunk below it.

import (
	"hash/crc32"
	"iter"

	"github.com/vidx/vidx/internal/code/element"
)

// These sizes are in bytes.
const (
	longRun  = 1500 // A run is cut only if it is longer than this.
	minPiece = 500  // No piece of a run is shorter than this, and the mean is about twice as long.
	maxPiece = 2400 // Only a piece with a very long line is longer than this.
)

// cut is a place where a run could be cut: before the given line, which starts at the given offset.
type cut struct {
	line, offset int
	strength     uint64
}

// pieces yields the ranges of lines that a run is cut into. None starts or ends with a blank line.
func pieces(f *element.File, from, to int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		start, end := f.Trim(from, to)
		if start >= end {
			return
		}
		for _, line := range cutLines(f, start, end) {
			if !yield(f.Trim(start, line)) {
				return
			}
			start = line
		}
		yield(start, end)
	}
}

// cutLines returns the lines before which a run is cut, in order.
func cutLines(f *element.File, from, to int) []int {
	if f.Size(from, to) <= longRun {
		return nil
	}
	c := cutter{candidates: possibleCuts(f, from, to), pieceStart: f.Starts[from]}
	for i, candidate := range c.candidates {
		if isStrongest(c.candidates, i) {
			c.limitPiece(candidate.offset)
			c.cutAt(i)
		}
	}
	c.limitPiece(f.Starts[to])
	return c.lines
}

// possibleCuts lists the cuts that come before a line with text and are far enough from both ends of the run.
func possibleCuts(f *element.File, from, to int) []cut {
	var cuts []cut
	for i := from + 1; i < to; i++ {
		if f.Size(from, i) < minPiece || f.Size(i, to) < minPiece || f.IsBlank(i) {
			continue
		}
		cuts = append(cuts, cut{line: i, offset: f.Starts[i], strength: strength(f, i)})
	}
	return cuts
}

// strength says how good a cut before line i is. From its highest bits down, the number consists of:
//
//	 1 bit   the line starts a paragraph, and closes no block
//	 1 bit   the line closes no block
//	 8 bits  how little the line is indented
//	20 bits  a hash of the start of the line, which most edits of the line leave alone
//	32 bits  a hash of the whole line
func strength(f *element.File, i int) uint64 {
	const (
		startsParagraph = 1 << 9
		closesNothing   = 1 << 8
		maxIndent       = 255
		startBytes      = 12
	)
	line := f.TrimmedLine(i)
	shape := uint64(maxIndent - min(f.Indent(i), maxIndent))
	if !element.ClosesBlock(line) {
		shape |= closesNothing
		if f.IsBlank(i - 1) {
			shape |= startsParagraph
		}
	}
	start := line[:min(len(line), startBytes)]
	startHash := uint64(hashLine(start) >> 12)
	wholeHash := uint64(hashLine(line))
	return shape<<52 | startHash<<32 | wholeHash
}

func hashLine(line string) uint32 {
	// A CRC is linear, so without this multiplier the strengths of numbered lines would follow a pattern.
	const multiplier = 2654435761
	return crc32.ChecksumIEEE([]byte(line)) * multiplier
}

// isStrongest reports whether cuts[i] beats every cut within minPiece bytes of it. Among equals, the first wins.
func isStrongest(cuts []cut, i int) bool {
	c := cuts[i]
	for j := i - 1; j >= 0 && c.offset-cuts[j].offset < minPiece; j-- {
		if cuts[j].strength >= c.strength {
			return false
		}
	}
	for j := i + 1; j < len(cuts) && cuts[j].offset-c.offset < minPiece; j++ {
		if cuts[j].strength > c.strength {
			return false
		}
	}
	return true
}

// cutter makes the cuts of one run, from the top down.
type cutter struct {
	candidates []cut
	next       int   // This is the index of the first candidate after the last cut.
	pieceStart int   // This is the offset at which the current piece starts.
	lines      []int // The run is cut before these lines.
}

func (c *cutter) cutAt(index int) {
	c.lines = append(c.lines, c.candidates[index].line)
	c.pieceStart = c.candidates[index].offset
	c.next = index + 1
}

// limitPiece makes extra cuts until the piece that ends at the given offset is short enough. They are needed where
// strengths only rise or only fall, so that no cut is the strongest for a long way.
func (c *cutter) limitPiece(end int) {
	for end-c.pieceStart > maxPiece {
		index, found := c.extraCut(end)
		if !found {
			return
		}
		c.cutAt(index)
	}
}

// extraCut returns the strongest candidate within longRun bytes of the start of the piece or, if there is none, the
// first one after that. It leaves at least minPiece bytes on either side.
func (c *cutter) extraCut(end int) (index int, found bool) {
	for i := c.next; i < len(c.candidates); i++ {
		candidate := c.candidates[i]
		before := candidate.offset - c.pieceStart
		after := end - candidate.offset
		if after < minPiece || found && before > longRun {
			break
		}
		if before < minPiece {
			continue
		}
		if !found || candidate.strength >= c.candidates[index].strength {
			index = i
			found = true
		}
	}
	return index, found
}
