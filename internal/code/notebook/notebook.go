// Package notebook reads the cells of a Jupyter notebook, and says on which line of the file each line of a cell
// stands. It knows formats 3 and 4.
package notebook

import (
	"encoding/json"
	"errors"
	"path"
	"strings"
)

// Extension ends the name of a notebook's file.
const Extension = ".ipynb"

// IsPath reports whether a file has the name of a notebook.
func IsPath(file string) bool {
	return strings.EqualFold(path.Ext(file), Extension)
}

// Notebook is what the author of a notebook wrote.
type Notebook struct {
	// Languages has what the notebook calls the language of its code cells, from the most exact name to the least. The
	// first may be that of a dialect, such as "pyspark".
	Languages []string
	Cells     []Cell
}

// Cell is a cell that has some text.
type Cell struct {
	Type  string // This is "code", "markdown" or "raw".
	Text  string // It does not end in a newline.
	Lines []int  // For each line of the text, this has the line of the file, counted from 1.
}

var errNotANotebook = errors.New("the JSON is not that of a notebook")

// Read returns the notebook in a text.
func Read(text string) (Notebook, error) {
	r := reader{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	err := r.object(r.topLevelField)
	if err == nil && !r.hasCells {
		return Notebook{}, errNotANotebook
	}
	return r.notebook, err
}

// reader goes through the JSON token by token, because only so does the decoder tell where a string stands.
type reader struct {
	text     string
	decoder  *json.Decoder
	notebook Notebook
	hasCells bool

	offset, line int // The newlines have been counted up to this offset, which is on this line.
}

func (r *reader) topLevelField(key string) error {
	switch key {
	case "cells":
		r.hasCells = true
		return r.array(r.cell)
	case "worksheets":
		return r.array(func() error { return r.object(r.worksheetField) })
	case "metadata":
		return r.metadata()
	default:
		return r.skip()
	}
}

func (r *reader) worksheetField(key string) error {
	if key != "cells" {
		return r.skip()
	}
	return r.topLevelField(key)
}

func (r *reader) metadata() error {
	var metadata struct {
		Kernel struct {
			Language string
		} `json:"kernelspec"`
		Language struct {
			Name      string
			Extension string `json:"file_extension"`
			MimeType  string
		} `json:"language_info"`
	}
	err := r.decoder.Decode(&metadata)
	info := metadata.Language
	for _, name := range []string{
		info.Name, metadata.Kernel.Language, info.Extension, strings.TrimPrefix(info.MimeType, "text/x-"),
	} {
		if name != "" {
			r.notebook.Languages = append(r.notebook.Languages, name)
		}
	}
	return err
}

func (r *reader) cell() error {
	var cell Cell
	err := r.object(func(key string) error {
		switch key {
		case "cell_type":
			return r.decoder.Decode(&cell.Type)
		case "source", "input":
			return r.source(&cell)
		default:
			return r.skip()
		}
	})
	if strings.TrimSpace(cell.Text) != "" {
		r.notebook.Cells = append(r.notebook.Cells, cell)
	}
	return err
}

// source reads the text of a cell, which is a string or a list of strings. Jupyter writes one string for each line.
func (r *reader) source(cell *Cell) error {
	var text strings.Builder
	var lines []int
	startsLine := true
	for depth := 0; ; {
		token, err := r.decoder.Token()
		if err != nil {
			return err
		}
		piece, _ := token.(string)
		for line := range strings.Lines(strings.ReplaceAll(piece, "\r\n", "\n")) {
			if startsLine {
				lines = append(lines, r.currentLine())
			}
			text.WriteString(line)
			startsLine = strings.HasSuffix(line, "\n")
		}
		depth += depthChange(token)
		if depth == 0 {
			break
		}
	}
	cell.Text = strings.TrimSuffix(text.String(), "\n")
	cell.Lines = lines
	return nil
}

func depthChange(token json.Token) int {
	switch token {
	case json.Delim('['), json.Delim('{'):
		return 1
	case json.Delim(']'), json.Delim('}'):
		return -1
	default:
		return 0
	}
}

// currentLine returns the line of the token that was read last.
func (r *reader) currentLine() int {
	offset := int(r.decoder.InputOffset())
	r.line += strings.Count(r.text[r.offset:offset], "\n")
	r.offset = offset
	return r.line
}

// object reads an object. The function must read the value of each key that it is given.
func (r *reader) object(field func(key string) error) error {
	return r.sequence('{', func() error {
		token, err := r.decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		return field(key)
	})
}

// array reads an array. The function must read one item.
func (r *reader) array(item func() error) error {
	return r.sequence('[', item)
}

func (r *reader) sequence(opening json.Delim, next func() error) error {
	token, err := r.decoder.Token()
	if err != nil {
		return err
	}
	if token != opening {
		return errNotANotebook
	}
	for r.decoder.More() {
		err := next()
		if err != nil {
			return err
		}
	}
	_, err = r.decoder.Token()
	return err
}

func (r *reader) skip() error {
	var value json.RawMessage
	return r.decoder.Decode(&value)
}
