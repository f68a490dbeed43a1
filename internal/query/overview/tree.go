package overview

// This file lists the folders and the files of a map, starting with those that say most about its structure.

import (
	"cmp"
	"path"
	"slices"

	"github.com/vidx/vidx/internal/tree/source"
)

// node is a folder or a file.
type node struct {
	path     string
	isFile   bool
	children []*node
	// These count the files at or below it.
	files, codeFiles int
	depth            int
}

// tree has the folders and files of a map.
type tree struct {
	folders map[string]*node // The root of the working tree is ".".
	// main has the product's code and what stands right at the top. It starts with the folder that has all the files.
	main, aside []*node
}

func newTree(files []*origin) tree {
	t := tree{folders: map[string]*node{".": {path: "."}}}
	for _, f := range files {
		file := &node{path: f.Path, isFile: true, files: 1}
		if f.isProduct() {
			file.codeFiles = 1
		}
		t.attach(file)
	}
	root := t.folders["."]
	root.sum()
	t.walk(root.skipEmpty(), 0, true)
	slices.SortFunc(t.main, byRank)
	slices.SortFunc(t.aside, byRank)
	return t
}

func byRank(a, b *node) int {
	return cmp.Or(a.depth-b.depth, b.codeFiles-a.codeFiles, b.files-a.files, cmp.Compare(a.path, b.path))
}

// attach puts a node into its folder, and makes that if need be.
func (t *tree) attach(n *node) {
	name := path.Dir(n.path)
	if t.folders[name] == nil {
		t.folders[name] = &node{path: name}
		t.attach(t.folders[name])
	}
	t.folders[name].children = append(t.folders[name].children, n)
}

func (n *node) sum() {
	for _, child := range n.children {
		child.sum()
		n.files += child.files
		n.codeFiles += child.codeFiles
	}
}

// skipEmpty passes through folders that only hold another one, as src/main/java/com does.
func (n *node) skipEmpty() *node {
	for len(n.children) == 1 && !n.children[0].isFile {
		n = n.children[0]
	}
	return n
}

// walk puts a node and all below it on the lists. A folder comes before the files beside it.
func (t *tree) walk(n *node, depth int, isMain bool) {
	n.depth = depth
	if isMain {
		t.main = append(t.main, n)
	} else {
		t.aside = append(t.aside, n)
	}
	for _, child := range n.children {
		next := depth + 2
		if child.isFile {
			next++
		}
		isAtTop := depth == 0 && child.isWorthShowingAtTop()
		t.walk(child.skipEmpty(), next, isAtTop || child.codeFiles > 0)
	}
}

// isWorthShowingAtTop is false for what is hidden, and for a file of tests or of data.
func (n *node) isWorthShowingAtTop() bool {
	return !isHidden(n.path) && (!n.isFile || source.RoleOf(n.path) > source.Test)
}
