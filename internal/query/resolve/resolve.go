// Package resolve works out what a name refers to, when somebody asks. It joins the facts of single files through
// scopes, imports, inheritance and the types of values. It needs no build, and it reads only the files that a name
// leads to.
//
// It is no type checker. It follows what the code states or plainly constructs, and knows when it does not know. So a
// use has one of three relations to a declaration: it certainly refers to it, it is known to refer to something else,
// or it may refer to it, for a reason that a Doubt gives.
//
// Each language has its rules in the files lang_NAME*.go, and a line in allLanguages. No other file asks which language
// it has.
package resolve

import (
	"context"
	"path"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
)

// Source is the files of one checkout.
type Source interface {
	// Paths returns the paths of all files in order, including those that are skipped.
	Paths() []string
	// Language returns the language of a file.
	Language(path string) string
	// Facts returns the facts of a file, or nil if there is no such file or it has none.
	Facts(path string) *facts.File
	// Text returns the text of a file, such as a go.mod. It is empty if the file is not indexed.
	Text(path string) string
	// Declaring returns the paths of the files that have an element of a name, in order. It may return others too.
	Declaring(name string) []string
	// Mentioning returns the paths of the files that have a name in their text. It may return others too.
	Mentioning(name string) []string
}

// Resolver answers questions about one checkout, and remembers what it has worked out. It is for one goroutine.
type Resolver struct {
	source      Source
	isCancelled func() bool
	languages   map[string]*language
	files       map[string]*File
	steps       steps
	unfound     []Unfound

	paths       pathIndex
	named       memo[familyName, []Decl]
	groupings   memo[groupingKey, map[string][]Decl]
	exports     exports
	wholes      map[Decl]*wholeType
	heritages   memo[Decl, heritage]
	redeclaring memo[familyName, map[Decl]bool] // These types have a subtype that declares the name.
	storedNames memo[familyName, bool]
	subtypes    memo[familyName, map[Decl][]Decl]
	joined      memo[Decl, map[joint]bool]
	extended    extensionIndex
	receivers   memo[familyName, *receiverIndex]
}

// New returns a Resolver that has read nothing yet. Once the context is cancelled, its answers come at once and mean
// nothing.
func New(ctx context.Context, source Source) *Resolver {
	return &Resolver{
		source:      source,
		isCancelled: func() bool { return ctx.Err() != nil },
		languages:   allLanguages(),
		files:       map[string]*File{},
		steps:       steps{outcomes: map[step]*outcome{}},
		exports:     newExports(),
		wholes:      map[Decl]*wholeType{},
		extended:    extensionIndex{filed: map[extensionKey][]Decl{}, unsettled: map[searchKey][]Decl{}},
	}
}

// AreRelated reports whether code in one language can name what is declared in another.
func (r *Resolver) AreRelated(a, b string) bool {
	first, second := r.languages[a], r.languages[b]
	return a == b || first != nil && second != nil && first.family == second.family
}

// Follows reports whether a language is one whose names are resolved.
func (r *Resolver) Follows(language string) bool { return r.languages[language] != nil }

// IsTemplate reports whether a file is a template with code in a language, which no parser reads.
func (r *Resolver) IsTemplate(file, language string) bool {
	lang := r.languages[language]
	return lang != nil && words.IsAmong(path.Ext(file), lang.templates)
}

// File returns the file at a path, or nil if there is none or it has no facts.
func (r *Resolver) File(path string) *File {
	f, isRead := r.files[path]
	if isRead {
		return f
	}
	if lang := r.languages[r.source.Language(path)]; lang != nil {
		if stored := r.source.Facts(path); stored != nil {
			f = &File{File: stored, Path: path, language: lang}
		}
	}
	r.files[path] = f
	return f
}
