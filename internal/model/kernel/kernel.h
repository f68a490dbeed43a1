// This file is the interface between the Go code and the instruction sets. Each
// instruction set has a .c file that defines one vidx_ops, a table of its kernels.
// The Go method that calls a kernel says what its parameters mean.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The rows of a matrix are padded to a multiple of VIDX_BLOCK values, which is how many are rotated together.
#define VIDX_BLOCK 128
// An attention head is padded to a multiple of VIDX_PAD values, and a layer's outputs are computed that many at a time.
#define VIDX_PAD 32
// The weights of this many outputs are stored together; see linear.go.
#define VIDX_PANEL 16
// No instruction set has more rows than this in a tile.
#define VIDX_MAX_ROWS 12

// These say what Set.Apply does with its results.
enum { VIDX_STORE, VIDX_STORE_GELU, VIDX_ADD };

#define DOTS_PARAMS \
	const int16_t *q, int dim, const int8_t *data, size_t stride, const uint32_t *rows, int n, int32_t *out
#define ROUND_PARAMS const float *x, int n, int in, int passes, float *rotated, int8_t *bytes, float *units
#define LINEAR_PARAMS \
	const int8_t *bytes, const float *units, int n, int in, int passes, const int8_t *weights, \
	const int32_t *totals, const float *scale, const float *bias, int out, int mode, float *y
#define ATTEND_PARAMS const float *qkv, int n, int dim, float *scratch, float *out, size_t out_stride
#define NORM_PARAMS float *x, int n, int dim, const float *gain, const float *bias, float eps

typedef struct {
	void (*dots)(DOTS_PARAMS);
	void (*round)(ROUND_PARAMS);
	void (*linear)(LINEAR_PARAMS);
	void (*attend)(ATTEND_PARAMS);
	void (*norm)(NORM_PARAMS);
} vidx_ops;

// Go cannot call through a C function pointer, so these functions do it for Go.

static inline void vidx_dots(const vidx_ops *set, DOTS_PARAMS) {
	set->dots(q, dim, data, stride, rows, n, out);
}

static inline void vidx_round(const vidx_ops *set, ROUND_PARAMS) {
	set->round(x, n, in, passes, rotated, bytes, units);
}

static inline void vidx_linear(const vidx_ops *set, LINEAR_PARAMS) {
	set->linear(bytes, units, n, in, passes, weights, totals, scale, bias, out, mode, y);
}

static inline void vidx_attend(const vidx_ops *set, ATTEND_PARAMS) {
	set->attend(qkv, n, dim, scratch, out, out_stride);
}

static inline void vidx_norm(const vidx_ops *set, NORM_PARAMS) {
	set->norm(x, n, dim, gain, bias, eps);
}
