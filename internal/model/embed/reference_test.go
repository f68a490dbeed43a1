package embed

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/model/encoder"
	"github.com/vidx/vidx/internal/model/kernel"
)

// reference is one line of what testdata/reference.py prints.
type reference struct {
	Text   string
	IDs    []int32
	Vector []float64
}

func readReferences(t *testing.T, file string) []reference {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var references []reference
	for line := range bytes.Lines(data) {
		var r reference
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		references = append(references, r)
	}
	if len(references) == 0 {
		t.Fatalf("%s holds no references", file)
	}
	return references
}

// downloadAndLoad returns a local model, which it downloads unless it is in the cache.
func downloadAndLoad(t *testing.T, m Model) *localEmbedder {
	t.Helper()
	if err := Download(t.Context(), m, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
	prepared, err := Prepare(m)
	if err != nil {
		t.Fatal(err)
	}
	e, err := loadLocal(prepared)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e
}

// cosine returns the cosine between a vector of length 1 and a vector of any length.
func cosine(unit []float32, other []float64) float64 {
	var dot, squares float64
	for i, value := range unit {
		dot += float64(value) * other[i]
		squares += other[i] * other[i]
	}
	return dot / math.Sqrt(squares)
}

// compareWithReferences checks a model against the token ids and vectors that its own library gave.
func compareWithReferences(t *testing.T, model *encoder.Model, file string, leastCosine float64) {
	t.Helper()
	for _, want := range readReferences(t, file) {
		ids := model.Tokens(want.Text)
		if !slices.Equal(ids, want.IDs) {
			t.Errorf("%.40q has the ids\n%v, want\n%v", want.Text, ids, want.IDs)
		}
		if len(ids) == 0 {
			continue // the vector is all zeros, and has no direction
		}
		got := cosine(model.Encode(ids), want.Vector)
		t.Logf("%.5f %.40q", got, want.Text)
		if math.IsNaN(got) || got < leastCosine {
			t.Errorf("%.40q has the cosine %.5f with its reference, want %v", want.Text, got, leastCosine)
		}
	}
}

func TestModelsMatchTheirReferences(t *testing.T) {
	const leastCosine = 0.998
	for _, name := range []string{DefaultModel, "sentence-transformers/all-MiniLM-L12-v2", "intfloat/e5-small-v2"} {
		shortName := path.Base(name)
		t.Run(shortName, func(t *testing.T) {
			e := downloadAndLoad(t, Model{Name: name})
			for _, set := range kernel.Available() {
				t.Run(set.Name(), func(t *testing.T) {
					e.model.UseKernels(set)
					compareWithReferences(t, e.model, filepath.Join("testdata", shortName+".json"), leastCosine)
				})
			}
		})
	}
}

func TestDistilledModelMatchesModel2Vec(t *testing.T) {
	folder := os.Getenv("VIDX_TEST_STATIC")
	if folder == "" {
		t.Skip("VIDX_TEST_STATIC does not name a folder that testdata/reference.py --distill has written")
	}
	e := downloadAndLoad(t, Model{Name: folder, Dir: folder})
	compareWithReferences(t, e.model, filepath.Join(folder, "reference.json"), 0.9999)
}

// Texts share passes of the model, and use memory that others have used. Neither may show in their vectors.
func TestVectorDoesNotDependOnOtherTexts(t *testing.T) {
	model := downloadAndLoad(t, Model{Name: DefaultModel}).model
	texts := [][]int32{nil}
	for _, length := range []int{200, 1, 30, 5, 61, 17, 90} {
		texts = append(texts, model.Tokens(strings.Repeat(strconv.Itoa(length)+" ", length)))
	}
	together, err := model.EncodeAll(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	for i, tokens := range texts {
		if !slices.Equal(together[i], model.Encode(tokens)) {
			t.Errorf("the text of %d tokens has another vector when it is alone", len(tokens))
		}
	}
}

func TestWithoutPunctuation(t *testing.T) {
	model := downloadAndLoad(t, Model{Name: DefaultModel}).model
	for text, want := range map[string]string{
		"if (a[0] != b) { return `é`; } // 连": "if a 0 b return é 连",
		"=> {}":                               "=> {}",
		"":                                    "",
	} {
		if got := model.WithoutPunctuation(model.Tokens(text)); !slices.Equal(got, model.Tokens(want)) {
			t.Errorf("%q has the tokens %v, want those of %q", text, got, want)
		}
	}
}
