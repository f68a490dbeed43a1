package doctor

import (
	"context"
	"errors"

	"github.com/vidx/vidx/githooks"
	"github.com/vidx/vidx/internal/disk/indexdir"
	"github.com/vidx/vidx/internal/disk/lock"
	"github.com/vidx/vidx/internal/model/cache"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Repair drops what is damaged, so that the next sync makes it again. A damaged
// catalog is moved into a new folder, whose path is returned.
func Repair(ctx context.Context, w *workspace.Workspace) (setAside string, err error) {
	if err := cache.New(w.Settings.CacheSize).Repair(); err != nil {
		return "", err
	}
	err = checkCatalog(w.Index)
	catalogIsDamaged := errors.Is(err, storage.ErrDamagedCatalog)
	if errors.Is(err, storage.ErrNoIndex) {
		return "", nil
	}
	if err != nil && !catalogIsDamaged {
		return "", err
	}
	// The worker is stopped because it has the catalog open.
	if _, err := githooks.Stop(ctx, w.Index); err != nil {
		return "", err
	}
	defer githooks.Resume(w.Index)
	unlockEmbed, err := lock.Demand(ctx, w.Index)
	if err != nil {
		return "", err
	}
	defer unlockEmbed()
	unlockPublish, err := lock.Publish.Wait(ctx, w.Index)
	if err != nil {
		return "", err
	}
	defer unlockPublish()
	if catalogIsDamaged {
		return storage.SetAside(w.Index)
	}
	return "", repairFiles(ctx, w.Index)
}

func checkCatalog(dir indexdir.Dir) error {
	store, err := storage.Open(dir)
	if err != nil {
		return err
	}
	_, err = store.Check()
	return errors.Join(err, store.Close())
}

func repairFiles(ctx context.Context, dir indexdir.Dir) error {
	store, err := storage.Open(dir)
	if err != nil {
		return err
	}
	vectorsErr := store.RepairVectors(true)
	keywordsErr := store.RepairKeywords(ctx, true)
	return errors.Join(vectorsErr, keywordsErr, store.Close())
}
