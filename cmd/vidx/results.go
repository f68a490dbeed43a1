package main

// This file prints the results of search and similar, in each of their formats.

import (
	"fmt"
	"math"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/code/excerpt"
	"github.com/vidx/vidx/internal/code/words"
)

// maxAlso is how many other places of a result are listed without --full.
const maxAlso = 3

// results prints in the format that the flags choose, and highlights the query's terms.
func (p printer) results(results []api.Result, terms []string, flags *searchFlags) {
	switch {
	case flags.Files:
		p.resultPaths(results)
	case flags.Vimgrep:
		for _, result := range results {
			p.vimgrepResult(result, terms)
		}
	default:
		for i, result := range results {
			if i > 0 {
				p.out.Printf("\n")
			}
			p.result(result, terms, flags.Full)
		}
	}
}

func allPlaces(result api.Result) []api.Place {
	return append([]api.Place{result.Place}, result.Also...)
}

// resultPaths prints each file that has a result, once.
func (p printer) resultPaths(results []api.Result) {
	var paths []string
	for _, result := range results {
		for _, place := range allPlaces(result) {
			paths = append(paths, p.path(place))
		}
	}
	p.distinctPaths(paths)
}

// vimgrepResult prints a result's best line as path:line:column:text, once for each of its places.
func (p printer) vimgrepResult(result api.Result, terms []string) {
	best := excerpt.Best(answer.Source(result), terms)
	offset := best.Number - result.StartLine

	// An excerpt may shorten a long line, so the column is taken from the whole line.
	wholeLine := result.Element.Declaration
	if best.Number != result.Element.Line {
		wholeLine = strings.Split(result.Text, "\n")[offset]
	}
	matches := words.Find(wholeLine, terms)
	column := 1
	if len(matches) > 0 {
		column += matches[0].Start
	}
	for _, place := range allPlaces(result) {
		line := terminal.Number.Of(max(place.StartLine+offset, 1))
		p.out.Printf("%s:%s:%d:", terminal.Path.Of(p.path(place)), line, column)
		p.highlightedLine(best)
	}
}

// result prints a result's heading and the lines that matter, or all of its lines if full is set.
func (p printer) result(result api.Result, terms []string, full bool) {
	p.heading(answer.WholePlace(result))
	p.description(result.Description)
	if full {
		p.numberedLines(excerpt.Whole(answer.Source(result), terms))
	} else {
		p.numberedLines(answer.Excerpt(result, terms))
	}
	p.otherPlaces(result.Also, full)
	if len(result.Reasons) > 0 {
		p.explanation(result)
	}
}

func (p printer) otherPlaces(places []api.Place, full bool) {
	for i, place := range places {
		p.out.Printf("%6s  ", terminal.Dim.Of("also"))
		if i == maxAlso && !full {
			p.out.Printf("%s\n", counted(len(places)-i, "more place"))
			return
		}
		p.location(place)
		p.out.Printf("\n")
	}
}

// explanation prints a result's score as the sum of what each signal added. Small parts are added up; the JSON
// has them all.
func (p printer) explanation(result api.Result) {
	const small = 0.4
	var parts []string
	others := 0.0
	for _, reason := range result.Reasons {
		if math.Abs(reason.Score) < small && len(result.Reasons) > 1 {
			others += reason.Score
			continue
		}
		parts = append(parts, fmt.Sprintf("%s %+.2f", reason.Rule, reason.Score))
	}
	if others != 0 {
		parts = append(parts, fmt.Sprintf("others %+.2f", others))
	}
	p.out.Printf("%6s  %.2f = %s\n", terminal.Dim.Of("score"), result.Score, strings.Join(parts, ", "))
}
