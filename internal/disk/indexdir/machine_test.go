package indexdir

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNoTwoMachinesGetOneFolder(t *testing.T) {
	for _, machines := range [][]string{{"", "a", "b"}, {"a", "", "b"}} {
		path := t.TempDir()
		var before []Dir // All have looked before any has claimed the folder.
		for _, name := range machines {
			before = append(before, forMachine(path, name))
		}
		for i, dir := range before {
			if err := dir.Claim(); (err == nil) != (i == 0) {
				t.Errorf("the claim of %q among %q gives %v", machines[i], machines, err)
			}
		}
		if err := before[0].Claim(); err != nil {
			t.Errorf("a second process of the owner is refused: %v", err)
		}
		folders := map[string]bool{}
		for _, name := range machines {
			folders[forMachine(path, name).Path()] = true
		}
		if len(folders) != len(machines) || forMachine(path, machines[0]).Path() != path {
			t.Errorf("%q have the folders %v", machines, folders)
		}
	}
}

func TestFileSystemThatIsNotKnownIsTakenToBeShared(t *testing.T) {
	if name := machineName(filepath.Dir(os.DevNull) + "/fd"); name == "" {
		t.Error("the machine has no name")
	}
}
