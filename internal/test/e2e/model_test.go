package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/model/hub"
	"github.com/vidx/vidx/storage"
)

const (
	baking  = "def bake(dough):\n    oven.heat(220)\n    return oven.put(dough)\n"
	driving = "def drive(car):\n    car.engine.start()\n    car.wheels.turn()\n"

	// olderIdentity is what the default model had while it read punctuation. Indexes hold it, so it must not change.
	olderIdentity = "local fa061139b0e34d059baa32f882a9339236d90d610d15efe85287769f84f8f936"
)

func (r repo) withDefaultModel() repo {
	r = r.with(hubVariables()...)
	return r.with("HF_HOME="+hub.Home(), "VIDX_MODEL=", "VIDX_EMBED_URL=", "VIDX_QUERY_PREFIX=")
}

// startOlderIndex makes an index without vectors, whose model has the older identity.
func (r repo) startOlderIndex() {
	r.with("VIDX_MODEL=none").sync()
	store, err := storage.Open(indexdir.At(r.index()))
	check(r.t, err)
	check(r.t, store.UseModel(embed.Model{Name: embed.DefaultModel, Identity: olderIdentity}))
	check(r.t, store.Close())
}

// seesPunctuation reports whether two files that differ only in their punctuation have different vectors.
func (r repo) seesPunctuation() bool {
	hits := r.search("--mode", "semantic", "making", "bread").Results
	return hits[0].Score != hits[1].Score
}

func TestOlderIndexKeepsItsVariantOfTheDefaultModel(t *testing.T) {
	t.Parallel()
	r := newRepo(t).withDefaultModel()
	r.write("a.py", baking)
	r.commit()
	r.startOlderIndex()
	equal(t, "embedded at first", r.sync().Chunks.Embedded, 1)
	equal(t, "embedded again", r.sync().Chunks.Embedded, 0)

	r.with("VIDX_MODEL=none").sync()
	r.write("b.py", strings.ReplaceAll(baking, "(220)", "[-220]"))
	equal(t, "chunks after changing back", r.sync().Chunks, api.ChunkCounts{Embedded: 1})
	equal(t, "whether the older variant sees punctuation", r.seesPunctuation(), true)
	r.run("vidx", "doctor")

	r.run("vidx", "sync", "--reembed")
	equal(t, "embedded after that", r.sync().Chunks.Embedded, 0)
	equal(t, "whether the newer variant sees punctuation", r.seesPunctuation(), false)
	r.run("vidx", "doctor")
}

func TestSharedSearchCoversBothVariantsOfTheDefaultModel(t *testing.T) {
	older, _ := teamRepo(t)
	older = older.withDefaultModel()
	older.write("a.py", baking)
	older.commit()
	older.startOlderIndex()
	older.push("--name", "older")

	older.sh("git init -q ../newer")
	newer := older.beside("newer")
	newer.write("b.py", driving)
	newer.commit()
	newer.push("--name", "newer")

	for _, searcher := range []repo{older, newer, older.nowhere()} {
		for query, want := range map[string]string{"making bread": "older", "automobile travel": "newer"} {
			found := searcher.search("--shared", "--mode", "semantic", query)
			equal(t, "warnings", strings.Join(found.Warnings, ""), "")
			equal(t, "hits", len(found.Results), 2)
			equal(t, "repository of "+query, found.Results[0].Repo, want)
		}
	}
}

func TestUnknownKernelsAreNamed(t *testing.T) {
	t.Parallel()
	r := newRepo(t).withDefaultModel()
	r.write("a.py", baking)
	contains(t, r.with("VIDX_KERNELS=mmx").Try("vidx", "sync").Stderr, `VIDX_KERNELS is "mmx"`)
	equal(t, "embedded", r.with("VIDX_KERNELS=portable").sync().Chunks.Embedded, 1)
	r.run("vidx", "doctor")
}

// TestDefaultModel downloads the model unless it is in the user's cache.
func TestDefaultModel(t *testing.T) {
	t.Parallel()
	r := newRepo(t).withDefaultModel()
	r.write("a.py", baking)
	r.write("b.py", driving)
	r.commit()
	contains(t, r.run("vidx", "hooks", "install"), "up to date")

	r.sh("git mv a.py c.py; git commit -qm move")
	check(t, r.Settled())
	equal(t, "hit that shares no word", r.search("making", "bread").Results[0].Path, "c.py")
	equal(t, "hit that shares no word", r.search("automobile", "travel").Results[0].Path, "b.py")
	r.run("vidx", "doctor")
}

// hubVariables returns those of the user's variables that say how to reach Hugging Face.
func hubVariables() []string {
	var variables []string
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		if strings.HasPrefix(name, "HF_") || strings.HasPrefix(name, "SSL_") || strings.HasSuffix(name, "_PROXY") {
			variables = append(variables, variable)
		}
	}
	return variables
}
