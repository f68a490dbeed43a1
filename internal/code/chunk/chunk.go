// Package chunk names the language of a file, finds its elements and cuts its text into chunks. Chunks are whole lines,
// they do not overlap, and every line that is not blank is in exactly one. Only a notebook differs, of which just the
// cells count. The result depends on the text and the language alone.
//
// Splitting has two steps. First the language's parser says where the elements are: the functions, types, sections and
// so on. Then the same code for every language turns those into chunks (assemble.go), and cuts the long ones (cut.go).
// So the guarantee holds whatever a parser finds or fails to find.
//
// # Adding a language
//
// Each language, or family of languages, is described in a file lang_NAME.go. To add one:
//
//  1. Write such a file. It says how the language's files are recognised, and which parser finds their elements.
//     If there is a tree-sitter grammar, use a grammarParser, as lang_java.go does. Otherwise use a tokenParser, as
//     lang_swift.go does, or an indentParser, which needs only a pattern for each kind of declaration, as in
//     lang_elixir.go. A language that needs no elements is one line in lang_plain.go.
//  2. Add the file's function to allLanguages in language.go.
//  3. Put a sample into testdata/languages, with the word EDIT in one of its elements.
//  4. Raise Version, run "go test ./internal/code/chunk -update", and check the new lines of testdata/languages.txt.
package chunk

import (
	"context"

	"github.com/vidx/vidx/internal/code/extract"
)

// Version goes up with any change that moves the boundary of a chunk or an element, or alters its kind, name or symbol,
// or changes the facts of a file. Files are then parsed again, and chunks that still have the same text are reused.
const Version = 3

// Parse returns the chunks and elements of a text whose lines end in "\n". The result is incomplete if ctx ends.
func Parse(ctx context.Context, languageName, text string) Parsed {
	return parse(ctx, languageName, text, nil)
}

// ParseWithFacts is Parse that also finds what the text imports and uses, which takes a good deal longer.
func ParseWithFacts(ctx context.Context, languageName, text string) Parsed {
	builder := extract.NewBuilder()
	parsed := parse(ctx, languageName, text, builder)
	if parsed.Note == "" { // Otherwise some of the code was not read, and its uses would be missed.
		parsed.Facts = builder.Finish().Encode()
	}
	return parsed
}

// parse adds the facts of a text to a builder, unless that is nil.
func parse(ctx context.Context, languageName, text string, builder *extract.Builder) Parsed {
	if languageName == notebookLanguage {
		return parseNotebook(ctx, text, builder)
	}
	f := newFile(text)
	f.facts = builder
	return parseAs(ctx, languages().byName[languageName], f)
}

func parseAs(ctx context.Context, lang language, f *file) Parsed {
	var elements []element
	if lang.parser != nil {
		elements = lang.parser.parse(ctx, f)
	}
	setSymbols(elements, lang.symbolSeparator)
	chunks := assemble(f, elements)
	return Parsed{Chunks: chunks, Elements: listElements(f, elements, chunks), Note: f.note}
}

// Split returns only the chunks of a text.
func Split(ctx context.Context, languageName, text string) []Chunk {
	return Parse(ctx, languageName, text).Chunks
}
