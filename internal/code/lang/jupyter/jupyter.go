// Package jupyter reads Jupyter notebooks. Each cell is parsed like a file in its own language.
package jupyter

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/notebook"
)

// Languages returns the language of notebooks.
func Languages() []lang.Language {
	return []lang.Language{{
		Name:       "jupyter",
		HasProse:   true,
		Comments:   []string{"#"},
		Aliases:    []string{"notebook"},
		Extensions: []string{notebook.Extension},
		Cells:      cells,
	}}
}

var errNotANotebook = errors.New("not a valid notebook, so it is indexed as plain text")

func cells(text string, languages *lang.Table) ([]lang.Cell, error) {
	book, err := notebook.Read(text)
	if err != nil {
		return nil, errNotANotebook
	}
	kernel := kernelLanguage(book, languages)
	found := make([]lang.Cell, len(book.Cells))
	for i, written := range book.Cells {
		cell := lang.Cell{Text: written.Text + "\n", Lines: written.Lines}
		switch written.Type {
		case "markdown":
			cell.Language = languages.Named("markdown")
		case "code":
			cell.Language = codeLanguage(written.Text, kernel, languages)
			cell.HasFacts = cell.Language.Name == "python"
		}
		found[i] = cell
	}
	return found, nil
}

// kernelLanguage returns the name of the language in which a notebook's code is written.
func kernelLanguage(book notebook.Notebook, languages *lang.Table) string {
	if len(book.Languages) == 0 {
		return "python"
	}
	for _, given := range book.Languages {
		if names := languages.Meant(strings.TrimRight(given, "0123456789")); len(names) > 0 {
			return names[0]
		}
	}
	return lang.Text
}

// codeLanguage returns the language that a first line such as "%%bash" names, or else that of the kernel.
func codeLanguage(text, kernel string, languages *lang.Table) lang.Language {
	names := []string{kernel}
	if magic, found := strings.CutPrefix(text, "%%"); found {
		program := element.FirstWord(magic)
		names = slices.Concat(languages.Meant(program), languages.RunBy(program), names)
	}
	language := languages.Named(names[0])
	if language.Parser != nil {
		language.Parser = withoutMagics{language.Parser}
	}
	return language
}

// withoutMagics hides from a parser the lines that Jupyter runs itself, such as "%time" and "!ls".
type withoutMagics struct {
	parser element.Parser
}

func (p withoutMagics) Parse(ctx context.Context, f *element.File) []element.Element {
	m := element.Mask(f.Text)
	for i := range f.LineCount() {
		if element.StartsWithAny(f.Line(i), "%!") {
			m.Blank(f.Starts[i], f.Starts[i+1])
		}
		// A line such as "%time total()" has code after its first word.
		if _, code, _ := strings.Cut(f.Line(i), " "); f.Facts != nil && strings.HasPrefix(f.Line(i), "%") {
			f.Facts.ReadUnparsed(f.Part(code, f.Starts[i]+len(f.Line(i))-len(code)).Code())
		}
	}
	code := f.Part(string(m), 0)
	elements := p.parser.Parse(ctx, code)
	f.Note = code.Note
	return elements
}
