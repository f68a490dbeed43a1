// Package catalog is the SQLite database of an index, and its only commit
// point: a vector row or a segment file counts once a transaction here names it.
// All of an index's SQLite statements are in this package.
//
// A transaction comes as one of three types, each of which can do more than the
// one before. A View reads what the index holds, a ReadTx also reads which files
// hold it, and a WriteTx also writes.
//
// Some stored names differ from those in Go, and schema.sql says which.
package catalog

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"runtime"
	"sync"

	"github.com/mattn/go-sqlite3"

	"github.com/vidx/vidx/internal/code/words"
)

// DB is an open catalog. It is safe for concurrent use.
type DB struct {
	pool *sql.DB
	path string
	// writing makes the writers of this process queue. SQLite would have them poll.
	writing sync.Mutex
	// unwritable is why the catalog could be opened only for reading, or nil.
	unwritable error
	// draft is the one transaction of a draft, which has no pool. It is nil otherwise.
	draft *session
}

// logFiles returns the files that SQLite keeps beside a database.
func logFiles(path string) []string { return []string{path + "-wal", path + "-shm"} }

// Files returns all the files that a catalog occupies, with the database itself last.
func Files(path string) []string { return append(logFiles(path), path) }

// Create makes an empty catalog. It appears whole or not at all, so a catalog
// with no format is a damaged one. The caller keeps other creators out.
func Create(path string) error {
	draft := path + ".new"
	for _, stale := range append(Files(draft), logFiles(path)...) {
		if err := os.RemoveAll(stale); err != nil {
			return err
		}
	}
	db := connect(draft, createMode)
	err := errors.Join(db.initialise(), db.Close())
	if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func (db *DB) initialise() error {
	if err := db.migrate(migrations()); err != nil {
		return err
	}
	return db.Write(func(tx WriteTx) error {
		tx.SetTermsVersion(words.Version)
		return nil
	})
}

// Open opens a catalog, and brings it up to the current format. One of that
// format that cannot be written is opened for reading.
func Open(path string) (*DB, error) {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoIndex
	}
	db, format, err := openAs(path, writeMode)
	if err != nil && !isDamage(err) {
		db, format, err = openForReading(path, err)
	}
	if err != nil {
		return nil, err
	}
	if err := db.upgradeFrom(format); err != nil {
		_ = db.Close()
		return nil, err
	}
	return db, nil
}

// openForReading opens a catalog that could not be opened for writing. Every write then fails with that cause, such as
// a full disk. SQLite itself would say only that the connection is for reading.
func openForReading(path string, cause error) (*DB, int, error) {
	db, format, err := openAs(path, readMode)
	if isDamage(err) {
		return nil, 0, err
	}
	if err != nil {
		return nil, 0, cause // Reading needs the log's files, which the same cause kept from being made.
	}
	db.unwritable = cause
	return db, format, nil
}

// openAs opens a catalog in one mode, and reads its format.
func openAs(path string, m mode) (*DB, int, error) {
	db := connect(path, m)
	format, err := db.format()
	if err != nil {
		_ = db.Close()
		return nil, 0, err
	}
	return db, format, nil
}

// Close releases the connections.
func (db *DB) Close() error { return db.pool.Close() }

// mode is a way to open a database, as the driver spells it.
type mode string

const (
	createMode mode = "mode=rwc&_journal_mode=WAL"
	writeMode  mode = "mode=rw"
	readMode   mode = "mode=ro&readonly_shm=1"
)

// connectionOptions hold in every mode. Replaced files are unlinked right after
// a commit, so a commit must be durable, which takes synchronous=FULL.
const connectionOptions = "&_busy_timeout=60000&_synchronous=FULL&_mutex=no&_cache_size=-16000"

// connect returns a DB that makes its connections when they are first needed.
func connect(path string, m mode) *DB {
	source := url.URL{Scheme: "file", Path: path, RawQuery: string(m) + connectionOptions}
	c := &connector{source: source.String()}
	c.ConnectHook = func(conn *sqlite3.SQLiteConn) error { return configure(conn, m) }
	pool := sql.OpenDB(c)
	pool.SetMaxIdleConns(runtime.GOMAXPROCS(0) + 2)
	return &DB{pool: pool, path: path}
}

// configure sets what the driver has no option for.
func configure(conn *sqlite3.SQLiteConn, m mode) error {
	// On macOS, a plain fsync leaves the data in the drive's cache. Other systems ignore fullfsync.
	const pragmas = `PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 0; PRAGMA temp_store = MEMORY`
	if _, err := conn.Exec(pragmas, nil); err != nil {
		return err
	}
	if m == createMode {
		return nil // The new database is renamed, and must leave no log behind.
	}
	// A reader that cannot write to the folder needs the log's files to be there.
	return conn.SetFileControlInt("main", sqlite3.SQLITE_FCNTL_PERSIST_WAL, 1)
}

// connector lets database/sql use a driver that is not registered under a name.
type connector struct {
	sqlite3.SQLiteDriver
	source string
}

func (c *connector) Connect(context.Context) (driver.Conn, error) { return c.Open(c.source) }
func (c *connector) Driver() driver.Driver                        { return &c.SQLiteDriver }
