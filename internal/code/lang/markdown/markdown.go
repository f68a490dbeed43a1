// Package markdown finds the sections of Markdown.
package markdown

import (
	"context"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang"
)

// Languages returns Markdown.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:            "markdown",
		Extensions:      []string{".md", ".markdown", ".mdx"},
		Parser:          parser{},
		SymbolSeparator: " > ",
	}}
}

// parser finds sections. It knows only headings and what can hide one, because a full parser would add a
// millisecond to every start of vidx.
type parser struct{}

func (parser) Parse(_ context.Context, f *element.File) []element.Element {
	return sections(findHeadings(f), f.LineCount())
}

type heading struct {
	line, level int
	title       string
}

// sections returns a section for each outermost heading. It lasts up to the next heading that is not of a deeper level,
// or up to line end, and has the sections of the deeper headings as its members.
func sections(headings []heading, end int) []element.Element {
	var elements []element.Element
	for len(headings) > 0 {
		first := headings[0]
		next := 1
		for next < len(headings) && headings[next].level > first.level {
			next++
		}
		section := element.Element{From: first.line, To: end, Line: first.line}
		section.Kind, section.Name = element.Section, first.title
		if next < len(headings) {
			section.To = headings[next].line
		}
		section.Members = sections(headings[1:next], section.To)
		elements = append(elements, section)
		headings = headings[next:]
	}
	return elements
}

// findHeadings returns the headings that are outside the front matter and outside code blocks.
func findHeadings(f *element.File) []heading {
	var headings []heading
	openFence := "" // Inside a fenced code block, this has the marks that opened it.
	start := afterFrontMatter(f)
	for i := start; i < f.LineCount(); i++ {
		marks, rest := splitMarks(f.TrimmedLine(i))
		switch {
		case openFence != "":
			if strings.HasPrefix(marks, openFence) && rest == "" {
				openFence = ""
			}
		case opensFence(marks, rest):
			openFence = marks
		case isIndentedCode(f, i):
			// A line of code is not a heading, whatever it looks like.
		case isHashHeading(marks, rest):
			headings = append(headings, heading{line: i, level: len(marks), title: withoutClosingHashes(rest)})
		case isUnderline(marks, rest) && isTitle(f, i-1, start):
			headings = append(headings, heading{line: i - 1, level: underlineLevel(marks), title: f.Line(i - 1)})
		}
	}
	return headings
}

// afterFrontMatter returns the first line after the front matter, or 0 if the file has none.
func afterFrontMatter(f *element.File) int {
	const delimiter = "---"
	if f.Line(0) != delimiter {
		return 0
	}
	for i := 1; i < f.LineCount(); i++ {
		if f.Line(i) == delimiter {
			return i + 1
		}
	}
	return 0
}

// splitMarks separates the run of one character that starts a line from the rest: "## Use" gives "##" and " Use".
func splitMarks(line string) (marks, rest string) {
	end := 0
	for end < len(line) && line[end] == line[0] {
		end++
	}
	return line[:end], line[end:]
}

func opensFence(marks, rest string) bool {
	if strings.HasPrefix(marks, "```") {
		return !strings.Contains(rest, "`") // Otherwise this is inline code.
	}
	return strings.HasPrefix(marks, "~~~")
}

func isIndentedCode(f *element.File, i int) bool {
	const codeIndent = 4
	return f.Indent(i) >= codeIndent || strings.HasPrefix(f.Line(i), "\t")
}

func isHashHeading(marks, rest string) bool {
	const deepestLevel = 6
	if !strings.HasPrefix(marks, "#") || len(marks) > deepestLevel {
		return false
	}
	return rest == "" || element.StartsWithAny(rest, " \t")
}

// withoutClosingHashes removes the hashes at the end of "Use ##", but not the one of "Using C#".
func withoutClosingHashes(title string) string {
	bare := strings.TrimRight(title, "#")
	if strings.HasSuffix(bare, " ") {
		return bare
	}
	return title
}

func isUnderline(marks, rest string) bool {
	return rest == "" && element.StartsWithAny(marks, "=-")
}

func underlineLevel(marks string) int {
	if strings.HasPrefix(marks, "=") {
		return 1
	}
	return 2
}

// isTitle reports whether line i is a paragraph of one line, which an underline makes a heading. The document starts on
// line start.
func isTitle(f *element.File, i, start int) bool {
	if i < start || f.IsBlank(i) {
		return false
	}
	startsParagraph := i == start || f.IsBlank(i-1)
	startsOtherBlock := element.StartsWithAny(f.Line(i), "#->|`~ \t")
	return startsParagraph && !startsOtherBlock
}
