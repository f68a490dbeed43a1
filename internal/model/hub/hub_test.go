package hub

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
)

const soundContent = "sound"

// useEmptyCache keeps a test apart from the user's cache and settings.
func useEmptyCache(t *testing.T) {
	t.Setenv("HF_HOME", t.TempDir())
	t.Setenv("HF_HUB_CACHE", "")
	t.Setenv("HF_HUB_OFFLINE", "")
	t.Setenv("HF_TOKEN", "")
	t.Setenv("HF_TOKEN_PATH", "")
	t.Setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "")
}

// useHub starts a hub on which each model has the one file "weights". The hub
// states the checksum and the length of soundContent, but sends the given content.
func useHub(t *testing.T, content string) {
	useServer(t, serveWeights(content))
}

func useServer(t *testing.T, handler http.HandlerFunc) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
}

func serveWeights(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) != "weights" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("X-Repo-Commit", strings.Repeat("a", 40))
		w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(soundContent))))
		w.Header().Set("Content-Length", fmt.Sprint(len(soundContent)))
		_, _ = io.WriteString(w, content)
	}
}

func ignoreProgress(_, _ int) {}

func wantMissing(t *testing.T, repo Repo, files, want []string) {
	t.Helper()
	missing := repo.Missing(files)
	if !slices.Equal(missing, want) {
		t.Fatalf("%q are missing, want %q", missing, want)
	}
}

func TestBrokenDownloadIsNeverUsed(t *testing.T) {
	useEmptyCache(t)
	repo := Repo{Name: "a/b"}
	files := []string{"weights", "optional"}
	for _, broken := range []string{"sou", "wrong"} {
		useHub(t, broken)
		if err := repo.Download(t.Context(), files, ignoreProgress); err == nil {
			t.Fatalf("the content %q was accepted", broken)
		}
		wantMissing(t, repo, files, files)
	}

	useHub(t, soundContent)
	if err := repo.Download(t.Context(), files, ignoreProgress); err != nil {
		t.Fatal(err)
	}
	wantMissing(t, repo, files, nil)
}

func TestFirstFileMustExist(t *testing.T) {
	useEmptyCache(t)
	useHub(t, soundContent)
	err := Repo{Name: "a/b"}.Download(t.Context(), []string{"absent"}, ignoreProgress)
	if !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v, want %v", err, ErrNotFound)
	}
}
