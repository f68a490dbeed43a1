package shared

import (
	"context"
	"fmt"
	"time"
)

// Repo is a pushed repository.
type Repo struct {
	Name     string    `json:"name"`
	Commit   string    `json:"commit"`
	Model    string    `json:"model"`
	Files    int       `json:"files"`
	Chunks   int       `json:"chunks"`
	Pushed   time.Time `json:"pushed"`
	identity string
}

func (tx *tx) repos() []Repo {
	return rows(tx, func(r *Repo) []any {
		return []any{&r.Name, &r.Commit, &r.Model, &r.identity, &r.Files, &r.Chunks, &r.Pushed}
	},
		`SELECT * FROM vidx.repos ORDER BY name`)
}

// List returns the repositories, by name.
func (db *DB) List(ctx context.Context) ([]Repo, error) {
	repos := []Repo{}
	err := db.read(ctx, func(tx *tx) { repos = append(repos, tx.repos()...) })
	return repos, err
}

func noSuchRepo(name string) error {
	return fmt.Errorf(`no repository is named %q; "vidx shared list" names them`, name)
}

// Remove takes a repository's paths away. Its content stays until GC.
func (db *DB) Remove(ctx context.Context, name string) error {
	if db.version == 0 {
		return noSuchRepo(name)
	}
	return db.write(ctx, func(tx *tx) {
		if tx.exec(`DELETE FROM vidx.repos WHERE name = $1`, name) == 0 {
			tx.fail(noSuchRepo(name))
		}
		tx.exec(`DELETE FROM vidx.files WHERE repo = $1`, name)
	})
}

// Collected counts what GC removed.
type Collected struct {
	Chunks   int `json:"chunks"`
	Versions int `json:"file_versions"`
	Models   int `json:"models"`
}

// GC removes the content and the models that no repository has. It waits for pushes under way.
func (db *DB) GC(ctx context.Context) (c Collected, err error) {
	if db.version == 0 {
		return c, nil
	}
	err = db.maintain(ctx, func(tx *tx) {
		tx.exec(`SELECT pg_advisory_xact_lock($1)`, lockPushing)
		orphans := func(table, which, parent, key string) int {
			return tx.exec(fmt.Sprintf(`DELETE FROM vidx.%s o WHERE %s NOT EXISTS (SELECT FROM vidx.%s WHERE %s)`, table, which, parent, key))
		}
		c.Versions = orphans("versions", "", "files", "version = o.id")
		orphans("places", "", "versions", "id = o.version")
		orphans("summaries", "", "versions", "outline = o.id")
		c.Chunks = orphans("chunks", "", "places", "chunk = o.id")
		orphans("descriptions", "", "chunks", "id = o.id")
		orphans("documents", "field IN ('c', 'd') AND", "chunks", "id = o.id")
		orphans("documents", "field IN ('s', 'm') AND", "versions", "id = o.id")
		orphans("documents", "field = 'p' AND", "files", "path_id = o.id")
		tx.exec(`DELETE FROM vidx.terms; INSERT INTO vidx.terms SELECT word, ndoc FROM ts_stat('SELECT terms FROM vidx.documents') WHERE ndoc > 1;
			DELETE FROM vidx.fields; INSERT INTO vidx.fields SELECT field, count(*), sum(length) FROM vidx.documents GROUP BY field`)
		for _, s := range tx.spaces(``) {
			orphans(s.table(), "", "chunks", "id = o.chunk")
		}
		for _, s := range tx.spaces(`WHERE identity NOT IN (SELECT identity FROM vidx.repos)`) {
			tx.exec(`DROP TABLE vidx.` + s.table())
			c.Models += tx.exec(`DELETE FROM vidx.models WHERE id = $1`, s.id)
		}
	})
	return c, err
}
