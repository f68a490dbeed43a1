// This file is the kernel of Set.Round, which turns the input rows of a dense layer into bytes.
//
// Simply scaling a row to the range of a byte would fail. Most rows in BERT have a few huge values, beside which the
// others would round to almost nothing. So each block of 128 values is first rotated by a Hadamard matrix, which
// spreads every value evenly over the block. The weights were rotated alike, so the products stay the same.
// With blocks of 4, for example:
//
//   row        40   1  -1   2
//   rotated    42  36  40  42      a+b+c+d, a-b+c-d, a+b-c-d, a-b-c+d
//   bytes     127 109 121 127      unit = 42/127
//
// A second pass, if there is one, holds what the rounding of the first has lost, in sixteenths of the unit.
//
// The bytes lie in the order in which linear.h reads them: by tile of ROWS rows, then by pass, then by group of GROUP
// inputs, and then by row. The last tile is filled up with whatever was there, and those results are not used.

#define SECOND_PASS_BITS 4

static const int32_t lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// rotate multiplies a block by the Hadamard matrix, as rotate in linear.go does, and returns its greatest magnitudes.
// Each stage replaces two values at some distance by their sum and their difference.
INLINE vf rotate(const float *x, float *rotated) {
	enum { VECTORS = VIDX_BLOCK / LANES };
	vf v[VECTORS];
	UNROLLED for (int i = 0; i < VECTORS; i++) {
		v[i] = AT(vf, x + i * LANES);
	}
	UNROLLED for (int stage = 0; 1 << stage < VECTORS; stage++) {
		UNROLLED for (int i = 0; i < VECTORS; i++) {
			int partner = i ^ 1 << stage;
			if (i < partner) {
				vf difference = v[i] - v[partner];
				v[i] += v[partner];
				v[partner] = difference;
			}
		}
	}
	UNROLLED for (int stage = 0; 1 << stage < LANES; stage++) {
		vf signs = to_floats(1 - 2 * (AT(const vi, lane_numbers) >> stage & 1));
		UNROLLED for (int i = 0; i < VECTORS; i++) {
			v[i] = swap(v[i], 1 << stage) + signs * v[i];
		}
	}
	vf top = {0};
	UNROLLED for (int i = 0; i < VECTORS; i++) {
		AT(vf, rotated + i * LANES) = v[i];
		top = maximum(top, absolute(v[i]));
	}
	return top;
}

// store_pass rounds a row times scale to bytes, or else what that rounding loses, and puts them in their tile.
INLINE void store_pass(const float *row, int in, float scale, int pass, int8_t *bytes) {
	for (int i = 0; i < in; i += 4 * LANES) {
		vi integers[4];
		UNROLLED for (int j = 0; j < 4; j++) {
			vf scaled = AT(vf, row + i + j * LANES) * scale;
			integers[j] = nearest(scaled);
			if (pass > 0) {
				integers[j] = nearest((scaled - to_floats(integers[j])) * (1 << SECOND_PASS_BITS));
			}
		}
		vb narrow = to_bytes(integers[0], integers[1], integers[2], integers[3]) + (int8_t)INPUT_ZERO;
		UNROLLED for (int j = 0; j < 4 * LANES; j += GROUP) {
			memcpy(bytes + (i + j) * ROWS, (const int8_t *)&narrow + j, GROUP);
		}
	}
}

static TARGET void round_rows(ROUND_PARAMS) {
	size_t pass_size = (size_t)ROWS * in;
	for (int r = 0; r < n; r++, x += in) {
		vf tops = splat(1e-30f); // not zero, so that it is safe to divide by
		for (int i = 0; i < in; i += VIDX_BLOCK) {
			tops = maximum(tops, rotate(x + i, rotated + i));
		}
		float scale = INPUT_MAX / greatest(tops);
		int8_t *first = bytes + r / ROWS * passes * pass_size + r % ROWS * GROUP;
		store_pass(rotated, in, scale, 0, first);
		units[r] = 1 / scale;
		if (passes > 1) {
			store_pass(rotated, in, scale, 1, first + pass_size);
			units[r] /= 1 << SECOND_PASS_BITS;
		}
	}
}
