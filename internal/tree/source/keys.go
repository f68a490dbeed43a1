package source

// This file takes private keys out of a text. A key is written in many ways: as it is, in one string with escaped line
// ends, in a string for each line, or in a comment. All have the line that opens the key, and then runs of Base64 with
// a little of the language between them. Only those runs are replaced, so the code around them still parses, and every
// line and column stays where it was.

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// KeyWithheld is noted for a file that is indexed without a key that it holds.
const KeyWithheld = "a private key is withheld"

type keyPatterns struct{ opening, run *regexp.Regexp }

//nolint:gochecknoglobals // They never change, and are compiled on first use to keep the start of vidx fast.
var keySyntax = sync.OnceValue(func() keyPatterns {
	return keyPatterns{
		opening: regexp.MustCompile(`---- ?BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)? ?----+`),
		// An escaped line end is matched so that its letter is not taken for the start of a run. JSON may escape "/+=".
		run: regexp.MustCompile(`\\+[nrt]|((?:[A-Za-z0-9+/]|\\+/|\\+u00(?:2[bBfF]|3[dD]))+=*)`),
	}
})

// WithholdKeys returns a text in which dots stand for the material of each private key.
func WithholdKeys(text string) string {
	if !strings.Contains(text, "PRIVATE KEY") {
		return text
	}
	result := []byte(text)
	openings := keySyntax().opening.FindAllStringIndex(text, -1)
	for i, opening := range openings {
		end := len(text)
		if i+1 < len(openings) {
			end = openings[i+1][0]
		}
		body, _, isClosed := bytes.Cut(result[opening[1]:end], []byte("---END"))
		withholdMaterial(body, isClosed)
	}
	return string(result)
}

// withholdMaterial overwrites the key, if there is one, at the start of what follows an opening line. Code that only
// mentions that line stays as it is.
func withholdMaterial(body []byte, isClosed bool) {
	// The headers of a key, or the code between two of its lines, take at most so many bytes besides white space.
	const longestGap = 240
	last := 0 // The last run of material ends here.
	for at := 0; ; {
		match := keySyntax().run.FindSubmatchIndex(body[at:])
		if match == nil || countVisible(body[last:at+match[0]]) > longestGap {
			return
		}
		run, isEscape := body[at+match[0]:at+match[1]], match[2] < 0
		at += match[1]
		switch {
		case isEscape || string(run) == "+":
		case isMaterial(run, body[at:]):
			overwrite(run, last == 0)
			last = at
		case isClosed && last > 0 && endsLine(body[at:]):
			overwrite(run, false) // The last line of a key may be as short as a word.
		}
	}
}

func overwrite(run []byte, isFirst bool) {
	copy(run, bytes.Repeat([]byte("."), len(run)))
	if isFirst {
		copy(run, "(key withheld)")
	}
}

// isMaterial tells a run of Base64 from a name. That is shorter than a key's line, and is mostly in lower case or has
// more code after it. Most keys start with "MI".
func isMaterial(run, rest []byte) bool {
	const shortestMaterial, longestName = 20, 59
	if len(run) < shortestMaterial || len(run) > longestName {
		return len(run) > longestName
	}
	lower := 0
	for _, c := range run {
		if 'a' <= c && c <= 'z' {
			lower++
		}
	}
	isCutShort := bytes.HasPrefix(rest, []byte("..."))
	return bytes.HasPrefix(run, []byte("MI")) || 3*lower <= 2*len(run) && (endsLine(rest) || isCutShort)
}

// endsLine reports whether some text starts with the end of a line, of a string or of the key.
func endsLine(rest []byte) bool {
	rest = bytes.TrimLeft(rest, " ")
	return len(rest) == 0 || bytes.IndexByte([]byte("\r\n\\\"'`-"), rest[0]) >= 0
}

func countVisible(text []byte) int {
	return len(text) - bytes.Count(text, []byte(" ")) - bytes.Count(text, []byte("\t"))
}
