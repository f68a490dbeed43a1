// Package shared keeps a team's index in PostgreSQL with pgvector: content once,
// by its hash, and for each repository the paths of one commit.
//
// Content is only ever added, and nothing leads to it until a repository's paths
// change, in one transaction. So a push that is killed leaves the previous state
// visible. Only GC removes content, and never during a push. No error holds a password.
package shared

import (
	"context"
	_ "embed" // for the schema
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

//go:embed schema.sql
var schema string

// migrations()[n] takes the schema from version n to n+1. Entries are only ever added.
func migrations() []string { return []string{schema} }

// Advisory locks. The first two bytes are "vi".
const (
	lockWriting  = 0x7669_0001 // for a transaction that adds content
	lockPushing  = 0x7669_0002 // shared by pushes; GC has it alone
	lockIndexing = 0x7669_0003
)

const connectTime = 5 * time.Second

// DB is one connection, for one goroutine.
type DB struct {
	conn    *pgx.Conn
	version int // of the schema; 0 before the first push
}

// Connect takes a URL or libpq's keywords. What that leaves out comes from libpq's variables and files.
func Connect(ctx context.Context, url string) (*DB, error) {
	if url == "" {
		return nil, errors.New("there is no shared index; set vidx.sharedUrl to a PostgreSQL URL")
	}
	config, err := pgx.ParseConfig(url)
	// pgx's message quotes the URL. An unescaped / in a password makes a database name of the rest.
	if err != nil || strings.Contains(config.Database+config.Host, "@") {
		return nil, errors.New("vidx.sharedUrl is not a PostgreSQL URL such as postgres://user@host/database")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTime
	}
	db := &DB{}
	if db.conn, err = pgx.ConnectConfig(ctx, config); err != nil {
		lines := strings.Split(errors.Unwrap(err).Error(), "\n") // one for each attempt
		return nil, fmt.Errorf("cannot reach the shared index: %s", strings.TrimSpace(lines[len(lines)-1]))
	}
	err = db.transact(ctx, pgx.TxOptions{AccessMode: pgx.ReadOnly}, func(tx *tx) { db.version = tx.version() })
	if err == nil && db.version > len(migrations()) {
		err = fmt.Errorf("the shared index has version %d, from a newer vidx, and this one reads up to %d; upgrade vidx", db.version, len(migrations()))
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// Close ends the connection, which frees its locks.
func (db *DB) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = db.conn.Close(ctx) // all that counts is committed
}

func (tx *tx) version() int {
	if !value[bool](tx, `SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = 'vidx' AND tablename = 'version')`) {
		return 0
	}
	return value[int](tx, `SELECT version FROM vidx.version`)
}

func (db *DB) migrate(ctx context.Context) error {
	if db.version == len(migrations()) {
		return nil
	}
	db.version = len(migrations())
	return db.write(ctx, func(tx *tx) {
		from := tx.version()
		if from == 0 {
			if value[bool](tx, `SELECT to_regnamespace('vidx') IS NULL`) {
				tx.exec(`CREATE SCHEMA vidx`)
			}
			tx.exec(`CREATE TABLE vidx.version AS SELECT 0 AS version`)
		}
		for _, step := range migrations()[min(from, db.version):] {
			tx.exec(step + `; UPDATE vidx.version SET version = version + 1`)
		}
	})
}

// read runs f on one state. Before the first push there is none, and f does not run.
func (db *DB) read(ctx context.Context, f func(*tx)) error {
	if db.version == 0 {
		return nil
	}
	return db.transact(ctx, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, f)
}

// write runs f while no other writer does, so what f finds missing stays so.
func (db *DB) write(ctx context.Context, f func(*tx)) error {
	return db.transact(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx *tx) {
		tx.exec(`SELECT pg_advisory_xact_lock($1)`, lockWriting)
		f(tx)
	})
}

// maintain runs f beside other writers.
func (db *DB) maintain(ctx context.Context, f func(*tx)) error {
	return db.transact(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, f)
}
