package lsp

// This file reports what "vidx check" finds in the saved files.

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/indexing"
)

// reportProblems checks the tree whenever that is wanted. When the tree is stopped, it withdraws what it has reported.
func (t *tree) reportProblems(ctx context.Context) {
	var reported map[uri.URI][]protocol.Diagnostic
	var lastFailure string
	for {
		select {
		case <-ctx.Done():
			t.publish(context.WithoutCancel(ctx), reported, nil)
			return
		case <-t.checkWanted:
		}
		// After a save, the look that the check waits for asks for a check too. One serves both.
		_ = t.read(ctx, func(*indexing.Index) error { return nil })
		select {
		case <-t.checkWanted:
		default:
		}
		found, err := t.check(ctx)
		if err != nil && ctx.Err() == nil && err.Error() != lastFailure {
			lastFailure = err.Error()
			t.editor.log(ctx, "there are no diagnostics for "+t.root+": "+lastFailure)
		}
		t.publish(ctx, reported, found)
		reported = found
	}
}

// check compares with the default branch or, in a repository that has none, with HEAD.
func (t *tree) check(ctx context.Context) (map[uri.URI][]protocol.Diagnostic, error) {
	var found api.Check
	err := t.read(ctx, func(saved *indexing.Index) (err error) {
		if found, err = saved.Check(ctx, "", api.ChangeOptions{}); err != nil && ctx.Err() == nil {
			found, err = saved.Check(ctx, "HEAD", api.ChangeOptions{})
		}
		return err
	})
	byFile := map[uri.URI][]protocol.Diagnostic{}
	for _, problem := range found.Problems {
		file := t.uri(problem.Path)
		byFile[file] = append(byFile[file], t.diagnostic(problem))
	}
	return byFile, err
}

func (t *tree) diagnostic(problem api.Problem) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range: t.nameRange(problem.Line, ""), Severity: protocol.DiagnosticSeverityWarning,
		Code: protocol.String(problem.Problem), Source: protocol.NewOptional("vidx"),
		Message: protocol.String(problem.Message),
	}
	if problem.Certain {
		diagnostic.Severity = protocol.DiagnosticSeverityError
	}
	if cause := problem.Cause; problem.Problem != api.Gone && cause.Path != "" { // What is gone has no place today.
		place := protocol.Location{URI: t.uri(cause.Path), Range: wholeRange(cause)}
		related := protocol.DiagnosticRelatedInformation{Location: place, Message: cause.Symbol}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, related)
	}
	return diagnostic
}

// publish sends the diagnostics of each file that has some now, or had some before.
func (t *tree) publish(ctx context.Context, before, now map[uri.URI][]protocol.Diagnostic) {
	send := func(file uri.URI, diagnostics []protocol.Diagnostic) {
		_ = t.editor.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: file, Diagnostics: diagnostics})
	}
	for file := range before {
		if now[file] == nil {
			send(file, []protocol.Diagnostic{})
		}
	}
	for file, diagnostics := range now {
		send(file, diagnostics)
	}
}
