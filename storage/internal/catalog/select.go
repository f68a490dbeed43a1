package catalog

// This file has the ways to run a query and to pass values to it.

import (
	"strconv"
	"strings"
	"time"

	"github.com/vidx/vidx/internal/disk/num"
)

// selectRows returns a T for each row of a query. The columns are scanned into
// the fields to which the given function points.
func selectRows[T any](v View, fields func(*T) []any, query string, args ...any) []T {
	s := v.session
	statement := s.prepare(query)
	if statement == nil {
		return nil
	}
	rows, err := statement.Query(args...)
	if err != nil {
		s.fail(err)
		return nil
	}
	defer rows.Close()

	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			s.malformed(err)
			return nil
		}
		all = append(all, row)
	}
	if err := rows.Err(); err != nil {
		s.fail(err)
		return nil
	}
	return all
}

// selectColumn returns the values of a query that has one column.
func selectColumn[T any](v View, query string, args ...any) []T {
	return selectRows(v, func(value *T) []any { return []any{value} }, query, args...)
}

// selectValue returns the one value that a query selects, or zero if it selects none.
func selectValue[T any](v View, query string, args ...any) T {
	return firstOrZero(selectColumn[T](v, query, args...))
}

// selectSet returns the numbers that a query selects. They come as one string,
// because the driver takes several times as long to hand over as many rows.
func selectSet[N num.Small](v View, query string, args ...any) *num.Set[N] {
	joined := `WITH q(n) AS (` + query + apart + `) SELECT coalesce(group_concat(n, ' '), '') FROM q`
	set := num.SetOf[N]()
	for field := range strings.FieldsSeq(selectValue[string](v, joined, args...)) {
		n, err := strconv.ParseUint(field, 10, 32)
		v.session.malformed(err)
		set.Add(N(n))
	}
	return set
}

func firstOrZero[T any](all []T) T {
	if len(all) == 0 {
		var zero T
		return zero
	}
	return all[0]
}

// apart ends a subquery whose rows are aggregated. It keeps SQLite from merging the two, after which it could not use
// the indexes behind a draft's views.
const apart = ` LIMIT -1`

// inList follows a column in a statement, and tests it against an argument that list has made.
const inList = ` IN (SELECT value FROM json_each(?))`

// list makes one argument of any number of integers: a JSON array, which json_each reads.
func list[T ~int64 | ~uint32](values []T) string {
	text := []byte{'['}
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(value), 10)
	}
	return string(append(text, ']'))
}

// unixTime scans a column of seconds into a time.Time.
type unixTime struct{ to *time.Time }

func (t unixTime) Scan(column any) error {
	seconds, _ := column.(int64)
	*t.to = time.Unix(seconds, 0)
	return nil
}
