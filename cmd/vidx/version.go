package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/vidx/vidx/storage"
)

//nolint:gochecknoglobals // set by the linker; see the Makefile
var version, commit string

type versionFlag bool

// BeforeReset runs before kong asks for a command.
func (versionFlag) BeforeReset(k *kong.Kong) error {
	name, revision := release()
	_, err := fmt.Fprintf(k.Stdout, "vidx %s (commit %s, index format %d)\n", name, revision, storage.Format())
	k.Exit(0)
	return err
}

// release falls back on what the Go tool has recorded.
func release() (name, revision string) {
	name, revision = version, commit
	if info, ok := debug.ReadBuildInfo(); ok {
		name = cmp.Or(name, info.Main.Version)
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				revision = cmp.Or(revision, short(s.Value))
			}
		}
	}
	return name, cmp.Or(revision, "unknown")
}
