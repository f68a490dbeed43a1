package target

// This file reads the targets that cite a place: a chunk's id, the unique start of one, PATH:LINE and PATH:FROM-TO.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query"
)

// ErrUnknownChunk means that the index has never held a chunk with that id.
var ErrUnknownChunk = errors.New("the index has never held this chunk")

// Target is a target that has been parsed, and not yet looked up.
type Target struct {
	Given string
	// These are set for an id, and bound the ids that start with what was given.
	IsID      bool
	Low, High chunk.ID
	// readings has the ways to read the target as PATH:LINE, starting with the most literal.
	readings []FileLines
}

// Range is the lines that a target names. To is 0 unless it was written as FROM-TO.
type Range struct{ From, To int }

// FileLines is a path as the user gives it, and some lines.
type FileLines struct {
	Path string
	Range
	Column int // It is 0 unless one was written.
}

// Check finds what is wrong with the numbers, whatever the file holds.
func (at FileLines) Check() error {
	switch {
	case at.From < 1:
		return fmt.Errorf("%s:%d: lines count from 1", at.Path, at.From)
	case at.To != 0 && at.To < at.From:
		return fmt.Errorf("%s:%d-%d: the range ends before it starts", at.Path, at.From, at.To)
	}
	return nil
}

// Readings returns the ways to read the target as PATH:LINE, starting with the most literal.
func (t Target) Readings() []FileLines { return slices.Clone(t.readings) }

// Parse allows for white space and back quotes around a target that was copied from notes.
// A file's name may start with those too, so the index decides which reading is meant.
func Parse(given string) Target {
	const padding = " \t\r\n`"
	t := Target{Given: strings.Trim(given, padding)}
	t.Low, t.High, t.IsID = chunk.ParseIDRange(t.Given)
	t.readings = slices.Concat(splitLine(strings.TrimRight(given, padding)), splitLine(t.Given))
	return t
}

// splitLine reads PATH:LINE, and also PATH:FROM-TO and PATH:LINE:COLUMN, which results and editors print.
// So "co:12:1" is either line 1 of the file "co:12" or line 12 of the file "co".
func splitLine(citation string) []FileLines {
	var readings []FileLines
	path := strings.TrimSuffix(citation, ":")
	column := 0
	for range 2 { // The first number that is taken off may be a column.
		colon := strings.LastIndexByte(path, ':')
		first, last, _ := strings.Cut(path[colon+1:], "-")
		from, err := strconv.Atoi(first)
		if colon < 1 || err != nil {
			break
		}
		to, _ := strconv.Atoi(last) // It is 0 if there is no number.
		path = path[:colon]
		readings = append(readings, FileLines{Path: path, Range: Range{from, to}, Column: column})
		column = max(from, 0)
	}
	return readings
}

// Check finds what is wrong with a target without an index, so that none is built for it.
func (t Target) Check() error {
	if t.Given == "" {
		return errors.New("the target is empty; give a name, a chunk's id or PATH:LINE")
	}
	return nil
}

// IsName reports whether the target is to be looked up as a name. A name such as "add" reads like the start of an id
// too, and is then a name if some element has it, or if it is short and no chunk's id starts so.
func (t Target) IsName(c query.Checkout) bool {
	if t.IsID {
		return len(declared(c, t.Given)) > 0 || t.mayBeWord() && len(c.View.KnownIDs(t.Low, t.High, 1)) != 1
	}
	return len(t.readings) == 0
}

// mayBeWord reports whether an id is so short that it is as likely a word, such as "add" or "b64".
func (t Target) mayBeWord() bool { return t.IsID && len(t.Given) < len("chunk_0") }

// Only returns the one id among those that start as the target does.
func (t Target) Only(ids []chunk.ID) (chunk.ID, error) {
	switch len(ids) {
	case 0:
		return 0, fmt.Errorf("%s: %w", t.Given, ErrUnknownChunk)
	case 1:
		return ids[0], nil
	default:
		return 0, fmt.Errorf("%s is ambiguous: both %s and %s start so", t.Given, ids[0], ids[1])
	}
}

// Chunk returns the chunk that the target names, live or not, and its path if the target has one. A blank line stands
// for the chunk after it, and a name for the first chunk of the most likely element.
func (t Target) Chunk(c query.Checkout) (id chunk.ID, path string, err error) {
	switch {
	case t.IsName(c):
		elements, err := Find(c, t.Given)
		if err != nil {
			return 0, "", WithSuggestions(c, err)
		}
		e := elements[0]
		return e.File.SpanAt(e.ChunkStart).ID, e.File.Path, nil
	case t.IsID:
		id, err = t.Only(c.View.KnownIDs(t.Low, t.High, 2))
		return id, "", err
	}
	file, lines, err := t.Lines(c)
	if err != nil {
		return 0, "", err
	}
	return file.SpanAt(lines.From).ID, file.Path, nil
}

// Lines returns the file and the lines of a target that is neither a name nor an id.
func (t Target) Lines(c query.Checkout) (*query.File, Range, error) {
	at := t.chooseReading(c)
	if err := at.Check(); err != nil {
		return nil, Range{}, err
	}
	if IsStale(c, at.Path) { // The lines of a file that has changed are no longer those that the index has.
		return nil, Range{}, StaleError(at.Path)
	}
	file, err := File(c, at.Path)
	if err != nil {
		return nil, Range{}, err
	}
	if at.From > file.LastLine() {
		return nil, Range{}, AbsentError(fmt.Sprintf("%s has no text on or after line %d", at.Path, at.From))
	}
	return file, at.Range, nil
}

// Column returns the column of a target that is written PATH:LINE:COLUMN, and 0 for any other.
func (t Target) Column(c query.Checkout) int {
	if t.IsID || len(t.readings) == 0 {
		return 0
	}
	return t.chooseReading(c).Column
}

// chooseReading returns the first reading whose path the index knows. Failing that, the last one is the likeliest.
func (t Target) chooseReading(c query.Checkout) FileLines {
	for _, at := range t.readings {
		if IsFile(c, at.Path) {
			return at
		}
	}
	return t.readings[len(t.readings)-1]
}
