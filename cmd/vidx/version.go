package main

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/storage"
)

//nolint:gochecknoglobals // set by the linker; see the Makefile
var version, commit string

type versionFlag bool

// BeforeReset prints the version and exits. Kong calls it before it checks that a command was given.
func (versionFlag) BeforeReset(k *kong.Kong) error {
	name, revision := release()
	_, err := fmt.Fprintf(k.Stdout, "vidx %s (commit %s, index format %d)\n", name, revision, storage.Format())
	k.Exit(exitOK)
	return err
}

// release returns this build's version and commit. What the linker has not set is taken from the Go tool's record.
func release() (name, revision string) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	name = cmp.Or(version, info.Main.Version)
	revision = cmp.Or(commit, recordedCommit(info), "unknown")
	return name, revision
}

func recordedCommit(info *debug.BuildInfo) string {
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return past.Short(setting.Value)
		}
	}
	return ""
}
