package catalog

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"strings"
)

// View reads what one state of the index holds. It is for one goroutine.
//
// Like a bufio.Writer, a transaction keeps its first error. From then on its
// methods do nothing and return zero values, and the call that began it returns
// the error. So act on an answer only once that call is back, or ask Err first.
type View struct{ session *session }

// ReadTx is a View that also reads which files the index consists of.
type ReadTx struct{ View }

// WriteTx is a transaction that can write.
type WriteTx struct{ ReadTx }

// Err returns the first error, for a caller that must act on an answer before the transaction ends.
func (v View) Err() error { return v.session.err }

// Read runs f on one consistent state. It never waits for a writer.
func (db *DB) Read(f func(ReadTx) error) error { return db.transact(`BEGIN`, f) }

// Write runs f in a transaction, and commits it unless something failed.
func (db *DB) Write(f func(WriteTx) error) error {
	if db.unwritable != nil {
		return db.unwritable
	}
	db.writing.Lock()
	defer db.writing.Unlock()
	return db.transact(`BEGIN IMMEDIATE`, func(tx ReadTx) error { return f(WriteTx{tx}) })
}

func (db *DB) transact(begin string, f func(ReadTx) error) error {
	if db.draft != nil {
		return db.inDraft(f)
	}
	conn, err := db.pool.Conn(context.Background())
	if err != nil {
		return db.explain(err)
	}
	s := &session{conn: conn, statements: map[string]*sql.Stmt{}}
	defer s.close()

	s.run(begin)
	if s.err != nil {
		return db.explain(s.err)
	}
	s.fail(f(ReadTx{View{s}}))
	s.run(`COMMIT`)
	s.committed = s.err == nil
	return db.explain(s.err)
}

// session is the connection and the state of one transaction. Its statements get
// no context that can end, because the driver would then start a goroutine for every row.
type session struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	err        error
	committed  bool
	// redirect rewrites the statements of a draft. It is nil otherwise.
	redirect *strings.Replacer
}

// close gives the connection back, and rolls back what was not committed.
func (s *session) close() {
	for _, statement := range s.statements {
		_ = statement.Close()
	}
	if !s.committed {
		// This makes the pool close the connection, which rolls back whatever state it is in.
		_ = s.conn.Raw(func(any) error { return driver.ErrBadConn })
	}
	_ = s.conn.Close()
}

// fail keeps an error, unless it is nil or there is one already.
func (s *session) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// malformed is fail for an error that shows the catalog to be damaged.
func (s *session) malformed(cause error) {
	if cause != nil {
		s.fail(fmt.Errorf("%w: %w", errMalformed, cause))
	}
}

// run runs statements that take no arguments.
func (s *session) run(script string) {
	if s.err != nil {
		return
	}
	_, err := s.conn.ExecContext(context.Background(), script)
	s.fail(err)
}

// prepare compiles a statement once for each transaction. It returns nil if the transaction has failed.
func (s *session) prepare(query string) *sql.Stmt {
	if s.err != nil {
		return nil
	}
	if statement, ok := s.statements[query]; ok {
		return statement
	}
	statement, err := s.conn.PrepareContext(context.Background(), query)
	if err != nil {
		s.fail(err)
		return nil
	}
	s.statements[query] = statement
	return statement
}

// outcome is what a statement that writes has done.
type outcome struct {
	changed  int   // This is the number of rows.
	inserted int64 // This is the id of the last row that was inserted.
}

// exec runs a statement that writes.
func (tx WriteTx) exec(query string, args ...any) outcome {
	if tx.session.redirect != nil {
		query = tx.session.redirect.Replace(query)
	}
	statement := tx.session.prepare(query)
	if statement == nil {
		return outcome{}
	}
	result, err := statement.Exec(args...)
	if err != nil {
		tx.session.fail(err)
		return outcome{}
	}
	// This driver has no error to give for either.
	changed, _ := result.RowsAffected()
	inserted, _ := result.LastInsertId()
	return outcome{changed: int(changed), inserted: inserted}
}
