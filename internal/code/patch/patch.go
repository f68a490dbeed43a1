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
	var out strings.Builder
	for line := range strings.Lines(hunks(before.Text, after.Text)) {
		if h, isHeader := parseHeader(line); isHeader {
			oldStart, newStart := inFile(before, h.oldStart), inFile(after, h.newStart)
			line = fmt.Sprintf(headerFormat, oldStart, h.oldCount, newStart, h.newCount)
		}
		out.WriteString(line)
	}
	return out.String()
}

// LineAfter returns where a line of a whole element went. If it was edited or deleted, that is what took its place.
func LineAfter(before, after outline.Element, line int) int {
	wanted := line - before.Start + 1
	oldLine, newLine := 1, 1
	for text := range strings.Lines(hunks(unindented(before.Text), unindented(after.Text))) {
		if h, isHeader := parseHeader(text); isHeader {
			if h.oldStart > wanted {
				break
			}
			oldLine, newLine = h.oldStart, h.newStart
			continue
		}
		if text[0] != '+' {
			if oldLine == wanted {
				break
			}
			oldLine++
		}
		if text[0] != '-' {
			newLine++
		}
	}
	return min(after.Start-1+newLine+wanted-oldLine, after.End)
}

func unindented(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, "\n")
}

// hunks counts lines from the starts of the texts.
func hunks(before, after string) string {
	const linesAboutFiles = 3
	unified := string(diff.Diff("", asFile(before), "", asFile(after)))
	parts := strings.SplitAfterN(unified, "\n", linesAboutFiles+1)
	if len(parts) <= linesAboutFiles {
		return ""
	}
	return parts[linesAboutFiles]
}

func asFile(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(text + "\n")
}

const headerFormat = "@@ -%d,%d +%d,%d @@\n"

type header struct{ oldStart, oldCount, newStart, newCount int }

func parseHeader(line string) (h header, isHeader bool) {
	if !strings.HasPrefix(line, "@@") {
		return header{}, false
	}
	_, err := fmt.Sscanf(line, headerFormat, &h.oldStart, &h.oldCount, &h.newStart, &h.newCount)
	return h, err == nil
}

// inFile keeps the 0 that stands for no line.
func inFile(e outline.Element, line int) int {
	if line == 0 {
		return 0
	}
	return e.LineNumber(line - 1)
}
