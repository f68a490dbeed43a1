package query

// This file lets a question see other texts than the checkout has: old ones, staged ones, or those of an editor.

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/storage"
)

// With returns the state in which the checkout has some files in place of its own, or lacks those that are Gone. It
// parses the texts that the index does not have, and writes nothing.
func (s State) With(ctx context.Context, files map[string]scan.File) (State, error) {
	return s.WithParsed(ctx, files, new(Parsed))
}

// Parsed keeps the file versions of the last draft for the next one. It is safe for concurrent use.
type Parsed struct {
	mu       sync.Mutex
	versions []chunk.FileVersion
}

// WithParsed is With for a caller that makes one draft after another, mostly of the same texts.
func (s State) WithParsed(ctx context.Context, files map[string]scan.File, parsed *Parsed) (State, error) {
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
	versions, err := parsed.parseUnknown(ctx, s.Reader, texts)
	if err != nil {
		return s, err
	}
	s.InDraft, s.KeptFiles = true, nil
	s.Reader = s.Reader.With(func(draft storage.Draft) error {
		if _, err := draft.AddVersions(versions); err != nil {
			return err
		}
		return publish(draft, s.Checkout, files, keys)
	})
	return s, nil
}

// publish puts some files into a draft that has their file versions, whose keys it is given by path.
func publish(draft storage.Draft, checkout string, files map[string]scan.File, keys map[string]chunk.VersionKey) error {
	update := storage.Update{Checkout: checkout}
	err := draft.View(func(v storage.View) error {
		update.Head = v.Checkout(checkout).Head
		for path, f := range files {
			if f.Gone {
				update.Delete = append(update.Delete, path)
				continue
			}
			put := storage.File{Path: path, Language: f.Language, Note: f.Note}
			if f.Indexed {
				put.Version = v.VersionNum(keys[path])
			}
			update.Put = append(update.Put, put)
		}
		return nil
	})
	if err == nil {
		_, err = draft.Publish(update)
	}
	return err
}

// parseUnknown parses those of some texts that the index lacks, on all cores.
func (p *Parsed) parseUnknown(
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
	p.mu.Lock()
	defer p.mu.Unlock()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range versions {
		isSame := func(kept chunk.FileVersion) bool { return kept.VersionKey == versions[i].VersionKey }
		if kept := slices.IndexFunc(p.versions, isSame); kept >= 0 {
			versions[i] = p.versions[kept]
			continue
		}
		group.Go(func() error {
			versions[i].Parsed = chunk.ParseWithFacts(ctx, versions[i].Language, texts[versions[i].VersionKey])
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	p.versions = versions
	return versions, nil
}
