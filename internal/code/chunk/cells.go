package chunk

// This file cuts a file that consists of cells. Each cell is parsed by itself, and its lines are then translated to
// those of the file. So a chunk has decoded text, and knows nothing of outputs or of other cells.

import (
	"cmp"
	"context"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/lang"
	"github.com/vidx/vidx/internal/code/lang/all"
)

func parseCells(ctx context.Context, language lang.Language, text string, builder *extract.Builder) Parsed {
	cells, err := language.Cells(text, all.Languages())
	if err != nil {
		parsed := Parse(ctx, lang.Text, text)
		if len(parsed.Chunks) > 0 {
			parsed.Note = err.Error()
		}
		return parsed
	}
	var whole Parsed
	for _, cell := range cells {
		f := element.NewFile(cell.Text)
		f.WholeLine = func(i int) int { return cell.Lines[i] }
		if cell.HasFacts {
			f.Facts = builder
		}
		parsed := parseAs(ctx, cell.Language, f, len(whole.Elements))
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

// joinOnSameLine makes one chunk of those that share a line of the file, as they do where a cell's source is one string
// or the whole notebook is one line. The chunk is named after the first of them that is neither a block nor an import.
func joinOnSameLine(chunks []Chunk) []Chunk {
	var joined []Chunk
	for len(chunks) > 0 {
		count := 1
		for count < len(chunks) && chunks[count].Start <= chunks[count-1].End {
			count++
		}
		joined = append(joined, joinChunks(chunks[:count]))
		chunks = chunks[count:]
	}
	return joined
}

func joinChunks(chunks []Chunk) Chunk {
	if len(chunks) == 1 {
		return chunks[0]
	}
	c := Chunk{Span: Span{Kind: element.Block, Start: chunks[0].Start, End: chunks[len(chunks)-1].End}}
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
