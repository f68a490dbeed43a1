package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestNoticesNeedEveryModulesLicence(t *testing.T) {
	t.Parallel()
	script, err := os.ReadFile("../../../.ci/notices")
	check(t, err)
	const goMod = "module vidx\ngo 1.26\nrequire example.com/bare v1.0.0\nreplace example.com/bare => ./bare\n"
	project := t.TempDir()
	check(t, os.CopyFS(project, fstest.MapFS{
		".ci/notices":      {Data: script},
		"go.mod":           {Data: []byte(goMod)},
		"cmd/vidx/main.go": {Data: []byte("package main\nimport _ \"example.com/bare\"\n")},
		"bare/go.mod":      {Data: []byte("module example.com/bare\n")},
		"bare/bare.go":     {Data: []byte("package bare\n")},
		"bare/PATENTS":     {Data: []byte("This is no licence.\n")},
	}))

	output, err := exec.Command("sh", filepath.Join(project, ".ci/notices"), "host").CombinedOutput()
	if err == nil {
		t.Error("the notices were written")
	}
	contains(t, string(output), "example.com/bare v1.0.0 has no licence file")
}
