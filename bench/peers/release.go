//go:build ignore

// This program is built in the source of release 0b880da, and embeds texts with that release's encoder. Its argument is
// the model's folder. It reads and writes the same lines as onnx_runtime.py.
package main

import (
	"encoding/json"
	"log"
	"os"
	"syscall"
	"time"

	"github.com/vidx/vidx/internal/embed/encoder"
)

func main() {
	image, err := encoder.Compile(os.DirFS(os.Args[1]))
	check(err)
	model, err := encoder.Open(image)
	check(err)
	for input := json.NewDecoder(os.Stdin); input.More(); {
		var texts [][]int32
		check(input.Decode(&texts))
		var vectors [][]float32
		start := processorTime()
		for _, tokens := range texts {
			vectors = append(vectors, model.Encode(tokens))
		}
		elapsed := processorTime() - start
		check(json.NewEncoder(os.Stdout).Encode(map[string]any{"vectors": vectors, "seconds": elapsed.Seconds()}))
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
