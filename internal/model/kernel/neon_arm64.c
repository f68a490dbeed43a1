// This file compiles the kernels for 64-bit Arm processors that have nothing but Neon, such as the Cortex-A72.
// See ops.h.
#define SET vidx_neon
#define TARGET
#include "arm.h"

#define ROWS 3
#define COLUMNS 2
#define INPUT_MAX 63
#define GROUP STEP
#define tile_row(sums, t, c) (sums)[t][c]

// add_step adds up a step's products as words, and widens them once. As in pairs.h, the words cannot overflow.
INLINE void add_step(vi sums[ROWS][COLUMNS], int height, const int8_t *inputs, const int8_t *weights[COLUMNS]) {
	UNROLLED for (int t = 0; t < height; t++) {
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			int16x8_t low = {0};  // of the first two outputs
			int16x8_t high = {0}; // of the other two
			UNROLLED for (int i = 0; i < STEP; i += 4) {
				int8x16_t quad = (int8x16_t)broadcast(inputs + t * GROUP + i);
				int8x16_t w = vld1q_s8(weights[c] + i * VIDX_PANEL);
				low = vmlal_s8(low, vget_low_s8(quad), vget_low_s8(w));
				high = vmlal_high_s8(high, quad, w);
			}
			sums[t][c] = (vi)vpadalq_s16((int32x4_t)sums[t][c], vpaddq_s16(low, high));
		}
	}
}

#include "ops.h"
