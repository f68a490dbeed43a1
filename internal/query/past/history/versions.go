package history

// This file joins what git knows of an element with the versions of it that the index has seen.

import (
	"context"
	"slices"

	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/query/past"
)

// withVersions makes the history of an id. An id names a text wherever it stands, so a change that only moved the text
// has no row. Each version that the index has seen has one: that of the last change which left its text in the element
// or, if it was never committed on this branch, a row of its own.
func withVersions(rows []Row, versions []cite.Version) []Row {
	rows = slices.DeleteFunc(rows, func(row Row) bool { return slices.Equal(row.Change, []string{past.Moved}) })
	next := len(rows) // This is the row of the version after the one at hand.
	for i, version := range slices.Backward(versions) {
		own := lastWith(rows, version.Place.ID)
		if own >= 0 {
			rows[own].Version = version
			rows[own].chunks = nil
			next = own
			continue
		}
		change := past.Edited
		if i == 0 && next == 0 {
			change = past.Added
		}
		rows = slices.Insert(rows, next, Row{Version: version, Change: []string{change}})
	}
	return rows
}

func lastWith(rows []Row, id string) int {
	for i, row := range slices.Backward(rows) {
		if slices.Contains(row.chunks, id) {
			return i
		}
	}
	return -1
}

// withDepartures notes in the rows when the index saw their texts leave the checkout.
func withDepartures(rows []Row, versions []cite.Version) []Row {
	for _, version := range versions {
		for i := range rows {
			if rows[i].Place.ID == version.Place.ID && rows[i].State != cite.Live {
				rows[i].Until, rows[i].LastCommit = version.Until, version.LastCommit
			}
		}
	}
	return rows
}

func chunksOf(ctx context.Context, r *past.Reader, e *past.Element) []string {
	var ids []string
	for _, span := range r.Outline(ctx, e.File).Spans() {
		if span.End >= e.Start && span.Start <= e.End {
			ids = append(ids, span.ID.String())
		}
	}
	return ids
}
