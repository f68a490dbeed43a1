package main

import (
	"context"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/cmd/vidx/internal/terminal"
	"github.com/vidx/vidx/internal/doctor"
	"github.com/vidx/vidx/internal/tree/workspace"
)

type doctorCmd struct {
	Repair bool `help:"Rebuild what is damaged, embedding only what was lost."`
}

func (doctorCmd) Help() string {
	return `It reads every byte of the index, and embeds one stored chunk again. Exit status 1 means a fault.

Example:

	vidx doctor --repair`
}

func (c *doctorCmd) Run(ctx context.Context, a *app) error {
	w, err := a.workspace(ctx)
	if err != nil {
		return err
	}
	if c.Repair {
		if err := a.repair(ctx, w); err != nil {
			return err
		}
	}
	report, err := doctor.Examine(ctx, w)
	if err != nil {
		return err
	}
	if err := a.print(report, func() { a.printChecks(report) }); err != nil {
		return err
	}
	if !report.OK {
		return errNothing
	}
	return nil
}

// repair discards what is damaged, and then syncs to build it again.
func (a *app) repair(ctx context.Context, w *workspace.Workspace) error {
	damagedCatalog, err := doctor.Repair(ctx, w)
	if err != nil {
		return err
	}
	if damagedCatalog != "" {
		a.warn("the damaged catalog is now in %s", damagedCatalog)
	}
	report, err := a.sync(ctx, api.SyncOptions{Trigger: "repair"})
	a.warnAll(report.Warnings)
	return err
}

func (a *app) printChecks(report doctor.Report) {
	for _, check := range report.Checks {
		verdict := terminal.Number.Of("ok")
		if check.Warning {
			verdict = terminal.Bold.Of("warn")
		}
		if !check.OK {
			verdict = terminal.Match.Of("FAULT")
		}
		detail := strings.ReplaceAll(check.Detail, "\n", " ")
		a.out.Printf("%-5s  %-8s  %s\n", verdict, check.Name, detail)
	}
}
