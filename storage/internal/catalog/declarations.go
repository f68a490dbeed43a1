package catalog

// This file finds the elements of a checkout by their names.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
)

// Declaration is an element in a file of a checkout.
type Declaration struct {
	chunk.Element
	File File
}

// Declarations returns the elements of a checkout that have a name, in any letter case. They are in no order.
func (v View) Declarations(checkout, name string) []Declaration {
	fields := func(d *Declaration) []any {
		return []any{
			&d.Line, &d.Start, &d.End, &d.ChunkStart, &d.Kind, &d.Name, &d.Symbol,
			&d.File.Path, &d.File.Stamp, &d.File.Doc, &d.File.Version, &d.File.Language, &d.File.Note,
		}
	}
	const query = `
		SELECT e.line, e.start_line, e.end_line, e.place, e.kind, e.name, e.symbol,
			f.path, f.stamp, f.doc, f.version, f.language, f.note
		FROM elements e CROSS JOIN docs d CROSS JOIN files f
		WHERE e.name = ? COLLATE NOCASE AND d.version = e.version
		AND f.checkout = ` + checkoutID + ` AND f.path = d.path AND f.doc = d.num`
	return selectRows(v, fields, query, name, checkout)
}

// DeclaredNames returns the names of the elements of all file versions, live or retired. Of names that differ only in
// letter case, it returns one.
func (v View) DeclaredNames() []string {
	const query = `
		SELECT coalesce(group_concat(name, char(10)), '')
		FROM (SELECT DISTINCT name COLLATE NOCASE AS name FROM elements)`
	return strings.FieldsFunc(selectValue[string](v, query), func(r rune) bool { return r == '\n' })
}
