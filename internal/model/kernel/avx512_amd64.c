// This file compiles the kernels for x86 processors that have AVX-512 without VNNI, such as the Skylake Xeons.
// See ops.h.
#define SET vidx_avx512
#define TARGET __attribute__((target("avx512f,avx512bw,fma")))
#include "x86_512.h"

typedef vi word_sums;
#define FOLD(s) (s)

INLINE vi add_words(vi sums, vh a, vh b) {
	sums += (vi)_mm512_madd_epi16((__m512i)a, (__m512i)b);
	IN_REGISTER(sums);
	return sums;
}

INLINE vh pair_products(vi inputs, vb weights) {
	return (vh)_mm512_maddubs_epi16((__m512i)inputs, (__m512i)weights);
}

INLINE vi add_pairs(vi sums, vh pairs) {
	return add_words(sums, pairs, (vh){0} + 1);
}

#define ROWS 9
#define COLUMNS 2
#include "pairs.h"

#include "ops.h"
