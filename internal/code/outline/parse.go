package outline

// Parsing is most of what it costs to read a history, and two versions of a file differ in few of their functions. So
// where a row of functions is the same as in a known version, and stands between the same lines, all but the shortest
// are blanked before the text is parsed, and are then copied from the known outline:
//
//	known      f g h i j k      the text   f g h i J k      parsed   . . h . J k
//
// The one that stays shows whether the row means what it did. If it comes out with another symbol or other lines, as
// after a class was renamed or the row was put into a comment, the whole text is parsed after all.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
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
	start, end int // These are lines of the known outline.
	shortest   chunk.Element
	shift      int
}

func newRow(functions []function, shift int) row {
	byLength := func(a, b function) int { return cmp.Compare(a.End-a.Start, b.End-b.Start) }
	return row{
		start: functions[0].Start, end: functions[len(functions)-1].End,
		shortest: slices.MinFunc(functions, byLength).Element, shift: shift,
	}
}

// gaps returns the first and the last of the known lines before the shortest function, and of those after it.
// Either may be empty.
func (r row) gaps() [2][2]int {
	return [2][2]int{{r.start, r.shortest.Start - 1}, {r.shortest.End + 1, r.end}}
}

// function is one without members, whose chunks have just its own lines.
type function struct {
	chunk.Element
	followsSibling bool // Only blank lines stand between it and the function before it.
}

func (o *Outline) functions() []function {
	var functions []function
	previous, previousOwner := run{spans: []int{-2}}, ""
	for _, r := range o.runs() {
		if r.element == noElement || !r.isUnbroken() || !element.IsFunction(o.elements[r.element].Kind) {
			continue
		}
		e := o.elements[r.element]
		if e.Start != o.spans[r.spans[0]].Start || e.End != o.spans[r.last()].End {
			continue
		}
		owner := o.lines.indentation(e.Line) + strings.TrimSuffix(e.Symbol, e.Name)
		followsSibling := r.spans[0] == previous.last()+1 && owner == previousOwner
		functions = append(functions, function{Element: e, followsSibling: followsSibling})
		previous, previousOwner = r, owner
	}
	return functions
}

// mostSearches bounds how often a text is searched for a row, since each search may read all of it.
const mostSearches = 128

// rowsIn returns the rows of at least two functions that a text has too, in the same order.
func (o *Outline) rowsIn(text lines) []row {
	var rows []row
	functions := o.functions()
	searched := 0
	for first, searches := 0, 0; first < len(functions) && searches < mostSearches; first++ {
		searches++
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
		shift := text.at(found) - functions[first].Start
		if same := o.betweenSameLines(functions[first:last+1], text, shift); len(same) > 1 {
			rows = append(rows, newRow(same, shift))
			searched = found + o.lines.offset(functions[last].End+1) - start
		}
		first = last
	}
	return rows
}

// betweenSameLines drops the function at either end of a row if another line stands beside it in the text. That could
// belong to it, as a new comment above it would.
func (o *Outline) betweenSameLines(functions []function, text lines, shift int) []function {
	start, end := functions[0].Start, functions[len(functions)-1].End
	if o.lines.upToText(start-1, -1) != text.upToText(start+shift-1, -1) {
		functions = functions[1:]
	}
	if len(functions) > 0 && o.lines.upToText(end+1, 1) != text.upToText(end+shift+1, 1) {
		functions = functions[:len(functions)-1]
	}
	return functions
}

// blanked returns a text with empty lines in the gaps of the rows.
func blanked(text lines, rows []row) string {
	var out strings.Builder
	copied := 0
	for _, r := range rows {
		for _, gap := range r.gaps() {
			from, to := gap[0]+r.shift, gap[1]+r.shift
			out.WriteString(text.all[copied:text.offset(from)])
			out.WriteString(strings.Repeat("\n", to-from+1))
			copied = text.offset(to + 1)
		}
	}
	out.WriteString(text.all[copied:])
	return out.String()
}

// confirms reports whether the function that stayed came out as it was, and whether nothing else reaches into its row.
func (o *Outline) confirms(r row) bool {
	if len(o.spans) == 0 {
		return false
	}
	was := r.shortest
	first, last := o.SpanAt(r.start+r.shift), o.SpanAt(was.End+r.shift)
	startsAsBefore := first.Start == was.Start+r.shift && first.Symbol == was.Symbol && first.Kind == was.Kind
	endsAsBefore := last.End == was.End+r.shift && last.Symbol == was.Symbol && last.Closing == ""
	return startsAsBefore && endsAsBefore && first.Part == 0
}

// extendOwners makes all that is around the function that stayed go round its whole row. In Python, a class whose last
// methods are blanked ends too early.
func (o *Outline) extendOwners(r row) {
	start := r.shortest.Start + r.shift
	for i, e := range o.elements {
		if e.Start < start && start <= e.End {
			o.elements[i].End = max(e.End, r.end+r.shift)
		}
	}
}

// fill copies what is in the gaps from the known outline.
func (o *Outline) fill(rows []row, known *Outline) {
	for _, r := range rows {
		o.extendOwners(r)
	}
	for _, r := range rows {
		for _, gap := range r.gaps() {
			o.copyLines(known, gap[0], gap[1], r.shift)
		}
	}
	slices.SortStableFunc(o.spans, func(a, b chunk.Span) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(o.elements, func(a, b chunk.Element) int { return cmp.Compare(a.Line, b.Line) })
}

func (o *Outline) copyLines(known *Outline, from, to, shift int) {
	for _, span := range known.spans[known.spanAt(from):] {
		if span.Start < from || span.Start > to {
			break
		}
		span.Start += shift
		span.End += shift
		o.spans = append(o.spans, span)
	}
	for _, e := range known.declaredBetween(from, to) {
		e.Line += shift
		e.Start += shift
		e.End += shift
		e.ChunkStart += shift
		o.elements = append(o.elements, e)
	}
}
