// This file multiplies bytes with the instruction of VNNI, which adds four products, a quad, to each 32-bit sum:
//
//   add_quads(sums, inputs, weights)   the inputs are unsigned, and the weights signed

#define INPUT_MAX 127
#define INPUT_ZERO 128
#define GROUP STEP
#define tile_row(sums, t, c) (sums)[t][c]

INLINE void add_step(vi sums[ROWS][COLUMNS], int height, const int8_t *inputs, const int8_t *weights[COLUMNS]) {
	UNROLLED for (int i = 0; i < STEP; i += 4) {
		vb w[COLUMNS];
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			w[c] = AT(vb, weights[c] + i * VIDX_PANEL);
		}
		UNROLLED for (int t = 0; t < height; t++) {
			vi quad = broadcast(inputs + t * GROUP + i);
			UNROLLED for (int c = 0; c < COLUMNS; c++) {
				sums[t][c] = add_quads(sums[t][c], quad, w[c]);
			}
		}
	}
}
