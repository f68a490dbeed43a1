package lsp

// This file describes the element under the cursor.

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/excerpt"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/target"
)

// maxHistoryWait is how long a hover waits for git, which may have to go through years of commits.
const maxHistoryWait = 2 * time.Second

func (s session) hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	return atPosition(ctx, s, params.TextDocumentPositionParams, func(v view, at string) (*protocol.Hover, error) {
		found, err := v.definitions(ctx, at, 1)
		if err != nil {
			return nil, err
		}
		if len(found.Definitions) == 0 {
			return nil, target.ErrUnknownName
		}
		d := found.Definitions[0]
		content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText}
		signature, doc := describe(d)
		if s.editor.readsMarkdown {
			content.Kind, signature = protocol.MarkupKindMarkdown, "```"+d.Language+"\n"+signature+"\n```"
		}
		paragraphs := []string{signature, doc, v.origin(ctx, d)}
		if found.Total > 1 {
			paragraphs = append(paragraphs, fmt.Sprintf("This is the likeliest of %d definitions.", found.Total))
		}
		content.Value = strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
		return &protocol.Hover{Contents: content}, nil
	})
}

func describe(d api.Definition) (signature, doc string) {
	if d.Kind == element.WholeFile {
		return d.Path, ""
	}
	lines := strings.Split(d.Text, "\n")
	return excerpt.Signature(lines[min(d.Line-d.StartLine, len(lines)):]), chunk.WholeDoc(d.Kind, d.Text)
}

// origin names the dependency that has an element, or else the last commit that changed it, if that is found in time.
func (v view) origin(ctx context.Context, d api.Definition) string {
	if d.Dependency != "" {
		return "From " + d.Dependency
	}
	ctx, cancel := context.WithTimeout(ctx, maxHistoryWait)
	defer cancel()
	saved, isSaved := v.savedTarget(ctx, d)
	if !isSaved {
		return ""
	}
	// Each further change may cost git a long walk. The last one mostly serves, unless it is uncommitted or ignored.
	for limit := 1; ; limit++ {
		trace, _ := v.saved.Trace(ctx, saved, api.TraceOptions{Limit: limit}) // Without git, the rest is still of use.
		if len(trace.Revisions) < limit {
			return ""
		}
		oldest := trace.Revisions[0]
		if c := oldest.ChangedBy; c != nil && !oldest.Ignored && !oldest.Shallow {
			const sentence = "Last changed in %s by %s on %s: %s"
			return fmt.Sprintf(sentence, past.Short(c.Commit), c.Author, c.Date.Format(time.DateOnly), c.Subject)
		}
	}
}

// savedTarget finds an element in its file on disk, where its lines may be others than in the editor.
func (v view) savedTarget(ctx context.Context, d api.Definition) (saved string, isSaved bool) {
	path := v.absolute(d.Path)
	declarations, _ := v.saved.Declarations(ctx, path) // A new file has none.
	declarations = slices.DeleteFunc(declarations, func(line api.Line) bool {
		return line.Within.Symbol != d.Symbol || line.Within.Kind != d.Kind
	})
	if len(declarations) == 0 {
		return "", false
	}
	distance := func(line api.Line) int { return max(line.Line-d.Line, d.Line-line.Line) }
	nearest := slices.MinFunc(declarations, func(a, b api.Line) int { return distance(a) - distance(b) })
	return fmt.Sprintf("%s:%d:%d", path, nearest.Line, nearest.Column), true
}
