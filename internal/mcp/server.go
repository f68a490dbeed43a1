// Package mcp serves an index to coding agents over the Model Context Protocol.
//
// Every answer is bounded in size, and is given either as JSON or as plain text. Each call opens the index afresh, so
// the server sees commits and edits, and holds nothing between calls that a hook would wait for. Only worktrees of the
// repository in which the server was started can be read.
//
// Each tool has a file with its arguments, its answer, its function and the answer's writeText. To add a tool, write
// such a file and add a line to Serve. A question that finds nothing gets an answer with a hint and not an error,
// because agents give up on a tool that fails.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/tree/workspace"
)

const instructions = `vidx always sees this repository's working tree as it is now. Paths are from its root.
The argument worktree names another one, by path or folder name.
Find code with search or grep, read it with show, and follow it with references.
An id stays valid when its code is moved or edited, so it is a good citation to keep in notes.`

// answerTimeout is how long an agent waits for an answer. A call that takes longer, as the first one in a large
// repository can, goes on in the background, so that asking again finds the work done.
const answerTimeout = 20 * time.Second

// Opener opens the index around a folder.
type Opener func(ctx context.Context, dir string) (*indexing.Index, error)

type server struct {
	protocol *sdk.Server
	lifetime context.Context //nolint:containedctx // of work that outlasts its call
	home     *workspace.Workspace
	open     Opener
	asText   bool
}

// Options say how to serve.
type Options struct {
	Version string
	// Text gives answers as plain text, which takes far fewer tokens than JSON.
	Text bool
}

// Serve answers on standard input and output until the client leaves.
func Serve(ctx context.Context, home *workspace.Workspace, open Opener, options Options) error {
	identity := &sdk.Implementation{Name: "vidx", Version: options.Version}
	s := &server{
		protocol: sdk.NewServer(identity, &sdk.ServerOptions{Instructions: instructions}),
		lifetime: ctx,
		home:     home,
		open:     open,
		asText:   options.Text,
	}
	err := errors.Join(
		addTool(s, searchDoc(), search),
		addTool(s, showDoc(), show),
		addTool(s, grepDoc(), grep),
		addTool(s, referencesDoc(), references),
		addTool(s, similarDoc(), similar),
		addTool(s, outlineDoc(), outline),
		addTool(s, historyDoc(), history),
		addTool(s, statusDoc(), status),
	)
	if err != nil {
		return err
	}
	err = s.protocol.Run(ctx, &sdk.StdioTransport{})
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// toolFunc answers one call from an open index.
type toolFunc[In toolInput, Out toolOutput] func(context.Context, *indexing.Index, In) (Out, error)

// addTool offers a tool to the client.
func addTool[In toolInput, Out toolOutput](s *server, doc toolDoc, run toolFunc[In, Out]) error {
	tool, arguments, err := declareTool[In, Out](doc)
	if err != nil {
		return fmt.Errorf("declaring the tool %s: %w", doc.name, err)
	}
	if s.asText {
		tool.OutputSchema = nil
	}
	answer := func(ctx context.Context, given json.RawMessage) (*sdk.CallToolResult, error) {
		in, err := decodeArguments[In](given, arguments)
		if err != nil {
			return nil, err
		}
		out, err := awaitAnswer(ctx, func() (Out, error) { return callTool(s, run, in) })
		if err != nil {
			return nil, err
		}
		return s.encode(out)
	}
	s.protocol.AddTool(tool, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		result, err := answer(ctx, call.Params.Arguments)
		if err != nil { // The agent sees this, whereas it would not see an error of the protocol.
			result = &sdk.CallToolResult{}
			result.SetError(err)
		}
		return result, nil
	})
	return nil
}

// encode does not leave JSON to the SDK, which would write "<" as an escape of six characters.
func (s *server) encode(out toolOutput) (*sdk.CallToolResult, error) {
	if s.asText {
		var t text
		out.writeText(&t)
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: t.String()}}}, nil
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(out); err != nil {
		return nil, err
	}
	data := bytes.TrimSpace(encoded.Bytes())
	content := []sdk.Content{&sdk.TextContent{Text: string(data)}}
	return &sdk.CallToolResult{Content: content, StructuredContent: json.RawMessage(data)}, nil
}

// callTool opens the index of the worktree that the call names, runs the tool, and closes the index.
func callTool[In toolInput, Out toolOutput](s *server, run toolFunc[In, Out], in In) (Out, error) {
	var none Out
	root, err := findWorktree(s.lifetime, s.home, in.worktreeName())
	if err != nil {
		return none, err
	}
	ix, err := s.open(s.lifetime, root)
	if err != nil {
		return none, err
	}
	out, err := run(s.lifetime, ix, in)
	closeErr := ix.Close()
	return out, errors.Join(err, closeErr)
}

// awaitAnswer starts the work and waits for it, until the call is cancelled or times out. The work itself goes on.
func awaitAnswer[Out any](ctx context.Context, work func() (Out, error)) (Out, error) {
	var out, none Out
	done := make(chan error, 1)
	go func() {
		var err error
		out, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return out, err
	case <-ctx.Done():
		return none, ctx.Err()
	case <-time.After(answerTimeout):
		return none, errors.New("the index is still being built, and has nothing to give yet; " +
			"ask again in a few seconds")
	}
}
