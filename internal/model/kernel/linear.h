// This file is the kernel of Set.Apply, a dense layer, where a model spends most of its time.
//
// It multiplies the bytes of round.h with the bytes of linear.go. The output is computed in tiles of ROWS rows by
// COLUMNS vectors, whose sums stay in registers. The outer loop is over the outputs, so that their weights stay in
// the first-level cache while all the rows pass over them. Each sum is then scaled back to a float.

#define TILE_OUTPUTS (COLUMNS * LANES)
_Static_assert(ROWS <= VIDX_MAX_ROWS && ROWS % 3 == 0 && VIDX_PAD % TILE_OUTPUTS == 0, "the tile does not fit");

// A tile_job is what it takes to compute the sums of a tile.
typedef struct {
	int in, passes;
	const int8_t *inputs;
	const int8_t *weights[COLUMNS]; // of the first input, for each column
	const int32_t *totals;
	// The weights come from main memory, so each step prefetches a little of those for the next outputs.
	const int8_t *prefetch;
	size_t prefetch_step;
} tile_job;

// multiply_rows sets the first rows of result to the sums of a tile. The height must be a constant.
INLINE void multiply_rows(const tile_job *job, int height, vi result[ROWS][COLUMNS]) {
	vi sums[ROWS][COLUMNS];
	UNROLLED for (int t = 0; t < height; t++) {
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			sums[t][c] = (vi){0};
		}
	}
	const int8_t *inputs = job->inputs;
	for (int pass = 0; pass < job->passes; pass++) {
		const int8_t *weights[COLUMNS];
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			weights[c] = job->weights[c];
			// Every input is too great by INPUT_ZERO, which adds that many times the total of the weights.
			vi excess = INPUT_ZERO * AT(vi, job->totals + c * LANES);
			UNROLLED for (int t = 0; t < height; t++) {
				sums[t][c] = (vi)((vu)sums[t][c] << SECOND_PASS_BITS) - excess;
			}
		}
		const int8_t *prefetch = job->prefetch;
		for (int i = 0; i < job->in; i += STEP) {
			__builtin_prefetch(prefetch, 0, 2);
			prefetch += job->prefetch_step;
			add_step(sums, height, inputs, weights);
			inputs += ROWS * STEP;
			UNROLLED for (int c = 0; c < COLUMNS; c++) {
				weights[c] += VIDX_PANEL * STEP;
			}
		}
	}
	UNROLLED for (int t = 0; t < height; t++) {
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			result[t][c] = tile_row(sums, t, c);
		}
	}
}

// multiply_tile computes at least that many rows. A text's last tile is seldom full, so there are three heights.
APART void multiply_tile(const tile_job *job, int rows, vi result[ROWS][COLUMNS]) {
	if (rows > 2 * ROWS / 3) {
		multiply_rows(job, ROWS, result);
	} else if (rows > ROWS / 3) {
		multiply_rows(job, 2 * ROWS / 3, result);
	} else {
		multiply_rows(job, ROWS / 3, result);
	}
}

// gelu returns x·Φ(x), which is max(x, 0) - |x|·Φ(-|x|). It takes the tail Φ(-t) to be the
// eighth power of a cubic, fitted so that the result is within 2e-4 of the exact one.
INLINE vf gelu(vf x) {
	vf t = minimum(absolute(x), splat(4.5f));
	vf tail = 0.91621282f + t * (-0.086653973f + t * (-0.040559918f + t * 0.0053487656f));
	tail *= tail;
	tail *= tail;
	tail *= tail;
	return maximum(x, splat(0)) - t * tail;
}

// store_tile scales some rows of sums, adds the bias, and writes them to y as the mode says.
INLINE void store_tile(vi sums[ROWS][COLUMNS], int rows, const float *units, const float *scale, const float *bias,
	int mode, float *restrict y, size_t stride) {
	for (int t = 0; t < rows; t++) {
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			vf result = to_floats(sums[t][c]) * units[t] * AT(vf, scale + c * LANES) + AT(vf, bias + c * LANES);
			float *place = y + t * stride + c * LANES;
			if (mode == VIDX_STORE_GELU) {
				result = gelu(result);
			} else if (mode == VIDX_ADD) {
				result += AT(vf, place);
			}
			AT(vf, place) = result;
		}
	}
}

// weights_of returns the weight from the first input to an output.
INLINE const int8_t *weights_of(const int8_t *weights, int in, int output) {
	return weights + (size_t)(output / VIDX_PANEL) * VIDX_PANEL * in + output % VIDX_PANEL * 4;
}

static TARGET void linear(LINEAR_PARAMS) {
	int tiles = round_up(n, ROWS) / ROWS;
	tile_job job = {.in = in, .passes = passes, .prefetch_step = TILE_OUTPUTS * STEP / tiles};
	for (int o = 0; o < out; o += TILE_OUTPUTS) {
		UNROLLED for (int c = 0; c < COLUMNS; c++) {
			job.weights[c] = weights_of(weights, in, o + c * LANES);
		}
		job.totals = totals + o;
		job.prefetch = weights + (size_t)(o + VIDX_PAD) * in;
		for (int r = 0; r < n; r += ROWS) {
			int rows = n - r < ROWS ? n - r : ROWS;
			vi sums[ROWS][COLUMNS] __attribute__((aligned(64)));
			job.inputs = bytes + (size_t)r * passes * in;
			multiply_tile(&job, rows, sums);
			store_tile(sums, rows, units + r, scale + o, bias + o, mode, y + (size_t)r * out + o, out);
			job.prefetch += in / STEP * job.prefetch_step;
		}
	}
}
