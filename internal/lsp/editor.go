package lsp

// This file has what the server says to the editor without being asked, apart from diagnostics.

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"

	"github.com/vidx/vidx/api"
)

// editor is the other end of the connection. A message that cannot be sent is dropped, since the session is then over.
type editor struct {
	protocol.Client
	// These say what it can do. They do not change once it has been initialized.
	showsProgress, watchesFiles, nestsSymbols, readsMarkdown bool

	progressCount atomic.Int64
}

func (e *editor) learn(can protocol.ClientCapabilities) {
	isSet := func(flag *bool) bool { return flag != nil && *flag }
	workspace, documents := orZero(can.Workspace), orZero(can.TextDocument)
	e.showsProgress = isSet(orZero(can.Window).WorkDoneProgress)
	e.watchesFiles = isSet(orZero(workspace.DidChangeWatchedFiles).DynamicRegistration)
	e.nestsSymbols = isSet(orZero(documents.DocumentSymbol).HierarchicalDocumentSymbolSupport)
	e.readsMarkdown = slices.Contains(orZero(documents.Hover).ContentFormat, protocol.MarkupKindMarkdown)
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func (e *editor) warn(ctx context.Context, message string) {
	_ = e.ShowMessage(ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: "vidx: " + message})
}

func (e *editor) log(ctx context.Context, message string) {
	_ = e.LogMessage(ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: message})
}

// watchFiles asks to hear of changes on disk. Without that, they are found a little later.
func (e *editor) watchFiles(ctx context.Context) {
	if !e.watchesFiles {
		return
	}
	options := protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}},
	}
	registration := protocol.Registration{
		ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: encoded(options),
	}
	_ = e.RegisterCapability(ctx, &protocol.RegistrationParams{Registrations: []protocol.Registration{registration}})
}

// progress is one piece of long work, as the editor shows it.
type progress struct {
	editor *editor
	token  protocol.ProgressToken // It is nil if the editor shows nothing.
	// The protocol wants this never to fall.
	percentage uint32
}

func (e *editor) beginProgress(ctx context.Context, title string) *progress {
	const patience = 5 * time.Second // The work does not depend on the editor's answer.
	p := &progress{editor: e}
	if !e.showsProgress {
		return p
	}
	token := protocol.String(fmt.Sprint("vidx-", e.progressCount.Add(1)))
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if e.WorkDoneProgressCreate(waiting, &protocol.WorkDoneProgressCreateParams{Token: token}) == nil {
		p.token = token
	}
	p.send(ctx, protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Percentage: new(p.percentage)})
	return p
}

func (p *progress) report(ctx context.Context, now api.Progress) {
	message := "waiting for another vidx"
	if now.Stage != "wait" && now.Total > 0 {
		message = fmt.Sprintf("%d of %d files", now.Done, now.Total)
		p.percentage = max(p.percentage, uint32(100*now.Done/now.Total))
	}
	p.send(ctx, protocol.WorkDoneProgressReport{Kind: "report", Message: &message, Percentage: new(p.percentage)})
}

func (p *progress) end(ctx context.Context) {
	if p != nil {
		p.send(context.WithoutCancel(ctx), protocol.WorkDoneProgressEnd{Kind: "end"})
	}
}

func (p *progress) send(ctx context.Context, value any) {
	if p.token != nil {
		_ = p.editor.Progress(ctx, &protocol.ProgressParams{Token: p.token, Value: encoded(value)})
	}
}
