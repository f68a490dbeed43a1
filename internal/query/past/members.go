package past

// This file adds the fields, the cases and the signatures of types to a diff, although they have no lines of their own.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
)

// withMembers adds what has become of the members of each edited type. A nested element is neither removed nor added if
// the other side of its host declares it too, since then it has only been laid out differently.
func withMembers(changes []Change) []Change {
	isListed, isKept := map[symbolIn]bool{}, map[symbolIn]bool{}
	for _, c := range changes {
		c.mark(isListed)
	}
	var members []Change
	for _, c := range changes {
		if !c.hasBothSides() || !c.isEdited() {
			continue
		}
		isType := element.ClassOf(c.After.Kind) == element.ClassType
		for _, m := range pairMembers(c.Before.members(), c.After.members()) {
			if m.hasBothSides() && !m.isRenamed() {
				m.mark(isKept)
			} else if isType && !isListed[m.Latest().symbol()] {
				members = append(members, m)
			}
		}
	}
	isOnlyLaidOut := func(c Change) bool {
		return !c.hasBothSides() && c.Latest().Shares && isKept[c.Latest().symbol()]
	}
	return append(slices.DeleteFunc(changes, isOnlyLaidOut), members...)
}

// symbolIn is a symbol in one version of a file.
type symbolIn struct {
	file   *File
	symbol string
}

func (e *Element) symbol() symbolIn { return symbolIn{file: e.File, symbol: e.Symbol} }

func (c Change) hasBothSides() bool { return c.Before != nil && c.After != nil }

// mark adds the sides of a change to a set.
func (c Change) mark(set map[symbolIn]bool) {
	for _, e := range []*Element{c.Before, c.After} {
		if e != nil {
			set[e.symbol()] = true
		}
	}
}

// members returns the elements inside an element that share its chunk.
func (e *Element) members() []*Element {
	var members []*Element
	for _, m := range e.File.outline.Inside(e.Element) {
		members = append(members, &Element{Element: m.In(e.File.Path), File: e.File})
	}
	return members
}

// pairMembers pairs by name. If just one is left on each side, and they differ only in their names, it was renamed.
func pairMembers(olds, news []*Element) []Change {
	byName := map[string]*Element{}
	for _, e := range news {
		byName[e.Name] = e
	}
	var paired, removed, added []Change
	isPaired := map[string]bool{}
	for _, e := range olds {
		if after := byName[e.Name]; after != nil {
			isPaired[e.Name] = true
			paired = append(paired, Change{Before: e, After: after})
		} else {
			removed = append(removed, Change{Before: e})
		}
	}
	for _, e := range news {
		if !isPaired[e.Name] {
			added = append(added, Change{After: e})
		}
	}
	if len(removed) == 1 && len(added) == 1 {
		before, after := removed[0].Before, added[0].After
		renamed := strings.ReplaceAll(before.Text, before.Name, after.Name)
		if slices.Equal(strings.Fields(renamed), strings.Fields(after.Text)) {
			return append(paired, Change{Before: before, After: after})
		}
	}
	return slices.Concat(paired, removed, added)
}
