// Package terminal writes output for people: coloured text, JSON and progress bars. It guarantees that whatever is
// given to a Writer as an argument stays text, so no character of a file or a file name can act on the terminal.
package terminal

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// Writer buffers output. It keeps the first error, which Flush reports.
type Writer struct {
	out   *bufio.Writer
	color bool
}

// NewWriter returns a Writer for f. The color says when to use colour: "auto", "always" or "never".
func NewWriter(f *os.File, color string) *Writer {
	return &Writer{out: bufio.NewWriter(f), color: useColor(f, color)}
}

// Colors reports whether the Writer uses colour.
func (w *Writer) Colors() bool { return w.color }

func useColor(f *os.File, when string) bool {
	if when == "auto" {
		return interactive(f) && os.Getenv("NO_COLOR") == ""
	}
	return when == "always"
}

// interactive reports whether f is a terminal that understands control codes.
func interactive(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// Printf is like fmt.Printf, but passes its string, error and Styled arguments through Safe.
func (w *Writer) Printf(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			safe[i] = Safe(arg)
		case error:
			oneLine := strings.ReplaceAll(arg.Error(), "\n", "; ")
			safe[i] = Safe(oneLine)
		case Styled:
			safe[i] = styleFormatter{Styled: arg, color: w.color}
		default:
			safe[i] = arg
		}
	}
	fmt.Fprintf(w.out, format, safe...)
}

// JSON writes a value on one line, with every control character escaped.
func (w *Writer) JSON(value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	line := strings.TrimSuffix(encoded.String(), "\n")
	fmt.Fprintln(w.out, escape(line, spellForJSON))
	return nil
}

// Flush writes what is buffered.
func (w *Writer) Flush() error {
	return w.out.Flush()
}
