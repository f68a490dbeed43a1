package outline

// Parsing is most of what it costs to read a history, and two versions of a file differ in few of their functions. So
// where a row of functions is the same as in a known version, all but the first and the last are blanked before the
// text is parsed, and are then copied from the known outline:
//
//	known      f g h i j k      the text   f g h i J k      parsed   f . . i J k
//
// The two that stay show whether the row means what it did. If they come out with another symbol or other lines, as
// after a class was renamed or the row was put into a comment, the whole text is parsed after all.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
)

// Parse returns the outline of a text. The known outline, which may be nil, is of a similar text in the same language.
func Parse(ctx context.Context, language, text string, known *Outline) *Outline {
	o := &Outline{lines: newLines(text)}
	var rows []row
	if known != nil {
		rows = known.rowsIn(o.lines)
	}
	if len(rows) > 0 {
		o.take(chunk.Parse(ctx, language, blanked(o.lines, rows)))
		if !slices.ContainsFunc(rows, func(r row) bool { return !o.confirms(r) }) {
			o.fill(rows, known)
			return o
		}
	}
	o.take(chunk.Parse(ctx, language, text))
	return o
}

func (o *Outline) take(parsed chunk.Parsed) {
	o.elements = parsed.Elements
	o.spans = make([]chunk.Span, len(parsed.Chunks))
	for i, c := range parsed.Chunks {
		o.spans[i] = c.Span
	}
}

// row is adjacent functions of the known outline, which the new text has some lines further down or up.
type row struct {
	first, last chunk.Element
	shift       int
}

// gap returns the lines of the new text that lie between the first function and the last.
func (r row) gap() (from, to int) { return r.first.End + r.shift + 1, r.last.Start + r.shift - 1 }

// function is one without members.
type function struct {
	chunk.Element
	followsSibling bool // Only blank lines stand between it and the function before it.
}

func (o *Outline) functions() []function {
	var functions []function
	previous := run{spans: []int{-2}}
	for _, r := range o.runs() {
		if r.element == noElement || !r.isUnbroken() || !isFunction(o.elements[r.element].Kind) {
			continue
		}
		e := o.elements[r.element]
		if e.Start != o.spans[r.spans[0]].Start || e.End != textEnd(o.spans[r.last()]) {
			continue
		}
		isAdjacent := r.spans[0] == previous.last()+1 && o.spans[previous.last()].Closing == ""
		functions = append(functions, function{Element: e, followsSibling: isAdjacent})
		previous = r
	}
	return functions
}

// rowsIn returns the rows of at least three functions that a text has too, in the same order.
func (o *Outline) rowsIn(text lines) []row {
	var rows []row
	functions := o.functions()
	searched := 0
	for first := 0; first < len(functions); first++ {
		start := o.lines.offset(functions[first].Start)
		own := o.lines.all[start:o.lines.offset(functions[first].End+1)]
		found := indexOfLines(text.all, own, searched)
		if found < 0 {
			continue
		}
		last := first
		for last+1 < len(functions) && functions[last+1].followsSibling {
			from, to := o.lines.offset(functions[last].End+1), o.lines.offset(functions[last+1].End+1)
			if !strings.HasPrefix(text.all[found+from-start:], o.lines.all[from:to]) {
				break
			}
			last++
		}
		if last-first >= 2 {
			shift := text.at(found) - functions[first].Start
			rows = append(rows, row{first: functions[first].Element, last: functions[last].Element, shift: shift})
			searched = found + o.lines.offset(functions[last].End+1) - start
		}
		first = last
	}
	return rows
}

// indexOfLines returns the first offset, from a given one on, at which whole lines stand in a text, or -1.
func indexOfLines(text, wanted string, from int) int {
	for from < len(text) {
		found := strings.Index(text[from:], wanted)
		if found < 0 {
			break
		}
		from += found
		if from == 0 || text[from-1] == '\n' {
			return from
		}
		from++
	}
	return -1
}

// blanked returns a text with empty lines in the gaps of the rows.
func blanked(text lines, rows []row) string {
	var out strings.Builder
	copied := 0
	for _, r := range rows {
		from, to := r.gap()
		out.WriteString(text.all[copied:text.offset(from)])
		out.WriteString(strings.Repeat("\n", to-from+1))
		copied = text.offset(to + 1)
	}
	out.WriteString(text.all[copied:])
	return out.String()
}

// confirms reports whether the functions at the ends of a row came out as they were, where they touch the gap.
func (o *Outline) confirms(r row) bool {
	from, to := r.gap()
	if len(o.spans) == 0 {
		return false
	}
	before, after := o.spans[o.spanAt(from-1)], o.spans[o.spanAt(from)]
	endsAsBefore := before.End == from-1 && before.Symbol == r.first.Symbol && before.Kind == r.first.Kind
	startsAsBefore := after.Start == to+1 && after.Symbol == r.last.Symbol && after.Kind == r.last.Kind
	return endsAsBefore && startsAsBefore && after.Part == 0
}

// fill copies what is in the gaps from the known outline.
func (o *Outline) fill(rows []row, known *Outline) {
	for _, r := range rows {
		for _, span := range known.spans[known.spanAt(r.first.End+1):known.spanAt(r.last.Start)] {
			span.Start += r.shift
			span.End += r.shift
			o.spans = append(o.spans, span)
		}
		for _, e := range known.elements {
			if e.Line > r.first.End && e.Line < r.last.Start {
				e.Line += r.shift
				e.Start += r.shift
				e.End += r.shift
				e.ChunkStart += r.shift
				o.elements = append(o.elements, e)
			}
		}
	}
	slices.SortStableFunc(o.spans, func(a, b chunk.Span) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(o.elements, func(a, b chunk.Element) int { return cmp.Compare(a.Line, b.Line) })
}
