// norm is the kernel of Set.Norm. The padding of a row is zero, so it changes neither of the sums.
static TARGET void norm(NORM_PARAMS) {
	int width = round_up(dim, VIDX_BLOCK);
	for (int r = 0; r < n; r++, x += width) {
		// Four sums of each kind let four additions be under way at once.
		vf sums[4] = {0};
		vf squares[4] = {0};
		for (int i = 0; i < width; i += 4 * LANES) {
			UNROLLED for (int j = 0; j < 4; j++) {
				vf v = AT(vf, x + i + j * LANES);
				sums[j] += v;
				squares[j] += v * v;
			}
		}
		float mean = total((sums[0] + sums[1]) + (sums[2] + sums[3])) / dim;
		float mean_square = total((squares[0] + squares[1]) + (squares[2] + squares[3])) / dim;
		float variance = mean_square > mean * mean ? mean_square - mean * mean : 0;
		float inverse_deviation = 1 / sqrtf(variance + eps);
		for (int i = 0; i < dim; i++) {
			x[i] = (x[i] - mean) * inverse_deviation * gain[i] + bias[i];
		}
	}
}
