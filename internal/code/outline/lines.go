package outline

// This file addresses a text by its lines, and finds lines in it.

import (
	"slices"
	"strings"
)

// lines is a text that is addressed by line. Lines count from 1, and each ends in a newline.
type lines struct {
	all    string
	starts []int // This has the offset of each line, and then the length of the text.
}

func newLines(text string) lines {
	starts := make([]int, 1, strings.Count(text, "\n")+2)
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return lines{all: text, starts: starts}
}

func (l lines) offset(line int) int { return l.starts[min(max(line, 1), len(l.starts))-1] }

// text returns some lines, without the last newline.
func (l lines) text(first, last int) string {
	return strings.TrimSuffix(l.all[l.offset(first):l.offset(max(last+1, first))], "\n")
}

// at returns the line that holds the byte at an offset.
func (l lines) at(offset int) int {
	line, _ := slices.BinarySearch(l.starts, offset+1)
	return line
}

func (l lines) isBlank(number int) bool { return strings.TrimSpace(l.text(number, number)) == "" }

func (l lines) indentation(number int) string {
	line := l.text(number, number)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// upToText returns the lines from one on, up or down, as far as the first that is not blank.
func (l lines) upToText(from, direction int) string {
	to := from
	for to >= 1 && to < len(l.starts) && l.isBlank(to) {
		to += direction
	}
	return l.all[l.offset(min(from, to)):l.offset(max(from, to)+1)]
}

// indexOfLines returns the first offset, from a given one on, at which whole lines stand in a text, or -1.
// It looks for the end of the longest line, because the search for a long text that starts with indentation is slow.
func indexOfLines(text, wanted string, from int) int {
	const anchorLength = 24
	anchor, anchorEnd, offset := "", 0, 0
	for line := range strings.Lines(wanted) {
		if offset += len(line); len(line) > len(anchor) {
			anchor, anchorEnd = line, offset
		}
	}
	anchor = strings.TrimLeft(anchor[max(len(anchor)-anchorLength, 0):], " \t")
	beforeAnchor := anchorEnd - len(anchor)
	for ; from+len(wanted) <= len(text); from++ {
		found := strings.Index(text[from+beforeAnchor:], anchor)
		if found < 0 {
			break
		}
		from += found
		if (from == 0 || text[from-1] == '\n') && strings.HasPrefix(text[from:], wanted) {
			return from
		}
	}
	return -1
}

// standsTwice reports whether a text has some whole lines more than once. They are given without their last newline.
func standsTwice(wanted, text string) bool {
	wanted += "\n"
	return indexOfLines(text, wanted, indexOfLines(text, wanted, 0)+1) >= 0
}
