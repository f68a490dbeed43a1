package catalog

// A draft is a transaction in which the ordinary statements that publish files can run on a catalog that cannot be
// written. SQLite looks a name up among a connection's temporary tables and views first, and those are in memory. So
// for the table chunks, a draft has
//
//	main.chunks       the stored rows
//	temp.new_chunks   the rows that the draft has added, with the same indexes, and with numbers that go on from there
//	temp.chunks       a view of both, which every query then reads without knowing
//
// An INSERT is turned to the table of new rows, because one on a view would not tell the number of its row. Small
// tables are simply copied. A draft is never committed, and its connection is closed when it ends.
//
// A query is always right in a draft. It is also fast, unless one SELECT both aggregates and joins, since SQLite
// then reads the views whole. Such a query is split with the constant "apart", in select.go.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var errDraftEnded = errors.New("the draft has ended")

// Draft calls f with the present state as a catalog of its own, for one goroutine. What f publishes there is seen by
// its later reads, and is forgotten when it returns.
func (db *DB) Draft(f func(*DB) error) error {
	err := db.transact(`BEGIN`, func(tx ReadTx) error {
		tx.hideTables()
		if err := f(&DB{path: db.path, draft: tx.session}); err != nil {
			return err
		}
		return errDraftEnded
	})
	if errors.Is(err, errDraftEnded) {
		return nil
	}
	return err
}

// inDraft is transact for a draft, all of whose reads and writes are one transaction.
func (db *DB) inDraft(f func(ReadTx) error) error {
	db.draft.fail(f(ReadTx{View{db.draft}}))
	return db.draft.err
}

// definition is the statement that makes a table, an index or a view.
type definition struct{ kind, table, sql string }

func (v View) definitions() []definition {
	fields := func(d *definition) []any { return []any{&d.kind, &d.table, &d.sql} }
	return selectRows(v, fields, `
		SELECT type, tbl_name, sql FROM main.sqlite_schema
		WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' ORDER BY rowid`)
}

// hideTables puts temporary tables and views in front of all the tables that publishing writes to.
func (v View) hideTables() {
	copied := []string{"meta", "checkouts", "tallies", "segments"}
	writtenByModels := []string{"descriptions", "summaries", "spaces", "vectors"}

	var script strings.Builder
	var redirections []string
	for _, d := range v.definitions() {
		stored := "main." + d.table
		switch {
		case slices.Contains(writtenByModels, d.table):
		case d.kind == "index":
			script.WriteString(strings.NewReplacer(" INDEX ", " INDEX new_", " ON ", " ON new_").Replace(d.sql) + ";")
		case slices.Contains(copied, d.table):
			script.WriteString(strings.Replace(d.sql, "TABLE ", "TEMP TABLE ", 1))
			fmt.Fprintf(&script, "; INSERT INTO temp.%s SELECT * FROM %s;", d.table, stored)
		default:
			script.WriteString(strings.Replace(d.sql, "TABLE ", "TEMP TABLE new_", 1))
			fmt.Fprintf(&script, "; CREATE TEMP VIEW %s AS SELECT * FROM new_%[1]s UNION ALL SELECT * FROM %s%s;",
				d.table, stored, unlessRemoved(d.table))
			redirections = append(redirections, "INTO "+d.table, "INTO new_"+d.table)
		}
	}
	v.session.run(script.String() + draftChanges)
	v.session.redirect = strings.NewReplacer(redirections...)
}

func unlessRemoved(table string) string {
	if table != "files" {
		return ""
	}
	return ` f WHERE NOT EXISTS (SELECT 1 FROM removed_files r WHERE r.checkout = f.checkout AND r.path = f.path)`
}

// draftChanges carries on the numbering, and handles the statements that change stored rows. Only paths are ever
// deleted by a publish. When a file document was retired, and whether a version has lost its key, matters to no reader.
const draftChanges = `
	INSERT INTO temp.sqlite_sequence SELECT 'new_' || name, seq FROM main.sqlite_sequence;
	CREATE TEMP TABLE removed_files (checkout INTEGER, path TEXT, PRIMARY KEY (checkout, path)) WITHOUT ROWID;
	CREATE TEMP TRIGGER remove_file INSTEAD OF DELETE ON temp.files BEGIN
		DELETE FROM new_files WHERE checkout = old.checkout AND path = old.path;
		INSERT OR IGNORE INTO removed_files VALUES (old.checkout, old.path);
	END;
	CREATE TEMP TRIGGER keep_doc INSTEAD OF UPDATE ON temp.docs BEGIN SELECT 0; END;
	CREATE TEMP TRIGGER keep_version INSTEAD OF UPDATE ON temp.versions BEGIN SELECT 0; END`
