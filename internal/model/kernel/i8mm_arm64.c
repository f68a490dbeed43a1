// This file compiles the kernels for Arm processors with i8mm, such as Apple's M2 and Graviton 3. See ops.h.
//
// Its instruction multiplies eight inputs of two rows for two outputs, and gives the four sums. So for an even t,
// sums[t][c] holds the first two outputs of the rows t and t+1, and sums[t+1][c] holds their other two.
#define SET vidx_i8mm
#ifdef __clang__
#define TARGET __attribute__((target("i8mm")))
#else
#define TARGET __attribute__((target("arch=armv8.2-a+i8mm")))
#endif
#include "arm.h"

#define ROWS 12
#define COLUMNS 2
#define INPUT_MAX 127
#define GROUP 8

INLINE void add_step(vi sums[ROWS][COLUMNS], int height, const int8_t *inputs, const int8_t *weights[COLUMNS]) {
	UNROLLED for (int i = 0; i < STEP; i += GROUP) {
		// The weights are stored four to an output, and are needed eight to an output.
		int32x4x2_t w[COLUMNS];
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			vi first = AT(vi, weights[c] + i * VIDX_PANEL);
			vi second = AT(vi, weights[c] + (i + 4) * VIDX_PANEL);
			w[c] = vzipq_s32((int32x4_t)first, (int32x4_t)second);
		}
		UNROLLED for (int t = 0; t < height; t += 2) {
			int8x16_t two_rows = vld1q_s8(inputs + i * ROWS + t * GROUP);
			UNROLLED for (int c = 0; c < COLUMNS; c++) {
				sums[t][c] = (vi)vmmlaq_s32((int32x4_t)sums[t][c], two_rows, (int8x16_t)w[c].val[0]);
				sums[t + 1][c] = (vi)vmmlaq_s32((int32x4_t)sums[t + 1][c], two_rows, (int8x16_t)w[c].val[1]);
			}
		}
	}
}

INLINE vi tile_row(vi sums[ROWS][COLUMNS], int t, int c) {
	int64x2_t left = (int64x2_t)sums[t / 2 * 2][c];
	int64x2_t right = (int64x2_t)sums[t / 2 * 2 + 1][c];
	return (vi)(t % 2 == 0 ? vzip1q_s64(left, right) : vzip2q_s64(left, right));
}

#include "ops.h"
