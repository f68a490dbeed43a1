package e2e

// This file tests that the machine's cache costs time and nothing else, whatever happens to it. cache.txtar has its
// ordinary use.

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/test/rig"
)

// cachedChunks is how many chunks newCachingRepo makes.
const cachedChunks = 5*100 + 1

// newCachingRepo returns a repository with one commit and no index, whose user has the cache on.
func newCachingRepo(t *testing.T) repo {
	t.Helper()
	r := newRepo(t).with(rig.CacheOn)
	r.fill("a", 5, 100)
	r.commit()
	return r
}

func (r repo) cacheFile() string { return filepath.Join(r.status().Cache.Dir, "vectors-1.db") }

// rebuild builds the index again from nothing, checks it, and returns how many texts the model was sent for that.
func (r repo) rebuild() int {
	r.t.Helper()
	r.server.Texts()
	r.sh("rm -rf .git/vidx")
	equal(r.t, "warnings", fmt.Sprint(r.sync().Warnings), "[]")
	r.converged()
	return len(r.server.Texts())
}

func TestCacheKeepsServersApart(t *testing.T) {
	t.Parallel()
	first := newCachingRepo(t)
	server := rig.NewServer()
	defer server.Close()
	server.Retrain()
	second := first.with(server.Environ()...)
	second.server = server

	equal(t, "texts for the first server", first.rebuild(), cachedChunks)
	equal(t, "texts for the second, whose model has the same name", second.rebuild(), cachedChunks)
	second.run("vidx", "sync", "--reembed")
	equal(t, "texts for the first again", first.rebuild(), 0)
}

func TestCacheServesManyProcesses(t *testing.T) {
	t.Parallel()
	r := newCachingRepo(t)
	var syncs errgroup.Group
	for i := range 4 {
		clone := r.beside(fmt.Sprint("clone", i))
		r.run("git", "clone", "-q", ".", clone.Dir)
		own := fmt.Sprint("own", i)
		clone.fill(own, 2, 100)
		r.fill(own, 2, 100)
		defer clone.converged()
		syncs.Go(func() error {
			_, err := clone.Run("vidx", "sync")
			return err
		})
	}
	check(t, syncs.Wait())
	equal(t, "texts that none of them kept", r.rebuild(), 0)
}

func TestCacheSurvivesKills(t *testing.T) {
	t.Parallel()
	r := newCachingRepo(t)
	start := time.Now()
	r.sync()
	duration := time.Since(start)
	random := rand.New(rand.NewPCG(1, 1))
	for range *kills / 3 {
		r.sh("rm -r .git/vidx")
		check(t, os.Remove(r.cacheFile()))
		r.killAfter(time.Duration(random.Float64()*float64(duration)), []string{"sync"})
		r.rebuild()
		contains(t, r.run("vidx", "doctor"), fmt.Sprintf("holds %d vectors", cachedChunks))
	}
}

func TestDamagedCacheMendsItself(t *testing.T) {
	t.Parallel()
	damages := map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"cut short": func(data []byte) []byte { return data[:len(data)/2] },
		"header":    func(data []byte) []byte { return append([]byte("not a database!!"), data[16:]...) },
		"zeroed page": func(data []byte) []byte {
			clear(data[len(data)-4096:])
			return data
		},
		"flipped bits": func(data []byte) []byte {
			for i := 5 * 4096; i < len(data); i += 4096 {
				data[i+4050] ^= 0x40 // This is in the last row of a page.
			}
			return data
		},
	}
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newCachingRepo(t)
			r.sync()
			data, err := os.ReadFile(r.cacheFile())
			check(t, err)
			check(t, os.WriteFile(r.cacheFile(), damage(data), 0o600))

			equal(t, "some texts are embedded again", r.rebuild() > 0, true)
			r.rebuild() // Replacing the file may have lost rows that the first sync had already taken.
			equal(t, "texts once it is mended", r.rebuild(), 0)
		})
	}
}

func TestCacheIsDeletedDuringASync(t *testing.T) {
	t.Parallel()
	r := newCachingRepo(t)
	dir := r.status().Cache.Dir
	r.server.Inject(func(http.ResponseWriter, *http.Request, []string) bool {
		_ = os.RemoveAll(dir) // The sync may be making it again.
		return false
	})
	equal(t, "texts", r.rebuild(), cachedChunks)
}

func TestCacheOnAFullDisk(t *testing.T) {
	t.Parallel()
	r := newCachingRepo(t)
	r.fill("large", 20, 500)
	r.sync()
	r.sh("rm -r large .git/vidx")
	r.write("new.go", goFile("added", 200))
	r.server.Texts()

	// The limit is in blocks of 512 bytes. It leaves room for the small index, and none for the cache to grow.
	const limit = 2000
	equal(t, "the cache is over the limit", r.status().Cache.Bytes > limit*512, true)
	synced := r.Try("sh", "-c", fmt.Sprintf("ulimit -f %d; exec vidx sync", limit))
	equal(t, "complaints", synced.Stderr, "")
	equal(t, "texts", len(r.server.Texts()), 200)
	r.converged()
	equal(t, "texts that found no room", r.rebuild() > 0, true)
	contains(t, r.run("vidx", "doctor"), fmt.Sprintf("holds %d,%03d vectors", 10, cachedChunks+200))
}

func TestReadOnlyCacheStillServes(t *testing.T) {
	t.Parallel()
	r := newCachingRepo(t)
	r.sync()
	dir := r.status().Cache.Dir
	r.write("new.go", goFile("added", 3))
	r.run("sh", "-ec", `rm -r .git/vidx; chmod -R a+rwX .git; chmod -R a+rX ..; chmod -R a-w "$0"`, dir)
	defer r.run("chmod", "-R", "u+w", dir)
	r.server.Texts()

	equal(t, "complaints", r.runUnprivileged("sync").Stderr, "")
	equal(t, "texts", len(r.server.Texts()), 3)
	contains(t, r.runUnprivileged("doctor").Stdout, "takes no new vectors")
}
