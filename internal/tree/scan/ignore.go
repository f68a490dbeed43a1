package scan

// This file applies gitignore's rules, for .vidxignore and for folders that git does not list.
// go-git's matcher disagrees with git too often. A test compares this one with git.

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignorer holds the patterns of some ignore files. Its zero value ignores nothing.
// In its maps, a folder ends in a slash and the root is "".
type ignorer struct {
	patterns       map[string]*patternList // These are the patterns of each folder's ignore file.
	ignoredFolders map[string]bool         // These are the answers for the folders that were asked about so far.
}

// patternList is the patterns of one ignore file. A long one is mostly a generated list of paths, so those are looked
// up, and not tried one by one.
type patternList struct {
	globs    []ignorePattern
	literals map[string][]ignorePattern
}

type ignorePattern struct {
	line       int
	glob       string
	negated    bool // The line starts with "!", so it takes a match back.
	anchored   bool // The line has a slash before its end, so it matches a path and not just a name.
	folderOnly bool // The line ends in a slash.
}

// add takes in the text of the ignore file of a folder.
func (g *ignorer) add(dir, text string) {
	if g.patterns == nil {
		g.patterns = map[string]*patternList{}
		g.ignoredFolders = map[string]bool{}
	}
	list := &patternList{literals: map[string][]ignorePattern{}}
	g.patterns[dir] = list
	translator := newGlobTranslator()
	for number, line := range strings.Split(text, "\n") {
		line = trimUnescapedSpaces(line)
		if line == "" || line[0] == '#' {
			continue
		}
		pattern := parsePattern(line, translator)
		pattern.line = number + 1
		if strings.ContainsAny(pattern.glob, `*?[\`) {
			list.globs = append(list.globs, pattern)
		} else {
			list.literals[pattern.glob] = append(list.literals[pattern.glob], pattern)
		}
	}
}

// lastMatch returns the pattern that decides about a path. Its line is 0 if there is none.
func (l *patternList) lastMatch(name, relativePath string, isFolder bool) (last ignorePattern) {
	if l == nil {
		return last
	}
	for _, patterns := range [][]ignorePattern{l.literals[name], l.literals[relativePath], l.globs} {
		for _, pattern := range slices.Backward(patterns) {
			if pattern.line > last.line && pattern.matches(name, relativePath, isFolder) {
				last = pattern
			}
		}
	}
	return last
}

// newGlobTranslator returns a replacer from git's globs to doublestar's.
func newGlobTranslator() *strings.Replacer {
	return strings.NewReplacer(
		// What is already escaped stays as it is.
		`\\`, `\\`, `\{`, `\{`, `\}`, `\}`,
		// Braces are special only to doublestar.
		"{", `\{`, "}", `\}`,
		// Named classes are known only to git.
		"[:digit:]", "0-9", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9",
		"[:upper:]", "A-Z", "[:lower:]", "a-z", "[:space:]", " \t",
	)
}

// trimUnescapedSpaces removes the spaces at the end of a line, except for one that follows a backslash.
func trimUnescapedSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if trimmed != line && strings.HasSuffix(trimmed, `\`) {
		return trimmed + " "
	}
	return trimmed
}

func parsePattern(line string, translator *strings.Replacer) ignorePattern {
	glob, negated := strings.CutPrefix(line, "!")
	glob, folderOnly := strings.CutSuffix(glob, "/")
	anchored := strings.Contains(glob, "/")
	glob = translator.Replace(strings.TrimPrefix(glob, "/"))
	if strings.HasSuffix(glob, "/**") {
		glob += "/*" // In git, "dir/**" matches what is inside the folder, but not the folder itself.
	}
	return ignorePattern{glob: glob, negated: negated, anchored: anchored, folderOnly: folderOnly}
}

// matches takes a file's name, and its path from the folder of the pattern's ignore file.
func (p ignorePattern) matches(name, relativePath string, isFolder bool) bool {
	if p.folderOnly && !isFolder {
		return false
	}
	subject := name
	if p.anchored {
		subject = relativePath
	}
	matched, _ := doublestar.Match(p.glob, subject) // As in git, a broken pattern matches nothing.
	return matched
}

// ignores reports whether a path is ignored. The nearest ignore file with a matching pattern decides,
// and within that file the last such pattern. Nothing below an ignored folder can be taken back.
func (g *ignorer) ignores(file string, isFolder bool) bool {
	if g.patterns == nil {
		return false
	}
	dir, name := path.Split(file)
	if g.ignoresFolder(dir) {
		return true
	}
	for {
		if pattern := g.patterns[dir].lastMatch(name, file[len(dir):], isFolder); pattern.line > 0 {
			return !pattern.negated
		}
		if dir == "" {
			return false
		}
		dir = parentOf(dir)
	}
}

func (g *ignorer) ignoresFolder(dir string) bool {
	if dir == "" {
		return false
	}
	ignored, known := g.ignoredFolders[dir]
	if !known {
		ignored = g.ignores(strings.TrimSuffix(dir, "/"), true)
		g.ignoredFolders[dir] = ignored
	}
	return ignored
}
