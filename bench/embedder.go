package main

// The embedder suite compares the speed and the vectors of vidx's encoder, with each set of kernels, with those of ONNX
// Runtime. All get the same token ids and one core. They take turns after every few texts, so that a busy moment hits
// them alike.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/vidx/vidx/bench/internal/peak"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/model/encoder"
	"github.com/vidx/vidx/internal/model/kernel"
)

const (
	textsPerTurn = 32 // A sync passes this many at once.

	int8File    = "model_quantized.onnx"
	float32File = "model.onnx"

	onnxName     = "ONNX Runtime int8"
	onnxAVX2Name = "ONNX Runtime int8, AVX2"
)

// An entrant is an engine with its results.
type entrant struct {
	engine
	name        string
	seconds     float64   // of processor time, in all turns
	peaks       []float64 // the operations a second that the core could do after each turn, where that is known
	leastCosine float64
}

func (b *bench) embedder(ctx context.Context) error {
	if err := b.needModule("onnxruntime"); err != nil {
		return err
	}
	model, err := defaultEncoder(ctx)
	if err != nil {
		return err
	}
	texts, err := b.sampleTokens(ctx, model)
	if err != nil {
		return err
	}
	entrants, err := b.startEntrants(model)
	if err == nil {
		err = b.compare(ctx, entrants, texts)
	}
	for _, e := range entrants {
		err = errors.Join(err, e.Close())
	}
	if err != nil {
		return err
	}
	printEntrants(entrants, texts, model.Config)
	return nil
}

// defaultEncoder opens the default model, and downloads it first if need be.
func defaultEncoder(ctx context.Context) (*encoder.Model, error) {
	model := embed.Model{Name: embed.DefaultModel}
	ignoreProgress := func(int, int) {}
	if err := embed.Download(ctx, model, ignoreProgress); err != nil {
		return nil, err
	}
	model, err := embed.Prepare(model)
	if err != nil {
		return nil, err
	}
	image, err := os.ReadFile(model.Image)
	if err != nil {
		return nil, err
	}
	return encoder.Open(image)
}

// sampleTokens returns the token ids of each chunk of three large files.
func (b *bench) sampleTokens(ctx context.Context, model *encoder.Model) ([][]int32, error) {
	var texts [][]int32
	for _, file := range []string{"net/http/server.go", "net/http/transport.go", "go/parser/parser.go"} {
		code, err := os.ReadFile(b.goSource(file))
		if err != nil {
			return nil, err
		}
		for _, c := range chunk.Split(ctx, "go", string(code)) {
			texts = append(texts, model.Tokens(words.Spaced(c.Text)))
		}
	}
	return texts, nil
}

// startEntrants starts every engine that can run here. After an error, it returns those that have started.
func (b *bench) startEntrants(model *encoder.Model) ([]*entrant, error) {
	var entrants []*entrant
	for i, set := range kernel.Available() {
		if set.Name() == "portable" && i > 0 {
			continue // It would take longer than all the others together.
		}
		entrants = append(entrants, &entrant{engine: ownEngine{model, set}, name: set.Name(), leastCosine: 1})
	}
	peers := []struct {
		name  string
		start func() (engine, error)
	}{
		{onnxName, func() (engine, error) { return b.startONNX(int8File) }},
		{onnxAVX2Name, b.startONNXWithAVX2},
	}
	for _, p := range peers {
		started, err := p.start()
		if isMissing(err) {
			fmt.Printf("%s skipped: %v\n", p.name, err)
			continue
		}
		if err != nil {
			return entrants, fmt.Errorf("%s: %w", p.name, err)
		}
		entrants = append(entrants, &entrant{engine: started, name: p.name, leastCosine: 1})
	}
	return entrants, nil
}

// compare gives all the texts to all the entrants, a few at a time.
func (b *bench) compare(ctx context.Context, entrants []*entrant, texts [][]int32) (err error) {
	exact, err := b.startONNX(float32File)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, exact.Close()) }()

	for turn := range slices.Chunk(texts, textsPerTurn) {
		reference, err := exact.embed(ctx, turn)
		if err != nil {
			return fmt.Errorf("the float32 model: %w", err)
		}
		if err := takeTurns(ctx, entrants, turn, reference.Vectors); err != nil {
			return err
		}
	}
	return nil
}

func takeTurns(ctx context.Context, entrants []*entrant, texts [][]int32, references [][]float32) error {
	for _, e := range entrants {
		answer, err := e.embed(ctx, texts)
		if err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
		e.seconds += answer.Seconds
		e.leastCosine = min(e.leastCosine, leastCosine(answer.Vectors, references))

		start := processorTime()
		if operations := peak.Spin(e.name); operations > 0 {
			e.peaks = append(e.peaks, operations/(processorTime()-start).Seconds())
		}
	}
	return nil
}

func middle(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// leastCosine returns the lowest cosine between a vector and its reference.
func leastCosine(vectors, references [][]float32) float64 {
	dot := func(a, b []float32) (sum float64) {
		for i := range a {
			sum += float64(a[i]) * float64(b[i])
		}
		return sum
	}
	least := 1.0
	for i, reference := range references {
		v := vectors[i]
		least = min(least, dot(v, reference)/math.Sqrt(dot(v, v)*dot(reference, reference)))
	}
	return least
}

func printEntrants(entrants []*entrant, texts [][]int32, c encoder.Config) {
	tokens := len(slices.Concat(texts...))
	fmt.Printf("%d texts, %d tokens; the goal for the least cosine with float32 is 0.995\n", len(texts), tokens)
	// Only the dense layers count as operations, although the time is that of the whole model.
	operationsPerToken := float64(2 * c.Layers * c.Dim * (4*c.Dim + 2*c.Inner))

	speeds := map[string]float64{}
	for _, e := range entrants {
		speed := float64(tokens) / e.seconds
		speeds[e.name] = speed
		fmt.Printf("%-24s %6.0f tokens/s   least cosine %.4f", e.name, speed, e.leastCosine)
		if len(e.peaks) > 0 {
			best := middle(e.peaks)
			fmt.Printf("   %2.0f%% of the peak of %.0f Gop/s", 100*speed*operationsPerToken/best, best/1e9)
		}
		fmt.Println()
	}

	ratios := []struct{ subject, baseline, goal string }{
		{"avx2", onnxAVX2Name, "1.3"},
		{kernel.Best().Name(), onnxName, "1.3"},
	}
	for _, r := range ratios {
		if speeds[r.subject] > 0 && speeds[r.baseline] > 0 {
			ratio := speeds[r.subject] / speeds[r.baseline]
			fmt.Printf("%s beside %s: ratio %.2f, goal %s\n", r.subject, r.baseline, ratio, r.goal)
		}
	}
}
