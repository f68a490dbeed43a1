package oracle

// This file reads the index that rust-analyzer prints in the format LSIF, a graph in which each name leads to its
// definition:
//
//	range ─next─▶ result set ─textDocument/definition─▶ result ─item─▶ range
//
// The index does not say which names are called, so that is read from the text.

import (
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

// lsifEntry is a vertex or an edge.
type lsifEntry struct {
	ID    int
	Label string
	URI   string
	Start struct{ Line, Character int }
	OutV  int
	InV   int
	InVs  []int
}

// position is the start of a name. Its line and its column count from 0.
type position struct {
	path         string
	line, column int
}

// rustIndex holds what the graph says about the files of the repository.
type rustIndex struct {
	lines map[string][]string // by path
	// definitions has each name that was resolved. A definition outside the repository is the zero position.
	definitions map[position]position

	call     *regexp.Regexp
	function *regexp.Regexp
}

func askRust(checkout rig.Tree, project string) ([]File, error) {
	output, err := checkout.Run("rust-analyzer", "lsif", project)
	if err != nil {
		return nil, err
	}
	entries, err := decodeAll[lsifEntry](output)
	if err != nil {
		return nil, err
	}
	index := rustIndex{
		lines: map[string][]string{},
		// The first two alternatives pass over comments and strings.
		call:     regexp.MustCompile(`//.*|"(?:\\.|[^"\\])*"|'\\?"'|(fn )?\b([A-Za-z_]\w*)(?:\(|::<)`),
		function: regexp.MustCompile(`\bfn (\w+)`),
	}
	paths, err := index.readDocuments(checkout.Dir, entries)
	if err != nil {
		return nil, err
	}
	index.definitions = followDefinitions(entries, paths)
	var files []File
	for path := range index.lines {
		files = append(files, File{Path: path, Calls: index.calls(path)})
	}
	return files, nil
}

// readDocuments reads the files that are in the repository, and returns their paths by the ids of their vertices.
func (x rustIndex) readDocuments(root string, entries []lsifEntry) (map[int]string, error) {
	paths := map[int]string{}
	for _, entry := range entries {
		if entry.Label != "document" {
			continue
		}
		address, err := url.Parse(entry.URI)
		if err != nil {
			return nil, err
		}
		path, inside := relative(root, address.Path)
		if !inside || strings.HasPrefix(path, "target/") {
			continue
		}
		text, err := os.ReadFile(address.Path)
		if err != nil {
			return nil, err
		}
		paths[entry.ID] = path
		x.lines[path] = strings.Split(string(text), "\n")
	}
	return paths, nil
}

func followDefinitions(entries []lsifEntry, paths map[int]string) map[position]position {
	ranges := map[int]position{}
	next := map[int]int{} // All three steps of the way are in one map, since no two vertices have the same id.
	for _, entry := range entries {
		switch entry.Label {
		case "range":
			ranges[entry.ID] = position{line: entry.Start.Line, column: entry.Start.Character}
		case "contains":
			for _, id := range entry.InVs {
				ranges[id] = position{paths[entry.OutV], ranges[id].line, ranges[id].column}
			}
		case "next", "textDocument/definition":
			next[entry.OutV] = entry.InV
		case "item":
			next[entry.OutV] = entry.InVs[0]
		}
	}
	definitions := map[position]position{}
	for id, name := range ranges {
		if resultSet, ok := next[id]; ok {
			result := next[resultSet]
			definitions[name] = ranges[next[result]]
		}
	}
	return definitions
}

func (x rustIndex) calls(path string) []Call {
	var calls []Call
	for number, line := range x.lines[path] {
		for _, match := range x.call.FindAllStringSubmatchIndex(line, -1) {
			isDefinition, start, end := match[2] >= 0, match[4], match[5]
			if start < 0 || isDefinition {
				continue
			}
			// A column in bytes is wrong after a character outside ASCII, and such a call stays unresolved.
			definition, resolved := x.definitions[position{path, number, start}]
			name := line[start:end]
			calls = append(calls, Call{Line: number + 1, Name: name, Resolved: resolved, Target: x.target(definition)})
		}
	}
	return calls
}

func (x rustIndex) target(definition position) *Target {
	lines, inside := x.lines[definition.path]
	if !inside {
		return nil
	}
	line := lines[definition.line]
	match := x.function.FindStringSubmatchIndex(line)
	if match == nil || match[2] != definition.column || x.isInFunction(lines[:definition.line+1]) {
		return nil
	}
	return &Target{Place{definition.path, definition.line + 1}, line[match[2]:match[3]]}
}

// isInFunction reports whether the last of some lines is inside a function, by the indentation that rustfmt gives.
func (x rustIndex) isInFunction(lines []string) bool {
	indentation := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	depth := indentation(lines[len(lines)-1])
	for _, line := range slices.Backward(lines) {
		text := strings.TrimSpace(line)
		opensItem := text != "" && text != "where" && 'a' <= text[0] && text[0] <= 'z'
		if !opensItem || indentation(line) >= depth {
			continue
		}
		if x.function.MatchString(line) {
			return true
		}
		depth = indentation(line)
	}
	return false
}
