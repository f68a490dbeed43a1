package graph

// All use of coder/hnsw is here. Each row is added once and none is ever
// deleted, since the library panics otherwise. A node's value is not its vector
// but one float holding its number, which keeps the vectors out of the library's
// memory and files.

import (
	"bytes"
	"context"
	"encoding/binary"
	"math/rand"
	"slices"

	"github.com/coder/hnsw"

	"github.com/vidx/vidx/storage/internal/vectors"
)

const draftLinks = 8

// The library saves a graph only if it has a name for its distance function,
// and it knows a method by its code, whatever the receiver.
func init() { hnsw.RegisterDistanceFunc("vidx", new(measure).distance) } //nolint:gochecknoinits // its registry has no lock

type measure struct {
	rows   *vectors.Rows
	first  uint32
	query  vectors.Query
	loaded float32
	row    [1]uint32
	score  [1]float32
}

func (m *measure) distance(a, b []float32) float32 {
	if b[0] != m.loaded { // the library compares many a with one b
		m.loaded = b[0]
		m.rows.Load(&m.query, m.first+uint32(b[0])-1)
	}
	m.row[0] = m.first + uint32(a[0]) - 1
	m.rows.Score(&m.query, m.row[:], m.score[:])
	return 1 - m.score[0]
}

// extendDraft adds the rest of a span's rows to a saved graph, which may be nil, and saves it.
func extendDraft(ctx context.Context, rows *vectors.Rows, span Span, saved []byte) ([]byte, error) {
	g := &hnsw.Graph[uint32]{M: draftLinks, Ml: 0.25, EfSearch: 2 * draftLinks, Rng: rand.New(rand.NewSource(int64(span.End())))}
	if saved != nil {
		if err := g.Import(bytes.NewReader(saved)); err != nil {
			return nil, err
		}
	}
	g.Distance = (&measure{rows: rows, first: uint32(span.First)}).distance
	for node := g.Len(); node < span.Count; node++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.Add(hnsw.MakeNode(uint32(node), []float32{float32(node + 1)})) // not 0: the library also takes cosines of these
	}
	var out bytes.Buffer
	err := g.Export(&out)
	return out.Bytes(), err
}

// draft is a saved graph with its layers laid over each other and its links made two-way.
type draft struct {
	links   [][]uint32
	entries []uint32 // the first layer that holds under a fiftieth of the nodes
}

func (d draft) segment(span Span) *Segment {
	return &Segment{Span: span, entries: d.entries, neighbours: func(node uint32) []uint32 { return d.links[node] }}
}

func (d draft) link(a, b uint32) {
	if a != b && !slices.Contains(d.links[a], b) {
		d.links[a], d.links[b] = append(d.links[a], b), append(d.links[b], a)
	}
}

// readDraft reads what the library's Export writes: it offers no other way to its links.
func readDraft(data []byte, nodes int) (draft, error) {
	r, d := reader{data: data}, draft{links: make([][]uint32, nodes)}
	r.count()         // the encoding's version
	r.count()         // M
	r.skip(8)         // Ml
	r.count()         // EfSearch
	r.skip(r.count()) // the name of the distance
	for layer := range r.count() {
		var members []uint32
		for range r.count() {
			node := r.node(nodes)
			r.skip(4 * r.count())
			for range r.count() {
				d.link(node, r.node(nodes))
			}
			members = append(members, node)
		}
		r.failed = r.failed || layer == 0 && len(members) != nodes
		if d.entries == nil && len(members) > 0 && len(members) <= nodes/50 {
			d.entries = members
		}
	}
	if d.entries = append(d.entries, 0); r.failed || len(r.data) > 0 {
		return d, ErrDamaged
	}
	return d, nil
}

// reader gives zeros once it has failed.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) skip(n int) []byte {
	if r.failed = r.failed || n > len(r.data); r.failed {
		return make([]byte, 4)
	}
	skipped := r.data[:n]
	r.data = r.data[n:]
	return skipped
}

func (r *reader) count() int {
	n, size := binary.Varint(r.data)
	if r.failed = r.failed || size <= 0 || n < 0 || n > int64(len(r.data)); r.failed {
		return 0
	}
	r.skip(size)
	return int(n)
}

func (r *reader) node(limit int) uint32 {
	node := binary.LittleEndian.Uint32(r.skip(4))
	if r.failed = r.failed || int(node) >= limit; r.failed {
		return 0
	}
	return node
}
