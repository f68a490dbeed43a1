// This file has the vector types, and the small operations that the kernels share. See ops.h for the macros.
#include "kernel.h"

#define VECTOR __attribute__((vector_size(4 * LANES), aligned(1), may_alias))
typedef float vf VECTOR;    // LANES floats
typedef int32_t vi VECTOR;  // LANES 32-bit integers
typedef uint32_t vu VECTOR; // the same without a sign, so that they may wrap around
typedef int16_t vh VECTOR;  // 2·LANES words
typedef int8_t vb VECTOR;   // 4·LANES bytes

// A lane is 32 bits that hold two words or four bytes.
typedef int32_t lane __attribute__((aligned(1), may_alias));

#define INLINE static inline __attribute__((always_inline)) TARGET
// A function that is compiled apart has all the registers to itself.
#define APART static __attribute__((noinline)) TARGET
#define UNROLLED _Pragma("GCC unroll 32")

// AT is the memory at p as a value of the given type. It can be read and assigned to.
#define AT(type, p) (*(type *)(p))

// Adding 1.5·2²³ to a small float pushes its fraction out, and leaves the nearest integer in the low bits.
#define ROUNDER 12582912.0f
#define ROUNDER_BITS 0x4B400000

// A dense layer takes this many inputs in each step of its innermost loop.
#define STEP 16

// round_up returns the least multiple of size that is at least n.
INLINE int round_up(int n, int size) {
	return (n + size - 1) / size * size;
}

// splat returns a vector with x in every lane.
INLINE vf splat(float x) {
	return x - (vf){0};
}

// broadcast returns a vector with the 32 bits at p in every lane.
INLINE vi broadcast(const void *p) {
	return (vi){0} + AT(const lane, p);
}

INLINE vf to_floats(vi v) {
	return __builtin_convertvector(v, vf);
}

// nearest returns the integers that are nearest to values within ±2²².
INLINE vi nearest(vf x) {
	return (vi)(x + ROUNDER) - ROUNDER_BITS;
}

INLINE vf absolute(vf x) {
	return (vf)((vi)x & INT32_MAX);
}

// swap exchanges each lane with the one at the given distance, which is a power of 2.
INLINE vf swap(vf v, int distance) {
	vf swapped;
	UNROLLED for (int i = 0; i < LANES; i++) {
		swapped[i] = v[i ^ distance];
	}
	return swapped;
}

// total returns the sum of the lanes.
INLINE float total(vf v) {
	UNROLLED for (int distance = LANES / 2; distance; distance /= 2) {
		v += swap(v, distance);
	}
	return v[0];
}

// The file of the vector width defines this.
INLINE vf maximum(vf a, vf b);

// greatest returns the greatest of the lanes.
INLINE float greatest(vf v) {
	UNROLLED for (int distance = LANES / 2; distance; distance /= 2) {
		v = maximum(v, swap(v, distance));
	}
	return v[0];
}
