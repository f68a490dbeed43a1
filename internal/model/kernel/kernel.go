// Package kernel holds the few loops that decide how fast vidx embeds and
// searches. They are written once in C, starting from ops.h, and are compiled
// for each instruction set. The best set that the processor has is chosen at run time.
//
// A matrix is a flat slice of rows, and each row is padded with zeros to the
// width that Pad gives. The caller provides all memory, including the scratch
// memory that a kernel works in.
//
// Every function checks its slices against the sizes that it is given before it
// calls C. If a slice is too small, it panics as an index out of range would.
package kernel

/*
#cgo CFLAGS: -O3
#cgo LDFLAGS: -lm
#cgo noescape vidx_dots
#cgo nocallback vidx_dots
#include "kernel.h"
*/
import "C"

import "unsafe"

// Pad rounds the width of a row up to a multiple of what the kernels process at once.
func Pad(n int) int {
	return roundUp(n, C.VIDX_BLOCK)
}

// PadHead does the same for the size of an attention head.
func PadHead(n int) int {
	return roundUp(n, C.VIDX_PAD)
}

// PadRows rounds a number of rows up to one that Apply computes without waste, in any set.
func PadRows(n int) int {
	return roundUp(n, C.VIDX_MAX_ROWS)
}

func roundUp(n, size int) int {
	return (n + size - 1) / size * size
}

// Floats returns n zeros that start at a cache line. The kernels take any memory, but are faster with this.
func Floats(n int) []float32 {
	const lineBytes, floatBytes = 64, 4
	values := make([]float32, n+lineBytes/floatBytes)
	address := uintptr(unsafe.Pointer(&values[0]))
	skip := int(-address%lineBytes) / floatBytes
	return values[skip : skip+n : skip+n]
}

// Dots sets out[i] to the dot product of query and the vector of int8 values
// that starts at data[rows[i]*stride].
func (s Set) Dots(query []int16, data []byte, stride int, rows []uint32, out []int32) {
	if len(rows) == 0 {
		return
	}
	for _, row := range rows {
		_ = data[int(row)*stride+len(query)-1] // this panics if the row ends outside data
	}
	out = out[:len(rows)]
	C.vidx_dots(s.ops,
		(*C.int16_t)(&query[0]), C.int(len(query)),
		(*C.int8_t)(unsafe.Pointer(&data[0])), C.size_t(stride),
		(*C.uint32_t)(&rows[0]), C.int(len(rows)),
		(*C.int32_t)(&out[0]))
}

// Rows is the input of a dense layer, rounded to bytes in the form of one Set.
type Rows struct {
	count, width int
	passes       int // 2 if a second byte refines each value, and else 1
	bytes        []int8
	units        []float32 // for each row, what an integer of 1 stands for
	rotated      []float32 // scratch for one row
}

// Round rounds n rows of x, each of the given padded width, and stores them in rows, which
// grows as needed. Fine rows are 16 times as exact, and take twice as long to multiply.
func (s Set) Round(x []float32, n, width int, fine bool, rows *Rows) {
	rows.count = n
	rows.width = Pad(width)
	rows.passes = 1
	if fine {
		rows.passes = 2
	}
	if size := (n + C.VIDX_MAX_ROWS) * rows.passes * rows.width; len(rows.bytes) < size {
		rows.bytes = make([]int8, size)
	}
	if len(rows.units) < n {
		rows.units = make([]float32, n)
	}
	if len(rows.rotated) < rows.width {
		rows.rotated = Floats(rows.width)
	}
	C.vidx_round(s.ops,
		floats(x, n*rows.width), C.int(n), C.int(rows.width), C.int(rows.passes),
		floats(rows.rotated, rows.width), (*C.int8_t)(&rows.bytes[0]), floats(rows.units, n))
}

// Mode says what Apply does with its results.
type Mode int

// These are the modes.
const (
	Store     Mode = C.VIDX_STORE      // y = x·W + b
	StoreGELU Mode = C.VIDX_STORE_GELU // y = GELU(x·W + b)
	Add       Mode = C.VIDX_ADD        // y = y + x·W + b
)

// Apply computes a row of y, which is l.Out wide, for each row of x. The same set must have rounded x.
func (s Set) Apply(l Linear, x *Rows, mode Mode, y []float32) {
	if x.width != l.In || l.Out != PadHead(l.Out) {
		panic("kernel: the rows do not fit the layer")
	}
	weights := l.Weights[:l.In*l.Out]
	totals := l.Totals[:l.Out]
	C.vidx_linear(s.ops,
		(*C.int8_t)(&x.bytes[0]), floats(x.units, x.count), C.int(x.count), C.int(l.In), C.int(x.passes),
		(*C.int8_t)(&weights[0]), (*C.int32_t)(&totals[0]), floats(l.Scale, l.Out), floats(l.Bias, l.Out),
		C.int(l.Out), C.int(mode), floats(y, x.count*l.Out))
}

// AttendScratch returns the length of the scratch that Attend needs for n
// tokens and a head of size dim. It is enough for the arrays that attend.h lists.
func AttendScratch(n, dim int) int {
	return PadHead(n) * (C.VIDX_PAD + PadHead(dim)) * 3 / 2
}

// Attend computes self-attention over n tokens for one head of size dim. A row of qkv holds a token's query, key
// and value, each PadHead(dim) wide. A token's result is as wide as one of them, and starts at out[token*stride].
func (s Set) Attend(qkv []float32, n, dim int, scratch, out []float32, stride int) {
	width := PadHead(dim)
	C.vidx_attend(s.ops,
		floats(qkv, 3*n*width), C.int(n), C.int(dim),
		floats(scratch, AttendScratch(n, dim)), floats(out, (n-1)*stride+width), C.size_t(stride))
}

// Norm applies a layer norm to each of n rows of x. A row has len(gain) values before its padding.
func (s Set) Norm(x []float32, n int, gain, bias []float32, epsilon float32) {
	dim := len(gain)
	C.vidx_norm(s.ops,
		floats(x, n*Pad(dim)), C.int(n), C.int(dim), floats(gain, dim), floats(bias, dim), C.float(epsilon))
}

// floats returns a C pointer to the first of n values. It panics if the slice has no room for that many.
func floats(values []float32, n int) *C.float {
	checked := values[:n]
	return (*C.float)(&checked[0])
}
