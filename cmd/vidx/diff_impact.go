package main

// This file prints what "diff --impact" adds.

import (
	"cmp"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/answer"
)

func (p printer) impact(impact api.Impact) {
	p.section("References that remain to what is gone", len(impact.Remaining))
	p.usesByTarget(impact.Remaining, false)
	p.section("Callers of what changed", len(impact.Callers))
	p.usesByTarget(impact.Callers, true)
	p.section("Tests that reach it", len(impact.Tests))
	const mostNames = 6
	for _, file := range answer.TestsByFile(impact.Tests) {
		p.out.Printf("  %s  %s\n", terminal.Path.Of(p.relativePath(file.Path)), answer.Few(file.Names, mostNames))
	}
}

func (p printer) section(title string, count int) {
	amount := "none"
	if count > 0 {
		amount = formatNumber(count)
	}
	p.out.Printf("\n%s: %s\n", terminal.Bold.Of(title), amount)
}

// usesByTarget prints the first few uses of each element. Those of one element stand together.
func (p printer) usesByTarget(uses []api.Reference, marksPossible bool) {
	const mostUses = 8
	for _, group := range answer.ByTarget(uses) {
		p.out.Printf("  %s\n", terminal.Bold.Of(answer.Label(*group[0].Target)))
		for _, use := range group[:min(len(group), mostUses)] {
			p.out.Printf("    %s:%s  ", terminal.Path.Of(p.relativePath(use.Path)), terminal.Number.Of(use.Line.Line))
			p.out.Printf("%s", cmp.Or(use.Within.Symbol, strings.TrimSpace(use.Text)))
			if marksPossible && !use.Certain {
				p.out.Printf("  %s", terminal.Dim.Of("(possible: "+use.Reason+")"))
			}
			p.out.Printf("\n")
		}
		if len(group) > mostUses {
			p.out.Printf("    %s\n", terminal.Dim.Of("and "+formatNumber(len(group)-mostUses)+" more"))
		}
	}
}

// impactLines returns all of an impact for the formats that programs read.
func impactLines(impact api.Impact) []listedLine {
	var lines []listedLine
	for _, use := range impact.Remaining {
		lines = append(lines, listedLine{Line: use.Line, remark: answer.Label(*use.Target) + " is gone"})
	}
	for _, use := range impact.Callers {
		lines = append(lines, listedLine{Line: use.Line, remark: answer.Label(*use.Target) + " has changed"})
	}
	for _, test := range impact.Tests {
		line := api.Line{Path: test.Path, Line: test.StartLine, Column: 1, Text: answer.Label(test.Place)}
		lines = append(lines, listedLine{Line: line, remark: "reaches " + answer.Label(test.Reaches)})
	}
	return lines
}
