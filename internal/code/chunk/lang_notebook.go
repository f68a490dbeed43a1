package chunk

// This file reads Jupyter notebooks. Each cell is parsed like a file in its own language, and its lines are then
// translated to those of the notebook. So a chunk has decoded text, and knows nothing of outputs or of other cells.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/notebook"
)

const (
	notebookLanguage = "jupyter"
	noteNotANotebook = "not a valid notebook, so it is indexed as plain text"
)

// notebookLanguages has no parser, because Parse handles a notebook itself.
func notebookLanguages() []language {
	return []language{{name: notebookLanguage, aliases: []string{"notebook"}, extensions: []string{notebook.Extension}}}
}

func parseNotebook(ctx context.Context, text string, builder *extract.Builder) Parsed {
	book, err := notebook.Read(text)
	if err != nil {
		parsed := Parse(ctx, "text", text)
		if len(parsed.Chunks) > 0 {
			parsed.Note = noteNotANotebook
		}
		return parsed
	}
	var whole Parsed
	for _, cell := range book.Cells {
		parsed := parseCell(ctx, cell, book.Language, builder)
		whole.Note = cmp.Or(whole.Note, parsed.Note)
		for _, c := range parsed.Chunks {
			c.Start = cell.Lines[c.Start-1]
			c.End = cell.Lines[c.End-1]
			whole.Chunks = append(whole.Chunks, c)
		}
		for _, e := range parsed.Elements {
			e.Line = cell.Lines[e.Line-1]
			e.Start = cell.Lines[e.Start-1]
			e.End = cell.Lines[e.End-1]
			e.ChunkStart = cell.Lines[e.ChunkStart-1]
			whole.Elements = append(whole.Elements, e)
		}
	}
	whole.Chunks = joinOnSameLine(whole.Chunks)
	for i, e := range whole.Elements {
		whole.Elements[i].ChunkStart = chunkAt(whole.Chunks, e.ChunkStart).Start
	}
	return whole
}

// parseCell returns what a cell consists of, by the cell's own lines.
func parseCell(ctx context.Context, cell notebook.Cell, kernelLanguage string, builder *extract.Builder) Parsed {
	text := cell.Text + "\n"
	switch cell.Type {
	case "markdown":
		return Parse(ctx, "markdown", text)
	case "code":
		lang := cellLanguage(text, kernelLanguage)
		if lang.parser != nil {
			lang.parser = withoutMagics{lang.parser}
		}
		f := newFile(text)
		f.wholeLine = func(i int) int { return cell.Lines[i] }
		if lang.name == "python" { // The facts of a file are all in one language.
			f.facts = builder
		}
		return parseAs(ctx, lang, f)
	default:
		return Parse(ctx, "text", text)
	}
}

// cellLanguage returns the language that a first line such as "%%bash" names, or else that of the kernel.
func cellLanguage(text, kernelLanguage string) language {
	table := languages()
	var names []string
	magic, found := strings.CutPrefix(text, "%%")
	if found {
		names = slices.Concat(Languages(firstWord(magic)), table.byKey[interpreterPrefix+firstWord(magic)])
	}
	names = append(names, Languages(cmp.Or(kernelLanguage, "python"))...)
	if len(names) == 0 {
		return table.byName["text"]
	}
	return table.byName[names[0]]
}

// withoutMagics hides from a parser the lines that Jupyter runs itself, such as "%time" and "!ls".
type withoutMagics struct {
	parser parser
}

func (p withoutMagics) parse(ctx context.Context, f *file) []element {
	m := mask(f.text)
	for i := range f.lineCount() {
		if startsWithAny(f.line(i), "%!") {
			m.blank(f.starts[i], f.starts[i+1])
		}
		// A line such as "%time total()" has code after its first word.
		if _, code, _ := strings.Cut(f.line(i), " "); f.facts != nil && strings.HasPrefix(f.line(i), "%") {
			f.facts.ReadUnparsed(f.part(code, f.starts[i]+len(f.line(i))-len(code)).code())
		}
	}
	code := f.part(string(m), 0)
	elements := p.parser.parse(ctx, code)
	f.note = code.note
	return elements
}

// joinOnSameLine makes one chunk of those that share a line of the file, as they do where a cell's source is one string
// or the whole notebook is one line. The chunk is named after the first of them that is neither a block nor an import.
func joinOnSameLine(chunks []Chunk) []Chunk {
	var all []Chunk
	for len(chunks) > 0 {
		count := 1
		for count < len(chunks) && chunks[count].Start <= chunks[count-1].End {
			count++
		}
		all = append(all, joinChunks(chunks[:count]))
		chunks = chunks[count:]
	}
	return all
}

func joinChunks(chunks []Chunk) Chunk {
	if len(chunks) == 1 {
		return chunks[0]
	}
	c := Chunk{Span: Span{Kind: kindBlock, Start: chunks[0].Start, End: chunks[len(chunks)-1].End}}
	var texts []string
	for _, part := range chunks {
		texts = append(texts, part.Text+part.Closing)
		if c.Name == "" && part.Name != "" {
			c.Kind, c.Name, c.Symbol = part.Kind, part.Name, part.Symbol
		}
	}
	c.Text = strings.Join(texts, "\n")
	c.ID = IDOf(c.Text)
	c.Describable = isDescribable(c)
	return c
}
