package lsp

// This file goes between the protocol's positions and the index's lines and columns. A position counts lines from 0,
// and UTF-16 units within a line. The index counts lines and bytes from 1, in a text without a byte-order mark.

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/source"
)

// Most editors keep a byte-order mark out of the text. In one that does not, the mark is a unit of the first line.
const byteOrderMark = "\uFEFF"

// units returns the length of a text in UTF-16.
func units(text string) (count uint32) {
	for _, r := range text {
		count += uint32(utf16.RuneLen(r))
	}
	return count
}

// offsetOf returns the offset of the character that has a unit of a line, or else the line's end.
func offsetOf(line string, unit uint32) int {
	var passed uint32
	for offset, r := range line {
		passed += uint32(utf16.RuneLen(r))
		if passed > unit {
			return offset
		}
	}
	return len(line)
}

// targetAt returns the target for a position in a file.
func (v view) targetAt(ctx context.Context, path string, at protocol.Position) (string, error) {
	number := int(at.Line) + 1
	line, err := v.line(ctx, path, number)
	unit := at.Character - min(at.Character, v.markUnits(path, number))
	return fmt.Sprintf("%s:%d:%d", path, number, offsetOf(line, unit)+1), err
}

// line returns a line as the index has it. That of a file which is not open comes through the index's gate.
func (v view) line(ctx context.Context, path string, number int) (string, error) {
	text, isOpen := v.texts[path]
	if !isOpen {
		shown, err := v.index.Show(ctx, fmt.Sprintf("%s:%d-%[2]d", path, number), api.ShowOptions{})
		return answer.Shown(shown).Text, err
	}
	text, _ = source.Decode([]byte(text), "")
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return strings.TrimSuffix(line, "\n"), nil
		}
	}
	return "", target.AbsentError("the position is beyond the end of " + path)
}

// absolute takes the path of an answer.
func (t *tree) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(t.root, path)
}

func (t *tree) uri(path string) uri.URI { return uri.File(t.absolute(path)) }

// setMarked records whether the editor's text of a file starts with a byte-order mark.
func (t *tree) setMarked(path string, isMarked bool) {
	if isMarked {
		t.marked.Store(path, true)
	} else {
		t.marked.Delete(path)
	}
}

// markUnits returns how many units the editor has before a line of the index starts.
func (t *tree) markUnits(path string, line int) uint32 {
	if _, isMarked := t.marked.Load(t.absolute(path)); isMarked && line == 1 {
		return 1
	}
	return 0
}

// nameRange returns the range of the name at a line's column. If that is not the given one, it is the word there.
// The range is empty if the line has no column.
func (t *tree) nameRange(line api.Line, name string) protocol.Range {
	offset := min(max(line.Column-1, 0), len(line.Text))
	rest := line.Text[offset:]
	switch {
	case line.Column == 0:
		name = ""
	case name == "" || !strings.HasPrefix(rest, name):
		isInWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
		name = strings.TrimSuffix(rest, strings.TrimLeftFunc(rest, isInWord))
	}
	start := protocol.Position{Line: uint32(max(line.Line-1, 0))}
	start.Character = t.markUnits(line.Path, line.Line) + units(line.Text[:offset])
	end := protocol.Position{Line: start.Line, Character: start.Character + units(name)}
	return protocol.Range{Start: start, End: end}
}

func (t *tree) location(line api.Line, name string) protocol.Location {
	return protocol.Location{URI: t.uri(line.Path), Range: t.nameRange(line, name)}
}

// wholeRange returns the range of all the lines of a place, with the end of the last.
func wholeRange(place api.Place) protocol.Range {
	start := protocol.Position{Line: uint32(max(place.StartLine-1, 0))}
	return protocol.Range{Start: start, End: protocol.Position{Line: uint32(max(place.EndLine, 1))}}
}

// declarationOf returns the line on which a definition has its name.
func declarationOf(d api.Definition) api.Line {
	text := answer.CitedLine(d)
	return api.Line{Path: d.Path, Line: d.Line, Column: follow.DeclaredAt(text, d.Name), Text: text, Within: d.Place}
}
