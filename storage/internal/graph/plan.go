package graph

const (
	maxOpen = 1024
	// Sealed segments are built side by side, each in memory, which this bounds.
	maxSealed  = 1 << 17
	minShare   = 1 << 13 // rows that are worth a core, and so a segment, of their own
	searchBeam = 256
)

// Plan says how to cover the rows that follow the segments: keep so many of
// them, and build the spans that it returns. A new segment takes in those before
// it that are not much larger, so a row is relinked a logarithmic number of times.
func Plan(segments []Span, rows, cores int) (keep int, build []Span) {
	keep, first := len(segments), 0
	if keep > 0 {
		first = segments[keep-1].End()
	}
	if first >= rows {
		return keep, nil
	}
	for ; keep > 0; keep-- {
		last, count := segments[keep-1], rows-first
		if !last.Open() && (count <= maxOpen || last.Count > 2*count || last.Count+count > maxSealed) {
			break
		}
		first = last.First
	}
	for left := max((rows-first+maxSealed-1)/maxSealed, min(cores, (rows-first)/minShare)); left > 0; left-- {
		build = append(build, Span{first, (rows - first) / left})
		first = build[len(build)-1].End()
	}
	return keep, build
}
