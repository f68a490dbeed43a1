package main

import (
	"context"
	"os"
	"slices"

	"github.com/vidx/vidx/internal/mcp"
)

type mcpCmd struct {
	Text bool `help:"Answer in plain text. This is the default."`
	// The server starts itself with this flag, to have its calls answered.
	Answer bool `hidden:""`
}

func (mcpCmd) Help() string {
	return `The tools are search, grep, show, references, routes, similar, outline, history and status. ` +
		`With --json, each gives what its command prints.

Example:

	claude mcp add vidx -- vidx mcp`
}

func (c mcpCmd) Run(ctx context.Context, a *app) error {
	w, err := a.workspace(ctx)
	if err != nil {
		return err
	}
	if c.Answer {
		mcp.Answerer{Home: w, Open: a.openIndex, JSON: a.JSON && !c.Text}.Answer(ctx)
		return nil
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	name, _ := release()
	return mcp.Serve(ctx, name, slices.Concat([]string{program}, os.Args[1:], []string{"--answer"}))
}
