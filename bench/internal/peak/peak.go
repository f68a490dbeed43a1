// Package peak finds out how fast a core can multiply bytes at best. It repeats the fastest instructions that a set of
// kernels may use, on twelve independent registers and without touching memory. It knows the sets for x86 only.
package peak

/*
#include <string.h>

#define TWELVE(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define QUADS(r, i) "vpdpbusd %%" r "14, %%" r "15, %%" r #i "\n"
// This is more than a kernel can reach, which now and then has to widen its 16-bit sums.
#define PAIRS(r, i) "vpmaddubsw %%" r "14, %%" r "15, %%" r "13\n vpaddw %%" r "13, %%" r #i ", %%" r #i "\n"
#define AVX512VNNI(i) QUADS("zmm", i)
#define AVXVNNI(i) "%{vex%} " QUADS("ymm", i)
#define AVX512(i) PAIRS("zmm", i)
#define AVX2(i) PAIRS("ymm", i)

#define REGISTER(i) "xmm" #i,
#define REPEAT(X) \
	for (int i = 0; i < rounds; i++) { \
		__asm__ volatile(TWELVE(X) ::: TWELVE(REGISTER) "xmm13"); \
	} \
	__asm__ volatile("vzeroupper");

// spin returns the bytes in a vector of the set, or 0 if it does not know the set.
static int spin(_GoString_ set, int rounds) {
#define IS(name) (_GoStringLen(set) == strlen(name) && memcmp(_GoStringPtr(set), name, strlen(name)) == 0)
#ifdef __x86_64__
	if (IS("avx512vnni")) { REPEAT(AVX512VNNI) return 64; }
	if (IS("avxvnni")) { REPEAT(AVXVNNI) return 32; }
	if (IS("avx512")) { REPEAT(AVX512) return 64; }
	if (IS("avx2")) { REPEAT(AVX2) return 32; }
#endif
	return 0;
}
*/
import "C"

// Spin multiplies for some milliseconds with the instructions of the named set, which the processor must have. It
// returns how many multiplications and additions it has done, or 0 for a set that it does not know.
func Spin(set string) (operations float64) {
	const rounds, registers = 2_000_000, 12
	vectorBytes := C.spin(set, rounds)
	return 2 * rounds * registers * float64(vectorBytes)
}
