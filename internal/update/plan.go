package update

// Steps 2 and 3 of a sync, which a real one and a dry run share.

import (
	"context"
	"fmt"
	"strings"

	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/internal/update/changes"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

type planner struct {
	workspace *workspace.Workspace
	catalog   changes.Catalog
	save      changes.Save
	progress  *progress.Reporter
	// warnOnce names an unreadable file only when it becomes so, and not at every sync.
	warnOnce bool
}

// reportOfScan returns the report of a sync that has done nothing but scan.
func reportOfScan(found *changes.Scan, warnings []string) Report {
	report := newReport(warnings)
	report.Head = found.Head
	report.Files.Unchanged = found.Unchanged
	return report
}

// plan reads what a scan has found, and says what is to be published. The report starts with the given warnings.
func (p planner) plan(ctx context.Context, found *changes.Scan, warnings []string) (changes.Plan, Report, error) {
	report := reportOfScan(found, warnings)
	files, parsed, err := changes.Read(ctx, found, p.catalog, p.save, p.progress.Meter(progress.Read))
	report.Files.Parsed = parsed
	if err != nil {
		return changes.Plan{}, report, err
	}
	report.warn(p.unreadable(files)...)
	report.warn(p.parserNotes(files)...)

	plan := changes.Classify(found, files)
	err = p.catalog.View(func(v storage.View) error {
		paired := changes.PairMoves(ctx, found, v, gitDirOf(p.workspace), plan.Changes)
		plan.Changes = paired.Changes
		report.Moves = append(report.Moves, paired.Moves...)
		report.Fallback = paired.Fallback
		return nil
	})
	report.Files.Unchanged = plan.Unchanged
	report.countFiles(plan.Changes)
	return plan, report, err
}

// gitDirOf returns the common git directory, or "" outside a repository.
func gitDirOf(w *workspace.Workspace) string {
	if w.Repo == nil {
		return ""
	}
	return w.Repo.CommonDir
}

// unreadable returns a warning for each file that is there and cannot be read.
func (p planner) unreadable(files []changes.File) []string {
	var warnings []string
	for _, f := range files {
		if f.Gone || !strings.HasPrefix(f.Note, source.Unreadable) {
			continue
		}
		if p.warnOnce && f.Note == f.Old.Note {
			continue
		}
		warnings = append(warnings, fmt.Sprintf("skipped %s: %s", p.workspace.Display(f.Path), f.Note))
	}
	return warnings
}

// parserNotes returns a warning for each file that has just ceased to be parsed in the usual way.
func (p planner) parserNotes(files []changes.File) []string {
	var warnings []string
	for _, f := range files {
		if f.ParserNote != "" && f.Note != f.Old.Note {
			warnings = append(warnings, fmt.Sprintf("%s is %s", p.workspace.Display(f.Path), f.ParserNote))
		}
	}
	return warnings
}

// differences returns how the index differs from a tree. It writes nothing.
func (u *Updater) differences(ctx context.Context, target changes.Target) (changes.Plan, error) {
	target.ReadOnly = true
	found, err := changes.Find(ctx, u.workspace, &u.index, target)
	if err != nil {
		return changes.Plan{}, err
	}
	defer found.Close()
	meter := progress.NewReporter(u.listener).Meter(progress.Read)
	files, _, err := changes.Read(ctx, found, &u.index, nil, meter)
	if err != nil {
		return changes.Plan{}, err
	}
	return changes.Classify(found, files), nil
}
