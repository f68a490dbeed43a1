package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vidx/vidx/internal/tree/git"
)

// On macOS, a name that is stored with its accent apart is listed by git with the accent composed.
func TestAPathMeansWhatGitListsForIt(t *testing.T) {
	const stored, listed = "cafe\u0301.txt", "caf\u00e9.txt"
	root := OnDisk(t.TempDir())
	if err := os.WriteFile(filepath.Join(root, stored), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for composes, want := range map[string][]string{"true": {stored, listed}, "false": {stored}} {
		w := Workspace{Root: root, Dir: root, Core: git.Section{"precomposeunicode": {composes}}}
		got, err := w.Resolve(stored)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("with core.precomposeunicode=%s: got %+q and %v, want %+q", composes, got, err, want)
		}
	}
}

func TestAPathInAnotherCaseLeadsToTheStoredOne(t *testing.T) {
	root := OnDisk(t.TempDir())
	stored := filepath.Join(root, "Shop", "Net")
	if err := os.MkdirAll(stored, 0o777); err != nil {
		t.Fatal(err)
	}
	typed := filepath.Join(root, "shop", "net")
	want := typed // Where case counts, this is another folder.
	if isFolder(typed) {
		want = stored
	}
	if got := OnDisk(typed); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
