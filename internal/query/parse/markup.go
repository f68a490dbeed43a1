package parse

// This file takes out of a report what says nothing about its subject: the tracker's form, pictures, and most of each
// address. Such words are rare in code, so they would weigh a lot and lead to whatever has them by chance.

import (
	"regexp"
	"strings"
	"sync"
)

//nolint:gochecknoglobals // It never changes.
var formText = sync.OnceValue(func() *regexp.Regexp {
	const word = `\pL[\p{Ll}']*` // An identifier such as CartItem is no such word.
	const label = word + `(?: ` + word + `){0,6}[:?]?`
	return regexp.MustCompile(strings.Join([]string{
		`(?s:<!--.*?-->)`,      // These are the form's hints to the author.
		`!\[[^\]]*\]\([^)]*\)`, // This is a picture, and so is the next.
		`<img [^>]*src="http[^>]*>`,
		`(?m:^#{2,} ` + label + ` *$)`,         // An example is "## Expected behaviour".
		`(?m:^(?:#+ )?\*\*` + label + `\*\*)`,  // An example is "**Version:**".
		`(?m:^__` + word + ` ` + label + `__)`, // This needs two words, or it would match __init__.
	}, "|"))
})

//nolint:gochecknoglobals // It never changes.
var address = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`https?://[^\s)>"\]]+`) })

// withoutForm leaves the first line as it is, because a short query may well ask for an address or a heading.
func withoutForm(text string) string {
	first, body, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if body == "" {
		return text
	}
	body = formText().ReplaceAllString(body, " ")
	return first + "\n" + address().ReplaceAllStringFunc(body, endOfAddress)
}

// endOfAddress returns the last part of a URL's path and its fragment, which may name a file or a part of the manual.
func endOfAddress(url string) string {
	url, fragment, _ := strings.Cut(url, "#")
	url, _, _ = strings.Cut(url, "?")
	const schemeAndHost = 3
	parts := strings.Split(url, "/")[schemeAndHost:]
	if len(parts) == 0 {
		return fragment
	}
	return parts[len(parts)-1] + " " + fragment
}
