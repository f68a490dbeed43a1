package e2e

import (
	"database/sql"
	"strings"
	"testing"
)

func TestEmbeddingTakesTheUrgentFirst(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	write := func(path, name string) { r.write(path, goFile(name, 10*batch)) }
	write("m/testdata/rows.go", "data")
	write("a/pool_test.go", "test")
	write("z/pool.go", "source")
	r.commit()
	write("b/recent_test.go", "recent")
	r.commit()
	r.sh("git switch -qc topic")
	write("y/topic_test.go", "branch")
	r.commit()
	write("c/uncommitted.go", "uncommitted")
	r.sync()
	equal(t, "order", r.embeddingOrder(),
		"c/uncommitted.go y/topic_test.go b/recent_test.go z/pool.go a/pool_test.go m/testdata/rows.go")

	// The one commit of a shallow clone seems to have added every file, which says nothing.
	shallow := r.beside("shallow")
	r.run("git", "clone", "-q", "--depth", "1", "file://"+r.Dir, shallow.Dir)
	shallow.sync()
	order := strings.Fields(shallow.embeddingOrder())
	equal(t, "first in a shallow clone", order[0], "z/pool.go")
	equal(t, "last in a shallow clone", order[4], "m/testdata/rows.go")
}

// embeddingOrder lists the files by the mean of their chunks' rows, which a request that comes late hardly moves.
func (r repo) embeddingOrder() string {
	const query = `
		SELECT group_concat(path, ' ' ORDER BY mean) FROM (
			SELECT path, avg(row) AS mean FROM files JOIN places USING (version) JOIN vectors USING (chunk)
			GROUP BY path)`
	db, err := sql.Open("sqlite3", "file:"+r.index("catalog.db")+"?mode=ro")
	check(r.t, err)
	defer db.Close()
	var order string
	check(r.t, db.QueryRow(query).Scan(&order))
	return order
}
