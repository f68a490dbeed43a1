package grep

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vidx/vidx/internal/code/words"
)

// Syntax says how a pattern is read. api.GrepOptions explains the fields.
type Syntax struct {
	Fixed, IgnoreCase, Word, Invert bool
}

// Pattern finds lines. It is safe for concurrent use.
type Pattern struct {
	// expression matches within one line. If only whole words count, the word is its first group.
	expression *regexp.Regexp
	isWord     bool
	isInverted bool
	// Every matching line has one of the needles. If there are none, every line has to be tried.
	needles []needle
	// isPlain is true if the pattern is nothing but its one needle, so that the expression is not needed.
	isPlain bool
	// isASCII is true if the pattern has no other characters, and so finds the same in most encodings.
	isASCII bool
}

// Compile reads a pattern. As in grep, each of its lines is an alternative.
func Compile(given string, how Syntax) (*Pattern, error) {
	source, err := expressionFor(given, how)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, explain(err)
	}
	p := &Pattern{isWord: how.Word, needles: needlesOf(tree)}
	p.isPlain = tree.Op == syntax.OpLiteral && len(p.needles) == 1 && len(p.needles[0].text) == len(string(tree.Rune))
	p.isASCII = !strings.ContainsFunc(given, func(r rune) bool { return r > unicode.MaxASCII })
	if how.Invert {
		p.isInverted, p.isPlain, p.needles = true, false, nil
	}
	if how.Word {
		source = `(?:^|` + words.NonLetter + `)(` + source + `)(?:` + words.NonLetter + `|$)`
	}
	p.expression, err = regexp.Compile(source)
	return p, explain(err)
}

func expressionFor(given string, how Syntax) (string, error) {
	var alternatives []string
	for line := range strings.SplitSeq(strings.ReplaceAll(given, "\r\n", "\n"), "\n") {
		if how.Fixed {
			line = regexp.QuoteMeta(line)
		}
		// Each is parsed by itself, so that an error quotes what the user wrote, and "a)(b" is one.
		flags := syntax.Perl
		if how.IgnoreCase {
			flags |= syntax.FoldCase
		}
		tree, err := syntax.Parse(line, flags)
		if err != nil {
			return "", explain(err)
		}
		if line != "" { // A line end after the pattern should not make it match everything.
			alternatives = append(alternatives, "(?:"+tree.String()+")")
		}
	}
	return strings.Join(alternatives, "|"), nil
}

func explain(err error) error {
	bad, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	const advice = "the syntax is Go's, and the option for a fixed string (-F) takes a pattern as plain text"
	return fmt.Errorf("the pattern has an error, %s: %s; %s", bad.Code, bad.Expr, advice)
}

// first returns where the first match in a line starts.
func (p *Pattern) first(line []byte) (start int, found bool) {
	switch {
	case p.isPlain:
		return p.firstPlain(line)
	case p.isWord:
		// Matching alone is several times as fast as finding a group, and most lines fail.
		if !p.expression.Match(line) {
			return 0, false
		}
		at := p.expression.FindSubmatchIndex(line)
		return at[2], true
	}
	at := p.expression.FindIndex(line)
	if at == nil {
		return 0, false
	}
	return at[0], true
}

func (p *Pattern) firstPlain(line []byte) (start int, found bool) {
	for start := range p.needles[0].offsetsIn(line) {
		before, _ := utf8.DecodeLastRune(line[:start])
		after, _ := utf8.DecodeRune(line[start+len(p.needles[0].text):])
		if !p.isWord || !words.IsLetter(before) && !words.IsLetter(after) {
			return start, true
		}
	}
	return 0, false
}

// word returns the text that the pattern looks for as a whole word, or "" if it is any other pattern.
func (p *Pattern) word() string {
	if !p.isWord || !p.isPlain || !p.isASCII {
		return ""
	}
	return string(p.needles[0].text)
}

// Matches returns the parts of a line that match.
func (p *Pattern) Matches(line string) []words.Match {
	var matches []words.Match
	if !p.isWord {
		for _, at := range p.expression.FindAllStringIndex(line, -1) {
			if at[0] < at[1] {
				matches = append(matches, words.Match{Start: at[0], End: at[1]})
			}
		}
		return matches
	}
	// The character after one word may also be the one before the next.
	for offset := 0; offset < len(line); {
		at := p.expression.FindStringSubmatchIndex(line[offset:])
		if at == nil {
			break
		}
		if at[2] < at[3] {
			matches = append(matches, words.Match{Start: offset + at[2], End: offset + at[3]})
		}
		offset += max(at[3], 1)
	}
	return matches
}

// hit is a line that matches.
type hit struct {
	line, column int
	start, end   int // These are its offsets in the file's text, without the line end.
}

// candidates returns offsets in the lines of a text that may match, in order.
func (p *Pattern) candidates(text []byte) []int {
	var offsets []int
	if len(p.needles) == 0 {
		offset := 0
		for line := range bytes.Lines(text) {
			offsets = append(offsets, offset)
			offset += len(line)
		}
		return offsets
	}
	for _, n := range p.needles {
		offsets = slices.AppendSeq(offsets, n.offsetsIn(text))
	}
	slices.Sort(offsets)
	return offsets
}

// hits returns the matching lines of a text in which every line ends with "\n".
func (p *Pattern) hits(text []byte) []hit {
	var hits []hit
	number, counted := 1, 0 // The line with this number starts at this offset.
	next := 0               // The lines before this offset have been tried.
	for _, offset := range p.candidates(text) {
		if offset < next {
			continue
		}
		start := bytes.LastIndexByte(text[:offset], '\n') + 1
		end := offset + bytes.IndexByte(text[offset:], '\n')
		next = end + 1
		column, found := p.first(text[start:end])
		if found == p.isInverted {
			continue
		}
		number += bytes.Count(text[counted:start], []byte("\n"))
		counted = start
		hits = append(hits, hit{line: number, column: column + 1, start: start, end: end})
	}
	return hits
}
