// Package rig drives the real vidx binary and real git for tests and benchmarks. It builds vidx, runs commands in an
// environment that is free of the user's settings, and plays a model's server on loopback. Nothing that vidx ships
// imports it.
package rig

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
)

// RaceDetector reports whether the running program was built with the race detector.
func RaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return false
	}
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Build compiles vidx into a folder, with the race detector if the caller has it.
func Build(ctx context.Context, dir string) error {
	args := []string{"build", "-buildvcs=false", "-o", filepath.Join(dir, "vidx")}
	if RaceDetector() {
		args = append(args, "-race")
	}
	args = append(args, "github.com/vidx/vidx/cmd/vidx")
	output, err := exec.CommandContext(ctx, "go", args...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("building vidx: %w: %s", err, output)
	}
	return nil
}

// CacheOn is the variable that gives the machine's cache of vectors its usual size.
const CacheOn = "VIDX_CACHE_SIZE="

// Environ returns variables that put the folder bin first on PATH and keep the user's settings out. A vidx that was
// built with the race detector writes its reports into bin, as files named race.PID.
//
// The machine's cache of vectors is off, so that whoever counts or times a model's work sees all of it.
// [CacheOn] undoes that.
func Environ(bin, home string) []string {
	env := []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home,
		"VIDX_CACHE_SIZE=0",
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_EDITOR=true",
		"GIT_AUTHOR_NAME=test",
		"GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test",
		"GIT_COMMITTER_EMAIL=test@example.invalid",
		"GORACE=atexit_sleep_ms=0 log_path=" + filepath.Join(bin, "race"),
	}
	gitConfig := []struct{ key, value string }{
		{"init.defaultBranch", "main"},
		{"protocol.file.allow", "always"},
		{"gc.auto", "0"},
		{"maintenance.auto", "false"},
	}
	for i, setting := range gitConfig {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, setting.key))
		env = append(env, fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, setting.value))
	}
	return append(env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(gitConfig)))
}

// Skipper is a testing.T or a testscript.T.
type Skipper interface {
	Skip(args ...any)
	Fatal(args ...any)
}

// Need skips a test that lacks something. In CI, which provides everything, it fails the test instead.
func Need(t Skipper, have bool, what string) {
	if have {
		return
	}
	if os.Getenv("VIDX_TEST_COMPLETE") != "" {
		t.Fatal("needs " + what)
	}
	t.Skip("needs " + what)
}
