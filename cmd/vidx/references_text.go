package main

// This file prints references, as a list or as a tree.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/words"
)

func (p printer) references(found api.References, relation api.Relation, asTree bool, format formatFlags) {
	if format.isForPrograms() {
		namesTargets := answer.NamesTargets(found, relation, asTree)
		p.lines(append(p.referenceLines(found.Results, namesTargets, true), mentionLines(found, "mention")...), format)
		return
	}
	if len(found.Results)+len(found.Mentions) == 0 {
		return
	}
	p.targets(found.Targets)
	p.relatedLines(found, relation, asTree)
	if len(found.Mentions) > 0 {
		p.out.Printf("\n%s\n\n", terminal.Bold.Of(answer.MentionsHeading))
		p.lines(onePerLine(mentionLines(found, "")), format)
	}
}

func mentionLines(found api.References, remark string) []listedLine {
	lines := make([]listedLine, len(found.Mentions))
	for i, line := range found.Mentions {
		mention := api.Reference{Line: line, Name: found.Targets[0].Name}
		lines[i] = listedLine{Line: line, matches: nameMatch(mention), remark: remark}
	}
	return lines
}

func (p printer) relatedLines(found api.References, relation api.Relation, asTree bool) {
	if asTree && len(found.Results) > 0 {
		p.out.Printf("\n")
		for _, node := range answer.CallTree(found.Results, relation) {
			p.treeNode(node, relation)
		}
		return
	}
	for i, section := range answer.ByReason(found.Results) {
		if i > 0 || len(found.Targets) > 0 {
			p.out.Printf("\n")
		}
		if reason := section[0].Reason; reason != "" {
			p.out.Printf("%s\n\n", terminal.Bold.Of(answer.Explain(reason, relation)))
		}
		p.groupedLines(onePerLine(p.referenceLines(section, answer.NamesTargets(found, relation, asTree), false)))
	}
}

func (p printer) targets(targets []api.Place) {
	const most = 5
	p.headings(targets[:min(len(targets), most)])
	if len(targets) > most {
		p.out.Printf("and %s; PATH:LINE or a qualified name picks one\n", counted(len(targets)-most, "other target"))
	}
}

func (p printer) referenceLines(references []api.Reference, namesTargets, givesReasons bool) []listedLine {
	lines := make([]listedLine, len(references))
	for i, r := range references {
		var remarks []string
		if givesReasons && !r.Certain {
			remarks = append(remarks, "possible: "+r.Reason)
		}
		if namesTargets && r.Target != nil {
			remarks = append(remarks, p.briefPlace(*r.Target))
		}
		lines[i] = listedLine{Line: r.Line, matches: nameMatch(r), remark: strings.Join(remarks, "; ")}
	}
	return lines
}

func (p printer) briefPlace(place api.Place) string {
	return fmt.Sprintf("%s, %s:%d", answer.Label(place), p.path(place), place.StartLine)
}

// nameMatch returns the part of a line that is the name, if it is written there.
func nameMatch(r api.Reference) []words.Match {
	start := r.Column - 1
	if start < 0 || start > len(r.Text) || !strings.HasPrefix(r.Text[start:], r.Name) {
		return nil
	}
	return []words.Match{{Start: start, End: start + len(r.Name)}}
}

// onePerLine joins the references that stand on one line.
func onePerLine(lines []listedLine) []listedLine {
	var joined []listedLine
	for _, line := range lines {
		last := len(joined) - 1
		if last < 0 || joined[last].Path != line.Path || joined[last].Line.Line != line.Line.Line {
			joined = append(joined, line)
			continue
		}
		earlier := &joined[last]
		overlaps := func(m words.Match) bool { return m.End > line.matches[0].Start }
		if len(line.matches) > 0 && !slices.ContainsFunc(earlier.matches, overlaps) {
			earlier.matches = append(earlier.matches, line.matches...)
		}
		if line.remark != "" && !strings.Contains(earlier.remark, line.remark) {
			earlier.remark = strings.TrimPrefix(earlier.remark+"; "+line.remark, "; ")
		}
	}
	return joined
}

// treeNode prints a caller or a callee, with the lines of the calls.
func (p printer) treeNode(node answer.CallNode, relation api.Relation) {
	first := node.Calls[0]
	p.out.Printf("%s%s  %s:%s", strings.Repeat("  ", node.Level), terminal.Bold.Of(node.Label(relation)),
		p.styledPath(first.Path), terminal.Number.Of(node.Lines()))
	if remarks := node.Remarks(relation); remarks != "" {
		p.out.Printf("  %s", terminal.Dim.Of("("+remarks+")"))
	}
	p.out.Printf("\n")
}
