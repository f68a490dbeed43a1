// Package lang says what vidx knows about a language. Each language, or family of languages, has a folder below this
// one, and package all lists them. No other code that reads a text asks which language it has.
//
// # What a folder has
//
//	NAME.go      how the files are recognised, and the rules for tests
//	elements.go  where the functions, types and sections are, nested or not, by one of the parsers of package element
//	facts*.go    what a file declares, imports and uses, by one of the readers of package extract
//	testdata     the fixtures, which internal/code/chunk/fixtures_test.go describes and checks
//
// The elements and the facts come from two separate walks. The first decides which texts are embedded, and so a fix to
// references must not be able to change it.
//
// # Adding a language
//
//  1. Write its folder. If there is a tree-sitter grammar, follow java. Otherwise follow swift. A language that needs
//     only a pattern for each kind of declaration, or no elements at all, is a row in package plain.
//  2. Add a line to package all.
//  3. If it has facts, give package resolve its rules for names and imports.
//  4. Raise chunk.Version, run "go test ./internal/code/chunk -update", and read the new golden.txt.
package lang

import "github.com/vidx/vidx/internal/code/element"

// Language is all that vidx knows about one language. Only the name is required. Names of all sorts are in lower case.
type Language struct {
	Name         string
	Aliases      []string // These are further names that --lang accepts.
	Extensions   []string // Each starts with a dot.
	FileNames    []string // The name "dockerfile" also matches Dockerfile.dev.
	Interpreters []string // These are the programs that a "#!" line may name, without their version.

	// SharedExtensions has extensions of other languages. A file with one of them is in this language instead if its
	// text matches the pattern.
	SharedExtensions map[string]element.LazyRegexp

	Parser          element.Parser // Without a parser, all of the text becomes blocks.
	SymbolSeparator string         // This joins the names in a symbol. The default is a dot.
	// Cells, if it is set, takes the place of the parser. It divides a file into texts that are each parsed and cut by
	// themselves. If it fails, the file is plain text, and the user is told the error.
	Cells func(text string, languages *Table) ([]Cell, error)

	// Keys, if it is set, returns elements that are not stored, and are read only when somebody asks.
	Keys func(text string) []Key

	// Comments has what starts a comment. It is nil for "//" and "/*". Only a language with facts needs it.
	Comments []string
	// HasProse says that its files have markup or prose around the code, so a word that is no use is only mentioned.
	HasProse bool

	Tests Tests
}

// Key is a key of some data, or a field of a schema.
type Key struct {
	Path      string // It has the names of those around it too, with dots between them.
	Line, End int
	IsField   bool
}

// Cell is a text that a file holds in some encoding, as a notebook does.
type Cell struct {
	Text     string // It ends in a newline.
	Lines    []int  // For each line of the text, this has the line of the file, counted from 1.
	Language Language
	HasFacts bool // The facts of a file are all in one language, so not every cell can add to them.
}
