package catalog

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/vidx/vidx/internal/record"
)

// Tx is a transaction, for one goroutine. Like a bufio.Writer it keeps its first
// error: from then on its methods do nothing and return zero values, and Read or
// Write returns the error. So act on what a Tx said only once that call is back.
type Tx struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	err        error
}

// errMalformed is a row that SQLite can read and vidx cannot.
var errMalformed = errors.New("a row is malformed")

// Statements get no context: with one, the driver starts a goroutine for every row.
func (c *DB) transact(begin string, f func(*Tx) error) error {
	conn, err := c.db.Conn(context.Background())
	if err != nil {
		return c.explain(err)
	}
	tx := &Tx{conn: conn, statements: map[string]*sql.Stmt{}}
	committed := false
	defer func() {
		for _, s := range tx.statements {
			_ = s.Close()
		}
		if !committed { // closing the connection rolls back, whatever state it is in
			_ = conn.Raw(func(any) error { return driver.ErrBadConn })
		}
		_ = conn.Close()
	}()
	if tx.script(begin); tx.err == nil {
		tx.fail(f(tx))
	}
	tx.script(`COMMIT`)
	if committed = tx.err == nil; errors.Is(tx.err, errMalformed) {
		return c.damaged(tx.err)
	}
	return c.explain(tx.err)
}

// Err returns the first error, for a caller that must act on an answer before the transaction ends.
func (tx *Tx) Err() error { return tx.err }

func (tx *Tx) fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

func (tx *Tx) malformed(cause error) {
	if cause != nil {
		tx.fail(fmt.Errorf("%w: %w", errMalformed, cause))
	}
}

func (tx *Tx) script(statements string) {
	if tx.err == nil {
		_, tx.err = tx.conn.ExecContext(context.Background(), statements)
	}
}

func (tx *Tx) prepare(query string) *sql.Stmt {
	if tx.err == nil && tx.statements[query] == nil {
		s, err := tx.conn.PrepareContext(context.Background(), query)
		if tx.err = err; err == nil {
			tx.statements[query] = s
		}
	}
	return tx.statements[query]
}

// exec returns the number of rows changed, and the last one inserted.
func (tx *Tx) exec(query string, args ...any) (changed int, inserted int64) {
	s := tx.prepare(query)
	if tx.err != nil {
		return 0, 0
	}
	result, err := s.Exec(args...)
	if tx.err = err; err != nil {
		return 0, 0
	}
	n, _ := result.RowsAffected() // this driver has no error to give for either
	inserted, _ = result.LastInsertId()
	return int(n), inserted
}

// rows returns a T for each row, scanned into the fields that columns names.
func rows[T any](tx *Tx, columns func(*T) []any, query string, args ...any) (all []T) {
	s := tx.prepare(query)
	if tx.err != nil {
		return nil
	}
	r, err := s.Query(args...)
	if tx.err = err; err != nil {
		return nil
	}
	defer r.Close()
	for tx.err == nil && r.Next() {
		var row T
		tx.malformed(r.Scan(columns(&row)...))
		all = append(all, row)
	}
	if tx.fail(r.Err()); tx.err != nil {
		return nil
	}
	return all
}

func column[T any](tx *Tx, query string, args ...any) []T {
	return rows(tx, func(v *T) []any { return []any{v} }, query, args...)
}

// value returns the one value that a query selects, or zero if it selects none.
func value[T any](tx *Tx, query string, args ...any) T { return first(column[T](tx, query, args...)) }

func first[T any](s []T) (v T) {
	if len(s) > 0 {
		v = s[0]
	}
	return v
}

// numbers returns the set that a query selects. It goes through one string,
// since the driver takes several times as long to hand over as many rows.
func (tx *Tx) numbers(query string, args ...any) *record.Set {
	set := roaring.New()
	text := value[string](tx, `WITH q(n) AS (`+query+`) SELECT coalesce(group_concat(n, ' '), '') FROM q`, args...)
	for field := range strings.FieldsSeq(text) {
		n, err := strconv.ParseUint(field, 10, 32)
		tx.malformed(err)
		set.Add(uint32(n))
	}
	return set
}

// list passes numbers to a statement, which reads them as "IN (SELECT value FROM json_each(?))".
func list[T ~int64 | ~uint32](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...)) //nolint:errchkjson // integers
	return string(text)
}
