package filter

// Names such as app/[id] and {{project}} look like globs. Only the files in the index
// can tell which is meant, so a pattern is shown all of them before it matches any.

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Resolver turns a path as the user gives it into the paths that it can mean, from the root of the tree.
// The root itself is "".
type Resolver func(given string) ([]string, error)

// FromRoot is the Resolver for paths that are already from the root.
func FromRoot(given string) ([]string, error) { return []string{path.Clean("/" + given)[1:]}, nil }

// pattern is a file, a folder or a glob.
type pattern struct {
	given string
	// literals are the meanings of the pattern as a plain path.
	literals []string
	// bases are the files or folders that every match lies within, and glob is the rest of the pattern.
	bases []string
	glob  string
}

func newPattern(given string, resolve Resolver) (pattern, error) {
	literals, err := resolve(given)
	if err != nil {
		return pattern{}, err
	}
	firstWildcard := strings.IndexAny(given, "*?[{")
	if firstWildcard < 0 {
		return pattern{given: given, literals: literals, bases: literals}, nil
	}
	globStart := strings.LastIndexByte(given[:firstWildcard], '/') + 1
	glob := strings.TrimSuffix(given[globStart:], "/")
	if !strings.Contains(strings.TrimSuffix(given, "/"), "/") {
		glob = "**/" + glob // As in git and ripgrep, *.go matches at any depth.
	}
	bases, err := resolve(given[:globStart] + ".")
	return pattern{given: given, literals: literals, bases: bases, glob: glob}, err
}

// see tells the pattern of a file in the index. If the pattern is the path of that file or of a folder above it,
// then it is no glob. Within a glob, a name in brackets or braces that the file's path has stands for itself.
func (p *pattern) see(file string) {
	if p.glob == "" {
		return
	}
	if p.matchesLiterally(file) {
		p.glob = ""
		return
	}
	if !strings.ContainsAny(file, "[{") {
		return
	}
	names := strings.Split(file, "/")
	parts := strings.Split(p.glob, "/")
	for i, part := range parts {
		if slices.Contains(names, part) && !strings.ContainsAny(part, `*?\`) {
			parts[i] = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(part)
		}
	}
	p.glob = strings.Join(parts, "/")
}

// infixes returns texts of which each file that the pattern may name has one, whether it is a glob or not.
func (p *pattern) infixes() []string {
	if p.glob == "" {
		return p.literals
	}
	plain := p.glob
	if end := strings.IndexAny(plain, `[{\`); end >= 0 {
		plain = plain[:end]
	}
	longest := ""
	for text := range strings.FieldsFuncSeq(plain, func(r rune) bool { return strings.ContainsRune("*?/", r) }) {
		if len(text) > len(longest) {
			longest = text
		}
	}
	return append([]string{longest}, p.literals...)
}

// matches reports whether the pattern names a file, or a folder above it.
func (p *pattern) matches(file string) bool {
	if p.glob == "" {
		return p.matchesLiterally(file)
	}
	return slices.ContainsFunc(p.bases, func(base string) bool {
		rest, within := relativeTo(base, file)
		if !within {
			return false
		}
		matched, _ := doublestar.Match(p.glob+"/**", rest) // A broken glob matches nothing, and the user is told so.
		return matched
	})
}

func (p *pattern) matchesLiterally(file string) bool {
	return slices.ContainsFunc(p.literals, func(literal string) bool {
		_, within := relativeTo(literal, file)
		return within
	})
}

// relativeTo returns a path as seen from root, and whether it is root or lies below it.
func relativeTo(root, file string) (string, bool) {
	switch root {
	case "":
		return file, true
	case file:
		return "", true
	}
	rest, ok := strings.CutPrefix(file, root)
	if !ok {
		return "", false
	}
	return strings.CutPrefix(rest, "/")
}
