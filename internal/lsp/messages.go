package lsp

// This file leads each message to its method, and turns the outcome into an answer.

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/vidx/vidx/internal/query/target"
)

// message is a request or a notification from the editor.
type message struct {
	*jsonrpc2.Request
	// release lets the next message be read before this one is answered.
	release func()
}

// route answers one method.
type route func(context.Context, message) (any, error)

func (s *server) handle(ctx context.Context, m message) (any, error) {
	result, err := s.dispatch(ctx, m)
	if err != nil && !m.IsCall() { // The error of a notification would end the connection.
		s.editor.log(ctx, m.Method()+": "+err.Error())
		return nothing()
	}
	return result, err
}

func (s *server) dispatch(ctx context.Context, m message) (any, error) {
	if m.Method() == protocol.MethodExit {
		s.exit(s.stage.exitError())
		return nothing()
	}
	if err := s.stage.refusal(m.Method()); err != nil {
		return nil, err
	}
	answer, isKnown := s.routes[m.Method()]
	if !isKnown {
		return jsonrpc2.MethodNotFoundHandler(ctx, m.Request)
	}
	return answer(ctx, m)
}

// nothing is the answer to a notification, or the null of a request.
func nothing() (any, error) { return jsonrpc2.RawMessage("null"), nil }

func paramsOf[P any](m message) (*P, error) {
	params := new(P)
	if len(m.Params()) == 0 {
		return params, nil
	}
	if err := protocol.Unmarshal(m.Params(), params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return params, nil
}

// inOrder makes a route that is done before the next message is read.
func inOrder[P, R any](answer func(context.Context, *P) (R, error)) route {
	return func(ctx context.Context, m message) (any, error) {
		params, err := paramsOf[P](m)
		if err != nil {
			return nil, err
		}
		return answer(ctx, params)
	}
}

func notification[P any](take func(context.Context, *P)) route {
	return inOrder(func(ctx context.Context, params *P) (any, error) {
		take(ctx, params)
		return nothing()
	})
}

// request makes a route that later messages need not wait for, and may cancel.
func request[P, R any](s *server, answer func(session, context.Context, *P) (R, error)) route {
	return func(ctx context.Context, m message) (any, error) {
		params, err := paramsOf[P](m)
		if err != nil {
			return nil, err
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		s.cancellers.Store(m.ID(), cancel)
		defer s.cancellers.Delete(m.ID())
		now := s.session
		m.release()
		return outcome(ctx, func() (any, error) { return answer(now, ctx, params) })
	}
}

// outcome calls answer, and gives its errors the protocol's codes. A target that leads nowhere is no error.
func outcome(ctx context.Context, answer func() (any, error)) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil { // One request must not take the editor's session with it.
			fmt.Fprintf(os.Stderr, "%v\n%s", fault, debug.Stack())
			result, err = nil, jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("vidx failed: ", fault))
		}
	}()
	result, err = answer()
	switch {
	case ctx.Err() != nil:
		return nil, protocol.ErrRequestCancelled
	case target.IsNotFound(err):
		return nothing()
	case err != nil:
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	}
	return result, nil
}

func (s *server) cancel(_ context.Context, params *protocol.CancelParams) {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	stored, _ := s.cancellers.Load(id)
	if cancel, isRunning := stored.(context.CancelFunc); isRunning {
		cancel()
	}
}
