package catalog

import "github.com/vidx/vidx/internal/disk/num"

// Doc is a file document: a file version at one path, with what a search can match of it.
type Doc struct {
	Num      num.Doc
	Version  num.Version
	Path     string
	Language string
	Symbols  string // These are the names of its elements, with commas between them.
	Summary  string // It was written by a model, or is empty.
}

// Docs returns file documents, by rising number.
func (v View) Docs(docs []num.Doc) []Doc {
	fields := func(d *Doc) []any { return []any{&d.Num, &d.Version, &d.Path, &d.Language, &d.Symbols, &d.Summary} }
	const query = `
		SELECT num, version, path, language,
			(SELECT coalesce(group_concat(DISTINCT name), '')
				FROM (SELECT name FROM places p WHERE p.version = d.version` + apart + `)),
			coalesce(s.text, '')
		FROM docs d JOIN versions v ON v.id = d.version LEFT JOIN summaries s ON s.outline = v.outline
		WHERE num` + inList + ` ORDER BY num`
	return selectRows(v, fields, query, list(docs))
}

// DocVersion returns the file version of a file document.
func (v View) DocVersion(doc num.Doc) num.Version {
	return selectValue[num.Version](v, `SELECT version FROM docs WHERE num = ?`, doc)
}

// AllDocs returns every file document that the catalog holds, live or retired.
func (tx ReadTx) AllDocs() *num.DocSet { return selectSet[num.Doc](tx.View, `SELECT num FROM docs`) }
