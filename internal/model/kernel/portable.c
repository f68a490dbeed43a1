// This file compiles the kernels for processors that have none of the other instruction sets. See ops.h.
#define SET vidx_portable
#define TARGET
#define LANES 4
#include "vector.h"

typedef uint16_t unsigned_words VECTOR;

// choose returns a in the lanes where the mask is set, and b in the others.
INLINE vf choose(vi mask, vf a, vf b) {
	return (vf)((mask & (vi)a) | (~mask & (vi)b));
}

INLINE vf maximum(vf a, vf b) {
	return choose(a > b, a, b);
}

INLINE vf minimum(vf a, vf b) {
	return choose(a < b, a, b);
}

INLINE vh widen(const int8_t *p) {
	return (vh){p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7]};
}

INLINE vh to_words(vi a, vi b) {
	return (vh){a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
}

INLINE vb to_bytes(vi a, vi b, vi c, vi d) {
	return (vb){a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], c[0], c[1], c[2], c[3], d[0], d[1], d[2], d[3]};
}

// These return the lower and the upper half of each value, with their signs.

INLINE vi low_words(vh v) {
	return (vi)((vu)v << 16) >> 16;
}

INLINE vi high_words(vh v) {
	return (vi)v >> 16;
}

INLINE vh low_bytes(vb v) {
	return (vh)((unsigned_words)v << 8) >> 8;
}

INLINE vh high_bytes(vb v) {
	return (vh)v >> 8;
}

typedef vi word_sums;
#define FOLD(s) (s)

INLINE vi add_words(vi sums, vh a, vh b) {
	return sums + low_words(a) * low_words(b) + high_words(a) * high_words(b);
}

INLINE vh pair_products(vi inputs, vb weights) {
	return ((vh)inputs & 0xFF) * low_bytes(weights) + high_bytes((vb)inputs) * high_bytes(weights);
}

INLINE vi add_pairs(vi sums, vh pairs) {
	return sums + low_words(pairs) + high_words(pairs);
}

#define ROWS 3
#define COLUMNS 2
#include "pairs.h"

#include "ops.h"
