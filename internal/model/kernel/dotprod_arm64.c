// This file compiles the kernels for Arm processors with the dot-product instructions, such as Apple's M1 and
// Graviton 2. See ops.h.
#define SET vidx_dotprod
#ifdef __clang__
#define TARGET __attribute__((target("dotprod")))
#else
#define TARGET __attribute__((target("arch=armv8.2-a+dotprod")))
#endif
#include "arm.h"

#define ROWS 9
#define COLUMNS 2
#define INPUT_MAX 127
#define GROUP STEP
#define tile_row(sums, t, c) (sums)[t][c]

// add_step loads the inputs of a row at once. Each instruction picks four of them, for four outputs.
INLINE void add_step(vi sums[ROWS][COLUMNS], int height, const int8_t *inputs, const int8_t *weights[COLUMNS]) {
	UNROLLED for (int t = 0; t < height; t++) {
		int8x16_t row = vld1q_s8(inputs + t * GROUP);
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			int32x4_t s = (int32x4_t)sums[t][c];
			s = vdotq_laneq_s32(s, vld1q_s8(weights[c]), row, 0);
			s = vdotq_laneq_s32(s, vld1q_s8(weights[c] + 4 * VIDX_PANEL), row, 1);
			s = vdotq_laneq_s32(s, vld1q_s8(weights[c] + 8 * VIDX_PANEL), row, 2);
			s = vdotq_laneq_s32(s, vld1q_s8(weights[c] + 12 * VIDX_PANEL), row, 3);
			sums[t][c] = (vi)s;
		}
	}
}

#include "ops.h"
