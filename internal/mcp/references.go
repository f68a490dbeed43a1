package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/target"
)

type referencesInput struct {
	Target   string `json:"target"`
	Relation string `json:"relation,omitempty"`
	Depth    int    `json:"depth,omitempty"`
	Certain  bool   `json:"certain,omitempty"`
	pathFilters
}

// referenceList is the answer of references.
type referenceList struct {
	Targets []place     `json:"targets"`
	Results []reference `json:"results"`
	Total   int         `json:"total"`
	Fresh   bool        `json:"fresh"`
	Notes   []string    `json:"notes,omitempty"`

	found    indexing.References // It has only the results that there is room for.
	relation indexing.Relation
	isTree   bool
}

type reference struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Text    string `json:"text"`
	Within  place  `json:"within"`
	Certain bool   `json:"certain"`
	Reason  string `json:"reason,omitempty"`
	Target  string `json:"target,omitempty"`
	Depth   int    `json:"depth,omitempty"`
	Test    bool   `json:"test,omitempty"`
}

func referencesDoc() toolDoc {
	return toolDoc{
		name: "references",
		description: "List the uses, callers, callees or implementations of an element, resolved through imports " +
			"and types. Certain ones come first, then possible ones.",
		arguments: fieldDocs{
			"target":   targetDoc,
			"relation": "refs (default), callers, callees or impls",
			"depth":    "above 1, a tree of calls, with its tests marked",
			"certain":  "only count the possible ones",
		},
		answer: fieldDocs{
			"results.reason": "why it is not certain",
			"results.target": "what it refers to, unless that is the one target",
		},
	}
}

func (in referencesInput) relation() (indexing.Relation, error) {
	relation := indexing.Relation(in.Relation)
	if relation == "" && in.Depth > 1 {
		return indexing.Callers, nil
	}
	known := []indexing.Relation{"", indexing.Refs, indexing.Callers, indexing.Callees, indexing.Impls}
	if !slices.Contains(known, relation) {
		return "", fmt.Errorf("the relation is refs, callers, callees or impls, and not %q", relation)
	}
	return cmp.Or(relation, indexing.Refs), nil
}

func references(ctx context.Context, ix *indexing.Index, in referencesInput) (referenceList, error) {
	out := referenceList{Targets: []place{}, Results: []reference{}}
	relation, err := in.relation()
	if err != nil {
		return out, err
	}
	options := indexing.ReferenceOptions{ListOptions: in.listOptions(), Depth: 1, CertainOnly: in.Certain}
	if relation == indexing.Callers || relation == indexing.Callees {
		options.Depth = min(max(in.Depth, 1), maxDepth)
	}
	found, err := ix.References(ctx, relation, in.Target, options)
	if err == nil && len(found.Targets) == 0 {
		err = target.UnknownNameError{Name: in.Target, Suggestions: found.Suggestions}
	}
	if hint := hintFor(err); hint != "" {
		out.Notes = []string{hint}
		return out, nil
	}
	if err != nil {
		return out, err
	}
	out.found, out.relation, out.isTree = found, relation, options.Depth > 1
	out.fill(referenceNotes(found, in.Certain))
	return out, nil
}

// referenceNotes says what an answer lacks for other reasons than its size.
func referenceNotes(found indexing.References, certainOnly bool) []string {
	var notes []string
	if len(found.Targets) > maxAlso {
		const note = "%d elements have this name; qualify it, or give PATH:LINE"
		notes = append(notes, fmt.Sprintf(note, len(found.Targets)))
	}
	switch {
	case certainOnly && found.Possible > 0:
		notes = append(notes, fmt.Sprintf("%d possible ones left out; ask without certain", found.Possible))
	case found.Total == 0:
		notes = append(notes, "none found; try another relation or fewer filters, or grep for uses in strings")
	}
	return append(notes, skippedNotes(found.Skipped)...)
}

// fill sets the exported fields, with as many results as there is room for.
func (l *referenceList) fill(notes []string) {
	for _, t := range firstN(l.found.Targets, maxAlso) {
		l.Targets = append(l.Targets, newPlace(t))
	}
	list := newLineList(l.lines(l.found.Results), l.found.Standing, notes)
	l.Total, l.Fresh, l.Notes = list.Total, list.Fresh, list.Notes
	l.found.Results = l.found.Results[:len(list.Results)]
	for i, r := range l.found.Results {
		line := list.Results[i]
		l.Results = append(l.Results, reference{
			Path: line.Path, Line: line.Line, Text: line.Text, Within: line.Within,
			Certain: r.Certain, Reason: r.Reason, Target: line.remark, Depth: r.Depth, Test: r.Test,
		})
	}
}

// lines says of each line what it refers to, where that is not simply the one target.
func (l referenceList) lines(references []indexing.Reference) []listedLine {
	namesTargets := answer.NamesTargets(l.found, l.relation, l.isTree)
	lines := make([]listedLine, len(references))
	for i, r := range references {
		lines[i] = newListedLine(r.Line)
		if namesTargets && r.Target != nil {
			lines[i].remark = answer.Label(*r.Target) + " " + formatLocation(*r.Target)
		}
	}
	return lines
}

func (l referenceList) writeText(t *text) {
	for _, p := range firstN(l.found.Targets, maxAlso) {
		t.line("%s of %s %s", l.relation, answer.Label(p), formatLocation(p))
	}
	if l.isTree {
		l.writeTree(t)
	} else {
		l.writeSections(t)
	}
	t.notes(l.Notes)
}

func (l referenceList) writeSections(t *text) {
	for _, section := range answer.ByReason(l.found.Results) {
		if reason := section[0].Reason; reason != "" {
			t.gap()
			t.line("%s", answer.Explain(reason, l.relation))
		}
		t.listedLines(l.lines(section))
	}
}

func (l referenceList) writeTree(t *text) {
	for _, node := range answer.CallTree(l.found.Results, l.relation) {
		line := fmt.Sprintf("%s %s:%s", node.Label(l.relation), node.Calls[0].Path, node.Lines())
		if remarks := node.Remarks(l.relation); remarks != "" {
			line += " (" + remarks + ")"
		}
		t.line("%s%s", strings.Repeat(" ", node.Level), line)
	}
}
