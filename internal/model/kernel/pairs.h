// This file multiplies bytes on processors that have no instruction for adding their products to 32-bit sums:
//
//   pair_products(inputs, weights)   words, each the sum of two adjacent products; the inputs are unsigned
//   add_pairs(sums, words)           adds two adjacent words to each 32-bit sum
//
// Using the second after each use of the first would be no faster than multiplying words, because on x86 it is a
// multiplication too. So the four results of a step are added up as words, and widened once. A word then holds eight
// products. It cannot overflow, because the inputs have only 7 bits, and PackLinear limits the sums of the weights.

#define INPUT_MAX 63
#define INPUT_ZERO 64
#define GROUP STEP
#define tile_row(sums, t, c) (sums)[t][c]

INLINE void add_step(vi sums[ROWS][COLUMNS], int height, const int8_t *inputs, const int8_t *weights[COLUMNS]) {
	vb w[COLUMNS][STEP / 4];
	UNROLLED for (int c = 0; c < COLUMNS; c++) {
		UNROLLED for (int i = 0; i < STEP; i += 4) {
			w[c][i / 4] = AT(vb, weights[c] + i * VIDX_PANEL);
		}
	}
	UNROLLED for (int t = 0; t < height; t++) {
		vh words[COLUMNS] = {0};
		UNROLLED for (int i = 0; i < STEP; i += 4) {
			vi quad = broadcast(inputs + t * GROUP + i);
			UNROLLED for (int c = 0; c < COLUMNS; c++) {
				words[c] += pair_products(quad, w[c][i / 4]);
			}
		}
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			sums[t][c] = add_pairs(sums[t][c], words[c]);
		}
	}
}
