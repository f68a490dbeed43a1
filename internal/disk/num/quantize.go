package num

import "math"

// Quantize rounds values to integers within ±limit, and returns the scale that
// gives those length 1. Quantizing a stored vector again gives the same integers.
func Quantize[T int8 | int16](values []float32, limit float64, out []T) float32 {
	var largest float64
	for _, x := range values {
		largest = max(largest, math.Abs(float64(x)))
	}
	if largest == 0 {
		return 0
	}
	var squares float64
	for i, x := range values {
		rounded := math.RoundToEven(float64(x) * (limit / largest))
		out[i] = T(rounded)
		squares += rounded * rounded
	}
	return float32(1 / math.Sqrt(squares))
}
