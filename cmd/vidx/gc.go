package main

import (
	"context"

	"github.com/vidx/vidx/internal/update/upkeep"
)

type gcCmd struct {
	All bool `help:"Remove all retired content, other models' vectors and searched commits now, and leave no trace of them."`
}

func (gcCmd) Help() string {
	return `Retired content is kept for vidx.keepDays, so that going back to it is free. Citations keep working.
It also trims the cache of vectors that all your repositories share to vidx.cacheSize.

Example:

	vidx gc --all`
}

func (c *gcCmd) Run(ctx context.Context, a *app) error {
	w, err := a.workspace(ctx)
	if err != nil {
		return err
	}
	collected, err := upkeep.GC(ctx, w, c.All)
	if err != nil {
		return err
	}
	return a.print(collected, func() {
		removed := describeRemoved(collected.Chunks, collected.Versions, collected.Models)
		before := formatSize(collected.BytesBefore)
		after := formatSize(collected.BytesAfter)
		a.out.Printf("%s; the index went from %s to %s\n", removed, before, after)
		if collected.CacheBytesAfter != collected.CacheBytesBefore {
			before, after := formatSize(collected.CacheBytesBefore), formatSize(collected.CacheBytesAfter)
			a.out.Printf("the cache of vectors went from %s to %s\n", before, after)
		}
		if collected.CompiledModels > 0 {
			a.out.Printf("removed %s\n", counted(collected.CompiledModels, "unused compiled model"))
		}
	})
}
