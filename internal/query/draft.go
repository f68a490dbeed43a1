package query

// This file lets a question see other texts than the checkout has: old ones, staged ones, or those of an editor.

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/storage"
)

// With returns the state in which the checkout has some files in place of its own, or lacks those that are Gone. It
// parses the texts that the index does not have, and writes nothing.
func (s State) With(ctx context.Context, files map[string]scan.File) (State, error) {
	if len(files) == 0 {
		return s, nil
	}
	keys := map[string]chunk.VersionKey{}
	texts := map[chunk.VersionKey]string{}
	for path, f := range files {
		if f.Indexed {
			keys[path] = f.Key()
			texts[keys[path]] = f.Text
		}
	}
	versions, err := parseUnknown(ctx, s.Reader, texts)
	if err != nil {
		return s, err
	}
	s.InDraft = true
	s.Reader = s.Reader.With(func(draft storage.Draft) error {
		if _, err := draft.AddVersions(versions); err != nil {
			return err
		}
		update := storage.Update{Checkout: s.Checkout}
		err := draft.View(func(v storage.View) error {
			update.Head = v.Checkout(s.Checkout).Head
			for path, f := range files {
				var version num.Version
				if f.Indexed {
					version = v.VersionNum(keys[path])
				}
				if f.Gone {
					update.Delete = append(update.Delete, path)
				} else {
					update.Put = append(update.Put, storage.File{Path: path, Version: version, Language: f.Language, Note: f.Note})
				}
			}
			return nil
		})
		if err == nil {
			_, err = draft.Publish(update)
		}
		return err
	})
	return s, nil
}

// parseUnknown parses those of some texts that the index lacks, on all cores.
func parseUnknown(
	ctx context.Context, reader *storage.Reader, texts map[chunk.VersionKey]string,
) ([]chunk.FileVersion, error) {
	var versions []chunk.FileVersion
	err := reader.View(func(v storage.View) error {
		for key := range texts {
			if v.VersionNum(key) == 0 {
				versions = append(versions, chunk.FileVersion{VersionKey: key})
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range versions {
		group.Go(func() error {
			versions[i].Parsed = chunk.ParseWithFacts(ctx, versions[i].Language, texts[versions[i].VersionKey])
			return ctx.Err()
		})
	}
	return versions, group.Wait()
}
