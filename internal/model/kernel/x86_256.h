// This file has the operations on the 256-bit vectors of AVX2. See ops.h.
#include <immintrin.h>

#define LANES 8
#include "vector.h"

// IN_REGISTER does nothing, but keeps the compiler from regrouping sums, after which they would not fit the registers.
#define IN_REGISTER(v) __asm__ volatile("" : "+x"(v))

INLINE vf maximum(vf a, vf b) {
	return _mm256_max_ps(a, b);
}

INLINE vf minimum(vf a, vf b) {
	return _mm256_min_ps(a, b);
}

INLINE vh widen(const int8_t *p) {
	return (vh)_mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)p));
}

// The packing instructions work on each 128 bits apart, so their results have to be put in order.

INLINE vh to_words(vi a, vi b) {
	__m256i packed = _mm256_packs_epi32((__m256i)a, (__m256i)b);
	return (vh)_mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
}

INLINE vb to_bytes(vi a, vi b, vi c, vi d) {
	__m256i first = _mm256_packs_epi32((__m256i)a, (__m256i)b);
	__m256i second = _mm256_packs_epi32((__m256i)c, (__m256i)d);
	vi order = {0, 4, 1, 5, 2, 6, 3, 7};
	return (vb)_mm256_permutevar8x32_epi32(_mm256_packs_epi16(first, second), (__m256i)order);
}
