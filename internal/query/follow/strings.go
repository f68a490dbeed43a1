package follow

// This file recognises a string that spells a qualified name, such as "shop.net.request", "shop.cli:main",
// "stories#upvote" or "CartController@add".

import (
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/tree/source"
)

const separators = `.:#@\/`

// qualifiersOf returns what may stand right before an element's name. For a member, that is its type, also without the
// last word of its name, which frameworks add. For anything else it is the file, or the package that the folder is.
func qualifiersOf(e query.Element) []string {
	outer := strings.Split(strings.TrimSuffix(e.Symbol, e.Name), ".")
	if len(outer) < 2 {
		stem, _, _ := strings.Cut(path.Base(e.File.Path), ".")
		return []string{plain(stem), plain(path.Base(path.Dir(e.File.Path)))}
	}
	owner := outer[len(outer)-2]
	parts := words.Parts(owner)
	return []string{plain(owner), plain(strings.Join(parts[:max(len(parts)-1, 0)], ""))}
}

// plain makes one spelling of "UserAccounts", "user_accounts" and "user-accounts".
func plain(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}

// isSpelledAt reports whether a word ends a qualified name that fits what is wanted. That name has to be all of a
// string, or else a value in a file that is neither code nor prose.
func (w wanted) isSpelledAt(file *query.File, at word) bool {
	if w.hasKey && isWholeString(at.before, at.after) && !source.IsConfiguration(file.Path) {
		return slices.ContainsFunc(w.elements, func(e query.Element) bool { return e.Symbol == e.Name })
	}
	beforeMarks := strings.TrimRight(at.before, separators)
	beforeQualifier := strings.TrimRightFunc(beforeMarks, func(r rune) bool { return isInName(r) || r == '-' })
	qualifier := beforeMarks[len(beforeQualifier):]
	isPathOrPart := strings.HasSuffix(at.before, "/") || strings.HasPrefix(at.after, "-")
	if qualifier == "" || beforeMarks == at.before || isPathOrPart || !w.qualifiers[plain(qualifier)] {
		return false
	}
	return w.standsAlone(file, at)
}

// standsAlone reports whether the qualified name around a word is all of a string, a placeholder or a setting's value.
func (w wanted) standsAlone(file *query.File, at word) bool {
	isInQualified := func(r rune) bool { return isInName(r) || strings.ContainsRune(separators+"-", r) }
	before, after := strings.TrimRightFunc(at.before, isInQualified), strings.TrimLeftFunc(at.after, isInQualified)
	isPlaceholder := strings.HasSuffix(before, "${") && strings.HasPrefix(after, "}")
	switch {
	case at.inString, at.inTemplate:
		return isWholeString(before, after) || w.hasKey && isPlaceholder
	case at.inComment:
		return false
	case source.IsConfiguration(file.Path):
		return !strings.Contains(before, "#")
	default: // Any kind of template may ask for a key.
		return w.hasKey && source.RoleOf(file.Path) == source.Code && isWholeString(before, after)
	}
}

func isWholeString(before, after string) bool {
	isQuote := func(mark string) bool { return strings.HasSuffix(before, mark) && strings.HasPrefix(after, mark) }
	return slices.ContainsFunc([]string{`"`, "'", "`"}, isQuote)
}
