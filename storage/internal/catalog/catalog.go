// Package catalog is the SQLite database of an index, and its only commit
// point: a vector row or a segment file counts once a transaction here names it.
// All of vidx's SQLite statements are in this package.
package catalog

import (
	"context"
	"database/sql"
	"database/sql/driver"
	_ "embed" // for the schema
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"runtime"
	"sync"
	"syscall"

	"github.com/mattn/go-sqlite3"

	"github.com/vidx/vidx/internal/record"
)

//go:embed schema.sql
var schema string

// migrations()[n] takes a catalog from format n to n+1. Entries are only ever added.
func migrations() []string { return []string{schema} }

// Format is the version of the stored format that this vidx writes.
func Format() int { return len(migrations()) }

// DB is safe for concurrent use.
type DB struct {
	db      *sql.DB
	path    string
	writing sync.Mutex // SQLite would have the goroutines poll
}

// Files returns the names that a catalog occupies.
func Files(path string) []string { return []string{path + "-wal", path + "-shm", path} }

// Create makes an empty catalog. It appears whole, so one with no format is a
// damaged one. The caller keeps other creators out.
func Create(path string) error {
	draft := path + ".new"
	for _, stale := range append(Files(draft), Files(path)[:2]...) {
		if err := os.RemoveAll(stale); err != nil {
			return err
		}
	}
	c := connect(draft, "mode=rwc&_journal_mode=WAL", false)
	if err := errors.Join(c.migrate(migrations()), c.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Open opens a catalog, and brings it up to the current format. One that cannot
// be written is opened for reading.
func Open(path string) (*DB, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, record.ErrNoIndex
	}
	c := connect(path, "mode=rw", true)
	format, err := c.format()
	if err != nil && !errors.Is(err, record.ErrDamagedCatalog) {
		_ = c.Close()
		c = connect(path, "mode=ro&readonly_shm=1", true)
		format, err = c.format()
	}
	switch {
	case err != nil:
	case format <= 0:
		err = c.damaged(errors.New("it has no format version"))
	case format > Format():
		err = fmt.Errorf("the index has format %d, from a newer vidx, and this one reads up to %d; upgrade vidx", format, Format())
	case format < Format():
		err = c.migrate(migrations())
	}
	if err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

func (c *DB) format() (format int, err error) {
	err = c.Read(func(tx *Tx) error {
		format = value[int](tx, `PRAGMA user_version`)
		return nil
	})
	return format, err
}

func (c *DB) migrate(steps []string) error {
	return c.Write(func(tx *Tx) error {
		for _, step := range steps[min(value[int](tx, `PRAGMA user_version`), len(steps)):] {
			tx.script(step)
		}
		tx.script(fmt.Sprintf(`PRAGMA user_version = %d`, len(steps)))
		return nil
	})
}

type connector struct {
	sqlite3.SQLiteDriver
	dsn string
}

func (c *connector) Connect(context.Context) (driver.Conn, error) { return c.Open(c.dsn) }
func (c *connector) Driver() driver.Driver                        { return &c.SQLiteDriver }

func connect(path, mode string, keepLog bool) *DB {
	// Old files are unlinked right after a commit, so a commit must be durable.
	query := mode + "&_busy_timeout=60000&_synchronous=FULL&_mutex=no&_cache_size=-16000"
	c := &connector{dsn: (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()}
	c.ConnectHook = func(conn *sqlite3.SQLiteConn) error {
		if _, err := conn.Exec(`PRAGMA journal_size_limit = 0; PRAGMA temp_store = MEMORY`, nil); err != nil || !keepLog {
			return err
		}
		// A reader that cannot write the folder needs the log's files to be there.
		return conn.SetFileControlInt("main", sqlite3.SQLITE_FCNTL_PERSIST_WAL, 1)
	}
	db := sql.OpenDB(c)
	db.SetMaxIdleConns(runtime.GOMAXPROCS(0) + 2)
	return &DB{db: db, path: path}
}

// Close releases the connections.
func (c *DB) Close() error { return c.db.Close() }

// Read runs f on one consistent state. It never waits for a writer.
func (c *DB) Read(f func(*Tx) error) error { return c.transact(`BEGIN`, f) }

// Write runs f in a transaction, and commits it unless something failed.
func (c *DB) Write(f func(*Tx) error) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.transact(`BEGIN IMMEDIATE`, f)
}

// Vacuum rewrites the database and empties its log, leaving nothing of deleted rows.
func (c *DB) Vacuum() error {
	var busy, frames, moved int
	_, err := c.db.Exec(`PRAGMA temp_store = FILE; VACUUM`)
	if err == nil {
		err = c.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &moved)
	}
	if err == nil && busy != 0 {
		return errors.New("a reader still holds the catalog's old pages; run gc again when it has finished")
	}
	return c.explain(err)
}

func (c *DB) explain(err error) error {
	e, ok := errors.AsType[sqlite3.Error](err)
	switch {
	case !ok:
		return err
	case e.Code == sqlite3.ErrCorrupt || e.Code == sqlite3.ErrNotADB:
		return c.damaged(err)
	case e.Code == sqlite3.ErrFull:
		return fmt.Errorf("%s: %w", c.path, syscall.ENOSPC)
	case e.Code == sqlite3.ErrReadonly:
		return fmt.Errorf("%s: %w", c.path, fs.ErrPermission)
	case e.Code == sqlite3.ErrIoErr && e.SystemErrno != 0:
		return fmt.Errorf("%s: %w", c.path, e.SystemErrno)
	default:
		return fmt.Errorf("%s: %w", c.path, err)
	}
}

func (c *DB) damaged(cause error) error {
	return fmt.Errorf(`%w (%s: %s); "vidx doctor --repair" sets it aside and rebuilds the index`, record.ErrDamagedCatalog, c.path, cause.Error())
}
