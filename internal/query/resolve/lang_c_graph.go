package resolve

// This file says which files a file of C or C++ includes. In a large program each reaches thousands, so the files are
// numbered, and a set of them is a set of bits.

import (
	"iter"
	"path"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/vidx/vidx/internal/code/facts"
)

// includeGraph has the files that have been asked about, and all that those lead to.
type includeGraph struct {
	nodes   []*includeNode
	byFile  map[*File]*includeNode
	sources map[*File]bool // These are the source files that some file includes.
}

type includeNode struct {
	file     *File
	number   uint
	isRead   bool
	included []*includeNode
	reached  *bitset.BitSet // It is nil until it is needed.
}

func (g *includeGraph) node(f *File) *includeNode {
	n := g.byFile[f]
	if n == nil {
		n = &includeNode{file: f, number: uint(len(g.nodes))}
		g.byFile[f] = n
		g.nodes = append(g.nodes, n)
	}
	return n
}

// read returns a file's node, once all that it leads to has been read.
func (g *includeGraph) read(r *Resolver, f *File) *includeNode {
	start := g.node(f)
	for waiting := []*includeNode{start}; len(waiting) > 0; waiting = waiting[1:] {
		n := waiting[0]
		if n.isRead {
			continue
		}
		r.stopIfCancelled()
		for _, other := range r.includeLines(n.file) {
			n.included = append(n.included, g.node(other))
			if isCSource(other.Path) {
				g.sources[other] = true
			}
		}
		n.isRead = true
		waiting = append(waiting, n.included...)
	}
	return start
}

// reachedFrom returns the numbers of a file and of those that it includes, directly or through others.
func (g *includeGraph) reachedFrom(r *Resolver, f *File) *bitset.BitSet {
	start := g.read(r, f)
	if start.reached != nil {
		return start.reached
	}
	r.stopIfCancelled()
	reached := bitset.New(uint(len(g.nodes))).Set(start.number)
	for waiting := []*includeNode{start}; len(waiting) > 0; waiting = waiting[1:] {
		for _, header := range waiting[0].included {
			if !reached.Test(header.number) {
				reached.Set(header.number)
				waiting = append(waiting, header)
			}
		}
	}
	start.reached = reached
	return reached
}

// reaches reports whether a file is another, or includes it directly or through others.
func (g *includeGraph) reaches(r *Resolver, from, to *File) bool {
	reached := g.reachedFrom(r, from)
	n := g.byFile[to]
	return n != nil && reached.Test(n.number)
}

func (g *includeGraph) filesIn(numbers *bitset.BitSet) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for number := range numbers.EachSet() {
			if !yield(g.nodes[number].file) {
				return
			}
		}
	}
}

// includeLines returns the files that the "#include" lines of a file may mean.
func (r *Resolver) includeLines(f *File) []*File {
	var found []*File
	for _, e := range f.Exprs {
		if e.Op != facts.OpImport {
			continue
		}
		written := f.Names[e.Name]
		paths := []string{path.Join(folderOf(f.Path), written)}
		if !r.exists(paths[0]) || paths[0] == f.Path {
			paths = r.endingWith(strings.TrimLeft(written, "./"))
		}
		for _, file := range paths {
			if header := r.File(file); header != nil {
				found = append(found, header)
			}
		}
	}
	return found
}
