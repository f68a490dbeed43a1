package follow

// This file has a result, before and after its line is read.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/query/resolve"
)

// Reason says why a result is only possible. A smaller one is more likely to be right.
type Reason uint8

// These are the reasons. docs/references.md explains them.
const (
	Certain Reason = iota
	Overload
	Interface
	Value
	String
	Route
	Template
	Name
	Text
	Outside
	// mention is no result. The name stands there, and is not known to mean something else.
	mention
)

// String returns the word that answers have for a reason, which is empty for Certain.
func (r Reason) String() string {
	return strings.Split(" overload interface value string route template name text outside mention", " ")[r]
}

// IsWeak reports whether no more than the name ties a result to its target. A chain of such results leads anywhere.
func (r Reason) IsWeak() bool { return r >= Name }

func reasonFor(doubt resolve.Doubt) Reason {
	switch doubt {
	case resolve.Certain:
		return Certain
	case resolve.ByOverload:
		return Overload
	case resolve.ByDispatch:
		return Interface
	default:
		return Name
	}
}

// Found is a name in a file that refers to an element, or may.
type Found struct {
	File   *query.File
	Line   int
	Column int // It is 0 if it has to be found from the name.
	Name   string
	Reason Reason
	Depth  int
	// Target is what the name refers to. It is zero if that is outside the checkout, or may be any of several.
	Target query.Element
	// MayLookUp is true of a mention that is all of a string, or in an expression of a template.
	MayLookUp bool
	// declared is the element that the line declares, if that is what was found.
	declared   query.Element
	statesType bool // The name is that of a type, and no value.
}

// Within returns the element around the name.
func (f Found) Within() query.Element {
	if f.declared.File != nil {
		return f.declared
	}
	return query.Element{Element: f.File.ElementAt(f.Line), File: f.File}
}

// leadsTo returns the elements from which a deeper question goes on.
func (f Found) leadsTo(relation api.Relation) []query.Element {
	switch {
	case f.Reason.IsWeak():
		return nil
	case relation == api.Callees:
		return []query.Element{f.Target}
	default:
		return []query.Element{f.Within(), f.Within().Host()}
	}
}

func sortFound(found []Found) {
	slices.SortStableFunc(found, func(a, b Found) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.File.Path, b.File.Path),
			a.Line-b.Line, a.Column-b.Column)
	})
}

// certainFirst takes all the possible results for equal, whatever their reasons.
func certainFirst(a, b Found) int {
	const possible = Certain + 1
	return cmp.Compare(min(a.Reason, possible), min(b.Reason, possible))
}

// Read reads the line on which the name stands.
func (f Found) Read() api.Line {
	line := api.Line{Path: f.File.ShownPath(), Line: f.Line, Column: f.Column, Text: f.File.Line(f.Line)}
	line.Within = f.Within().Place()
	if line.Column == 0 {
		line.Column = 1
		if offsets := words.Whole(line.Text, f.Name); len(offsets) > 0 {
			line.Column += offsets[0]
		}
	}
	return line
}

func (f Found) isMention() bool { return f.Reason == mention }

// Reference reads the line of a result.
func (f Found) Reference() api.Reference {
	line := f.Read()
	reference := api.Reference{
		Line: line, Name: f.Name, Certain: f.Reason == Certain, Reason: f.Reason.String(), Depth: f.Depth,
		Test: filter.IsTest(f.File.Path, line.Within.Kind, line.Within.Symbol),
	}
	if f.Target.File != nil {
		reference.Target = new(f.Target.Place())
	}
	return reference
}
