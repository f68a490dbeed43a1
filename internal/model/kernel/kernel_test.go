package kernel

// Each test compares a kernel, in every instruction set that this processor
// has, with the same formula written plainly.

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func seededRandom() *rand.Rand {
	return rand.New(rand.NewPCG(1, 2))
}

// randomValues returns n values from the normal distribution.
func randomValues(random *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

// randomMatrix returns padded rows of dim random values.
func randomMatrix(random *rand.Rand, rows, dim int) []float32 {
	matrix := make([]float32, rows*Pad(dim))
	for row := range rows {
		copy(matrix[row*Pad(dim):], randomValues(random, dim))
	}
	return matrix
}

func forEachSet(t *testing.T, test func(*testing.T, Set, *rand.Rand)) {
	for _, set := range Available() {
		t.Run(set.Name(), func(t *testing.T) { test(t, set, seededRandom()) })
	}
}

func wantNear(t *testing.T, got float32, want, tolerance float64) {
	t.Helper()
	difference := math.Abs(float64(got) - want)
	if math.IsNaN(difference) || difference > tolerance {
		t.Fatalf("got %v, want %v within %v", got, want, tolerance)
	}
}

// plainDot returns the dot product of a and the start of b.
func plainDot(a, b []float32) float64 {
	var sum float64
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

func plainIntegerDot(query []int16, row []byte) int32 {
	var sum int32
	for i := range query {
		sum += int32(query[i]) * int32(int8(row[i]))
	}
	return sum
}

func TestDots(t *testing.T) {
	forEachSet(t, func(t *testing.T, set Set, random *rand.Rand) {
		for _, dim := range []int{1, 7, 32, 100, 384} {
			checkDots(t, set, random, dim)
		}
	})
}

func checkDots(t *testing.T, set Set, random *rand.Rand, dim int) {
	stride := dim + 5
	data := make([]byte, 9*stride)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	query := make([]int16, dim)
	for i := range query {
		query[i] = int16(random.IntN(2047) - 1023)
	}
	rows := []uint32{4, 0, 4, 8, 1}
	got := make([]int32, len(rows))
	set.Dots(query, data, stride, rows, got)

	for i, row := range rows {
		want := plainIntegerDot(query, data[int(row)*stride:])
		if got[i] != want {
			t.Fatalf("dimension %d, row %d: got %d, want %d", dim, row, got[i], want)
		}
	}
}

// apply returns the results of a layer, whose memory starts as a copy of y if that is not nil.
func apply(set Set, l Linear, x []float32, fine bool, mode Mode, y []float32) []float32 {
	count := len(x) / l.In
	var rows Rows
	set.Round(x, count, l.In, fine, &rows)
	result := make([]float32, count*l.Out)
	copy(result, y)
	set.Apply(l, &rows, mode, result)
	return result
}

// relativeError returns how far the results of a layer are from the exact ones, as a share of the size of those.
func relativeError(got, x, weights, bias []float32) float64 {
	in, width := len(weights)/len(bias), PadHead(len(bias))
	var errors, squares float64
	for row := range len(got) / width {
		for output := range bias {
			want := plainDot(x[row*Pad(in):][:in], weights[output*in:]) + float64(bias[output])
			difference := float64(got[row*width+output]) - want
			errors += difference * difference
			squares += want * want
		}
	}
	return math.Sqrt(errors / squares)
}

func TestApply(t *testing.T) {
	forEachSet(t, func(t *testing.T, set Set, random *rand.Rand) {
		// These are all the heights that a last tile can have.
		for rows := 1; rows <= 13; rows++ {
			checkApply(t, set, random, rows, 140, 70)
		}
		checkApply(t, set, random, 3, 5, 3)
		checkApply(t, set, random, 53, 1536, 64)
	})
}

func checkApply(t *testing.T, set Set, random *rand.Rand, rows, in, out int) {
	x := randomMatrix(random, rows, in)
	weights := randomValues(random, in*out)
	bias := randomValues(random, out)
	l := PackLinear(weights, bias, in, PadHead(out))

	stored := apply(set, l, x, false, Store, nil)
	coarseError := relativeError(stored, x, weights, bias)
	wantNear(t, float32(coarseError), 0, 0.025)
	fineError := relativeError(apply(set, l, x, true, Store, nil), x, weights, bias)
	wantNear(t, float32(fineError), 0, 0.015)
	if enoughToTell := rows*out > 500; enoughToTell && fineError > 0.9*coarseError {
		t.Errorf("fine rows have an error of %v, and others of %v", fineError, coarseError)
	}

	earlier := randomValues(random, len(stored))
	added := apply(set, l, x, false, Add, earlier)
	withGELU := apply(set, l, x, false, StoreGELU, earlier)
	for i, value := range stored {
		wantNear(t, added[i], float64(earlier[i]+value), 1e-4)
		wantNear(t, withGELU[i], exactGELU(float64(value)), 2e-4)
	}
}

func exactGELU(x float64) float64 {
	return x * (1 + math.Erf(x/math.Sqrt2)) / 2
}

// Without the rotation, one huge input would leave the others a few steps of the byte, and an error of 20% or more.
func TestApplyKeepsSmallInputsBesideAHugeOne(t *testing.T) {
	const rows, in, out = 4, 384, 64
	forEachSet(t, func(t *testing.T, set Set, random *rand.Rand) {
		x := randomMatrix(random, rows, in)
		weights := randomValues(random, in*out)
		for row := range rows {
			x[row*in] = 100
		}
		for output := range out {
			weights[output*in] = 0
		}
		bias := make([]float32, out)
		l := PackLinear(weights, bias, in, out)
		coarse := relativeError(apply(set, l, x, false, Store, nil), x, weights, bias)
		wantNear(t, float32(coarse), 0, 0.1)
	})
}

// These inputs and weights are all at their greatest once they are rotated, so the integer sums are as large as they
// can be, in 16 bits and in 32.
func TestApplyCannotOverflow(t *testing.T) {
	const in = 16384
	x := make([]float32, 2*in)
	for i := 0; i < in; i += Pad(1) {
		x[i], x[in+i] = 1, -1
	}
	l := PackLinear(x, []float32{0, 0}, in, PadHead(2))
	want := float64(in / Pad(1))
	forEachSet(t, func(t *testing.T, set Set, _ *rand.Rand) {
		for _, fine := range []bool{false, true} {
			y := apply(set, l, x, fine, Store, nil)
			wantNear(t, y[0], want, want/50)
			wantNear(t, y[1], -want, want/50)
			wantNear(t, y[l.Out], -want, want/50)
			wantNear(t, y[l.Out+1], want, want/50)
		}
	})
}

func TestAttend(t *testing.T) {
	shapes := []struct{ tokens, dim int }{{1, 4}, {9, 26}, {16, 32}, {33, 64}, {50, 32}, {255, 32}}
	forEachSet(t, func(t *testing.T, set Set, random *rand.Rand) {
		for _, shape := range shapes {
			checkAttend(t, set, random, shape.tokens, shape.dim)
		}
	})
}

func checkAttend(t *testing.T, set Set, random *rand.Rand, tokens, dim int) {
	width := PadHead(dim)
	var qkv []float32
	var parts [3][][]float32
	for i := range 3 * tokens {
		part := randomValues(random, dim)
		parts[i%3] = append(parts[i%3], part)
		qkv = append(qkv, part...)
		qkv = append(qkv, make([]float32, width-dim)...)
	}
	stride := width + 3
	got := make([]float32, tokens*stride)
	scratch := randomValues(random, AttendScratch(tokens, dim)) // what an earlier call has left must not matter
	set.Attend(qkv, tokens, dim, scratch, got, stride)

	for token, query := range parts[0] {
		want := make([]float64, stride)
		copy(want, plainAttention(query, parts[1], parts[2]))
		for i := range want {
			wantNear(t, got[token*stride+i], want[i], 5e-3)
		}
	}
}

// plainAttention returns the mean of the values, each weighted by how well its key fits the query.
func plainAttention(query []float32, keys, values [][]float32) []float64 {
	mean := make([]float64, len(query))
	var totalWeight float64
	for token, key := range keys {
		weight := math.Exp(plainDot(query, key) / math.Sqrt(float64(len(query))))
		totalWeight += weight
		for i, value := range values[token] {
			mean[i] += weight * float64(value)
		}
	}
	for i := range mean {
		mean[i] /= totalWeight
	}
	return mean
}

func TestNorm(t *testing.T) {
	const rows, dim = 3, 50
	forEachSet(t, func(t *testing.T, set Set, random *rand.Rand) {
		x := randomMatrix(random, rows, dim)
		gain := randomValues(random, dim)
		bias := randomValues(random, dim)
		got := slices.Clone(x)
		set.Norm(got, rows, gain, bias, 1e-12)

		for start := 0; start < len(x); start += Pad(dim) {
			for i, want := range plainNorm(x[start:], gain, bias) {
				wantNear(t, got[start+i], want, 1e-4)
			}
		}
	})
}

func plainNorm(x, gain, bias []float32) []float64 {
	row := make([]float64, len(gain))
	dim := float64(len(row))
	var mean, variance float64
	for i := range row {
		row[i] = float64(x[i])
		mean += row[i] / dim
	}
	for _, value := range row {
		variance += (value - mean) * (value - mean) / dim
	}
	for i, value := range row {
		row[i] = (value-mean)/math.Sqrt(variance)*float64(gain[i]) + float64(bias[i])
	}
	return row
}

func TestChosen(t *testing.T) {
	for value, want := range map[string]Set{"": Best(), "portable": Available()[len(Available())-1]} {
		t.Setenv(Variable, value)
		if got, err := Chosen(); got != want || err != nil {
			t.Errorf("%q: got %s and %v, want %s", value, got.Name(), err, want.Name())
		}
	}
	t.Setenv(Variable, "mmx")
	if _, err := Chosen(); err == nil || !strings.Contains(err.Error(), Best().Name()) {
		t.Errorf("got %v, want an error that lists the sets", err)
	}
}

func BenchmarkApply(b *testing.B) {
	const count, in, out = 72, 384, 1536
	random := seededRandom()
	x := randomMatrix(random, count, in)
	l := PackLinear(randomValues(random, out*in), randomValues(random, out), in, out)
	y := Floats(count * out)
	for _, set := range Available() {
		b.Run(set.Name(), func(b *testing.B) {
			var rows Rows
			for b.Loop() {
				set.Round(x, count, in, false, &rows)
				set.Apply(l, &rows, Store, y)
			}
			operations := 2 * count * in * out * float64(b.N)
			b.ReportMetric(operations/float64(b.Elapsed().Nanoseconds()), "Gop/s")
		})
	}
}
