package lsp

// This file frames and encodes messages. The library's own server would take notifications out of their order.

import (
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// connect returns a connection that has not started to read.
func connect(in io.Reader, out io.Writer) jsonrpc2.Conn {
	pipes := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}
	return jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes), jsonrpc2.WithCodec(codec{}))
}

// codec knows the protocol's unions.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) {
	if encoded, isEncoded := v.(jsonrpc2.RawMessage); isEncoded {
		return encoded, nil
	}
	return protocol.Marshal(v)
}

func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// endingReader says when the input has ended. The connection itself would first wait for all requests to be answered.
type endingReader struct {
	io.Reader
	end func()
}

func (r endingReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	if err != nil {
		r.end()
	}
	return n, err
}

// encoded returns a value for a field that the protocol leaves without a type.
func encoded(v any) protocol.LSPAny {
	data, _ := protocol.Marshal(v) // The protocol's own types always encode.
	return data
}
