package main

// This file puts numbers and counts into words.

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/vidx/vidx/api"
)

func formatNumber(n int) string {
	return humanize.Comma(int64(n))
}

func formatSize(bytes int64) string {
	return humanize.Bytes(uint64(max(bytes, 0)))
}

// counted returns a number with its noun, such as "1 file" or "1,200 files".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return formatNumber(n) + " " + noun
}

// count is a number with the word that follows it.
type count struct {
	n     int
	label string
}

// listCounts lists the counts that are not zero, as in "2 added, 1 moved". If all are zero, it returns ifNone.
func listCounts(ifNone string, counts []count) string {
	var parts []string
	for _, c := range counts {
		if c.n > 0 {
			parts = append(parts, formatNumber(c.n)+" "+c.label)
		}
	}
	if len(parts) == 0 {
		return ifNone
	}
	return strings.Join(parts, ", ")
}

func describeFiles(files api.FileCounts) string {
	return listCounts("none", []count{
		{files.Added, "added"},
		{files.Modified, "modified"},
		{files.Moved, "moved"},
		{files.Deleted, "deleted"},
		{files.Unchanged, "unchanged"},
	})
}

func describeChunks(chunks api.ChunkCounts) string {
	return listCounts("nothing to embed", []count{
		{chunks.Embedded, "embedded"},
		{chunks.Cached, "from the cache"},
		{chunks.Fetched, "fetched"},
		{chunks.Reused, "reused"},
		{chunks.Described, "described"},
		{chunks.Retired, "retired"},
		{chunks.Pending, "pending"},
	})
}

// describeRemoved says what a garbage collection has removed.
func describeRemoved(chunks, versions, models int) string {
	return fmt.Sprintf("removed %s, %s and %s",
		counted(chunks, "chunk"), counted(versions, "file version"), counted(models, "model"))
}
