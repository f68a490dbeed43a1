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
	"slices"
	"strings"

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

// Decl is a declaration in a file of the checkout. The zero Decl is none.
type Decl struct {
	File *File
	ID   facts.DeclID
}

// Decl returns one of the file's declarations. The declaration 0 is the file itself.
func (f *File) Decl(id facts.DeclID) Decl {
	return Decl{File: f, ID: id}
}

// Facts returns what is stored about the declaration.
func (d Decl) Facts() *facts.Decl {
	return &d.File.Decls[d.ID]
}

// Name returns the declaration's name, which may be empty.
func (d Decl) Name() string {
	return d.File.Names[d.Facts().Name]
}

// MayBeUnwritten reports whether code may call the declaration by a sign, without writing its name.
func (d Decl) MayBeUnwritten() bool {
	return d.Is(facts.KindFunction) && isAmong(d.Name(), d.File.language.unwritten)
}

// Synonyms returns the other names that the language gives the declaration, as "size" for a method "getSize".
func (d Decl) Synonyms() []string {
	return d.File.language.synonyms(d)
}

// Parent returns the declaration around this one. That of a file is the file.
func (d Decl) Parent() Decl {
	return d.File.Decl(d.Facts().Parent)
}

// Is reports whether the declaration is of one of some kinds.
func (d Decl) Is(kinds ...facts.Kind) bool {
	return slices.Contains(kinds, d.Facts().Kind)
}

// IsMember reports whether the declaration belongs to a type.
func (d Decl) IsMember() bool {
	return d.Parent().holdsMembers()
}

// IsReachableFrom reports whether a file's path allows it to name the declaration.
func (d Decl) IsReachableFrom(path string) bool {
	return !d.File.language.exportsByCase || isCapitalised(d.Name()) || folderOf(path) == folderOf(d.File.Path)
}

func (d Decl) holdsMembers() bool {
	return d.Is(facts.KindType, facts.KindInterface, facts.KindExtension)
}

func (d Decl) has(flag facts.Flags) bool {
	return d.Facts().Flags.Has(flag)
}

// children returns the declarations of a name that are right inside this one.
func (d Decl) children(name string) []Decl {
	f := d.File
	if f.children == nil {
		f.children = make(map[child][]facts.DeclID, len(f.Decls))
		for id, inner := range f.Decls[1:] {
			key := child{parent: inner.Parent, name: f.Names[inner.Name]}
			f.children[key] = append(f.children[key], facts.DeclID(id+1))
		}
	}
	var found []Decl
	for _, id := range f.children[child{parent: d.ID, name: name}] {
		found = append(found, f.Decl(id))
	}
	return found
}

// childrenOfKind returns the declarations of some kinds that are right inside this one.
func (d Decl) childrenOfKind(kinds ...facts.Kind) []Decl {
	var found []Decl
	for id := d.ID + 1; int(id) < len(d.File.Decls); id++ {
		if inner := d.File.Decl(id); inner.Facts().Parent == d.ID && inner.Is(kinds...) {
			found = append(found, inner)
		}
	}
	return found
}

// exists reports whether the checkout has a file.
func (r *Resolver) exists(file string) bool {
	_, found := slices.BinarySearch(r.source.Paths(), file)
	return found
}

// below returns the paths of all files below a folder. The root is ".".
func (r *Resolver) below(folder string) []string {
	paths := r.source.Paths()
	if folder == "." {
		return paths
	}
	first, _ := slices.BinarySearch(paths, folder+"/")
	end, _ := slices.BinarySearch(paths, folder+"0") // "0" is the character after "/".
	return paths[first:end]
}

// inFolder returns the paths of the files with an extension that are right inside a folder.
func (r *Resolver) inFolder(folder, extension string) []string {
	var found []string
	for _, file := range r.below(folder) {
		if strings.HasSuffix(file, extension) && folderOf(file) == folder {
			found = append(found, file)
		}
	}
	return found
}

// endingWith returns the paths whose last parts are the given ones.
func (r *Resolver) endingWith(parts string) []string {
	suffix := "/" + parts
	var found []string
	for _, file := range r.source.Paths() {
		if strings.HasSuffix(file, suffix) || file == parts {
			found = append(found, file)
		}
	}
	return found
}

// folderOf is path.Dir for a path that is known to be clean, which makes it several times faster.
func folderOf(file string) string {
	slash := strings.LastIndexByte(file, '/')
	if slash < 0 {
		return "."
	}
	return file[:slash]
}

// foldersAround returns the folder of a file, and then each folder above it up to the root.
func foldersAround(file string) []string {
	folders := []string{folderOf(file)}
	for last := folders[0]; last != "."; {
		last = folderOf(last)
		folders = append(folders, last)
	}
	return folders
}

// stemOf returns the name of a file without its folder and its extension.
func stemOf(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

// closeness counts the folders that two paths start with alike.
func closeness(a, b string) int {
	shared := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared++
		}
	}
	return shared
}

// nearest returns those of some paths that are closest to a file.
func nearest(file string, paths []string) []string {
	var best []string
	most := 0
	for _, other := range paths {
		switch shared := closeness(file, other); {
		case shared > most:
			best, most = []string{other}, shared
		case shared == most:
			best = append(best, other)
		}
	}
	return best
}
