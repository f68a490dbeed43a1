package embed

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/model/encoder"
)

// useTinyHub starts a hub that has a static model of two tokens, and gives the test an empty cache.
func useTinyHub(t *testing.T) Model {
	const header = `{"embeddings":{"dtype":"F32","shape":[2,1],"data_offsets":[0,8]}}       `
	files := map[string]string{
		"config.json": `{"model_type": "model2vec"}`,
		"tokenizer.json": `{"normalizer": {"type": "BertNormalizer"}, "pre_tokenizer": {"type": "BertPreTokenizer"},
			"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
			"max_input_chars_per_word": 100, "vocab": {"[UNK]": 0, "pool": 1}}}`,
		encoder.WeightsFile: string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header + "AAAABBBB",
	}
	mux := http.NewServeMux()
	for name, content := range files {
		mux.HandleFunc("/a/b/resolve/{revision}/"+name, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Repo-Commit", strings.Repeat("a", 40))
			w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(content))))
			_, _ = io.WriteString(w, content)
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("HF_HOME", t.TempDir())
	for _, name := range []string{"HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN", "HF_TOKEN_PATH"} {
		t.Setenv(name, "")
	}
	return Model{Name: "a/b"}
}

func overwrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestDamagedFileStaysAndTheModelWorks(t *testing.T) {
	m := useTinyHub(t)
	want := downloadAndLoad(t, m).identity
	shared := filepath.Join(hubRepo(m.Name).Dir(), encoder.WeightsFile)
	own := filepath.Join(hubRepo(m.Name).OwnCopy().Dir(), encoder.WeightsFile)
	sound, _ := os.ReadFile(shared)
	overwrite(t, shared, "damaged")
	if _, err := Prepare(m); !errors.Is(err, ErrNotDownloaded) {
		t.Fatalf("with damaged weights, the error is %v", err)
	}

	t.Setenv("HF_HUB_OFFLINE", "1")
	message := fmt.Sprint(Download(t.Context(), m, func(int, int) {}))
	if !strings.Contains(message, shared+" is damaged") || !strings.Contains(message, "hf download --force-download") {
		t.Errorf("offline, the error is %s", message)
	}

	t.Setenv("HF_HUB_OFFLINE", "")
	if got := downloadAndLoad(t, m).identity; got != want {
		t.Errorf("vidx's own copy is %s, want %s", got, want)
	}
	if got, _ := os.ReadFile(shared); string(got) != "damaged" {
		t.Errorf("the damaged file has become %q", got)
	}

	overwrite(t, own, "damaged")
	overwrite(t, shared, string(sound))
	if got := downloadAndLoad(t, m).identity; got != want {
		t.Errorf("after the cache was mended, the model is %s, want %s", got, want)
	}
}

func TestRecordedImageCannotNameAnotherFile(t *testing.T) {
	m := useTinyHub(t)
	downloadAndLoad(t, m)
	m.Dir = hubRepo(m.Name).Dir()
	m.Image = filepath.Join(t.TempDir(), "notes")
	overwrite(t, m.Image, "mine")
	if _, err := loadLocal(m); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(m.Image); string(got) != "mine" {
		t.Error("the file was replaced")
	}
}
