// The kernels, in the compiler's vector types. A file that includes this one
// defines, for its instruction set:
//
//   SET, NAME   the vidx_ops to define, and its name
//   TARGET      the attribute that enables the instructions
//   LANES       32-bit values in a vector
//   ROWS        input rows in one tile of linear(): as many as registers allow, at most 8
//   ACC         an accumulator of LANES sums
//   MAC(s,a,b)  s plus the products of 16-bit a and b, adjacent pairs summed
//   FOLD(s)     the sums as a vector
//   WIDEN(p)    the 2·LANES bytes at p as 16-bit values
//   MAX(a,b)    the greater of two float vectors
#include "kernel.h"
#include <math.h>
#include <string.h>

#define VECTOR __attribute__((vector_size(4 * LANES), aligned(1), may_alias))
typedef float vf VECTOR;
typedef int32_t vi VECTOR;
typedef int16_t vh VECTOR;
typedef int32_t pair __attribute__((aligned(2), may_alias));

#define INLINE static inline __attribute__((always_inline)) TARGET
#define AT(type, p) (*(type *)(p))
#define UNROLLED _Pragma("GCC unroll 8")

INLINE vf splat(float x) { return x - (vf){0}; }
INLINE vf clamp(vf x, float limit) { return -MAX(-MAX(x, splat(-limit)), splat(-limit)); }

INLINE float total(vf v) {
	float s = 0;
	for (int i = 0; i < LANES; i++) s += v[i];
	return s;
}

INLINE float greatest(vf v) {
	float m = v[0];
	for (int i = 1; i < LANES; i++) m = v[i] > m ? v[i] : m;
	return m;
}

// Adding 1.5·2²³ to a small float leaves its nearest integer in the low bits.
#define ROUNDER 12582912.0f

// pow2 returns 2^x for x in [-126, 126], within 4e-6 of it: the integer part
// goes into the exponent, and a Taylor series gives the rest.
INLINE vf pow2(vf x) {
	vf whole = x + ROUNDER, f = x - (whole - ROUNDER);
	vf p = 1.0f + f * (0.69314718f + f * (0.24022651f + f * (0.05550411f + f * (0.00961813f + f * 0.00133336f))));
	return (vf)((vi)p + ((vi)whole << 23));
}

// GELU is x·Φ(x). Φ is taken as the logistic function of an odd polynomial,
// fitted so that the result is within 1e-4 of the exact one.
INLINE vf activate(vf x) {
	vf c = clamp(x, 7.0f), c2 = c * c;
	return x / (1.0f + pow2(c * (-2.30112f + c2 * (-0.106776f + c2 * 0.00101426f))));
}

static TARGET void dots(DOTS_PARAMS) {
	for (int r = 0; r < n; r++) {
		const int8_t *v = data + rows[r] * stride;
		// A graph search jumps between rows, so the processor cannot guess the next.
		const int8_t *ahead = data + rows[r + 3 < n ? r + 3 : n - 1] * stride;
		ACC sum = {0};
		int i = 0;
		for (; i + 2 * LANES <= dim; i += 2 * LANES) {
			__builtin_prefetch(ahead + i);
			sum = MAC(sum, AT(vh, q + i), WIDEN(v + i));
		}
		vi lanes = FOLD(sum);
		int32_t s = 0;
		for (int j = 0; j < LANES; j++) s += lanes[j];
		for (; i < dim; i++) s += q[i] * v[i];
		out[r] = s;
	}
}

// quantize rounds x to integers no larger than limit, and returns their unit.
INLINE float quantize(const float *x, int n, float limit, int16_t *restrict q) {
	vf top = splat(1e-30f);
	for (int i = 0; i < n; i += LANES) top = MAX(top, MAX(AT(vf, x + i), -AT(vf, x + i)));
	float unit = greatest(top) / limit, inverse = 1 / unit;
	for (int i = 0; i < n; i++) q[i] = (int16_t)(int32_t)((x[i] * inverse + ROUNDER) - ROUNDER);
	return unit;
}

// linear walks tiles of ROWS inputs by two vectors of outputs. The weights of a
// tile stay in the first-level cache while all the rows pass over them.
static TARGET void linear(LINEAR_PARAMS) {
	int rows = (n + ROWS - 1) / ROWS * ROWS;
	float limit = fminf(32767, (float)(INT32_MAX / VIDX_WEIGHT_MAX / in - 1));
	int16_t *q = scratch;
	pair *units = (pair *)(q + (size_t)rows * in);
	for (int r = 0; r < n; r++) {
		float unit = quantize(x + (size_t)r * in, in, limit, q + (size_t)r * in);
		memcpy(units + r, &unit, sizeof unit);
	}
	memset(q + (size_t)n * in, 0, (size_t)(rows - n) * in * sizeof *q);

	for (int o = 0; o < out; o += 2 * LANES) {
		const int16_t *w0 = w + (size_t)(o / 16) * 16 * in + o % 16 * 2;
		const int16_t *w1 = w0 + (LANES == 16 ? 16 * in : 2 * LANES);
		for (int r = 0; r < n; r += ROWS) {
			const int16_t *tile = q + (size_t)r * in;
			ACC sums[ROWS][2];
			UNROLLED for (int t = 0; t < ROWS; t++) sums[t][0] = sums[t][1] = (ACC){0};
			for (size_t i = 0; i < (size_t)in; i += 2) {
				vh a = AT(vh, w0 + i * 16), b = AT(vh, w1 + i * 16);
				UNROLLED for (int t = 0; t < ROWS; t++) {
					vh v = (vh)((vi){0} + AT(pair, tile + (size_t)t * in + i));
					sums[t][0] = MAC(sums[t][0], v, a);
					sums[t][1] = MAC(sums[t][1], v, b);
				}
			}
			UNROLLED for (int t = 0; t < ROWS; t++) {
				if (r + t >= n) break;
				vf unit = (vf)((vi){0} + units[r + t]);
				UNROLLED for (int h = 0; h < 2; h++) {
					int at = o + h * LANES;
					vf v = __builtin_convertvector(FOLD(sums[t][h]), vf) * unit * AT(vf, scale + at) + AT(vf, bias + at);
					AT(vf, y + (size_t)(r + t) * out + at) = gelu ? activate(v) : v;
				}
			}
		}
	}
}

// multiply sets four rows of c, each n wide, to those of a times the k×n matrix b.
INLINE void multiply(const float *const a[4], const float *b, int k, int n, float *c) {
	for (int j = 0; j < n; j += 2 * LANES) {
		vf sums[4][2];
		UNROLLED for (int t = 0; t < 4; t++) sums[t][0] = sums[t][1] = (vf){0};
		for (size_t i = 0; i < (size_t)k; i++) {
			vf b0 = AT(vf, b + i * n + j), b1 = AT(vf, b + i * n + j + LANES);
			UNROLLED for (int t = 0; t < 4; t++) {
				sums[t][0] += a[t][i] * b0;
				sums[t][1] += a[t][i] * b1;
			}
		}
		UNROLLED for (int t = 0; t < 4; t++) {
			AT(vf, c + t * n + j) = sums[t][0];
			AT(vf, c + t * n + j + LANES) = sums[t][1];
		}
	}
}

// soften turns n scores, in units of log 2, into weights, and returns their sum.
INLINE float soften(float *s, int n) {
	int padded = (n + LANES - 1) / LANES * LANES;
	for (int i = n; i < padded; i++) s[i] = -1e30f;
	vf top = splat(-1e30f), sum = {0};
	for (int i = 0; i < padded; i += LANES) top = MAX(top, AT(vf, s + i));
	top = splat(greatest(top));
	// The floor keeps later products clear of subnormal numbers, which are slow.
	for (int i = 0; i < padded; i += LANES) sum += AT(vf, s + i) = pow2(MAX(AT(vf, s + i) - top, splat(-60)));
	return total(sum);
}

INLINE int pad(int n) { return (n + VIDX_PAD - 1) / VIDX_PAD * VIDX_PAD; }

static TARGET void attend(ATTEND_PARAMS) {
	size_t np = pad(n), dp = pad(dim), stride = 3 * (size_t)width;
	float *keys = scratch, *values = keys + dim * np, *scores = values + np * dp, *mixed = scores + 4 * np;
	float unit = 1.44269504f / sqrtf((float)dim);
	memset(scratch, 0, (scores - scratch) * sizeof *scratch);
	for (int at = 0; at < heads * dim; at += dim) {
		for (int t = 0; t < n; t++) {
			for (int i = 0; i < dim; i++) keys[i * np + t] = qkv[t * stride + width + at + i] * unit;
			memcpy(values + t * dp, qkv + t * stride + 2 * width + at, dim * sizeof *values);
		}
		for (int r = 0; r < n; r += 4) {
			const float *queries[4], *weights[4];
			float sums[4];
			for (int t = 0; t < 4; t++) {
				queries[t] = qkv + (r + t < n ? r + t : n - 1) * stride + at;
				weights[t] = scores + t * np;
			}
			multiply(queries, keys, dim, np, scores);
			for (int t = 0; t < 4; t++) sums[t] = 1 / soften(scores + t * np, n);
			multiply(weights, values, n, dp, mixed);
			for (int t = 0; t < 4 && r + t < n; t++)
				for (int i = 0; i < dim; i++) out[(size_t)(r + t) * width + at + i] = mixed[t * dp + i] * sums[t];
		}
	}
}

static TARGET void add_norm(ADD_NORM_PARAMS) {
	int width = pad(dim);
	for (int r = 0; r < n; r++, x += width, y += width) {
		vf sum = {0}, squares = {0};
		for (int i = 0; i < width; i += LANES) {
			vf v = AT(vf, x + i) += AT(vf, y + i);
			sum += v;
			squares += v * v;
		}
		float mean = total(sum) / dim, inverse = 1 / sqrtf(fmaxf(total(squares) / dim - mean * mean, 0) + eps);
		for (int i = 0; i < dim; i++) x[i] = (x[i] - mean) * inverse * gain[i] + bias[i];
	}
}

const vidx_ops SET = {NAME, dots, linear, attend, add_norm};
