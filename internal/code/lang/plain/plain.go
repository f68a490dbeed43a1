// Package plain has the languages that are only a row of data: how their files are recognised and, for some, the
// patterns of their declarations. A language that gains code of its own moves to a folder of its own.
package plain

import (
	"slices"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/lang"
)

// Languages returns all the languages of this package.
func Languages() []lang.Language {
	return slices.Concat(
		withoutElements(), keywordLanguages(), schemaLanguages(), shellLanguages(),
		[]lang.Language{elixir(), makefile(), sql(), terraform()},
	)
}

// withoutElements returns the languages whose files are cut into blocks. The name serves for --lang.
func withoutElements() []lang.Language {
	looksLikeMatlab := element.NewLazyRegexp(`(?m)^(%[ %]|function |classdef )`)
	return []lang.Language{
		{Name: "assembly", Extensions: []string{".s", ".asm"}},
		{Name: "clojure", Extensions: []string{".clj", ".cljs"}},
		{Name: "cmake", Extensions: []string{".cmake"}, FileNames: []string{"cmakelists.txt"}},
		{Name: "css", Extensions: []string{".css", ".scss", ".less"}},
		{Name: "csv", Extensions: []string{".csv", ".tsv"}},
		{
			Name:       "dockerfile",
			Aliases:    []string{"docker"},
			Extensions: []string{".dockerfile"},
			FileNames:  []string{"dockerfile", "containerfile"},
		},
		{Name: "erlang", Extensions: []string{".erl", ".hrl"}},
		{Name: "haskell", Extensions: []string{".hs"}},
		{Name: "html", Extensions: []string{".html", ".htm"}},
		{
			Name:             "matlab",
			SharedExtensions: map[string]element.LazyRegexp{".m": looksLikeMatlab},
		},
		{Name: "ocaml", Extensions: []string{".ml", ".mli"}},
		{Name: "r", Extensions: []string{".r"}},
		{Name: "rst", Extensions: []string{".rst"}},
		{Name: lang.Text, Extensions: []string{".txt"}},
		{Name: "xml", Extensions: []string{".xml", ".svg"}},
	}
}
