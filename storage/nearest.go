package storage

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/vidx/vidx/internal/record"
	"github.com/vidx/vidx/internal/top"
	"github.com/vidx/vidx/storage/internal/graph"
	"github.com/vidx/vidx/storage/internal/vectors"
)

// Where one method overtakes another. docs/performance.md has the measurements.
const (
	fewChunks  = 2000   // up to here, looking their rows up beats passing over all rows
	graphAbove = 10_000 // allowed rows in a segment; a narrower filter also makes the walk longer
	scanPiece  = 16_384 // rows that one goroutine scans at a time
)

// Nearest returns up to n of the allowed chunks, nearest to the query first. A
// chunk scores the better cosine of its code and its description.
func (s *Snapshot) Nearest(query []float32, allowed *record.Set, n int, method record.Method) []record.Scored {
	scores := map[record.Num]float32{}
	for _, sp := range s.spaces {
		if sp.Dim != len(query) {
			continue
		}
		q, among := vectors.NewQuery(query), roaring.And(allowed, sp.Chunks)
		var rows []record.Scored
		if method != record.Graph && among.GetCardinality() <= fewChunks {
			rows = sp.score(q, s.Rows(sp.ID, among.ToArray()).ToArray())
		} else {
			rows = sp.search(q, among, n, method)
		}
		for _, row := range rows {
			chunk := sp.rows.Chunk(row.Num)
			if best, seen := scores[chunk]; (!seen || row.Score > best) && sp.rows.Sound(row.Num) {
				scores[chunk] = row.Score
			}
		}
	}
	hits := make([]record.Scored, 0, len(scores))
	for num, score := range scores {
		hits = append(hits, record.Scored{Num: num, Score: score})
	}
	slices.SortFunc(hits, func(a, b record.Scored) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Num, b.Num)) })
	return hits[:min(n, len(hits))]
}

func (sp space) score(q *vectors.Query, rows []uint32) (scored []record.Scored) {
	rows = slices.DeleteFunc(rows, func(row uint32) bool { return int(row) >= sp.rows.Len() })
	scores := make([]float32, len(rows))
	sp.rows.Score(q, rows, scores)
	for i, row := range rows {
		scored = append(scored, record.Scored{Num: row, Score: scores[i]})
	}
	return scored
}

// search walks the graph's segments where that is asked for or faster, and scans all other rows.
func (sp space) search(q *vectors.Query, among *record.Set, n int, method record.Method) []record.Scored {
	allowed, share := record.Mask(among.ToDense()), float64(among.GetCardinality())/float64(sp.Rows)
	tasks := make(chan func(*top.Best), len(sp.graph)*2+sp.Rows/scanPiece+1)
	scan := func(from, to int) {
		for first := from; first < to; first += scanPiece {
			tasks <- func(best *top.Best) { sp.rows.Scan(q, first, min(first+scanPiece, to), allowed, best) }
		}
	}
	next := 0
	for _, file := range sp.graph {
		if method == record.Exact || method != record.Graph && float64(file.Count)*share*share < graphAbove {
			continue
		}
		if segment, err := graph.Read(file.data, file.Span); err == nil {
			scan(next, file.First)
			tasks <- func(best *top.Best) { segment.Search(sp.rows, q, allowed, best) }
			next = file.End()
		}
	}
	scan(next, sp.Rows)
	close(tasks)

	found := make([][]record.Scored, min(len(tasks), runtime.GOMAXPROCS(0)))
	var wg sync.WaitGroup
	for i := range found {
		wg.Go(func() {
			best := top.Best{Size: n}
			for task := range tasks {
				task(&best)
			}
			found[i] = best.Take()
		})
	}
	wg.Wait()
	return slices.Concat(found...)
}

// Vectors returns the stored vectors of those chunks that have a sound one.
func (s *Snapshot) Vectors(subject record.Subject, chunks []record.Num) (found []record.Vector) {
	for _, sp := range s.spaces {
		if sp.Subject != subject {
			continue
		}
		for _, row := range s.Rows(sp.ID, chunks).ToArray() {
			if sp.rows.Sound(row) {
				found = append(found, sp.rows.Vector(row))
			}
		}
	}
	return found
}
