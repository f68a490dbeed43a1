package shared

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/storage"
)

// scopeFiles has the files of two repositories. Each file is one chunk whose name starts with "Item", and each has
// "item" in its path and "common" in its text. The chunk ItemBoth is in both repositories, and the path item/own.go has
// another chunk in each.
var scopeFiles = map[string]tree{
	"one": {
		"item/own.go":   function("ItemOne"),
		"item/both.go":  function("ItemBoth"),
		"docs/item.md":  "# ItemNotes\n\nThis is common.\n",
		"item/types.go": "type ItemType struct {\n\tcommon int\n}\n",
	},
	"two": {
		"item/own.go":  function("ItemTwo"),
		"item/copy.go": function("ItemBoth"),
	},
}

func keepPrefix(prefix string) func(path, language string) bool {
	return func(path, _ string) bool { return strings.HasPrefix(path, prefix) }
}

func TestScopeHoldsInEveryMethod(t *testing.T) {
	s := newServer(t)
	// This chunk is still stored, but is in no repository.
	s.push("one", newCommit(t, tree{"item/old.go": function("ItemOld")}))
	var all []Place
	collect := func(r *Reader) { all = append(all, r.Places(r.KnownIDs(math.MinInt64, math.MaxInt64, 100))...) }
	s.read(Scope{}, collect)
	// The vectors of the first repository are in the HNSW index, and those of the second are not.
	s.push("one", newCommit(t, scopeFiles["one"]))
	check(t, s.connect().Index(t.Context()))
	s.push("two", newCommit(t, scopeFiles["two"]))
	s.read(Scope{}, collect)

	ofOne := []string{"one docs/item.md", "one item/both.go", "one item/own.go", "one item/types.go"}
	ofTwo := []string{"two item/copy.go", "two item/own.go"}
	everywhere := slices.Concat(ofOne, ofTwo)
	cases := []struct {
		name  string
		scope Scope
		// These are the files in the scope, and those of them whose chunk has a kind in the scope.
		files, places []string
	}{
		{"everywhere", Scope{}, everywhere, everywhere},
		{"a repository", Scope{Repos: []string{"two"}}, ofTwo, ofTwo},
		{"a folder", Scope{KeepFile: keepPrefix("docs/")}, ofOne[:1], ofOne[:1]},
		{
			"a language", Scope{KeepFile: func(_, language string) bool { return language == "go" }},
			everywhere[1:], everywhere[1:],
		},
		{"a kind", Scope{Kinds: []string{"section"}}, everywhere, ofOne[:1]},
		{
			"a path that both have, in one", Scope{Repos: []string{"two"}, KeepFile: keepPrefix("item/own")},
			ofTwo[1:], ofTwo[1:],
		},
		{
			"all three", Scope{Repos: []string{"one"}, KeepFile: keepPrefix("item/"), Kinds: []string{"function"}},
			ofOne[1:], ofOne[1:3],
		},
		{
			"a text in the path", Scope{KeepFile: keepPrefix(""), PathsWith: []string{"cs/i", "_", "%"}},
			ofOne[:1], ofOne[:1],
		},
		{"no file", Scope{KeepFile: keepPrefix("nowhere/")}, nil, nil},
		{"no kind", Scope{Kinds: []string{"class"}}, everywhere, nil},
	}
	for _, c := range cases {
		for _, narrow := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s, narrow %t", c.name, narrow), func(t *testing.T) {
				s := server{t: t, url: s.url}
				s.read(c.scope, func(r *Reader) {
					r.scope.narrow = narrow // A scope that is broad by its size would take long to push.
					if !narrow {
						r.scope.chunkIDs = nil
					}
					checkChunkMethods(t, r, all, placesAt(t, all, c.places))
					checkFileMethods(t, r, placesAt(t, all, c.files))
				})
			})
		}
	}
}

// placesAt returns the one place in each of some files, which are given as a repository, a space and a path.
func placesAt(t *testing.T, all []Place, files []string) []Place {
	t.Helper()
	places := []Place{}
	for _, file := range files {
		i := slices.IndexFunc(all, func(p Place) bool { return p.Repo+" "+p.Path == file })
		if i < 0 {
			t.Fatalf("there is no place in %s", file)
		}
		places = append(places, all[i])
	}
	return places
}

// idsOf returns the ids of the chunks, file versions and paths of some places.
func idsOf(places []Place) (chunks, versions, paths []chunk.ID) {
	for _, p := range places {
		chunks = append(chunks, p.ID)
		versions = append(versions, p.Version)
		paths = append(paths, p.PathID)
	}
	return chunks, versions, paths
}

// checkChunkMethods asks every method that finds chunks for all of them, and expects only those at the wanted places.
func checkChunkMethods(t *testing.T, r *Reader, all, want []Place) {
	t.Helper()
	allChunks, allVersions, allPaths := idsOf(all)
	chunks, _, _ := idsOf(want)

	equal(t, "HasChunks", r.HasChunks(), len(want) > 0)
	equal(t, "Places", r.Places(allChunks), want)
	sameSet(t, "Retrieve of code", r.Retrieve(terms(r, Code, "common"), 100), chunks)
	sameSet(t, "Retrieve of descriptions", r.Retrieve(terms(r, Description, "describes"), 100), chunks)
	equal(t, "Absent", len(r.Absent(terms(r, Code, "common"))) == 0, len(want) > 0)
	equal(t, "Absent, of a word that is nowhere", r.Absent(terms(r, Code, "xyzzy")), []string{"xyzzi"})
	for _, p := range want {
		equal(t, "Files by path", slices.Contains(r.Files(Path, allPaths, 100), p.File), true)
		equal(t, "Files by version", slices.Contains(r.Files(Symbols, allVersions, 100), p.File), true)
		equal(t, "Spans", slices.Contains(r.Spans(allVersions)[p.Version], p.Span), true)
	}

	var defined []chunk.ID
	for _, p := range all {
		defined = append(defined, r.Definitions(strings.ToLower(p.Name))...)
	}
	sameSet(t, "Definitions", defined, chunks)

	// Asking for exactly as many vectors as the scope has keeps a graph search from falling back to a scan.
	distinct := slices.Compact(slices.Sorted(slices.Values(chunks)))
	vectors := max(2*len(distinct), 1)
	for _, method := range []storage.Method{storage.Auto, storage.Graph, storage.Exact} {
		nearest := r.Nearest(testModel, vectorOf(idOf("ItemOld")), vectors, method)
		sameSet(t, fmt.Sprint("Nearest by ", method), nearest, chunks)
	}
}

// checkFileMethods searches the fields of files for a word that all have, and expects only the wanted files.
func checkFileMethods(t *testing.T, r *Reader, want []Place) {
	t.Helper()
	_, versions, paths := idsOf(want)
	sameSet(t, "Retrieve of symbols", r.Retrieve(terms(r, Symbols, "item"), 100), versions)
	sameSet(t, "Retrieve of summaries", r.Retrieve(terms(r, Summary, "describes"), 100), versions)
	sameSet(t, "Retrieve of paths", r.Retrieve(terms(r, Path, "item"), 100), paths)
}

func TestBroadRetrievalWidensWhenTheScopeLacksTheRareTerm(t *testing.T) {
	s := newServer(t)
	var many strings.Builder
	for i := range minDocumentBudget + 1 {
		many.WriteString(function(fmt.Sprint("f", i)) + "\n")
	}
	s.push("one", newCommit(t, tree{"many.go": many.String(), "rare.go": "func rare() {\n\tzebra()\n}\n"}))
	s.read(Scope{KeepFile: keepPrefix("many")}, func(r *Reader) {
		r.scope.narrow = false
		equal(t, "chunks", len(r.Retrieve(terms(r, Code, "zebra common"), 10)), 10)
	})
}

func TestTSQueryKeepsToItsBudget(t *testing.T) {
	cases := []struct {
		documents []int
		want      string
	}{
		{[]int{1, 99}, "'a' | 'b'"},
		{[]int{1, 100}, "'a'"},
		{[]int{5000}, ""},
		{[]int{1, 200, 200}, "'a' | 'b' & 'c'"},
		{[]int{1, 5000, 5000}, "'a'"},
		{[]int{5000, 5000, 5000}, "'a' & 'b'"},
		{[]int{500, 500, 600}, "'a' & 'b'"},
	}
	for _, c := range cases {
		q := Terms{documents: 10_000}
		for i, documents := range c.documents {
			q.terms = append(q.terms, term{lexeme: string(rune('a' + i)), documents: documents})
		}
		equal(t, fmt.Sprint("query for ", c.documents), q.tsquery(100), c.want)
	}
}

func TestKeywordStatistics(t *testing.T) {
	s := newServer(t)
	c := newPendingCommit(t, testModel, tree{"a.txt": "red red fox\n", "b.txt": "red hen\n", "c.txt": "owl\n"})
	c.embed(t, testModel, vectorOf)
	s.push("one", c)
	s.read(Scope{}, func(r *Reader) {
		q := r.Terms(Code, []string{"red", "fox"})
		equal(t, "mean length", q.meanLength, 2)
		equal(t, "rarity of red", q.Rarity("red"), words.Rarity(2, 3))
		equal(t, "rarity of fox", q.Rarity("fox"), words.Rarity(1, 3))

		best := r.Retrieve(q, 1)
		if len(best) != 1 {
			t.Errorf("got the chunks %v, want one", best)
			return
		}
		equal(t, "postings", r.Postings(q, best), []Posting{
			{ID: best[0], Term: "fox", Count: 1, Length: 3},
			{ID: best[0], Term: "red", Count: 2, Length: 3},
		})

		empty := r.Terms(Description, []string{"red"})
		equal(t, "rarity in an empty field", empty.Rarity("red"), 0)
		sameSet(t, "documents of an empty field", r.Retrieve(empty, 10), nil)
	})
}

// nearlyEqual allows for the rounding of a local index, which keeps 8 bits of each value.
func nearlyEqual(t *testing.T, what string, got, want []float32) {
	t.Helper()
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.005 }
	if !slices.EqualFunc(got, want, near) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestVectorsComeBackAsTheyWerePushed(t *testing.T) {
	s := newServer(t)
	s.push("one", newCommit(t, tree{"a.go": function("alpha"), "b.go": function("beta")}))
	alpha := idOf("alpha")
	description := chunk.IDOf(descriptionOf(alpha))
	ids := []chunk.ID{alpha, idOf("unknown")}

	found, err := s.connect().Fetch(t.Context(), testModel, ids, nil)
	check(t, err)
	equal(t, "fetched descriptions", found.Descriptions, map[chunk.ID]string{alpha: descriptionOf(alpha)})
	equal(t, "fetched vectors", len(found.Vectors), 2)
	nearlyEqual(t, "fetched vector of the code", found.Vectors[alpha], vectorOf(alpha))
	nearlyEqual(t, "fetched vector of the description", found.Vectors[description], vectorOf(description))

	s.read(Scope{KeepFile: keepPrefix("b.go")}, func(r *Reader) {
		nearlyEqual(t, "vector from outside the scope", r.Vector(testModel, alpha), vectorOf(alpha))
		equal(t, "vector of an unknown chunk", r.Vector(testModel, idOf("unknown")), nil)
	})
	s.read(Scope{}, func(r *Reader) {
		equal(t, "dimension", r.Dimension(testModel), testDimension)
		for _, text := range []chunk.ID{alpha, description} {
			equal(t, "nearest", r.Nearest(testModel, vectorOf(text), 1, storage.Auto), []chunk.ID{alpha})
			cosines := r.Cosines(testModel, vectorOf(text), ids)
			equal(t, "chunks with a cosine", len(cosines), 1)
			nearlyEqual(t, "cosine", []float32{float32(cosines[alpha])}, []float32{1})
		}
		equal(t, "vector of another model", r.Vector(otherModel, alpha), nil)
		equal(t, "nearest of another model", r.Nearest(otherModel, vectorOf(alpha), 1, storage.Auto), nil)
		equal(t, "cosines of another model", len(r.Cosines(otherModel, vectorOf(alpha), ids)), 0)
	})
}

func TestReadSeesOneState(t *testing.T) {
	s := newServer(t)
	s.push("one", newCommit(t, tree{"a.go": function("alpha")}))
	s.read(Scope{}, func(r *Reader) {
		s.push("one", newCommit(t, tree{"a.go": function("beta")}))
		equal(t, "collected", s.gc(), Collected{Chunks: 1, Versions: 1})
		sameSet(t, "chunks", r.Retrieve(terms(r, Code, "common"), 10), []chunk.ID{idOf("alpha")})
	})
}

func TestReadReportsTheFirstError(t *testing.T) {
	s := newServer(t)
	s.push("one", newCommit(t, tree{"a.go": function("alpha")}))
	db := s.connect()
	own := errors.New("the caller's own error")

	err := db.Read(t.Context(), Scope{}, func(*Reader) error { return own })
	equal(t, "error of the caller", err, own)

	err = db.Read(t.Context(), Scope{Repos: []string{"one", "nothing"}}, func(*Reader) error { return own })
	failsWith(t, err, `no repository is named "nothing"`)

	err = db.Read(t.Context(), Scope{}, func(r *Reader) error {
		r.Nearest(testModel, []float32{1}, 1, storage.Exact)
		equal(t, "HasChunks after an error", r.HasChunks(), false)
		return own
	})
	failsWith(t, err, "dimensions")
}
