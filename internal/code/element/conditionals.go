package element

// This file takes #if and its like out of C, C++, Objective-C and C#. A grammar knows them only between whole
// declarations, and real code has them anywhere:
//
//	#if WIDE                         (blank)
//	long size(long n) {              long size(long n) {
//	#else                    ──▶     (blank)
//	int size(int n) {                (blank)
//	#endif                           (blank)
//
// Where each branch consists of whole declarations, all of them stay. Otherwise only the first does.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/tokens"
)

// WithoutConditionals returns a text without the directives of its conditionals, and without the branches that cannot
// stand one after the other.
func WithoutConditionals(text string, syntax tokens.Syntax) string {
	m := Mask(text)
	var open [][]int // For each conditional that is open, this has the offsets at which its branches start.
	for start := 0; start < len(text); {
		end := logicalLineEnd(text, start)
		directive := directiveOf(text[start:end])
		innermost := len(open) - 1
		switch {
		case strings.HasPrefix(directive, "if"):
			open = append(open, []int{start})
			m.Blank(start, endOfDirective(text, start, end))
		case strings.HasPrefix(directive, "el") && innermost >= 0:
			open[innermost] = append(open[innermost], start)
			m.Blank(start, endOfDirective(text, start, end))
		case directive == "endif" && innermost >= 0:
			m.Blank(start, endOfDirective(text, start, end))
			if innermost < MaxNesting {
				m.chooseBranches(append(open[innermost], start), syntax)
			}
			open = open[:innermost]
		case directive == "define":
			m.hideSlashes(start, endOfDirective(text, start, end))
		}
		start = end
	}
	return string(m)
}

// logicalLineEnd returns the offset after a line and after those that backslashes join to it.
func logicalLineEnd(text string, start int) int {
	end := start
	for line := range strings.Lines(text[start:]) {
		end += len(line)
		if !strings.HasSuffix(line, "\\\n") {
			break
		}
	}
	return end
}

// directiveOf returns "ifdef" for "#  ifdef X", and the empty string for a line that is no directive.
func directiveOf(line string) string {
	rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), "#")
	if !found {
		return ""
	}
	return FirstWord(strings.TrimLeft(rest, " \t"))
}

// endOfDirective leaves a comment that goes on beyond the directive's line.
func endOfDirective(text string, start, end int) int {
	line := text[start:end]
	opening := strings.LastIndex(line, "/*")
	if opening > strings.LastIndex(line, "*/") {
		return start + opening
	}
	return end
}

// hideSlashes turns the comments in a macro of several lines into code, because the grammar would end it at the first.
func (m Mask) hideSlashes(start, end int) {
	if bytes.Count(m[start:end], []byte("\n")) > 1 {
		copy(m[start:end], bytes.ReplaceAll(m[start:end], []byte("/"), []byte("_")))
	}
}

// chooseBranches is given the offsets of a conditional's directives. It blanks all branches but the first, unless
// each is whole.
func (m Mask) chooseBranches(directives []int, syntax tokens.Syntax) {
	last := len(directives) - 1
	if last < 2 {
		return
	}
	for i := range last {
		branch := tokens.Source{Text: string(m[directives[i]:directives[i+1]]), Syntax: syntax}
		if !isWhole(branch.All()) {
			m.Blank(directives[1], directives[last])
			return
		}
	}
}

// isWhole reports whether a branch is empty, or has balanced brackets and ends a declaration or an item of a list.
func isWhole(branch tokens.List) bool {
	isUnbalanced := func(t tokens.Token) bool { return t.Unclosed || t.Is("}", ")", "]") }
	if slices.ContainsFunc(branch, isUnbalanced) {
		return false
	}
	if branch.At(0).Is("{", ";", "=", ":") {
		return false // It continues a declaration that starts before the conditional.
	}
	return len(branch) == 0 || branch.Has(";", "{") || branch.Last().Is(",")
}
