// This file has the operations on the 128-bit vectors of Neon, which every 64-bit Arm processor has. See ops.h.

// GCC would move all the loads of a loop to its start, after which the sums no longer fit the registers.
#ifndef __clang__
#pragma GCC optimize("no-schedule-insns")
#endif

#include <arm_neon.h>

#define LANES 4
#include "vector.h"

INLINE vf maximum(vf a, vf b) {
	return (vf)vmaxq_f32((float32x4_t)a, (float32x4_t)b);
}

INLINE vf minimum(vf a, vf b) {
	return (vf)vminq_f32((float32x4_t)a, (float32x4_t)b);
}

INLINE vh widen(const int8_t *p) {
	return (vh)vmovl_s8(vld1_s8(p));
}

INLINE vh to_words(vi a, vi b) {
	return (vh)vuzp1q_s16((int16x8_t)a, (int16x8_t)b);
}

INLINE vb to_bytes(vi a, vi b, vi c, vi d) {
	return (vb)vuzp1q_s8((int8x16_t)to_words(a, b), (int8x16_t)to_words(c, d));
}

// Neon has no instruction that sums adjacent products of words, so the products
// accumulate apart and are paired once, at the end.
typedef struct {
	int32x4_t low, high;
} word_sums;

INLINE word_sums add_words(word_sums s, vh a, vh b) {
	int32x4_t low = vmlal_s16(s.low, vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
	int32x4_t high = vmlal_high_s16(s.high, (int16x8_t)a, (int16x8_t)b);
	return (word_sums){low, high};
}

#define FOLD(s) (vi) vpaddq_s32((s).low, (s).high)

// Arm multiplies signed bytes with signed bytes.
#define INPUT_ZERO 0
