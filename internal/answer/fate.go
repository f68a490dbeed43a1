package answer

import (
	"fmt"
	"strings"
	"time"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query/past"
)

// Fate says in one line what has become of code that was read in a commit.
func Fate(c api.Citation, display func(path string) string) string {
	switch {
	case c.Now != nil:
		name := Label(c.Now.Place)
		return fmt.Sprintf("now at %s:%d in %s, %s", display(c.Now.Path), c.Now.Line, name, sameOrNot(c))
	case len(c.Locations) > 0:
		return fmt.Sprintf("the same text is now at %s:%d", display(c.Locations[0].Path), c.Locations[0].StartLine)
	case c.RemovedBy != nil:
		by := c.RemovedBy
		day := by.Date.Format(time.DateOnly)
		return fmt.Sprintf("removed by %s %s %s: %s", past.Short(by.Commit), day, by.Author, by.Subject)
	default:
		return "the working tree does not have this code"
	}
}

func sameOrNot(c api.Citation) string {
	switch {
	case c.Unchanged:
		return "unchanged"
	case c.Element.Kind == api.KindLines:
		return "and these lines have changed"
	default:
		return "which has changed"
	}
}

// CitedLine returns the text of the line that a definition points at.
func CitedLine(d api.Definition) string {
	lines := strings.Split(d.Text, "\n")
	return lines[min(d.Line-d.StartLine, len(lines)-1)]
}
