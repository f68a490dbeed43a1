package encoder

// This file runs a BERT model. Each token has a state, which is one row of a
// matrix. It starts as the token's row plus its position's row, normalized.
// Each layer then updates all the states:
//
//	qkv      = projections(states)                a query, a key and a value for each token
//	attended = attention(qkv)                     the only step in which tokens see each other
//	states   = norm(states + attentionOutput(attended))
//	states   = norm(states + down(GELU(up(states))))
//
// Last, pooling makes one vector of the states. The arithmetic is in package
// kernel, so every row is padded to the width that kernel.Pad gives.
//
// Several texts can share the matrix, one below the other. Every step but
// attention treats each row by itself, so that does not change their vectors.

import "github.com/vidx/vidx/internal/model/kernel"

// blockTokens is the most tokens that the steps after attention work on at a time, so
// that what one step writes is still in the processor's cache when the next step
// reads it. It is a multiple of what kernel.PadRows rounds to.
const blockTokens = 144

// These are the ways to make one vector of the states of a text's tokens.
const (
	poolMean  = "mean"
	poolMax   = "max"
	poolFirst = "cls"
	poolLast  = "lasttoken"
)

// buffers is the working memory for one batch.
type buffers struct {
	capacity int // the most tokens that fit

	// These have a row for each token of the batch.
	states   []float32
	qkv      []float32 // of one head
	attended []float32

	inner         []float32 // the result of a layer's up step, with a row for each token of a block
	rounded       kernel.Rows
	attendScratch []float32
}

// buffersFor returns memory for that many tokens. It reuses an earlier batch's if that is large enough.
func (m *Model) buffersFor(tokens int) *buffers {
	used, ok := m.buffers.Get().(*buffers)
	if ok && used.capacity >= tokens {
		return used
	}
	s := m.shape()
	return &buffers{
		capacity:      tokens,
		states:        kernel.Floats(tokens * s.width),
		qkv:           kernel.Floats(tokens * 3 * s.headWidth),
		attended:      kernel.Floats(tokens * s.attendedWidth),
		inner:         kernel.Floats(min(tokens, blockTokens) * s.innerWidth),
		attendScratch: kernel.Floats(kernel.AttendScratch(tokens, s.headDim)),
	}
}

// runBERT runs the model over a batch, and returns the pooled states of each of its texts.
func (m *Model) runBERT(texts batch) [][]float32 {
	width := kernel.Pad(m.Dim)
	b := m.buffersFor(texts.rows)
	defer m.buffers.Put(b)

	for _, text := range texts.texts {
		for position, id := range text.tokens {
			state := b.states[(text.firstRow+position)*width:][:m.Dim]
			copy(state, m.tokenRow(id))
			add(state, m.positionRows[position*m.Dim:])
		}
	}
	m.norm(m.inputNorm, b.states, texts.rows)

	for i := range m.layers {
		m.attend(&m.layers[i], b, texts)
		m.updateStates(&m.layers[i], b, texts)
	}

	var vectors [][]float32
	for _, text := range texts.texts {
		vector := make([]float32, m.Dim)
		pool(m.Pooling, b.states[text.firstRow*width:][:len(text.tokens)*width], width, vector)
		vectors = append(vectors, vector)
	}
	return vectors
}

// attend fills b.attended. It takes one head at a time, whose queries, keys and values then stay in the cache.
func (m *Model) attend(l *layer, b *buffers, texts batch) {
	k := m.kernels
	s := m.shape()
	qkvWidth := 3 * s.headWidth
	k.Round(b.states, texts.rows, s.width, texts.fine, &b.rounded)
	for head := range s.heads {
		k.Apply(l.projections.Outputs(head*qkvWidth, qkvWidth), &b.rounded, kernel.Store, b.qkv)
		for _, text := range texts.texts {
			qkv := b.qkv[text.firstRow*qkvWidth:]
			out := b.attended[text.firstRow*s.attendedWidth+head*s.headWidth:]
			k.Attend(qkv, len(text.tokens), s.headDim, b.attendScratch, out, s.attendedWidth)
		}
	}
}

// updateStates does the steps of a layer that follow attention. It divides the rows into blocks of about one size.
func (m *Model) updateStates(l *layer, b *buffers, texts batch) {
	s := m.shape()
	blocks := (texts.rows + blockTokens - 1) / blockTokens
	blockRows := kernel.PadRows((texts.rows + blocks - 1) / blocks)
	for first := 0; first < texts.rows; first += blockRows {
		rows := min(blockRows, texts.rows-first)
		states := b.states[first*s.width:]
		apply := func(linear kernel.Linear, x []float32, mode kernel.Mode, y []float32) {
			m.kernels.Round(x, rows, linear.In, texts.fine, &b.rounded)
			m.kernels.Apply(linear, &b.rounded, mode, y)
		}

		apply(l.attentionOutput, b.attended[first*s.attendedWidth:], kernel.Add, states)
		m.norm(l.attentionNorm, states, rows)

		apply(l.up, states, kernel.StoreGELU, b.inner)
		apply(l.down, b.inner, kernel.Add, states)
		m.norm(l.outputNorm, states, rows)
	}
}

func (m *Model) norm(n layerNorm, states []float32, rows int) {
	m.kernels.Norm(states, rows, n.gain, n.bias, m.Epsilon)
}

// pool makes one vector of the states, which are rows of the given width.
func pool(mode string, states []float32, width int, vector []float32) {
	switch mode {
	case poolFirst:
		copy(vector, states)
	case poolLast:
		copy(vector, states[len(states)-width:])
	case poolMax:
		copy(vector, states)
		for start := width; start < len(states); start += width {
			for i := range vector {
				vector[i] = max(vector[i], states[start+i])
			}
		}
	default:
		// The vector is normalized afterwards, so the sum serves as the mean.
		copy(vector, states)
		for start := width; start < len(states); start += width {
			add(vector, states[start:])
		}
	}
}
