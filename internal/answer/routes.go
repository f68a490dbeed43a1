package answer

import (
	"fmt"

	"github.com/vidx/vidx/api"
)

// Handler says what answers a route, and where that is.
func Handler(r api.Route, display func(path string) string) string {
	switch h := r.Handler; {
	case h == nil:
		return "(outside the repository, or not found)"
	case h.Name == "":
		return fmt.Sprintf("in place, %d-%d", h.StartLine, h.EndLine)
	case r.Certain:
		return fmt.Sprintf("%s  %s:%d", h.Symbol, display(h.Path), h.StartLine)
	default:
		return fmt.Sprintf("%s  %s:%d  (possible)", h.Symbol, display(h.Path), h.StartLine)
	}
}

// NoRoute says that no route was found, and what that may mean.
func NoRoute(given string) string {
	const limit = "; one that is computed, or that a dependency or an unknown framework declares, is not seen"
	if given == "" {
		return "no route was found" + limit
	}
	return "no route was found for " + given + limit
}
