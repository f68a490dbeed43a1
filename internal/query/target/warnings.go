package target

// This file says when the elements that were found for a name may not be what the user meant.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/query"
)

// Warnings takes what Find returned for a target, which may be nothing. Unless that has the name as it is written, it
// says so, and names the skipped files that are called after the name.
func Warnings(c query.Checkout, given string, found []query.Element) []string {
	t := Parse(given)
	hasName := func(e query.Element) bool { return strings.Contains(t.Given, e.Name) }
	if !t.IsName(c) || slices.ContainsFunc(found, hasName) {
		return nil
	}
	var warnings []string
	if len(found) > 0 {
		warnings = append(warnings, fmt.Sprintf("nothing is named %q, so this is about %q", t.Given, found[0].Name))
	}
	readings := readingsOf(t.Given)
	name := readings[len(readings)-1].last
	for _, file := range c.View.Files(c.State.Checkout, "") {
		stem, _, _ := strings.Cut(path.Base(file.Path), ".")
		if file.Version == 0 && strings.EqualFold(stem, name) {
			warnings = append(warnings, fmt.Sprintf("%s may define it, but is skipped: %s", file.Path, file.Note))
		}
	}
	return warnings
}
