package outline

// This file divides the lines of a file among its elements. Each line starts out with the element whose chunk has it.
// Then the elements without a chunk take their lines, the outer ones first.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
)

// part is an element while the lines are divided.
type part struct {
	Element
	isNameless bool // It is a block or a group, all of whose elements stand for themselves.
	isWhole    bool // It has all the lines from its first to its last.
	isDivided  bool // Another has taken some of its lines.
	own        []string
}

// Parts divides the file among its elements, so that each line is in the text of one at most. A class has the lines
// that none of its methods has, and a function those that no nested one has. Blank lines count only inside a function
// that is in one piece, since elsewhere they come and go with the neighbours.
func (o *Outline) Parts() []Element {
	parts, owners := o.divide()
	for number, owner := range owners {
		if owner == nil || owner.isWhole || o.lines.isBlank(number) {
			continue
		}
		owner.own = append(owner.own, o.lines.text(number, number))
		owner.Lines = append(owner.Lines, number)
	}
	var elements []Element
	for _, p := range parts {
		p.Text = strings.Join(p.own, "\n")
		if p.isWhole {
			p.Text = o.lines.text(p.Start, p.End)
		}
		isRest := p.isNameless && p.isDivided
		if isRest {
			p.Name, p.Symbol, p.IsGroup = "", "", false // The member that a group is named after has left it.
		}
		// All that is left of a group may be "const (" and ")".
		if !isRest || words.Count(p.Text) > 1 {
			elements = append(elements, p.Element)
		}
	}
	slices.SortStableFunc(elements, func(a, b Element) int { return a.Start - b.Start })
	return elements
}

// divide returns the parts, and the one that has each line.
func (o *Outline) divide() (parts, owners []*part) {
	owners = make([]*part, o.LastLine()+1)
	hasChunk := map[int]bool{}
	for _, r := range o.runs() {
		p := &part{Element: o.elementOf(r), isNameless: r.element == noElement}
		p.isWhole = element.IsFunction(p.Kind) && r.isUnbroken()
		parts = append(parts, p)
		hasChunk[r.element] = true
		for _, i := range r.spans {
			for number := o.spans[i].Start; number <= textEnd(o.spans[i]); number++ {
				owners[number] = p
			}
		}
	}
	for i, e := range o.elements {
		if !hasChunk[i] && e.End < len(owners) && standsApart(e, owners[e.Line]) {
			p := &part{Element: o.sharing(e), isWhole: true}
			p.take(owners)
			parts = append(parts, p)
		}
	}
	return parts, owners
}

// standsApart reports whether an element without a chunk is a part of its own. Of several on one line, the first stands
// for all. The fields and the signatures of a type are that type's, and the variables of a function are that
// function's.
func standsApart(e chunk.Element, around *part) bool {
	switch {
	case around == nil:
		return false
	case around.isNameless, e.Kind == element.Component:
		return true
	case around.Line == e.Line:
		return false
	case element.ClassOf(e.Kind) == element.ClassTitle:
		return true
	case element.HoldsMembers(around.Kind), around.Kind == element.Type:
		return false
	default:
		return element.ClassOf(e.Kind) >= element.ClassFunction
	}
}

// take gives a part those of its lines that the part around its name has, or a block. It leaves imports alone.
func (p *part) take(owners []*part) {
	around := owners[p.Line]
	for number := p.Start; number <= p.End; number++ {
		switch owner := owners[number]; {
		case owner == nil: // The line is blank, or only closes something.
		case owner == around && owner.Kind != element.Import, owner.Kind == element.Block:
			owner.isWhole, owner.isDivided = false, true
			owners[number] = p
		default:
			p.isWhole = false
		}
	}
}
