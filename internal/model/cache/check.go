package cache

// This file finds out why a cache does not serve, for "vidx doctor".

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// ErrDamaged means that the cache needs [Cache.Repair].
var ErrDamaged = errors.New("it is damaged")

// Check reads the whole cache, and counts its vectors. It also returns an error if no more can be added.
func (c *Cache) Check() (vectors int, err error) {
	if c.Size() == 0 {
		return 0, checkWritable(c.path())
	}
	err = c.use(func(db *sql.DB) (err error) {
		vectors, err = verify(db)
		return err
	})
	if isDamage(err) {
		return 0, fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	if err != nil {
		return 0, err
	}
	return vectors, errors.Join(checkWritable(c.dir), checkWritable(c.path()))
}

// Repair deletes the cache if it is damaged.
func (c *Cache) Repair() error {
	if _, err := c.Check(); errors.Is(err, ErrDamaged) {
		return c.remove()
	}
	return nil
}

// verify checks the pages and every row's checksum, and counts the rows.
func verify(db *sql.DB) (int, error) {
	var verdict string
	if err := db.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return 0, err
	}
	if verdict != "ok" {
		return 0, fmt.Errorf("%w (%s)", ErrDamaged, verdict)
	}
	rows, err := db.Query(`SELECT chunk, text, model, server, data FROM vectors`)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	count := 0
	for ; rows.Next(); count++ {
		var r row
		var owner Vectors
		err := rows.Scan(&r.Chunk, &r.Text, &owner.model, &owner.server, &r.data)
		if err != nil || !owner.isIntact(r) {
			return 0, fmt.Errorf("%w (a vector does not match its checksum)", ErrDamaged)
		}
	}
	return count, rows.Err()
}

// checkWritable returns an error unless this user can write a file or folder, or can make it.
func checkWritable(path string) error {
	err := unix.Access(path, unix.W_OK)
	if errors.Is(err, fs.ErrNotExist) {
		return checkWritable(filepath.Dir(path))
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, err)
	}
	return nil
}
