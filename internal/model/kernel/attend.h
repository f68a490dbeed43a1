// This file is the kernel of Set.Attend. For one head, it computes
//
//   out = softmax(queries · keysᵀ / √dim) · values
//
// Both products are done in words, with scales that keep every sum within 32 bits. It takes a batch of queries at a
// time, so the whole matrix of scores never exists. Each query of the batch has a lane of its own in the scores. So
// the softmax runs down the keys, and never has to combine the lanes of a vector.
//
// With the tokens and the size of a head both padded, the scratch memory holds:
//
//   scores    tokens × BATCH   floats, a row for each key
//   weights   tokens × BATCH   words, the softmax of the scores, with two adjacent keys to a lane
//   queries   dim × tokens     words, by batch, with two adjacent dimensions to a lane
//   keys      tokens × dim     words
//   values    tokens × dim     words, with two adjacent tokens to a lane

#define BATCH (2 * LANES)
// A tile of either product has this many rows, each of two vectors.
#define WORD_ROWS (LANES == 16 ? 8 : 4)
#define WORD_MAX 32767

// A head is the rounded form of the queries, keys and values.
typedef struct {
	int tokens, pairs; // pairs is half of the padded size
	lane *queries, *keys, *values;
	float score_unit, value_unit; // what a product of 1 and a value of 1 stand for
} head;

// These are the three parts of a row of qkv, in their order.
enum { QUERY, KEY, VALUE };

// multiply_words computes a tile of sums over some pairs of words. For row t and pair i,
// the left factor is a[t·a_row + i·a_pair], and the right one the two vectors at b[i·b_pair].
INLINE void multiply_words(const lane *a, size_t a_row, size_t a_pair, const lane *b, size_t b_pair, int pairs,
	int columns, vf result[WORD_ROWS][2]) {
	word_sums sums[WORD_ROWS][2];
	UNROLLED for (int t = 0; t < WORD_ROWS; t++) {
		sums[t][0] = sums[t][1] = (word_sums){0};
	}
	const lane *end = a + pairs * a_pair;
	do {
		vh right[2] = {AT(vh, b), AT(vh, b + LANES)};
		UNROLLED for (int t = 0; t < WORD_ROWS; t++) {
			vh left = (vh)broadcast(a + t * a_row);
			UNROLLED for (int c = 0; c < columns; c++) {
				sums[t][c] = add_words(sums[t][c], left, right[c]);
			}
		}
		a += a_pair;
		b += b_pair;
	} while (a < end);
	UNROLLED for (int t = 0; t < WORD_ROWS; t++) {
		UNROLLED for (int c = 0; c < columns; c++) {
			result[t][c] = to_floats(FOLD(sums[t][c]));
		}
	}
}

// interleave rounds two vectors to words, and puts one of each in every lane.
INLINE vi interleave(vf low, vf high) {
	return (vi)(((vu)(low + ROUNDER) & 0xFFFF) | (vu)(high + ROUNDER) << 16);
}

// choose_scales finds the factors that bring the queries, keys and values to the range of words.
INLINE void choose_scales(const float *qkv, int n, int width, float scales[3]) {
	vf tops[3] = {splat(1e-9f), splat(1e-9f), splat(1e-9f)};
	for (int t = 0; t < n; t++, qkv += 3 * width) {
		for (int i = 0; i < width; i += 2 * LANES) {
			UNROLLED for (int part = QUERY; part <= VALUE; part++) {
				const float *x = qkv + part * width + i;
				tops[part] = maximum(tops[part], maximum(absolute(AT(vf, x)), absolute(AT(vf, x + LANES))));
			}
		}
	}
	// A score sums width products, so queries and keys must stay under a limit.
	// The values can use the full range, because the weights that multiply them add up to 1.
	float limit = sqrtf((float)INT32_MAX / width) - 2;
	scales[QUERY] = limit / greatest(tops[QUERY]);
	scales[KEY] = limit / greatest(tops[KEY]);
	scales[VALUE] = WORD_MAX / greatest(tops[VALUE]);
}

// round_head fills the arrays of a head. What lies beyond the last token is left as it is, and never counts.
APART void round_head(const float *qkv, int dim, head *h) {
	int width = 2 * h->pairs;
	float scales[3];
	choose_scales(qkv, h->tokens, width, scales);
	// The first factor is log₂ e, which lets the softmax use powers of 2.
	h->score_unit = 1.44269504f / sqrtf((float)dim) / scales[QUERY] / scales[KEY];
	h->value_unit = 1 / scales[VALUE];

	for (int t = 0; t < h->tokens; t++) {
		const float *row = qkv + (size_t)t * 3 * width;
		lane *query = h->queries + (size_t)(t / BATCH) * BATCH * h->pairs + t % BATCH;
		for (int i = 0; i < width; i += 2 * LANES) {
			vi words[2];
			UNROLLED for (int part = QUERY; part <= KEY; part++) {
				const float *x = row + part * width + i;
				vi first = nearest(AT(vf, x) * scales[part]);
				vi second = nearest(AT(vf, x + LANES) * scales[part]);
				words[part] = (vi)to_words(first, second);
			}
			AT(vi, h->keys + (size_t)t * h->pairs + i / 2) = words[KEY];
			UNROLLED for (int j = 0; j < LANES; j++) {
				query[(i / 2 + j) * BATCH] = words[QUERY][j];
			}
		}
	}
	for (int t = 0; t < h->tokens; t += 2) {
		const float *first = qkv + ((size_t)t * 3 + VALUE) * width;
		const float *second = t + 1 < h->tokens ? first + 3 * width : first;
		for (int i = 0; i < width; i += LANES) {
			vi pairs = interleave(AT(vf, first + i) * scales[VALUE], AT(vf, second + i) * scales[VALUE]);
			AT(vi, h->values + (size_t)t * h->pairs + i) = pairs;
		}
	}
}

// pow2 returns 2^x for x from -126 to 126, with a relative error under 1e-4. A cubic
// gives the power of the fraction, and the integer part of x is then added to the exponent bits.
INLINE vf pow2(vf x) {
	vf whole = x + ROUNDER;
	vf f = x - (whole - ROUNDER);
	vf power = 0.99992804f + f * (0.693261f + f * (0.24261165f + f * 0.05517188f));
	return (vf)((vu)power + ((vu)whole << 23));
}

// softmax turns one column of the scores, which is that of LANES queries, into weights that add up to WORD_MAX.
APART void softmax(const head *h, float *scores, lane *weights) {
	int n = h->tokens;
	int padded = round_up(n, 4);
	for (int key = n; key < padded; key++) {
		AT(vf, scores + key * BATCH) = splat(-1e30f);
	}
	vf tops[4] = {splat(-1e30f), splat(-1e30f), splat(-1e30f), splat(-1e30f)};
	for (int key = 0; key < padded; key += 4) {
		UNROLLED for (int j = 0; j < 4; j++) {
			tops[j] = maximum(tops[j], AT(vf, scores + (key + j) * BATCH));
		}
	}
	vf top = maximum(maximum(tops[0], tops[1]), maximum(tops[2], tops[3]));

	float unit = h->score_unit;
	vf sum = {0};
	for (int key = 0; key < padded; key += 2) {
		vf powers[2];
		UNROLLED for (int j = 0; j < 2; j++) {
			float *score = scores + (key + j) * BATCH;
			// The floor of -60 keeps later products clear of subnormal numbers, which are slow.
			powers[j] = pow2(maximum((AT(vf, score) - top) * unit, splat(-60)));
			AT(vf, score) = powers[j];
		}
		sum += powers[0] + powers[1];
	}

	vf scale = WORD_MAX / sum;
	for (int key = 0; key < n; key += 2, scores += 2 * BATCH, weights += BATCH) {
		AT(vi, weights) = interleave(AT(vf, scores) * scale, AT(vf, scores + BATCH) * scale);
	}
}

// score computes the scores of a batch of queries, which fill one column of vectors or both.
APART void score(const head *h, const lane *queries, int columns, float *scores) {
	size_t pairs = h->pairs;
	for (int key = 0; key < h->tokens; key += WORD_ROWS) {
		const lane *keys = h->keys + key * pairs;
		vf(*tile)[2] = (vf(*)[2])(scores + key * BATCH);
		if (columns == 2) {
			multiply_words(keys, pairs, 1, queries, BATCH, pairs, 2, tile);
		} else {
			multiply_words(keys, pairs, 1, queries, BATCH, pairs, 1, tile);
		}
	}
}

// mix_tile computes the weighted sums of two vectors of the values, for WORD_ROWS queries.
APART void mix_tile(const head *h, const lane *weights, const lane *values, vf sums[WORD_ROWS][2]) {
	multiply_words(weights, 1, BATCH, values, 2 * h->pairs, (h->tokens + 1) / 2, 2, sums);
}

// mix writes the results for some queries of a batch.
INLINE void mix(const head *h, const lane *weights, int queries, float *out, size_t stride) {
	float unit = h->value_unit / WORD_MAX;
	for (int q = 0; q < queries; q += WORD_ROWS) {
		for (int i = 0; i < 2 * h->pairs; i += 2 * LANES) {
			vf sums[WORD_ROWS][2] __attribute__((aligned(64)));
			mix_tile(h, weights + q, h->values + i, sums);
			for (int t = 0; t < WORD_ROWS && q + t < queries; t++) {
				AT(vf, out + (q + t) * stride + i) = sums[t][0] * unit;
				AT(vf, out + (q + t) * stride + i + LANES) = sums[t][1] * unit;
			}
		}
	}
}

static TARGET void attend(ATTEND_PARAMS) {
	size_t padded_n = round_up(n, VIDX_PAD);
	head h = {.tokens = n, .pairs = round_up(dim, VIDX_PAD) / 2};
	float *scores = scratch;
	lane *weights = (lane *)(scores + padded_n * BATCH);
	h.queries = weights + padded_n / 2 * BATCH;
	h.keys = h.queries + padded_n * h.pairs;
	h.values = h.keys + padded_n * h.pairs;
	round_head(qkv, dim, &h);

	for (int first = 0; first < n; first += BATCH) {
		int count = n - first < BATCH ? n - first : BATCH;
		int columns = count > LANES ? 2 : 1;
		score(&h, h.queries + (size_t)first * h.pairs, columns, scores);
		for (int c = 0; c < columns; c++) {
			softmax(&h, scores + c * LANES, weights + c * LANES);
		}
		mix(&h, weights, count, out + first * out_stride, out_stride);
	}
}
