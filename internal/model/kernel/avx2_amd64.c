// This file compiles the kernels for x86 processors with AVX2 and FMA. See ops.h.
#define SET vidx_avx2
#define TARGET __attribute__((target("avx2,fma")))
#include "x86_256.h"

typedef vi word_sums;
#define FOLD(s) (s)

INLINE vi add_words(vi sums, vh a, vh b) {
	sums += (vi)_mm256_madd_epi16((__m256i)a, (__m256i)b);
	IN_REGISTER(sums);
	return sums;
}

INLINE vh pair_products(vi inputs, vb weights) {
	return (vh)_mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights);
}

INLINE vi add_pairs(vi sums, vh pairs) {
	return add_words(sums, pairs, (vh){0} + 1);
}

#define ROWS 9
#define COLUMNS 1
#include "pairs.h"

#include "ops.h"
