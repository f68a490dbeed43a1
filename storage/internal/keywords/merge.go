package keywords

import (
	"context"
	"errors"

	"github.com/RoaringBitmap/roaring/v2"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
	segment "github.com/blevesearch/scorch_segment_api/v2"
	zap "github.com/blevesearch/zapx/v17"
)

// planned is a segment as the planner sees it.
type planned struct{ index, docs int }

func (p planned) Id() uint64          { return uint64(p.index) } //nolint:revive // the planner's spelling
func (p planned) FullSize() int64     { return int64(p.docs) }
func (p planned) LiveSize() int64     { return int64(p.docs) }
func (p planned) HasVector() bool     { return false }
func (p planned) FileSize() int64     { return int64(p.docs) }
func (p planned) LiveFileSize() int64 { return int64(p.docs) }

// Plan returns the groups of segments to merge, given how many documents each has.
func Plan(docs []int) (groups [][]int, err error) {
	segments := make([]mergeplan.Segment, len(docs))
	for i, n := range docs {
		segments[i] = planned{i, n}
	}
	// Fewer segments than bleve would keep, because every search opens them all.
	options := mergeplan.DefaultMergePlanOptions
	options.MaxSegmentsPerTier, options.FloorSegmentSize, options.MaxSegmentSize = 2, 500, MaxDocs
	plan, err := mergeplan.Plan(segments, &options)
	if plan == nil {
		return nil, err
	}
	for _, task := range plan.Tasks {
		var group []int
		for _, s := range task.Segments {
			group = append(group, int(s.Id()))
		}
		if len(group) > 1 {
			groups = append(groups, group)
		}
	}
	return groups, err
}

// MaxDocs bounds a merged segment, and so the memory that merging takes.
const MaxDocs = 250_000

// ErrEmpty means that a merge would keep no document.
var ErrEmpty = errors.New("no document is left")

// Merge writes the documents of segments whose keys are kept to a new file, and
// flushes it.
func Merge(ctx context.Context, segments []*Segment, keep func(Key) bool, path string) (merged Contents, docs int, err error) {
	files, drops := make([]segment.Segment, len(segments)), make([]*roaring.Bitmap, len(segments))
	for i, s := range segments {
		files[i], drops[i] = s.zap, roaring.New()
		kept := 0
		for doc, key := range s.Keys() {
			if key == 0 || !keep(key) {
				drops[i].Add(doc)
				continue
			}
			merged.AddKey(key)
			kept++
		}
		// What is dropped is taken to be of average length.
		for field, l := range s.Fields {
			all := int(s.zap.Count())
			merged.addLength(field, Length{(l.Docs*kept + all - 1) / all, (l.Terms*kept + all - 1) / all})
		}
		docs += kept
	}
	if docs == 0 {
		return merged, 0, ErrEmpty
	}
	stop := make(chan struct{})
	defer context.AfterFunc(ctx, func() { close(stop) })()
	err = guard(func() error {
		_, _, err := new(zap.ZapPlugin).Merge(files, drops, path, stop, nil)
		return err
	})
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return merged, docs, err
}
