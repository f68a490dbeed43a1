package kernel

// The weights of a dense layer are rotated as its inputs will be (see round.h), and rounded to bytes. They are stored
// in the order in which the kernel reads them. The outputs are divided into panels of 16, one after another.
// An instruction takes four adjacent inputs for many outputs, so within a panel the weights are ordered by such
// quads, and then by output. With "i/o" for the weight from input i to output o, the first panel is:
//
//	0/0 1/0 2/0 3/0   0/1 1/1 2/1 3/1   ...   0/15 1/15 2/15 3/15
//	4/0 5/0 6/0 7/0   4/1 5/1 6/1 7/1   ...   4/15 5/15 6/15 7/15
//	...
//
// All instruction sets read the same weights. Compiled models store these arrays,
// so a change here needs a new encoder.ImageVersion.

// #include "kernel.h"
import "C"

import "math"

const (
	panelOutputs = C.VIDX_PANEL
	quadInputs   = 4

	// Some instruction sets add up eight products in 16 bits; see pairs.h. Those eight are the first two or the last
	// two of each quad in a step. Their inputs are from 1 to 127, so the sum fits if neither the positive nor the
	// negative weights among them add up to more than wordSumMax.
	stepInputs = 16
	wordSumMax = math.MaxInt16 / 127
)

// Linear is a dense layer whose weights are bytes, with one scale for each output.
type Linear struct {
	In, Out int       // the numbers of inputs and outputs, both padded
	Weights []int8    // the weights, each of which is to be multiplied by its output's Scale
	Totals  []int32   // for each output, the sum of its Weights
	Scale   []float32 // for each output, what a weight of 1 stands for
	Bias    []float32
}

// PackLinear returns the layer that has one output for each bias, padded to out
// outputs. The weights are given as one row of in values for each output, without padding.
func PackLinear(weights, bias []float32, in, out int) Linear {
	l := Linear{In: Pad(in), Out: out}
	l.Weights = make([]int8, l.In*l.Out)
	l.Totals = make([]int32, l.Out)
	l.Scale = make([]float32, l.Out)
	l.Bias = make([]float32, l.Out)
	copy(l.Bias, bias)

	row := make([]float32, l.In)
	rounded := make([]int8, l.In)
	for output := range bias {
		copy(row, weights[output*in:(output+1)*in])
		clear(row[in:])
		rotate(row)
		// Rotating both the inputs and the weights makes their product too great by the size of a block.
		l.Scale[output] = roundWeights(row, rounded) / C.VIDX_BLOCK
		for input, weight := range rounded {
			l.Weights[l.index(input, output)] = weight
			l.Totals[output] += int32(weight)
		}
	}
	return l
}

// Outputs returns the part of the layer that has count outputs from first on. Both are multiples of PadHead(1).
func (l Linear) Outputs(first, count int) Linear {
	return Linear{
		In:      l.In,
		Out:     count,
		Weights: l.Weights[first*l.In:],
		Totals:  l.Totals[first:],
		Scale:   l.Scale[first:],
		Bias:    l.Bias[first:],
	}
}

// index returns where the weight from an input to an output lies.
func (l Linear) index(input, output int) int {
	panelStart := output / panelOutputs * panelOutputs * l.In
	quadStart := input / quadInputs * quadInputs * panelOutputs
	outputStart := output % panelOutputs * quadInputs
	return panelStart + quadStart + outputStart + input%quadInputs
}

// rotate multiplies each block of a row by the Hadamard matrix.
func rotate(row []float32) {
	for distance := 1; distance < C.VIDX_BLOCK; distance *= 2 {
		for start := 0; start < len(row); start += 2 * distance {
			for i := start; i < start+distance; i++ {
				a, b := row[i], row[i+distance]
				row[i], row[i+distance] = a+b, a-b
			}
		}
	}
}

// roundWeights rounds the weights of one output as finely as the limits allow, and returns what 1 stands for.
func roundWeights(weights []float32, rounded []int8) (unit float32) {
	greatest := float32(1e-30) // it must not be zero, even if all the weights are
	for _, weight := range weights {
		greatest = max(greatest, weight, -weight)
	}
	// Rounding can add a half to each of the eight weights in a word's sum.
	const roundingRoom = 4
	unit = max(greatest/math.MaxInt8, greatestWordSum(weights)/(wordSumMax-roundingRoom))
	for i, weight := range weights {
		rounded[i] = int8(math.RoundToEven(float64(weight / unit)))
	}
	return unit
}

// greatestWordSum returns the most that weights of one sign add up to, among any eight that share a 16-bit sum.
func greatestWordSum(weights []float32) float32 {
	var greatest float32
	for start := 0; start < len(weights); start += stepInputs {
		var positive, negative [2]float32
		for i, weight := range weights[start : start+stepInputs] {
			half := i % quadInputs / 2
			positive[half] += max(weight, 0)
			negative[half] += max(-weight, 0)
		}
		greatest = max(greatest, positive[0], positive[1], negative[0], negative[1])
	}
	return greatest
}
