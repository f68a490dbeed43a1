package cache

// This file opens the SQLite database, once for each call. So a cache that is deleted or replaced is noticed at once.
//
// The database has a rollback journal, which unlike a write-ahead log also works on a network drive and in a folder
// that cannot be written. It is never flushed. That is safe against a kill, and what a loss of power does to it is
// damage like any other.

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/mattn/go-sqlite3"
)

// restAfterBusy is how long the cache is left alone once another process has kept it locked. Otherwise a process
// that hangs with the lock would delay every batch of a sync.
const restAfterBusy = time.Minute

const (
	ignoreFile = ".gitignore"
	ignoreAll  = "*\n"
)

var errBusy = errors.New("another process keeps it locked")

// use opens the database, which must exist, and calls f with it.
func (c *Cache) use(f func(*sql.DB) error) error {
	if time.Now().Unix() < c.busyUntil.Load() {
		return errBusy
	}
	options := fmt.Sprintf("mode=rw&_txlock=immediate&_synchronous=OFF&_busy_timeout=%d", c.patience.Milliseconds())
	source := url.URL{Scheme: "file", Path: c.path(), RawQuery: options}
	db, err := sql.Open("sqlite3", source.String())
	if err != nil {
		return err
	}
	err = errors.Join(f(db), db.Close())
	if hasCode(err, sqlite3.ErrBusy) {
		c.busyUntil.Store(time.Now().Add(restAfterBusy).Unix())
		return errBusy
	}
	return err
}

// write runs f in a transaction. It makes the cache if there is none, and replaces one that is damaged.
func (c *Cache) write(f func(*sql.Tx) error) error {
	err := c.tryWrite(f)
	if !isDamage(err) {
		return err
	}
	if err := c.remove(); err != nil {
		return err
	}
	return c.tryWrite(f)
}

func (c *Cache) tryWrite(f func(*sql.Tx) error) error {
	if err := c.create(); err != nil {
		return err
	}
	return c.use(func(db *sql.DB) error { return transact(db, f) })
}

func transact(db *sql.DB, f func(*sql.Tx) error) error {
	if _, err := db.Exec(schema); err != nil {
		return err
	}
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := f(tx); err != nil {
		_ = tx.Rollback() // SQLite may have done that already.
		return err
	}
	return tx.Commit()
}

// create makes the folder and an empty file, unless they are there.
func (c *Cache) create() error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	// A file that exists is not opened, because closing it would drop this process's SQLite locks on it.
	if err := addFile(c.path(), ""); err != nil {
		return err
	}
	// An archive or a mount may have brought the cache back with wider permissions.
	if c.sharesFolder() {
		return os.Chmod(c.path(), 0o600)
	}
	if err := os.Chmod(c.dir, 0o700); err != nil {
		return err
	}
	// Some CI services keep a cache only if it lies in the working tree, where it must not be indexed or committed.
	return addFile(filepath.Join(c.dir, ignoreFile), ignoreAll)
}

// sharesFolder reports whether the folder holds files that are not the cache's, as it may if it is a link to a folder
// of the user's. The folder's permissions, and what git ignores in it, are then not vidx's to change.
func (c *Cache) sharesFolder() bool {
	entries, err := os.ReadDir(c.dir)
	if err != nil {
		return true
	}
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if entry.Name() == ignoreFile {
			content, _ := os.ReadFile(filepath.Join(c.dir, ignoreFile)) // One that cannot be read is not vidx's.
			return string(content) != ignoreAll
		}
		isDatabase, _ := filepath.Match("vectors-*.db*", entry.Name()) // The pattern is valid.
		return !isDatabase
	})
}

// addFile writes a file that only its owner can read, unless its name is taken.
func addFile(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

func (c *Cache) remove() error {
	for _, path := range []string{c.path() + "-journal", c.path()} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// isDamage counts SQLite's general error too, which the statements here get only from a schema that is not theirs.
func isDamage(err error) bool {
	return hasCode(err, sqlite3.ErrCorrupt) || hasCode(err, sqlite3.ErrNotADB) || hasCode(err, sqlite3.ErrError)
}

func hasCode(err error, code sqlite3.ErrNo) bool {
	cause, ok := errors.AsType[sqlite3.Error](err)
	return ok && cause.Code == code
}
