// Package patch shows how the text of an element changed, as the hunks of a unified diff whose numbers are those of the
// lines in the files.
package patch

import (
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/vidx/vidx/internal/code/outline"
)

// Of returns the hunks, or "" if the texts are equal. The zero Element stands for a side that has none.
func Of(before, after outline.Element) string {
	const headerLines = 3 // They name the files.
	unified := string(diff.Diff("", asFile(before.Text), "", asFile(after.Text)))
	parts := strings.SplitAfterN(unified, "\n", headerLines+1)
	if len(parts) <= headerLines {
		return ""
	}
	var hunks strings.Builder
	for line := range strings.Lines(parts[headerLines]) {
		if strings.HasPrefix(line, "@@") {
			line = renumbered(line, before, after)
		}
		hunks.WriteString(line)
	}
	return hunks.String()
}

func asFile(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(text + "\n")
}

// renumbered turns the header of a hunk that counts from the elements' first lines into one that counts in the files.
func renumbered(header string, before, after outline.Element) string {
	const format = "@@ -%d,%d +%d,%d @@\n"
	var oldStart, oldCount, newStart, newCount int
	if _, err := fmt.Sscanf(header, format, &oldStart, &oldCount, &newStart, &newCount); err != nil {
		return header
	}
	return fmt.Sprintf(format, inFile(before, oldStart), oldCount, inFile(after, newStart), newCount)
}

// inFile keeps the 0 that stands for no line.
func inFile(e outline.Element, line int) int {
	if line == 0 {
		return 0
	}
	return e.LineNumber(line - 1)
}
