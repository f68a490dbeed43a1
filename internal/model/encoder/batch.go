package encoder

// A BERT model reads all its weights from memory for each pass, and for a short text that takes longer than
// multiplying them. So short texts share a pass.

import "slices"

const (
	// batchTokens is the most tokens in a batch of several texts. With more, their states would not fit the cache.
	batchTokens = 2 * blockTokens
	// fineTokens is the length up to which a text is computed more exactly, at twice
	// the cost. In a longer one, the errors of rounding even out over the tokens.
	fineTokens = 16
)

// A batch is the texts of one pass. Their tokens are the rows of one matrix.
type batch struct {
	texts []batchedText
	rows  int
	fine  bool // all its texts are short enough to be computed more exactly, or else none is
}

type batchedText struct {
	index    int // its place among all the texts
	firstRow int
	tokens   []int32
}

// makeBatches puts each text that has tokens into the first batch that has room for it.
func makeBatches(texts [][]int32) []batch {
	var batches []batch
	for index, tokens := range texts {
		if len(tokens) == 0 {
			continue
		}
		fine := len(tokens) <= fineTokens
		at := slices.IndexFunc(batches, func(b batch) bool {
			return b.fine == fine && b.rows+len(tokens) <= batchTokens
		})
		if at < 0 {
			at = len(batches)
			batches = append(batches, batch{fine: fine})
		}
		b := &batches[at]
		b.texts = append(b.texts, batchedText{index: index, firstRow: b.rows, tokens: tokens})
		b.rows += len(tokens)
	}
	return batches
}
