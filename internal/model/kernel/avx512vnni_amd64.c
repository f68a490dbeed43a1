// This file compiles the kernels for x86 processors with AVX-512 and VNNI, such as Zen 4 and Ice Lake. See ops.h.
#define SET vidx_avx512vnni
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vnni,fma")))
#include "x86_512.h"

typedef vi word_sums;
#define FOLD(s) (s)

// These are assembly because GCC surrounds the intrinsics with copies of the accumulator.

INLINE vi add_words(vi sums, vh a, vh b) {
	__asm__("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b));
	return sums;
}

INLINE vi add_quads(vi sums, vi inputs, vb weights) {
	__asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(inputs), "v"(weights));
	return sums;
}

#define ROWS 12
#define COLUMNS 2
#include "quads.h"

#include "ops.h"
