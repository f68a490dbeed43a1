package graph

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/coder/hnsw"

	"github.com/vidx/vidx/internal/record"
	"github.com/vidx/vidx/internal/top"
	"github.com/vidx/vidx/storage/internal/vectors"
)

const dim = 24

func randomVector(random *rand.Rand) []float32 {
	v := make([]float32, dim)
	for i := range v {
		v[i] = float32(random.NormFloat64())
	}
	return v
}

func randomRows(t testing.TB, n int) *vectors.Rows {
	t.Helper()
	random, path, all := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "rows"), make([]record.Vector, n)
	for i := range all {
		all[i] = record.Vector{Num: record.Num(i), Values: randomVector(random)}
	}
	err := vectors.Append(path, 0, all)
	rows, openErr := vectors.Open(path, dim, n)
	if err = errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rows.Close() })
	return rows
}

// recall is the share of the exact top ten that search finds.
func recall(rows *vectors.Rows, span Span, allowed record.Mask, search func([]float32) []record.Scored) (share float64) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		v, exact := randomVector(random), top.Best{Size: 10}
		rows.Scan(vectors.NewQuery(v), span.First, span.End(), allowed, &exact)
		found := search(v)
		for _, want := range exact.Take() {
			if slices.ContainsFunc(found, func(hit record.Scored) bool { return hit.Num == want.Num }) {
				share += 1.0 / 500
			}
		}
	}
	return share
}

func TestRecall(t *testing.T) {
	rows, everyOther := randomRows(t, 4000), slices.Repeat(record.Mask{0x5555555555555555}, 63)
	var open []byte
	for _, span := range []Span{{100, 300}, {100, 900}, {100, 3900}} { // each extends the one before
		var err error
		open, err = Build(t.Context(), rows, span, open)
		segment, readErr := Read(open, span)
		if err = errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		got := recall(rows, span, everyOther, func(v []float32) []record.Scored {
			best := top.Best{Size: 10}
			segment.Search(rows, vectors.NewQuery(v), everyOther, &best)
			return best.Take()
		})
		if got < 0.95 {
			t.Errorf("%v: recall %.2f", span, got)
		}
	}
}

// When this fails, coder/hnsw has changed, and its Search may replace the one here.
func TestLibrarySearchStillStopsEarly(t *testing.T) {
	rows, g := randomRows(t, 2000), hnsw.NewGraph[uint32]()
	g.EfSearch = 200
	for row := range uint32(rows.Len()) {
		g.Add(hnsw.MakeNode(row, rows.Vector(row).Values))
	}
	got := recall(rows, Span{0, rows.Len()}, slices.Repeat(record.Mask{1<<64 - 1}, 32), func(v []float32) (hits []record.Scored) {
		for _, node := range g.Search(v, 10) {
			hits = append(hits, record.Scored{Num: node.Key})
		}
		return hits
	})
	if got > 0.9 {
		t.Errorf("recall %.2f", got)
	}
}

func TestPlanCoversEveryRowWithLittleWork(t *testing.T) {
	var segments []Span
	relinked := 0
	for rows := 7; rows < 500_000; rows += 1 + rows%300 {
		keep, build := Plan(segments, rows, 2)
		segments = append(segments[:keep], build...)
		next := 0
		for i, s := range segments {
			if s.First != next || s.Count > maxSealed || s.Open() && i < len(segments)-1 || i > 15 {
				t.Fatalf("%d rows: %v", rows, segments)
			}
			if next = s.End(); i >= keep && !s.Open() {
				relinked += s.Count
			}
		}
		if next != rows {
			t.Fatalf("%d rows: %v", rows, segments)
		}
	}
	if relinked > 15*500_000 {
		t.Errorf("%d rows were relinked", relinked)
	}
}

func FuzzRead(f *testing.F) {
	rows, spans := randomRows(f, 1100), []Span{{0, 20}, {0, 1100}}
	var sound [][]byte
	for i, span := range spans {
		data, err := Build(f.Context(), rows, span, nil)
		if sound = append(sound, data); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(i), uint16(30), uint16(0), []byte{255, 255})
	}
	f.Fuzz(func(t *testing.T, which uint8, at, cut uint16, damage []byte) {
		data, span := slices.Clone(sound[which%2]), spans[which%2]
		copy(data[int(at)%len(data):], damage)
		if segment, err := Read(data[:len(data)-int(cut)%len(data)], span); err == nil {
			best := top.Best{Size: 10}
			segment.Search(rows, vectors.NewQuery(rows.Vector(0).Values), slices.Repeat(record.Mask{1<<64 - 1}, 18), &best)
			if slices.ContainsFunc(best.Take(), func(hit record.Scored) bool { return int(hit.Num) >= span.End() }) {
				t.Error("a hit is outside the segment")
			}
		}
	})
}
