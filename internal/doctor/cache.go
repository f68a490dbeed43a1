package doctor

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/vidx/vidx/internal/model/cache"
)

// checkCache finds no fault, whatever the state of the machine's cache, because vidx only takes longer without it.
func (r *Report) checkCache(c *cache.Cache) {
	const name = "cache"
	size := humanize.Bytes(uint64(c.Size()))
	switch {
	case c.Dir() == "":
		r.add(name, "off, because this user has no cache folder", nil)
		return
	case c.Limit() == 0 && c.Size() > 0:
		r.add(name, fmt.Sprintf("off; delete %s to free %s", c.Dir(), size), nil)
		return
	case c.Limit() == 0:
		r.add(name, "off", nil)
		return
	}
	vectors, err := c.Check()
	switch {
	case errors.Is(err, cache.ErrDamaged):
		r.warn(name, fmt.Sprintf(`%s: %v; "vidx doctor --repair" deletes it`, c.Dir(), err))
	case err != nil:
		r.warn(name, fmt.Sprintf("%s takes no new vectors, so each clone embeds them again: %v", c.Dir(), err))
	default:
		r.add(name, fmt.Sprintf("%s holds %s vectors in %s", c.Dir(), humanize.Comma(int64(vectors)), size), nil)
	}
}
