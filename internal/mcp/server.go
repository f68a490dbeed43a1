// Package mcp serves an index to coding agents over the Model Context Protocol.
//
// An answer is plain text of bounded size or, on request, the JSON that the command line prints. Each call opens the
// index afresh, so the server sees commits and edits, and holds nothing between calls that a hook would wait for. Only
// worktrees of the repository in which the server was started can be read.
//
// The server only speaks the protocol. A child process answers each call, because Go cannot recover from a full stack,
// a lack of memory or a fault in a parser, and because a process can be stopped whatever it is doing.
//
// Each tool has a file with its arguments and its function. To add a tool, write such a file and add a line to tools.
// A question that finds nothing gets an answer with a hint and not an error, because agents give up on a tool that
// fails.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const instructions = `vidx always sees this repository's working tree as it is now. Paths are from its root.
For another worktree, give an absolute path or the argument worktree. Answers stay under 8 kB unless you raise bytes.
Find code with search or grep, read it with show, and follow it with references.
After an edit, history with impact says what broke and which tests to run.
An id stays valid when its code is moved or edited.`

// Serve answers on standard input and output until the client leaves. The command starts a process that calls Answer.
func Serve(ctx context.Context, version string, command []string) error {
	identity := &sdk.Implementation{Name: "vidx", Version: version}
	server := sdk.NewServer(identity, &sdk.ServerOptions{Instructions: instructions})
	running := newCalls(ctx, command)
	defer running.stop()
	for _, t := range tools() {
		declared, arguments, err := t.declare()
		if err != nil {
			return fmt.Errorf("declaring the tool %s: %w", t.name, err)
		}
		server.AddTool(declared, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			checked, err := checkArguments(call.Params.Arguments, arguments)
			if err != nil {
				return resultOf(failure(err)), nil
			}
			return resultOf(running.answer(ctx, request{Tool: t.name, Arguments: checked})), nil
		})
	}
	err := server.Run(ctx, &sdk.StdioTransport{})
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// resultOf gives a failure as a result too. The agent sees that, whereas it would not see an error of the protocol.
func resultOf(o outcome) *sdk.CallToolResult {
	result := &sdk.CallToolResult{IsError: o.IsError}
	for _, text := range o.Texts {
		result.Content = append(result.Content, &sdk.TextContent{Text: text})
	}
	// The protocol allows only an object as structured content.
	if o.IsJSON && strings.HasPrefix(o.Texts[0], "{") {
		result.StructuredContent = json.RawMessage(o.Texts[0])
	}
	return result
}
