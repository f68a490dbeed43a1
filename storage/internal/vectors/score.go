package vectors

import (
	"github.com/vidx/vidx/internal/disk/mapped"
	"github.com/vidx/vidx/internal/disk/num"
)

// queryLimit bounds the values of a query, so that a dot product fits 32 bits
// for up to 8,192 dimensions: 2047 × 127 × 8192 is just under 2³¹.
const queryLimit = 2047

// Query is a vector that rows are compared with.
type Query struct {
	values []int16
	scale  float32
}

// NewQuery prepares a vector, which must have the dimension of the rows.
func NewQuery(values []float32) *Query {
	q := &Query{values: make([]int16, len(values))}
	q.scale = num.Quantize(values, queryLimit, q.values)
	return q
}

// Load makes q the vector of a row. It reuses the memory of q.
func (r *Rows) Load(q *Query, row num.Row) {
	if len(q.values) != r.dimension {
		q.values = make([]int16, r.dimension)
	}
	for i, x := range r.bytes(row)[valuesAt:] {
		q.values[i] = int16(int8(x))
	}
	q.scale = r.scale(row)
}

// Score sets scores[i] to the cosine of q and rows[i].
func (r *Rows) Score(q *Query, rows []num.Row, scores []float32) {
	if len(rows) == 0 {
		return
	}
	dots := mapped.Cast[int32](scores) // Each product is replaced by its score, in place.
	r.kernels.Dots(q.values, r.file[valuesAt:], r.rowSize, mapped.Cast[uint32](rows), dots)
	for i, row := range rows {
		scores[i] = float32(dots[i]) * q.scale * r.scale(row)
	}
}

// Scan scores the rows from first up to but not including end, and offers best
// those whose chunks are allowed.
func (r *Rows) Scan(q *Query, first, end num.Row, allowed num.Mask[num.Chunk], best *num.Best[num.Row]) {
	// So few rows are still in the processor's cache when their scales are read.
	const batchSize = 128
	var batch [batchSize]num.Row
	var scores [batchSize]float32

	end = min(end, num.Row(r.count))
	for ; first < end; first += batchSize {
		batchEnd := min(first+batchSize, end)
		n := 0
		for row := first; row < batchEnd; row++ {
			if allowed.Has(r.Chunk(row)) {
				batch[n] = row
				n++
			}
		}
		r.Score(q, batch[:n], scores[:n])
		for i, row := range batch[:n] {
			best.Offer(num.Scored[num.Row]{Num: row, Score: scores[i]})
		}
	}
}
