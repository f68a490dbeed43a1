// Package resolve works out what a name refers to, when somebody asks. It joins the facts of single files through
// scopes, imports, inheritance and the types of values. It needs no build, and it reads only the files that a name
// leads to.
//
// It is no type checker. It follows what the code states or plainly constructs, and knows when it does not know. So a
// use has one of three relations to a declaration: it certainly refers to it, it is known to refer to something else,
// or it may refer to it, for a reason that a Doubt gives.
//
// What differs between languages is in the files lang_NAME.go.
package resolve

import (
	"path"

	"github.com/vidx/vidx/internal/code/facts"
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
}

// Resolver answers questions about one checkout, and remembers what it has worked out. It is for one goroutine.
type Resolver struct {
	source    Source
	languages map[string]*language
	files     map[string]*File
	known     map[step]meaning
	extended  map[extensionKey][]Decl
	allParts  map[Decl][]Decl

	depth  int // This counts the steps that are waiting for the current one.
	spent  int // This counts the steps since the outermost one began.
	cycles int // This counts the times that a step has needed its own result.
}

// New returns a Resolver that has read nothing yet.
func New(source Source) *Resolver {
	return &Resolver{
		source:    source,
		languages: allLanguages(),
		files:     map[string]*File{},
		known:     map[step]meaning{},
		extended:  map[extensionKey][]Decl{},
		allParts:  map[Decl][]Decl{},
	}
}

// AreRelated reports whether code in one language can name what is declared in another.
func (r *Resolver) AreRelated(a, b string) bool {
	first, second := r.languages[a], r.languages[b]
	return a == b || first != nil && second != nil && first.family == second.family
}

// IsTemplate reports whether a file is a template with code in a language, which no parser reads.
func (r *Resolver) IsTemplate(file, language string) bool {
	lang := r.languages[language]
	return lang != nil && isAmong(path.Ext(file), lang.templates)
}

// File is a file that has facts.
type File struct {
	*facts.File
	Path     string
	language *language
	children map[child][]facts.DeclID // It is made when it is first needed.
}

type child struct {
	parent facts.DeclID
	name   string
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
