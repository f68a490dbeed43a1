package notebook

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// ReadWithoutOutputs reads a notebook's JSON, apart from what running it has produced and the images that are attached
// to cells. Of such a value only the brackets and the newlines stay, so the rest is on the same lines as in the file.
// The size does not count those newlines. Reading ends soon after the size has passed the limit.
func ReadWithoutOutputs(content io.Reader, limit int64) (kept []byte, size int64, err error) {
	var d outputDropper
	piece := make([]byte, 32<<10)
	for err == nil && d.size() <= limit {
		var length int
		length, err = content.Read(piece)
		for _, c := range piece[:length] {
			d.take(c)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return d.kept, d.size(), err
}

// outputDropper takes JSON byte by byte, so that an output of any size costs no memory.
type outputDropper struct {
	kept     []byte
	newlines int // So many of the kept bytes stand for the lines of outputs.

	depth             int // This counts the open brackets of the output that is being dropped.
	inString, escaped bool
	lastString        int // The last string that was kept starts at this offset.
}

func (d *outputDropper) size() int64 { return int64(len(d.kept) - d.newlines) }

func (d *outputDropper) take(c byte) {
	wasInOutput := d.depth > 0
	switch {
	case d.escaped:
		d.escaped = false
	case d.inString:
		d.escaped = c == '\\'
		d.inString = c != '"'
	default:
		d.takeOutsideString(c)
	}
	switch {
	case !wasInOutput || d.depth == 0:
		d.kept = append(d.kept, c)
	case c == '\n':
		d.kept = append(d.kept, c)
		d.newlines++
	}
}

func (d *outputDropper) takeOutsideString(c byte) {
	switch c {
	case '"':
		d.inString = true
		if d.depth == 0 {
			d.lastString = len(d.kept)
		}
	case '[', '{':
		if d.depth > 0 || d.endsInKeyOfOutput() {
			d.depth++
		}
	case ']', '}':
		d.depth = max(d.depth-1, 0)
	}
}

func (d *outputDropper) endsInKeyOfOutput() bool {
	const space = " \t\r\n"
	key, isKey := bytes.CutSuffix(bytes.TrimRight(d.kept[d.lastString:], space), []byte(":"))
	keys := []string{`"outputs"`, `"attachments"`, `"widgets"`}
	return isKey && slices.Contains(keys, string(bytes.TrimRight(key, space)))
}
