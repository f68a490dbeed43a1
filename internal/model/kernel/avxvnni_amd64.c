// This file compiles the kernels for x86 processors with AVX-VNNI, such as Intel's since Alder Lake. See ops.h.
#define SET vidx_avxvnni
#define TARGET __attribute__((target("avx2,fma,avxvnni")))
#include "x86_256.h"

typedef vi word_sums;
#define FOLD(s) (s)

// These are assembly because GCC surrounds the intrinsics with copies of the
// accumulator. Without {vex}, the assembler would choose the encoding of AVX-512.

INLINE vi add_words(vi sums, vh a, vh b) {
	__asm__("%{vex%} vpdpwssd %2, %1, %0" : "+x"(sums) : "x"(a), "x"(b));
	return sums;
}

INLINE vi add_quads(vi sums, vi inputs, vb weights) {
	__asm__("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums) : "x"(inputs), "x"(weights));
	return sums;
}

#define ROWS 6
#define COLUMNS 2
#include "quads.h"

#include "ops.h"
