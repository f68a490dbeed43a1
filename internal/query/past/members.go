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
	type named struct {
		file   *File
		symbol string
	}
	isListed, isKept := map[named]bool{}, map[named]bool{}
	for _, c := range changes {
		for _, e := range []*Element{c.Before, c.After} {
			if e != nil {
				isListed[named{e.File, e.Symbol}] = true
			}
		}
	}
	var members []Change
	for _, c := range changes {
		if c.Before == nil || c.After == nil || !c.isEdited() {
			continue
		}
		for _, m := range pairMembers(c.Before.members(), c.After.members()) {
			latest := m.Latest()
			if m.Before != nil && m.After != nil && !m.isRenamed() {
				isKept[named{m.Before.File, m.Before.Symbol}], isKept[named{m.After.File, m.After.Symbol}] = true, true
			} else if element.ClassOf(c.After.Kind) == element.ClassType && !isListed[named{latest.File, latest.Symbol}] {
				members = append(members, m)
			}
		}
	}
	changes = slices.DeleteFunc(changes, func(c Change) bool {
		e := c.Latest()
		isNested := e.Shares && (c.Before == nil || c.After == nil)
		return isNested && isKept[named{e.File, e.Symbol}]
	})
	return append(changes, members...)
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
		if isPaired[e.Name] = byName[e.Name] != nil; isPaired[e.Name] {
			paired = append(paired, Change{Before: e, After: byName[e.Name]})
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
		if slices.Equal(strings.Fields(strings.ReplaceAll(before.Text, before.Name, after.Name)), strings.Fields(after.Text)) {
			return append(paired, Change{Before: before, After: after})
		}
	}
	return slices.Concat(paired, removed, added)
}
