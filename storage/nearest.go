package storage

// This file is what a snapshot offers to vector search.

import (
	"runtime"
	"slices"
	"sync"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/storage/internal/graph"
	"github.com/vidx/vidx/storage/internal/vectors"
)

// Method is a way to find the nearest vectors.
type Method string

// The methods.
const (
	Auto  Method = "auto"  // Use the graph where it is faster than a scan.
	Graph Method = "graph" // Use the graph wherever there is one.
	Exact Method = "exact" // Compare every allowed row.
)

// These say where one method overtakes another. bench/README.md has the measurements.
const (
	fewChunks  = 2000   // Up to this many chunks, looking their rows up beats passing over all rows.
	graphAbove = 10_000 // From this many allowed rows in a segment, its graph beats a scan.
	scanPiece  = 16_384 // One goroutine scans this many rows at a time.
)

// Nearest returns up to n of the allowed chunks, the nearest to the query first.
// A chunk's score is the better of the cosines of its code and its description.
func (s *Snapshot) Nearest(query []float32, allowed *num.ChunkSet, n int, method Method) []num.Scored[num.Chunk] {
	q := vectors.NewQuery(query)
	scores := map[num.Chunk]float32{}
	for _, file := range s.vectorFiles {
		if file.Dimension != len(query) {
			continue
		}
		for _, hit := range s.nearRows(file, q, allowed, n, method) {
			// The checksum is tested only now, because that costs more than scoring a row.
			if !file.rows.Intact(hit.Num) {
				continue
			}
			c := file.rows.Chunk(hit.Num)
			best, seen := scores[c]
			if !seen || hit.Score > best {
				scores[c] = hit.Score
			}
		}
	}

	hits := make([]num.Scored[num.Chunk], 0, len(scores))
	for c, score := range scores {
		hits = append(hits, num.Scored[num.Chunk]{Num: c, Score: score})
	}
	num.SortByScore(hits)
	return hits[:min(n, len(hits))]
}

// Vectors returns the stored vectors of those of the chunks that have an intact one.
func (s *Snapshot) Vectors(subject Subject, chunks []num.Chunk) []Vector {
	for _, file := range s.vectorFiles {
		if file.Subject == subject {
			return intactVectors(file.rows, s.tx.Rows(file.ID, chunks))
		}
	}
	return nil
}

// rowHit is a row with its cosine to a query.
type rowHit = num.Scored[num.Row]

// nearRows returns rows of allowed chunks, in no order. The n nearest of the file are among them.
func (s *Snapshot) nearRows(f openVectorFile, q *vectors.Query, allowed *num.ChunkSet, n int, method Method) []rowHit {
	embedded := allowed.And(f.Chunks)
	if method != Graph && embedded.Len() <= fewChunks {
		return f.score(q, s.tx.Rows(f.ID, embedded.Slice()))
	}
	return runTasks(f.searchTasks(q, embedded, method), n)
}

// score scores those of the rows that the file still has.
func (f openVectorFile) score(q *vectors.Query, rows []num.Row) []rowHit {
	rows = slices.DeleteFunc(rows, func(row num.Row) bool { return int(row) >= f.rows.Len() })
	scores := make([]float32, len(rows))
	f.rows.Score(q, rows, scores)
	hits := make([]rowHit, len(rows))
	for i, row := range rows {
		hits[i] = rowHit{Num: row, Score: scores[i]}
	}
	return hits
}

// searchTask searches a part of a file, and offers best what it finds.
type searchTask func(best *num.Best[num.Row])

// searchTasks returns tasks that together cover every row. They walk the graph's
// segments where that is asked for or faster, and scan all other rows.
func (f openVectorFile) searchTasks(q *vectors.Query, allowed *num.ChunkSet, method Method) []searchTask {
	mask := allowed.Mask()
	share := float64(allowed.Len()) / float64(f.Rows)

	var tasks []searchTask
	addScans := func(from, to num.Row) {
		for first := from; first < to; first += scanPiece {
			end := min(first+scanPiece, to)
			tasks = append(tasks, func(best *num.Best[num.Row]) { f.rows.Scan(q, first, end, mask, best) })
		}
	}
	var covered num.Row
	for _, stored := range f.graph {
		if !usesGraph(method, stored.Count, share) {
			continue
		}
		segment, err := graph.Read(stored.data, stored.Span)
		if err != nil {
			continue // Its rows are scanned instead.
		}
		addScans(covered, segment.First)
		tasks = append(tasks, func(best *num.Best[num.Row]) { segment.Search(f.rows, q, mask, best) })
		covered = segment.End()
	}
	addScans(covered, num.Row(f.Rows))
	return tasks
}

// usesGraph reports whether to walk a segment of so many rows, of which a share is allowed.
func usesGraph(method Method, rows int, share float64) bool {
	switch method {
	case Exact:
		return false
	case Graph:
		return true
	default:
		// The share counts twice: a narrow filter makes the scan shorter, and also makes the walk longer.
		return float64(rows)*share*share >= graphAbove
	}
}

// runTasks runs tasks on all cores, and returns the n best rows that each core found.
func runTasks(tasks []searchTask, n int) []rowHit {
	queue := make(chan searchTask, len(tasks))
	for _, task := range tasks {
		queue <- task
	}
	close(queue)

	found := make([][]rowHit, min(len(tasks), runtime.GOMAXPROCS(0)))
	var workers sync.WaitGroup
	for i := range found {
		workers.Go(func() {
			best := num.Best[num.Row]{Size: n}
			for task := range queue {
				task(&best)
			}
			found[i] = best.Take()
		})
	}
	workers.Wait()
	return slices.Concat(found...)
}
