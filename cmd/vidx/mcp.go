package main

import (
	"context"

	"github.com/vidx/vidx/internal/mcp"
)

type mcpCmd struct {
	Text bool `help:"Answer in plain text, which costs an agent far fewer tokens than JSON."`
}

func (mcpCmd) Help() string {
	return `The tools are search, grep, show, references, similar, outline, history and status.

Example:

	claude mcp add vidx -- vidx mcp --text`
}

func (c mcpCmd) Run(ctx context.Context, a *app) error {
	w, err := a.workspace(ctx)
	if err != nil {
		return err
	}
	name, _ := release()
	return mcp.Serve(ctx, w, a.openIndex, mcp.Options{Version: name, Text: c.Text})
}
