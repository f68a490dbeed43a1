// Package cache keeps the vectors that models have made on this machine, so that a second clone, a fork or an index
// that is built again need not ask for them. All of one user's repositories share it.
//
// It holds hashes and vectors, and no text. Only its owner can read it.
//
// It is only a cache. Reading and adding report no error: whatever goes wrong, the caller finds fewer vectors and
// embeds more. Each row has a checksum over its key and its values, so damage never gives a text a wrong vector.
// [Cache.Check] tells the user what is wrong.
package cache

import (
	"database/sql"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"
)

// fileName has the number of the format, so that a release with another format can keep its file beside this one.
const fileName = "vectors-1.db"

// schema needs no column for the time of use, because a row that is added or renewed gets the highest rowid.
const schema = `
	PRAGMA auto_vacuum = FULL;
	CREATE TABLE IF NOT EXISTS vectors (
		chunk  INTEGER NOT NULL,
		text   INTEGER NOT NULL,
		model  INTEGER NOT NULL,
		server INTEGER NOT NULL,
		data   BLOB NOT NULL,
		UNIQUE (chunk, text, model, server)
	)`

// Cache is the user's cache of vectors, which need not exist yet. It holds nothing open between calls, and is safe
// for concurrent use.
type Cache struct {
	dir   string // It is empty if the user has no cache folder.
	limit int64
	// patience is how long a call waits for another process.
	patience time.Duration
	// busyUntil is a time in Unix seconds. Until then the cache is left alone, because a call has waited in vain.
	busyUntil atomic.Int64
}

// New returns the cache in the user's cache folder. It may take up to limit bytes, and is off if that is 0.
func New(limit int64) *Cache {
	c := &Cache{limit: limit, patience: 10 * time.Second}
	if folder, err := os.UserCacheDir(); err == nil {
		c.dir = filepath.Join(folder, "vidx")
	}
	return c
}

// Hurried returns the same cache for a caller that would rather do without it than wait for another process.
func (c *Cache) Hurried() *Cache {
	return &Cache{dir: c.dir, limit: c.limit, patience: 100 * time.Millisecond}
}

// Dir returns the folder of the cache. It is empty if the user has no cache folder.
func (c *Cache) Dir() string { return c.dir }

// Limit returns how many bytes the cache may take. It is 0 if the cache is off.
func (c *Cache) Limit() int64 {
	if c.dir == "" {
		return 0
	}
	return c.limit
}

// Size returns how many bytes the cache takes.
func (c *Cache) Size() int64 {
	if c.dir == "" {
		return 0
	}
	info, err := os.Stat(c.path())
	if err != nil {
		return 0
	}
	return info.Size()
}

func (c *Cache) path() string { return filepath.Join(c.dir, fileName) }

// Trim removes the vectors that have gone unused for longest, until the cache is within its limit. A cache that is
// off is left as it is, since other repositories may be using it.
func (c *Cache) Trim() {
	if c.Limit() > 0 && c.Size() > c.limit {
		_ = c.write(c.trim) // The next write tries again.
	}
}

func (c *Cache) trim(tx *sql.Tx) error {
	const used = `SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
	// Beside its values, a row takes about 80 bytes for its key in the table and in the index.
	const removeOldest = `
		DELETE FROM vectors WHERE rowid IN (
			SELECT rowid FROM vectors ORDER BY rowid
			LIMIT 1 + ? / coalesce((SELECT length(data) + 80 FROM vectors ORDER BY rowid), 1))`
	for {
		var size int64
		if err := tx.QueryRow(used).Scan(&size); err != nil || size <= c.limit {
			return err
		}
		result, err := tx.Exec(removeOldest, size-c.limit)
		if err != nil {
			return err
		}
		if removed, err := result.RowsAffected(); removed == 0 {
			return err // Even an empty database takes a few pages.
		}
	}
}
