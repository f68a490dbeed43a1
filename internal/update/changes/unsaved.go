package changes

// This file prepares changes for a draft of the index, when they cannot be saved in the index itself.

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

// Unsaved is the changed files of a checkout, parsed and held in memory.
type Unsaved struct {
	scan     *Scan
	files    []File
	versions []chunk.FileVersion
}

// Parse takes files that [Read] has returned without parsing them, and parses those whose text has changed. The others
// may be all the files of the tree, after an upgrade or in a container that gives them other stamps.
func Parse(ctx context.Context, s *Scan, catalog Catalog, files []File, meter *progress.Meter) (*Unsaved, error) {
	narrow, result := *s, *s.Result
	narrow.Result = &result
	narrow.Suspects = nil
	for _, f := range files {
		if f.differs() {
			narrow.Suspects = append(narrow.Suspects, f.suspect)
		}
	}
	u := &Unsaved{scan: &narrow}
	var mu sync.Mutex
	keep := func(versions []chunk.FileVersion) ([]num.Version, error) {
		mu.Lock()
		defer mu.Unlock()
		u.versions = append(u.versions, versions...)
		return make([]num.Version, len(versions)), nil
	}
	var err error
	u.files, _, err = Read(ctx, u.scan, catalog, keep, meter)
	return u, err
}

// differs reports whether a file has another text than the index has for it, or another reason to be skipped.
func (f File) differs() bool {
	if f.Indexed {
		return f.key.Digest != f.oldDigest
	}
	return f.Gone || f.Old.Version != 0 || f.Note != f.Old.Note
}

// Publish changes a draft as a sync would change the index. gitDir is as for [PairMoves].
func (u *Unsaved) Publish(ctx context.Context, draft storage.Draft, gitDir string, withLineage bool) error {
	numbers, err := draft.AddVersions(u.versions)
	if err != nil {
		return err
	}
	numberOf := map[chunk.VersionKey]num.Version{}
	for i, version := range u.versions {
		numberOf[version.VersionKey] = numbers[i]
	}
	files := slices.Clone(u.files)
	for i, f := range files {
		files[i].Version = cmp.Or(f.Version, numberOf[f.key])
	}
	plan := Classify(u.scan, files)
	update := storage.Update{Checkout: u.scan.Target.Checkout, Head: u.scan.Head, Put: plan.Put, Delete: plan.Delete}
	err = draft.View(func(v storage.View) error {
		if withLineage {
			paired := PairMoves(ctx, u.scan, v, gitDir, plan.Changes)
			update.Edges, _ = Lineage(v, paired.Changes)
		}
		return nil
	})
	if err != nil {
		return err
	}
	_, err = draft.Publish(update)
	return err
}
