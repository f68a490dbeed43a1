package fit

import (
	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage"
)

// ChunksOf returns all the chunks of a checkout, by path and line.
func ChunksOf(v storage.View, checkout string) []questions.Chunk {
	live := v.Checkout(checkout).Chunks.Slice()
	texts := map[num.Chunk]string{}
	for _, content := range v.Contents(live) {
		texts[content.Chunk] = content.Text
	}
	var chunks []questions.Chunk
	for _, p := range v.Places(checkout, live) {
		hit := questions.Hit{Path: p.Path, Start: p.Start, End: p.End, Name: p.Name, Symbol: p.Symbol}
		chunks = append(chunks, questions.Chunk{Hit: hit, Kind: p.Kind, Text: texts[p.Chunk]})
	}
	return chunks
}

// MarkDocumented is for questions whose answer has lost its doc comment. It marks the candidates that still have one
// as unfair. The fit would otherwise learn that a comment with the query's words speaks against an element.
func MarkDocumented(examples []Example, chunks []questions.Chunk) {
	documented := map[questions.Answer]bool{}
	for _, c := range chunks {
		if c.Symbol != "" && c.Kind != element.Section && chunk.Doc(c.Kind, c.Text) != "" {
			documented[questions.Answer{Path: c.Path, Symbol: c.Symbol}] = true
		}
	}
	for i := range examples {
		e := &examples[i]
		for index, c := range e.List.Candidates {
			if documented[questions.Answer{Path: c.Path, Symbol: c.Symbol}] {
				e.Unfair = append(e.Unfair, index)
			}
		}
	}
}
