package mcp

import (
	"fmt"
	"strings"

	"github.com/vidx/vidx/indexing"
)

// place is an indexing.Place without the language and the name, which its path and symbol already tell.
type place struct {
	ID        string `json:"id"`
	Repo      string `json:"repo,omitempty"`
	Commit    string `json:"commit,omitempty"`
	Path      string `json:"path,omitempty"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Kind      string `json:"kind"`
	Symbol    string `json:"symbol,omitempty"`
}

func newPlace(p indexing.Place) place {
	return place{
		ID:        p.ID,
		Repo:      p.Repo,
		Commit:    p.Commit,
		Path:      p.Path,
		StartLine: p.StartLine,
		EndLine:   p.EndLine,
		Kind:      p.Kind,
		Symbol:    p.Symbol,
	}
}

// formatLocation returns PATH:FROM-TO, with REPO: before it for a place in the shared index.
func formatLocation(p indexing.Place) string {
	location := fmt.Sprintf("%s:%d-%d", p.Path, p.StartLine, p.EndLine)
	if p.Repo == "" {
		return location
	}
	return p.Repo + ":" + location
}

// listLocations names the first few places, and says how many more there are.
func listLocations(places []indexing.Place) []string {
	return describeFirst(places, maxAlso, formatLocation)
}

// namesakeNotes lists the other elements that the name in a citation may stand for, unless there are none.
func namesakeNotes(cited indexing.Citation) []string {
	if len(cited.Others) == 0 {
		return nil
	}
	return []string{"others with this name: " + strings.Join(listLocations(cited.Others), ", ")}
}

// asIs shows a path from the root, as all answers do. The command line shows it from the user's folder.
func asIs(path string) string { return path }
