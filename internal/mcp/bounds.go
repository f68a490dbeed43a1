package mcp

import (
	"strings"
)

// These bounds keep an answer small enough for an agent's context.
const (
	maxResults      = 30
	maxChunkBytes   = 6000
	maxAnswerBytes  = 24_000 // of whole chunks in one answer; further results get an excerpt
	maxAlso         = 5      // other places of one result
	maxListed       = 20     // places of a cited chunk, skipped files, and warnings
	maxElements     = 150
	defaultLines    = 50 // of grep and references
	maxLines        = 200
	maxDepth        = 5 // of a tree of calls
	maxMapTokens    = 8000
	maxContextLines = 50
	maxHistoryBytes = 12_000 // of the commits or changes in one answer
	maxSubjectBytes = 200
	maxBodyBytes    = 1200
)

// firstN returns the first n items, or all of them if there are fewer.
func firstN[T any](items []T, n int) []T {
	return items[:min(len(items), n)]
}

// truncate cuts a text that is longer than a chunk may be, and marks the cut.
func truncate(text string) string { return truncateTo(text, maxChunkBytes) }

func truncateTo(text string, size int) string {
	if len(text) <= size {
		return text
	}
	// The cut may fall inside a character.
	return strings.ToValidUTF8(text[:size], "") + "… [cut short]"
}

// firstLines returns as many lines of a text as fit into a size, with their numbers. There is at least one.
func firstLines(text string, size int) []string {
	const bytesPerNumber = 6
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		line = truncate(line)
		size -= len(line) + bytesPerNumber
		if size < 0 && len(lines) > 0 {
			break
		}
		lines = append(lines, line)
	}
	return lines
}
