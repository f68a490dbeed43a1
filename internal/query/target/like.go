package target

// This file finds elements from a part of a name, as it is typed into an editor's list of symbols.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/query"
)

// Like returns at most so many elements whose names have the letters of a text, in any case. First come the name
// itself, then those that start so, then those that have the text in one piece, and among each the shorter.
func Like(ctx context.Context, c query.Checkout, text string, limit int) []query.Element {
	const mostTried = 2000 // The index also has names that only other checkouts declare.
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	readings := readingsOf(text)
	wanted := readings[len(readings)-1]
	names := namesLike(strings.ToLower(wanted.last), c.View.DeclaredNames())
	fitOf := func(e query.Element) fit { return name{qualifiers: wanted.qualifiers, last: e.Name}.fit(e, "") }
	var found []query.Element
	for _, like := range names[:min(len(names), mostTried)] {
		if len(found) >= limit || ctx.Err() != nil {
			break
		}
		elements := slices.DeleteFunc(declared(c, like), func(e query.Element) bool { return fitOf(e) == noFit })
		sortByLikelihood(elements)
		if len(wanted.qualifiers) > 0 {
			slices.SortStableFunc(elements, func(a, b query.Element) int { return cmp.Compare(fitOf(b), fitOf(a)) })
		}
		found = append(found, elements...)
	}
	return found[:min(len(found), limit)]
}

// namesLike takes a text in lower case.
func namesLike(text string, names []string) []string {
	var starting, containing, scattered []string
	for _, name := range names {
		switch lower := strings.ToLower(name); {
		case strings.HasPrefix(lower, text):
			starting = append(starting, name)
		case strings.Contains(lower, text):
			containing = append(containing, name)
		case hasLetters(lower, text):
			scattered = append(scattered, name)
		}
	}
	for _, group := range [][]string{starting, containing, scattered} {
		slices.SortFunc(group, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	}
	return slices.Concat(starting, containing, scattered)
}

// hasLetters reports whether a name has some letters in their order.
func hasLetters(name, letters string) bool {
	for _, letter := range letters {
		var has bool
		if _, name, has = strings.Cut(name, string(letter)); !has {
			return false
		}
	}
	return true
}
