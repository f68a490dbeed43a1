package main

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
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
	var parents answer.Nesting
	previousDescription := ""
	for i, element := range outline.Elements {
		name, depth := parents.Enter(element.Kind, element.Name, element.Symbol)
		indent := strings.Repeat("  ", depth)
		p.out.Printf("%11s  %s  %s%s", lineRange(element.Place), terminal.Dim.Of(element.ID), indent, element.Kind)
		if name != "" {
			p.out.Printf(" %s", terminal.Bold.Of(name))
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
func (p printer) sharedNames(names []indexing.Name, parents answer.Nesting, idWidth int) {
	parents = slices.Clone(parents)
	for _, name := range names {
		short, depth := parents.Enter(name.Kind, name.Name, name.Symbol)
		indent := strings.Repeat(" ", idWidth) + strings.Repeat("  ", depth+1)
		p.out.Printf("%11s  %s%s %s\n", terminal.Number.Of(name.Line), indent, name.Kind, terminal.Bold.Of(short))
	}
}
