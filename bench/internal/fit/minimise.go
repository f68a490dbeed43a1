package fit

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/vidx/vidx/internal/query/rank"
)

// term is one summand of a loss. It is given the blended weights, and adds its gradient by those to gradient.
type term struct {
	blend rank.Weight
	loss  func(weights, gradient []float64) float64
}

// Penalties keep weights small, and alike between the kinds of search, unless the examples say otherwise.
type Penalties struct {
	Size   float64
	Report float64 // This is for the difference between a question and a report.
	Mode   float64 // This is for the difference between a keyword search and a hybrid one.
}

const kinds = len(rank.Weight{})

// minimise returns the weights for which the sum of the terms and the penalties is least. It starts from start.
func minimise(terms []term, p Penalties, start []rank.Weight) ([]rank.Weight, error) {
	// The optimiser asks for the value and the gradient one after the other, and both come from one pass.
	var lastPoint, lastGradient []float64
	var lastLoss float64
	evaluate := func(point []float64) {
		if !slices.Equal(point, lastPoint) {
			lastPoint = slices.Clone(point)
			lastLoss, lastGradient = totalLoss(terms, p, point)
		}
	}
	problem := optimize.Problem{
		Func: func(point []float64) float64 {
			evaluate(point)
			return lastLoss
		},
		Grad: func(gradient, point []float64) {
			evaluate(point)
			copy(gradient, lastGradient)
		},
	}
	var point []float64
	for _, weight := range start {
		point = append(point, weight[:]...)
	}
	// A fit that leaves a repository out starts from one that has seen it, so it must not stop early.
	settings := &optimize.Settings{Converger: &optimize.FunctionConverge{Relative: 1e-5, Iterations: 5}}
	result, err := optimize.Minimize(problem, point, settings, &optimize.LBFGS{Store: 40})
	if err != nil {
		return nil, fmt.Errorf("fitting the weights: %w", err)
	}
	weights := make([]rank.Weight, len(start))
	for i := range weights {
		weights[i] = rank.Weight(result.X[i*kinds:])
	}
	return weights, nil
}

// totalLoss takes a point at which the values of each Weight stand one after another.
func totalLoss(terms []term, p Penalties, point []float64) (loss float64, gradient []float64) {
	gradient = make([]float64, len(point))
	blended := make([]float64, len(point)/kinds)
	own := make([]float64, len(blended))
	for _, t := range terms {
		clear(blended)
		clear(own)
		for i, value := range point {
			blended[i/kinds] += t.blend[i%kinds] * value
		}
		loss += t.loss(blended, own)
		for i := range gradient {
			gradient[i] += t.blend[i%kinds] * own[i/kinds]
		}
	}
	for i, value := range point {
		// The lowest bit of an index tells a question from a report, and the next one keyword from hybrid.
		otherForm, otherMode := point[i^1], point[i^2]
		loss += p.Size*value*value/2 + p.Report*square(value-otherForm)/4 + p.Mode*square(value-otherMode)/4
		gradient[i] += p.Size*value + p.Report*(value-otherForm) + p.Mode*(value-otherMode)
	}
	return loss, gradient
}

func square(x float64) float64 { return x * x }
