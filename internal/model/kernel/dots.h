// dots is the kernel of Set.Dots, which compares a query with stored vectors.
static TARGET void dots(DOTS_PARAMS) {
	// A graph search jumps between rows, so the processor cannot guess which comes
	// next. The loop therefore starts early, and prefetches this many rows ahead.
	const int ahead = 8;
	for (int r = -ahead; r < n; r++) {
		// The bytes just before a row are prefetched too, because the caller reads them next.
		for (int i = -16; r + ahead < n && i < dim + 48; i += 64) {
			__builtin_prefetch(data + rows[r + ahead] * stride + i);
		}
		if (r < 0) {
			continue;
		}

		const int8_t *row = data + rows[r] * stride;
		word_sums sums = {0};
		int i = 0;
		for (; i + 2 * LANES <= dim; i += 2 * LANES) {
			sums = add_words(sums, AT(vh, q + i), widen(row + i));
		}
		vi lanes = FOLD(sums);
		int32_t product = 0;
		for (int j = 0; j < LANES; j++) {
			product += lanes[j];
		}
		// What is left of the row is too short to fill a vector.
		for (; i < dim; i++) {
			product += q[i] * row[i];
		}
		out[r] = product;
	}
}
