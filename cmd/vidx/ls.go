package main

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/query/filter"
)

type lsCmd struct {
	Paths []string `arg:"" optional:"" name:"path" predictor:"path" help:"Files, folders or globs. The default is the whole working tree."`
	testFlags
}

func (lsCmd) Help() string {
	return `It shows the index as it is, and never syncs.

Example:

	vidx ls net/http/server.go
	vidx ls --json net`
}

func (c *lsCmd) Run(ctx context.Context, a *app) error {
	var outline *indexing.Outline
	var places []indexing.Place
	listed, p, err := withIndex(ctx, a, func(ix *indexing.Index) ([]indexing.Listed, error) {
		listed, err := ix.ListWithNames(ctx, c.Paths...)
		if err != nil {
			return nil, err
		}
		all := len(listed)
		listed = slices.DeleteFunc(listed, c.leavesOut)
		for _, entry := range listed {
			places = append(places, entry.Place)
		}
		if !a.JSON && len(listed) == all {
			outline = c.outlineOfOnlyFile(ctx, ix, places)
		}
		return listed, nil
	})
	if err != nil {
		return err
	}
	if outline != nil {
		p.outline(*outline)
		return nil
	}

	if err := a.print(listed, func() { p.headings(places) }); err != nil {
		return err
	}
	if len(places) == 0 && len(c.Paths) > 0 {
		const message = `the index has no %s in %s; "vidx status" lists skipped files`
		a.warn(message, c.wanted(), strings.Join(c.Paths, ", "))
		return errNothing
	}
	return nil
}

func (c *lsCmd) leavesOut(entry indexing.Listed) bool {
	if !c.NoTests && !c.OnlyTests {
		return false
	}
	return filter.IsTest(entry.Path, entry.Symbol) != c.OnlyTests
}

// wanted says what is listed.
func (c *lsCmd) wanted() string {
	switch {
	case c.NoTests:
		return "chunk outside tests"
	case c.OnlyTests:
		return "test"
	default:
		return "chunk"
	}
}

// outlineOfOnlyFile returns a file's outline if the user has named exactly one file, and nil otherwise.
func (c *lsCmd) outlineOfOnlyFile(ctx context.Context, ix *indexing.Index, places []indexing.Place) *indexing.Outline {
	if len(c.Paths) != 1 || len(places) == 0 {
		return nil
	}
	if path.Base(places[0].Path) != path.Base(c.Paths[0]) {
		return nil // The argument is a folder or a glob.
	}
	outline, err := ix.Outline(ctx, c.Paths[0], indexing.ShowOptions{NoSync: true})
	if err != nil {
		return nil // The argument is a folder with the same name as its first file.
	}
	return &outline
}

// outline prints a file's elements, and indents each one under the elements that enclose it.
func (p printer) outline(outline indexing.Outline) {
	p.out.Printf("%s\n", terminal.Path.Of(p.relativePath(outline.Path)))
	if outline.Summary != "" {
		p.out.Printf("%s\n", outline.Summary)
	}
	var parents symbolStack
	previousDescription := ""
	for i, element := range outline.Elements {
		parents.popUntilParentOf(element.Symbol)
		indent := strings.Repeat("  ", len(parents))
		p.out.Printf("%11s  %s  %s%s", lineRange(element.Place), terminal.Dim.Of(element.ID), indent, element.Kind)

		name := parents.nameWithinTop(element.Symbol)
		if name != "" {
			p.out.Printf(" %s", terminal.Bold.Of(name))
			parents = append(parents, scopeOf(element.Place))
		}
		// The chunks of a long element share one description, which is printed once.
		if element.Description != "" && element.Description != previousDescription {
			p.out.Printf("  %s", terminal.Dim.Of(element.Description))
		}
		p.out.Printf("\n")
		previousDescription = element.Description
		p.sharedNames(outline.Names[i], parents, len(element.ID))
	}
}

// sharedNames prints the names that are declared in the chunk above them, each with its line and without an id.
func (p printer) sharedNames(names []indexing.Name, parents symbolStack, idWidth int) {
	parents = slices.Clone(parents)
	for _, name := range names {
		parents.popUntilParentOf(name.Symbol)
		indent := strings.Repeat(" ", idWidth) + strings.Repeat("  ", len(parents)+1)
		shown := terminal.Bold.Of(parents.nameWithinTop(name.Symbol))
		p.out.Printf("%11s  %s%s %s\n", terminal.Number.Of(name.Line), indent, name.Kind, shown)
		parents = append(parents, name.Symbol)
	}
}

// scopeOf returns what the symbols of an element's members start with. Those of "Display for Pool" start with "Pool".
func scopeOf(place indexing.Place) string {
	before, _, hasTrait := strings.Cut(place.Symbol, " for ")
	if place.Kind != "impl" || !hasTrait {
		return place.Symbol
	}
	modules := before[:strings.LastIndex(before, ".")+1]
	return modules + place.Name
}

// symbolStack holds the symbols that enclose an element, outermost first. The symbol "Server" encloses
// "Server.Serve", and the heading "Usage" encloses "Usage > Flags".
type symbolStack []string

// popUntilParentOf drops the symbols that do not enclose the given one.
func (s *symbolStack) popUntilParentOf(symbol string) {
	for len(*s) > 0 {
		top := len(*s) - 1
		parent := (*s)[top]
		if strings.HasPrefix(symbol, parent+".") || strings.HasPrefix(symbol, parent+" > ") {
			return
		}
		*s = (*s)[:top]
	}
}

// nameWithinTop returns a symbol without the part that the innermost enclosing symbol already shows.
func (s symbolStack) nameWithinTop(symbol string) string {
	if len(s) == 0 {
		return symbol
	}
	rest := strings.TrimPrefix(symbol, s[len(s)-1])
	return strings.TrimPrefix(strings.TrimPrefix(rest, "."), " > ")
}
