package grep

// This file finds what could matter to an answer, and was not read for it.

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query/scope"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/storage"
)

// Gaps returns those of some skipped files that match a pattern, and what the scope leaves out. A private file is
// never opened, so the function has to say by its path whether it may matter.
func Gaps(
	ctx context.Context, s *scope.Scope, skipped []storage.File, pattern *Pattern, mayMatter func(path string) bool,
) (api.Gaps, error) {
	unread, err := s.LeftOut(ctx, mayMatter)
	if err != nil {
		return api.Gaps{}, err
	}
	var bulk []storage.File
	for _, file := range skipped {
		isClosed := source.IsPrivate(file.Note) || strings.HasPrefix(file.Note, source.Unreadable)
		if source.IsBulk(file.Note) {
			bulk = append(bulk, file)
		} else if isClosed && mayMatter(file.Path) {
			unread = append(unread, api.Note{Path: file.Path, Reason: file.Note})
		}
	}
	if len(bulk) > 0 {
		scanning := scanner{pattern: pattern, gate: scan.Gate{Workspace: s.Workspace}}
		if scanning.open, err = readersFor(ctx, s); err != nil {
			return api.Gaps{}, err
		}
		err = scanning.scanAll(ctx, bulk, func(found scanned) {
			if len(found.lines) > 0 || found.err != nil {
				unread = append(unread, api.Note{Path: found.file.Path, Reason: found.file.Note})
			}
		})
	}
	slices.SortFunc(unread, func(a, b api.Note) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason))
	})
	return api.Gaps{Unread: unread, Skipped: len(unread)}, err
}

// isLargeBinary looks at the start of a file that was skipped for its size alone.
func isLargeBinary(r reader, file storage.File) bool {
	const start = 4096
	if file.Note != source.TooLarge {
		return false
	}
	data, err := r.read(file.Path, start)
	text, _ := source.Decode(data[:min(len(data), start)], "")
	return errors.Is(err, errTooLarge) && source.SkipText(file.Path, text) == source.Binary
}
