package e2e

import (
	"os"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/zip"
)

// "go install" refuses a module that replaces another, or that has files which its archive cannot hold. Two names that
// differ only in case are among those, and would also break a clone on macOS.
func TestTheModuleCanBeInstalled(t *testing.T) {
	data, err := os.ReadFile(projectRoot + "/go.mod")
	check(t, err)
	file, err := modfile.Parse("go.mod", data, nil)
	check(t, err)
	equal(t, "replaced and excluded modules", len(file.Replace)+len(file.Exclude), 0)

	_, err = zip.CheckDir(projectRoot)
	check(t, err)
}
