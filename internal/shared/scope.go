package shared

// This file turns a Scope into SQL.
//
// There are two ways to search within a scope. If it is broad, an index yields the best rows of the whole server, and
// each is tested until enough have passed. If it is narrow, that could go through most of the index, so the rows of the
// scope are listed and all of them are compared.
//
// In the statements, f is a row of vidx.files and p is a row of vidx.places. OFFSET 0 keeps the planner from merging a
// subquery into the query around it, and so fixes the order in which the two are run.

import (
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/vidx/vidx/internal/code/chunk"
)

// maxNarrowChunks is the size of the largest scope that is compared in full.
const maxNarrowChunks = 20_000

// Scope says where a Reader looks. Its zero value is everywhere.
type Scope struct {
	// Repos names the repositories. If it is empty, all are searched.
	Repos []string
	// KeepFile is asked once about each file of those repositories. If it is nil, all files are kept.
	KeepFile func(path, language string) bool
	// SeeFile is told of each of those files before KeepFile is asked about any. It may be nil.
	SeeFile func(path string)
	// PathsWith spares KeepFile and SeeFile the paths that contain none of these texts. If it is empty, they get all.
	PathsWith []string
	// Kinds lists the kinds of element, such as "function". If it is empty, all kinds are kept. It does not narrow
	// the fields Symbols, Summary and Path, whose documents are about whole files.
	Kinds []string
}

// sqlScope is a Scope in the form that statements need.
type sqlScope struct {
	repos   []string
	pathIDs []chunk.ID // It is nil if all paths are in the scope, and empty if none is.
	kinds   []string
	narrow  bool
	// These have all the chunks and file versions of a scope that is narrow because of its paths. They are nil for any
	// other.
	chunkIDs, versions []chunk.ID
}

// resolveScope works out which paths of the given repositories are in a scope, and whether the scope is narrow.
func (tx *tx) resolveScope(scope Scope, repos []Repo) sqlScope {
	resolved := sqlScope{kinds: scope.Kinds}
	chunks := 0
	for _, repo := range repos {
		resolved.repos = append(resolved.repos, repo.Name)
		chunks += repo.Chunks
	}
	resolved.narrow = chunks <= maxNarrowChunks
	if scope.KeepFile == nil {
		return resolved
	}
	var versions []chunk.ID
	resolved.pathIDs, versions = tx.keptFiles(resolved.repos, scope)
	// Listing the chunks once is much faster than finding them again for each statement.
	chunkIDs := queryValue[[]chunk.ID](tx, `
		SELECT ARRAY(
			SELECT chunk FROM unnest($1::bigint[]) v (id), LATERAL (
				SELECT chunk FROM vidx.places
				WHERE version = v.id AND (coalesce(cardinality($2::text[]), 0) = 0 OR kind = ANY($2)) OFFSET 0
			) p
			LIMIT $3)`, versions, scope.Kinds, maxNarrowChunks+1)
	resolved.narrow = len(chunkIDs) <= maxNarrowChunks
	if resolved.narrow {
		slices.Sort(chunkIDs)
		resolved.chunkIDs = append([]chunk.ID{}, slices.Compact(chunkIDs)...)
		resolved.versions = append([]chunk.ID{}, versions...)
	}
	return resolved
}

// keptFiles returns the ids of the paths that a scope keeps, which are never nil, and the file versions at them.
func (tx *tx) keptFiles(repos []string, scope Scope) (pathIDs, versions []chunk.ID) {
	// Each column comes as one array, which takes both sides a fraction of the time for as many rows.
	var paths [][]byte
	var languages []string
	var allPathIDs, allVersions []int64
	fields := func(*struct{}) []any { return []any{&paths, &languages, &allPathIDs, &allVersions} }
	queryRows(tx, fields, `
		SELECT array_agg(path), array_agg(language), array_agg(path_id), array_agg(version)
		FROM vidx.files WHERE repo = ANY($1) AND path LIKE ANY($2)`, repos, likePatterns(scope.PathsWith))
	pathIDs = []chunk.ID{}
	if tx.err != nil {
		return pathIDs, nil
	}
	if scope.SeeFile != nil {
		for _, path := range paths {
			scope.SeeFile(string(path))
		}
	}
	for i, path := range paths {
		if scope.KeepFile(string(path), languages[i]) {
			pathIDs = append(pathIDs, chunk.ID(allPathIDs[i]))
			versions = append(versions, chunk.ID(allVersions[i]))
		}
	}
	return pathIDs, versions
}

// likePatterns returns patterns of LIKE for the paths that have any of some texts, or for all paths if there are none.
func likePatterns(texts []string) [][]byte {
	if len(texts) == 0 {
		texts = []string{""}
	}
	var patterns [][]byte
	for _, text := range texts {
		escaped := strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`).Replace(text)
		patterns = append(patterns, []byte("%"+escaped+"%"))
	}
	return patterns
}

// args returns the parameters of the scope's SQL together with a statement's own.
func (s sqlScope) args(own pgx.NamedArgs) pgx.NamedArgs {
	args := pgx.NamedArgs{
		"repos": s.repos, "paths": s.pathIDs, "kinds": s.kinds, "scope": s.chunkIDs, "versions": s.versions,
	}
	maps.Copy(args, own)
	return args
}

// hasFile returns the condition that the file f is in the scope.
//
// Appending an empty text and adding 0 keep any index from serving this condition. The planner must then start from
// the statement's other condition, which selects far fewer rows.
func (s sqlScope) hasFile() string {
	condition := `f.repo || '' = ANY(@repos)`
	if s.pathIDs != nil {
		condition += ` AND f.path_id + 0 = ANY(@paths)`
	}
	return condition
}

// hasPlace returns the condition that the place p, in the file f, is in the scope.
func (s sqlScope) hasPlace() string {
	condition := s.hasFile()
	if len(s.kinds) > 0 {
		condition += ` AND p.kind = ANY(@kinds)`
	}
	return condition
}

// placesWhere returns the FROM and WHERE clauses for the places in the scope that meet a condition. An index should
// serve that condition.
func (s sqlScope) placesWhere(condition string) string {
	return `FROM vidx.files f JOIN vidx.places p USING (version) WHERE ` + condition + ` AND ` + s.hasPlace()
}

// documentsWhere returns a query for the ids of a field's documents in the scope that meet a condition.
func (s sqlScope) documentsWhere(field Field, condition string) string {
	selectID := `SELECT ` + idColumn(field) + ` AS id `
	if isOfChunks(field) {
		return selectID + s.placesWhere(condition)
	}
	return selectID + `FROM vidx.files f WHERE ` + condition + ` AND ` + s.hasFile()
}

// allDocuments returns a query for the ids of all of a field's documents in the scope, some more than once.
func (s sqlScope) allDocuments(field Field) string {
	if s.pathIDs != nil {
		return s.documentsWhere(field, `f.path_id = ANY(@paths)`)
	}
	return s.documentsWhere(field, `f.repo = ANY(@repos)`)
}

// documentArray returns allDocuments as an array, for ANY. The ids are then looked up in one pass over an index, in
// half the time of a join.
func (s sqlScope) documentArray(field Field) string {
	if s.chunkIDs == nil {
		return `ARRAY(` + s.allDocuments(field) + `)`
	}
	return unplanned(listOf(field))
}

// unplanned hides a parameter with many ids from the planner, which would spend longer on estimating the rows of each
// than it takes to read them.
func unplanned(parameter string) string { return `(SELECT ` + parameter + `::bigint[])::bigint[]` }

// listOf returns the parameter that has a field's documents, if the scope is narrow because of its paths.
func listOf(field Field) string {
	switch field {
	case Symbols, Summary:
		return `@versions`
	case Path:
		return `@paths`
	default:
		return `@scope`
	}
}

func isOfChunks(field Field) bool { return field == Code || field == Description }

// hasDocument returns the condition that the document whose id is in the given column is in the scope. Without the
// OFFSET, the planner might list the whole scope to test it.
func (s sqlScope) hasDocument(field Field, column string) string {
	if s.chunkIDs != nil {
		return column + ` + 0 = ANY(` + listOf(field) + `)` // Adding 0 keeps the planner from looking up each id.
	}
	sameID := idColumn(field) + ` = ` + column
	return `EXISTS (` + s.documentsWhere(field, sameID) + ` OFFSET 0)`
}

// idColumn returns the column of a file f or a place p that holds the id of its document in a field.
func idColumn(field Field) string {
	switch field {
	case Symbols, Summary:
		return "f.version"
	case Path:
		return "f.path_id"
	default:
		return "p.chunk"
	}
}
