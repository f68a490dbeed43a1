package shared

// Where a search looks. A broad scope is tested row by row as an index yields its
// best. A narrow one, or one that starves the index, is listed and compared in full.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/vidx/vidx/internal/record"
	"github.com/vidx/vidx/internal/search"
)

const narrowChunks = 12_000

type scope struct {
	repos    []string
	paths    []record.ID // nil: all
	versions []record.ID
	kinds    []string
	narrow   bool
}

type file struct {
	language string
	path     []byte
	pathID   record.ID
	version  record.ID
	chunks   int
}

func (tx *tx) scope(repos []Repo, filter search.Filter) (in scope, warnings []string) {
	chunks := 0
	for _, r := range repos {
		in.repos, chunks = append(in.repos, r.Name), chunks+r.Chunks
	}
	if in.kinds = filter.Kinds; filter.ByFile() {
		sieve := filter.Sieve()
		chunks, in.paths, in.versions = 0, []record.ID{}, []record.ID{}
		for _, f := range rows(tx, func(f *file) []any { return []any{&f.path, &f.language, &f.pathID, &f.version, &f.chunks} },
			`SELECT path, language, path_id, version, chunks FROM vidx.files JOIN vidx.versions ON id = version WHERE repo = ANY($1)`, in.repos) {
			if sieve.Passes(string(f.path), f.language) {
				in.paths, in.versions, chunks = append(in.paths, f.pathID), append(in.versions, f.version), chunks+f.chunks
			}
		}
		warnings = sieve.Warnings(len(in.paths))
	}
	in.narrow = chunks <= narrowChunks
	return in, warnings
}

func (in scope) args() pgx.NamedArgs {
	return pgx.NamedArgs{"repos": in.repos, "paths": in.paths, "versions": in.versions, "kinds": in.kinds}
}

// from returns the files, as f, and with places their places, as p. It ends in a WHERE clause.
func (in scope) from(places bool) string {
	from, where := `FROM vidx.files f`, []string{`f.repo = ANY(@repos)`}
	if in.paths != nil {
		where = append(where, `f.path_id = ANY(@paths) AND f.version = ANY(@versions)`)
	}
	if places {
		if from += ` JOIN vidx.places p USING (version)`; len(in.kinds) > 0 {
			where = append(where, `p.kind = ANY(@kinds)`)
		}
	}
	return from + ` WHERE ` + strings.Join(where, ` AND `)
}

// key returns the column that has the ids of a field's documents.
func (f field) key() string {
	return cmp.Or(map[field]string{symbols: "f.version", summary: "f.version", pathWords: "f.path_id"}[f], "p.chunk")
}

// members selects the ids of a field's documents in the scope.
func (in scope) members(f field) string {
	return `SELECT ` + f.key() + ` ` + in.from(slices.Contains([]field{code, description}, f))
}

// test is the condition that one id is among them. OFFSET keeps the planner from listing them all.
func (in scope) test(f field, id string) string {
	return `EXISTS (` + in.members(f) + ` AND ` + f.key() + ` = ` + id + ` OFFSET 0)`
}
