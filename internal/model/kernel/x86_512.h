// This file has the operations on the 512-bit vectors of AVX-512. See ops.h.
#include <immintrin.h>

#define LANES 16
#include "vector.h"

// IN_REGISTER does nothing, but keeps the compiler from regrouping sums, after which they would not fit the registers.
#define IN_REGISTER(v) __asm__ volatile("" : "+v"(v))

INLINE vf maximum(vf a, vf b) {
	return _mm512_max_ps(a, b);
}

INLINE vf minimum(vf a, vf b) {
	return _mm512_min_ps(a, b);
}

INLINE vh widen(const int8_t *p) {
	return (vh)_mm512_cvtepi8_epi16(_mm256_loadu_si256((const __m256i *)p));
}

// The packing instructions work on each 128 bits apart, so their results have to be put in order.

INLINE vh to_words(vi a, vi b) {
	__m512i packed = _mm512_packs_epi32((__m512i)a, (__m512i)b);
	return (vh)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed);
}

INLINE vb to_bytes(vi a, vi b, vi c, vi d) {
	__m512i first = _mm512_packs_epi32((__m512i)a, (__m512i)b);
	__m512i second = _mm512_packs_epi32((__m512i)c, (__m512i)d);
	vi order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
	return (vb)_mm512_permutexvar_epi32((__m512i)order, _mm512_packs_epi16(first, second));
}
