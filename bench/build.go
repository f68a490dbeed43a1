package main

// The build suite times "make build" with an empty build cache, beside that of the first release.

import (
	"context"
	"fmt"
	"os"

	"github.com/vidx/vidx/internal/test/rig"
)

func (b *bench) build(context.Context) error {
	release := b.sub("release")
	if err := rig.UnpackRelease(release.Dir); err != nil {
		return err
	}
	before, err := coldBuild(release)
	if err != nil {
		return err
	}
	now, err := coldBuild(b.In(""))
	if err != nil {
		return err
	}
	printRatio("make build, and that of "+rig.Release, "0.67", now, before)
	printRatio("the same in processor time", "0.67", cost{Time: now.Work}, cost{Time: before.Work})
	return nil
}

// coldBuild leaves the downloading of modules out of the time.
func coldBuild(source rig.Tree) (cost, error) {
	cache, err := os.MkdirTemp("", "vidx-build-cache-")
	if err != nil {
		return cost{}, err
	}
	defer os.RemoveAll(cache)
	if _, err := source.Run("go", "list", "-deps", "./cmd/vidx"); err != nil {
		return cost{}, fmt.Errorf("downloading modules: %w", err)
	}
	// Under "make bench" these flags are set, and each Makefile is to choose its own.
	build := source.With("GOCACHE="+cache).Command("env", "-u", "GOFLAGS", "-u", "CGO_CFLAGS", "make", "build")
	return measure(build)
}
