package main

import (
	"context"
	"errors"
	"os"

	"github.com/vidx/vidx/internal/lsp"
)

type lspCmd struct {
	// Some editors add this flag to every server's command.
	Stdio bool `hidden:""`
}

func (lspCmd) Help() string {
	return `An editor starts this language server. It offers definitions, references, implementations, ` +
		`the call hierarchy, symbols and hover, also in unsaved text. Its diagnostics are the problems of "vidx check".

Example:

	vidx lsp`
}

func (lspCmd) Run(ctx context.Context, a *app) error {
	version, _ := release()
	err := lsp.Serve(ctx, os.Stdin, os.Stdout, lsp.Options{Version: version, Dir: a.dir, Open: a.openIndex})
	if errors.Is(err, lsp.ErrNoShutdown) {
		return errNothing // The protocol asks for the status 1.
	}
	return err
}
