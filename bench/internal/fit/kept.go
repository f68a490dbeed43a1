package fit

// This file keeps examples on disk. Gathering them takes most of a fit's time, and they do not depend on the weights.

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"slices"

	"github.com/vidx/vidx/internal/query/rank"
)

type kept struct {
	Signals  []string
	Examples []Example
}

// Save writes examples to a file.
func Save(file string, examples []Example) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(kept{rank.SignalNames(), examples}); err != nil {
		return err
	}
	return os.WriteFile(file, data.Bytes(), 0o666)
}

// Load reads what Save wrote.
func Load(file string) ([]Example, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var k kept
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&k); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if !slices.Equal(k.Signals, rank.SignalNames()) {
		return nil, fmt.Errorf("%s was gathered for other signals; run once without -refit", file)
	}
	return k.Examples, nil
}
