package overview

// This file spends a budget on folders, files and elements. It counts the bytes that they take in a map's text:
//
//	net/http/ 112 files
//	  cookie.go, fs.go
//	  server.go
//	    88 type Handler interface
//	      89 ServeHTTP(ResponseWriter, *Request)

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/excerpt"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/scope"
)

const (
	// bytesPerToken is on the safe side for paths and signatures. The tokenizer o200k_base takes 3.0 to 3.4.
	bytesPerToken = 3
	// lastLineBytes is kept for saying what was left out.
	lastLineBytes = 90
	// maxTokens keeps the arithmetic from overflowing. No map is that large.
	maxTokens = 1 << 28
)

// draft is a map that is being filled.
type draft struct {
	scope *scope.Scope
	tree  tree
	spent int

	// These are still to be placed.
	nodes        []*node
	declarations []*declaration

	folders  map[string]bool
	files    map[string][]api.MapElement
	elements int
}

// fit places the product first, and then tests, documents and the like if there is room left.
func fit(s *scope.Scope, t tree, declarations []*declaration, tokens int) api.Map {
	budget := min(tokens, maxTokens)*bytesPerToken - lastLineBytes
	var product, others []*declaration
	for _, declared := range declarations {
		if declared.in.isProduct() {
			product = append(product, declared)
		} else {
			others = append(others, declared)
		}
	}
	d := draft{scope: s, tree: t, folders: map[string]bool{}, files: map[string][]api.MapElement{}}
	isComplete := d.fill(t.main, product, budget) && d.fill(t.aside, others, budget)
	return api.Map{Folders: d.sortedFolders(), Complete: isComplete}
}

// fill gives the nodes a third of the room that is left, and the declarations most of the rest. What one leaves goes to
// the other. It reports whether all were placed.
func (d *draft) fill(nodes []*node, declarations []*declaration, budget int) bool {
	d.nodes, d.declarations = nodes, declarations
	room := budget - d.spent
	d.addNodes(d.spent + room/3)
	d.addElements(budget - room/10)
	d.addNodes(budget)
	d.addElements(budget)
	return len(d.nodes) == 0 && len(d.declarations) == 0
}

// addNodes adds folders and files until the next one would bring the map over a size.
func (d *draft) addNodes(size int) {
	for ; len(d.nodes) > 0; d.nodes = d.nodes[1:] {
		switch n := d.nodes[0]; {
		case n.isFile && d.spend(d.fileBytes(n.path), size):
			d.addFile(n.path)
		case !n.isFile && d.spend(d.folderBytes(n.path), size):
			d.folders[n.path] = true
		default:
			return
		}
	}
}

// spend counts some bytes, unless that would bring the map over a size.
func (d *draft) spend(bytes, size int) bool {
	if bytes > 0 && d.spent+bytes > size {
		return false
	}
	d.spent += bytes
	return true
}

// folderBytes is 0 for a folder that is on the map already.
func (d *draft) folderBytes(folder string) int {
	if d.folders[folder] {
		return 0
	}
	return len(folder) + len("/  files\n") + len(strconv.Itoa(d.tree.folders[folder].files))
}

// fileBytes includes those of the file's folder.
func (d *draft) fileBytes(file string) int {
	if d.files[file] != nil {
		return 0
	}
	return len(path.Base(file)) + len("  \n") + d.folderBytes(path.Dir(file))
}

func (d *draft) addFile(file string) {
	d.folders[path.Dir(file)] = true
	if d.files[file] == nil {
		d.files[file] = []api.MapElement{}
	}
}

// addElements is addNodes for elements.
func (d *draft) addElements(size int) {
	for ; len(d.declarations) > 0; d.declarations = d.declarations[1:] {
		next := d.declarations[0]
		added := d.missingFor(next)
		if len(added) == 0 {
			continue
		}
		bytes := d.fileBytes(next.in.Path)
		for _, e := range added {
			bytes += len("     \n") + 2*e.Depth + len(strconv.Itoa(e.Line)) + len(e.Signature)
		}
		elements := d.elements + len(added)
		if d.scope.Shown(elements) < elements || !d.spend(bytes, size) {
			return
		}
		d.elements = elements
		d.addFile(next.in.Path)
		d.files[next.in.Path] = append(d.files[next.in.Path], added...)
	}
}

// missingFor returns the element of a declaration and those around it, as far as the map does not have them yet.
// It returns none if the declaration is not wanted.
func (d *draft) missingFor(wanted *declaration) []api.MapElement {
	file := d.scope.Open(wanted.in.File)
	all := file.Elements()
	at := slices.IndexFunc(all, func(e chunk.Element) bool { return e.Line == wanted.line && e.Name == wanted.name })
	if at < 0 || !d.scope.HasElement(query.Element{Element: all[at], File: file}) {
		return nil
	}
	if wanted.owner != "" && categoryOf(all[at].Kind) == value {
		return nil // It is a case of an enum.
	}
	var missing []api.MapElement
	for depth, e := range append(around(all[:at], all[at]), all[at]) {
		placed := d.files[file.Path]
		i := slices.IndexFunc(placed, func(other api.MapElement) bool { return other.Line == e.Line })
		usedBy := 0
		if e == all[at] {
			usedBy = wanted.users()
		}
		if i >= 0 {
			placed[i].UsedBy = max(placed[i].UsedBy, usedBy)
			continue
		}
		signature := excerpt.Signature(file.Lines(e.Line, min(e.End, e.Line+excerpt.MaxSignatureLines)))
		missing = append(missing, api.MapElement{
			Place: file.PlaceOf(e), Line: e.Line, Signature: signature, Depth: depth, UsedBy: usedBy,
		})
	}
	return missing
}

// around returns those of some earlier elements that enclose one, outermost first. A namespace says too little for the
// line that it would take.
func around(earlier []chunk.Element, inner chunk.Element) []chunk.Element {
	var outer []chunk.Element
	for _, e := range earlier {
		if e.Line < inner.Line && inner.End <= e.End && e.Kind != "namespace" && e.Kind != "package" {
			outer = append(outer, e)
		}
	}
	return outer
}

// sortedFolders returns what has been placed, by path and line.
func (d *draft) sortedFolders() []api.MapFolder {
	byFolder := map[string][]api.MapFile{}
	for _, file := range slices.Sorted(maps.Keys(d.files)) {
		elements := d.files[file]
		slices.SortFunc(elements, func(a, b api.MapElement) int { return a.Line - b.Line })
		byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], api.MapFile{Path: file, Elements: elements})
	}
	var folders []api.MapFolder
	for name := range d.folders {
		folders = append(folders, api.MapFolder{Path: name, Total: d.tree.folders[name].files, Files: byFolder[name]})
	}
	slices.SortFunc(folders, func(a, b api.MapFolder) int { return cmp.Compare(sortKey(a.Path), sortKey(b.Path)) })
	return folders
}

// sortKey puts the root first, and a folder right before those in it.
func sortKey(folder string) string {
	if folder == "." {
		return ""
	}
	return folder + "/"
}
