package grep

// Go's regular expressions read some tens of megabytes in a second, and a search for one byte reads thousands. So this
// file finds the texts of which a match must have one, and looks for the rarest byte of each. For `func \w+Conn\(`,
// that is the "C" of "Conn(", and the expression runs only on the lines that have those five bytes.

import (
	"bytes"
	"iter"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// needle is a text to look for.
type needle struct {
	text       []byte
	ignoreCase bool // If it is set, the text is ASCII.
	rarest     int  // This is the index of the byte that is searched for.
}

// byFrequency lists bytes by how common they are in source code, from the most. Any other is rarer than these.
const byFrequency = " et\tra\nnisocl,dup()f.m0\"_/hg=1b:-x2yv{}w;*STkECAIR'3[]NO4PL86DFM5"

func rarity(b byte) int {
	if b >= utf8.RuneSelf && utf8.RuneStart(b) {
		return 0 // All the letters of a script start with the same few bytes.
	}
	if i := strings.IndexByte(byFrequency, b); i >= 0 {
		return i
	}
	return len(byFrequency)
}

func newNeedle(text string, ignoreCase bool) needle {
	if ignoreCase {
		text = strings.ToLower(text)
	}
	n := needle{text: []byte(text), ignoreCase: ignoreCase}
	for i, b := range n.text {
		if rarity(b) > rarity(n.text[n.rarest]) {
			n.rarest = i
		}
	}
	return n
}

// offsetsIn yields each offset at which the needle stands in a text, in order.
func (n needle) offsetsIn(text []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		lower := n.text[n.rarest]
		upper := byte(unicode.ToUpper(rune(lower)))
		nextLower, nextUpper := indexFrom(text, lower, n.rarest), len(text)
		if n.ignoreCase && upper != lower {
			nextUpper = indexFrom(text, upper, n.rarest)
		}
		for at := min(nextLower, nextUpper); at < len(text); at = min(nextLower, nextUpper) {
			if start := at - n.rarest; n.startsAt(text, start) && !yield(start) {
				return
			}
			if at == nextLower {
				nextLower = indexFrom(text, lower, at+1)
			} else {
				nextUpper = indexFrom(text, upper, at+1)
			}
		}
	}
}

// indexFrom returns the offset of the first such byte from an offset on, or else the length of the text.
func indexFrom(text []byte, b byte, from int) int {
	i := bytes.IndexByte(text[min(from, len(text)):], b)
	if i < 0 {
		return len(text)
	}
	return from + i
}

func (n needle) startsAt(text []byte, start int) bool {
	const caseBit = 'a' - 'A'
	end := start + len(n.text)
	switch {
	case end > len(text) || text[start]|caseBit != n.text[0]|caseBit: // This spares most places a call.
		return false
	case n.ignoreCase:
		return bytes.EqualFold(text[start:end], n.text)
	default:
		return bytes.Equal(text[start:end], n.text)
	}
}

// maxNeedles bounds the number of passes over a file.
const maxNeedles = 32

// needlesOf returns texts of which every match of an expression has one, or nil if it knows of none.
func needlesOf(e *syntax.Regexp) []needle {
	switch e.Op {
	case syntax.OpLiteral:
		return literalNeedles(e.Rune, e.Flags&syntax.FoldCase != 0)
	case syntax.OpCharClass:
		return classNeedles(e.Rune)
	case syntax.OpCapture, syntax.OpPlus:
		return needlesOf(e.Sub[0])
	case syntax.OpRepeat:
		if e.Min > 0 {
			return needlesOf(e.Sub[0])
		}
	case syntax.OpConcat:
		return bestNeedles(e.Sub)
	case syntax.OpAlternate:
		return allNeedles(e.Sub)
	}
	return nil
}

// literalNeedles takes the longest part of a literal in which only ASCII letters have another case. The Kelvin sign and
// the long s are not taken for a k and an s, though Unicode would have it so.
func literalNeedles(literal []rune, ignoreCase bool) []needle {
	if !ignoreCase {
		return []needle{newNeedle(string(literal), false)}
	}
	parts := strings.FieldsFunc(string(literal), func(r rune) bool { return r >= utf8.RuneSelf })
	if len(parts) > 0 {
		return []needle{newNeedle(slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) }), true)}
	}
	needles := []needle{newNeedle(string(literal[0]), false)}
	for r := unicode.SimpleFold(literal[0]); r != literal[0]; r = unicode.SimpleFold(r) {
		needles = append(needles, newNeedle(string(r), false))
	}
	return needles
}

// classNeedles returns the characters of a small class, which is given as the first and the last of each range.
func classNeedles(ranges []rune) []needle {
	const small = 10
	var needles []needle
	for bounds := range slices.Chunk(ranges, 2) {
		if len(needles)+int(bounds[1]-bounds[0]) >= small {
			return nil
		}
		for r := bounds[0]; r <= bounds[1]; r++ {
			needles = append(needles, newNeedle(string(r), false))
		}
	}
	return needles
}

// bestNeedles chooses among the parts of a sequence the one whose needles are likely to be in the fewest lines.
func bestNeedles(parts []*syntax.Regexp) []needle {
	var best []needle
	for _, part := range parts {
		if needles := needlesOf(part); worth(needles) > worth(best) {
			best = needles
		}
	}
	return best
}

// worth is higher the longer and the more unusual the weakest of some needles is, and the fewer they are.
func worth(needles []needle) int {
	const perByte = 20
	least := 0
	for i, n := range needles {
		own := 2 * maxNeedles
		for _, b := range n.text {
			own += perByte + rarity(b)
		}
		if i == 0 || own < least {
			least = own
		}
	}
	return least - len(needles)
}

func allNeedles(alternatives []*syntax.Regexp) []needle {
	var all []needle
	for _, alternative := range alternatives {
		needles := needlesOf(alternative)
		all = append(all, needles...)
		if len(needles) == 0 || len(all) > maxNeedles {
			return nil
		}
	}
	return all
}
