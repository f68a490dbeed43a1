package main

// This file has the four commands that follow references. references_text.go prints their results.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
	"github.com/vidx/vidx/internal/query/target"
)

// referenceFlags are what the four commands share.
type referenceFlags struct {
	Target   string `arg:"" help:"A name, which may be qualified, or PATH:LINE, or a chunk's id."`
	Certain  bool   `help:"List only the certain results, and count the possible ones."`
	Mentions bool   `help:"Also list the name in strings, comments, prose and data."`
	listFlags
}

// callFlags are those of the commands that can go on from their results.
type callFlags struct {
	referenceFlags
	Depth int `default:"1" placeholder:"N" help:"Follow the calls N steps far, and print a tree."`
}

type (
	refsCmd    struct{ referenceFlags }
	callersCmd struct{ callFlags }
	calleesCmd struct{ callFlags }
	implsCmd   struct{ referenceFlags }
)

func (refsCmd) Help() string {
	return `A result is certain if scopes, imports or declared types lead to the target. ` +
		`It is possible if nothing rules it out, and then says why. ` +
		`The name in strings, comments and prose is counted. Exit status 1 means that there is no result.

Example:

	vidx refs http.ErrServerClosed
	vidx refs Config.Interval --mentions
	vidx refs server.go:120 --no-tests --vimgrep`
}

func (callersCmd) Help() string {
	return `The certain calls come first. The possible ones follow, such as those through an interface. ` +
		`The callers of a type are the places that construct it.

Example:

	vidx callers Server.Serve
	vidx callers parseHeader --depth 3
	vidx callers parseHeader --depth 3 --only-tests -l`
}

func (calleesCmd) Help() string {
	return `Each call is listed with the place of what it calls. Calls of code outside the repository come last.

Example:

	vidx callees Server.Serve
	vidx callees main.go:30 --depth 2 --certain`
}

func (implsCmd) Help() string {
	return `For a type, these are its subclasses and implementors, also through others, and in Go by method set. ` +
		`For a method, they are its overrides.

Example:

	vidx impls http.Handler
	vidx impls Shape.area --no-tests`
}

func (c *refsCmd) Run(ctx context.Context, a *app) error {
	return c.follow(ctx, a, api.Refs, 1)
}

func (c *callersCmd) Run(ctx context.Context, a *app) error {
	return c.follow(ctx, a, api.Callers, c.Depth)
}

func (c *calleesCmd) Run(ctx context.Context, a *app) error {
	return c.follow(ctx, a, api.Callees, c.Depth)
}

func (c *implsCmd) Run(ctx context.Context, a *app) error {
	return c.follow(ctx, a, api.Impls, 1)
}

func (c *referenceFlags) follow(ctx context.Context, a *app, relation api.Relation, depth int) error {
	if depth < 1 {
		return errors.New("--depth must be 1 or more")
	}
	options := api.ReferenceOptions{
		ListOptions: c.options(), Depth: depth, CertainOnly: c.Certain, CountMentions: !c.Mentions && !a.JSON,
	}
	found, p, err := withIndex(ctx, a, func(ix *indexing.Index) (api.References, error) {
		return ix.References(ctx, relation, c.Target, options)
	})
	if err != nil {
		return err
	}
	if err := a.print(found, func() { p.references(found, relation, depth > 1, c.formatFlags) }); err != nil {
		return err
	}
	switch {
	case len(found.Targets) == 0 && found.Total == 0:
		a.warn("%v", target.UnknownNameError{Name: c.Target, Suggestions: found.Suggestions})
	case c.Certain && found.Possible > 0:
		a.warn("%s left out", counted(found.Possible, "possible result"))
	case found.Total == 0:
		a.warn("%s", answer.None(found, relation, c.Target))
	}
	if len(found.Mentions) < found.TotalMentions {
		a.sayCutShort(mentionsLeftOut(found), c.formatFlags)
	}
	found.Warnings = slices.Concat(found.Warnings, answer.Implicit(found), answer.Unread(found.Gaps, p.relativePath))
	err = a.endList(len(found.Results), found.Standing, c.formatFlags)
	if c.Mentions && found.TotalMentions > 0 {
		return nil
	}
	return err
}

func mentionsLeftOut(found api.References) string {
	if len(found.Mentions) > 0 {
		all := counted(found.TotalMentions, "mention")
		return fmt.Sprintf("%d of %s shown; -n gives more", len(found.Mentions), all)
	}
	return counted(found.TotalMentions, "mention") + " in strings, comments or other text; --mentions lists them"
}
