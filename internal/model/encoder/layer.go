package encoder

// This file lays out the weights of one layer of a BERT model for the kernels.

import (
	"slices"

	"github.com/vidx/vidx/internal/model/kernel"
)

type layerNorm struct {
	gain []float32
	bias []float32
}

// layer holds the weights of one layer, in the order in which they are used.
type layer struct {
	projections     kernel.Linear // its outputs are the first head's query, key and value, then the next head's
	attentionOutput kernel.Linear
	attentionNorm   layerNorm
	up              kernel.Linear
	down            kernel.Linear
	outputNorm      layerNorm
}

// shape has the sizes of a layer. A width is a size with the padding that the kernels need.
type shape struct {
	dim, width         int // of a token's state
	inner, innerWidth  int // of the feed-forward part
	heads              int
	headDim, headWidth int
	attendedWidth      int // of the results of all heads, side by side
}

func (c *Config) shape() shape {
	headDim := c.Dim / c.Heads
	return shape{
		dim:           c.Dim,
		width:         kernel.Pad(c.Dim),
		inner:         c.Inner,
		innerWidth:    kernel.Pad(c.Inner),
		heads:         c.Heads,
		headDim:       headDim,
		headWidth:     kernel.PadHead(headDim),
		attendedWidth: kernel.Pad(c.Heads * kernel.PadHead(headDim)),
	}
}

// readLayer reads the layer whose tensors' names start with prefix.
func readLayer(tensors *tensorReader, prefix string, s shape) layer {
	query := tensors.dense(prefix+"attention.self.query", s.dim, s.dim)
	key := tensors.dense(prefix+"attention.self.key", s.dim, s.dim)
	value := tensors.dense(prefix+"attention.self.value", s.dim, s.dim)
	attentionOutput := tensors.dense(prefix+"attention.output.dense", s.dim, s.dim)
	up := tensors.dense(prefix+"intermediate.dense", s.dim, s.inner)
	down := tensors.dense(prefix+"output.dense", s.inner, s.dim)
	if tensors.err != nil {
		return layer{}
	}
	return layer{
		projections:     s.joinByHead(query, key, value).pack(3 * s.heads * s.headWidth),
		attentionOutput: s.padHeadInputs(attentionOutput).pack(s.width),
		attentionNorm:   tensors.norm(prefix+"attention.output", s.dim),
		up:              up.pack(s.innerWidth),
		down:            down.pack(s.width),
		outputNorm:      tensors.norm(prefix+"output", s.dim),
	}
}

func (d dense) pack(width int) kernel.Linear {
	return kernel.PackLinear(d.weights, d.bias, d.in, width)
}

// joinByHead makes one layer of several that read the same input. Its outputs are ordered by head, and each is padded.
func (s shape) joinByHead(parts ...dense) dense {
	joined := dense{in: s.dim}
	padding := s.headWidth - s.headDim
	for first := 0; first < s.dim; first += s.headDim {
		end := first + s.headDim
		for _, part := range parts {
			joined.weights = append(joined.weights, part.weights[first*s.dim:end*s.dim]...)
			joined.weights = append(joined.weights, make([]float32, padding*s.dim)...)
			joined.bias = append(joined.bias, part.bias[first:end]...)
			joined.bias = append(joined.bias, make([]float32, padding)...)
		}
	}
	return joined
}

// padHeadInputs returns a layer that reads the results of the heads with their padding.
func (s shape) padHeadInputs(d dense) dense {
	padded := dense{in: s.heads * s.headWidth, bias: d.bias}
	padding := make([]float32, s.headWidth-s.headDim)
	for ofOneHead := range slices.Chunk(d.weights, s.headDim) {
		padded.weights = append(padded.weights, ofOneHead...)
		padded.weights = append(padded.weights, padding...)
	}
	return padded
}
