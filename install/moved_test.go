package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	testEvent = "post-commit"
	awkHook   = "#!/usr/bin/awk -f\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o755))
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("%s has %q (%v), want %q", path, got, err, want)
	}
}

func TestFilesAmongTheLinksStay(t *testing.T) {
	hooks := filepath.Join(t.TempDir(), "hooks")
	links := hooks + linksSuffix
	put(t, filepath.Join(hooks, testEvent), awkHook)
	put(t, filepath.Join(links, "notes"), "from before")
	must(t, os.Symlink("notes", filepath.Join(links, "shortcut")))

	must(t, readHook(hooks, testEvent).addBlock(block("", testEvent)))
	wantText(t, filepath.Join(links, testEvent), awkHook)
	put(t, filepath.Join(links, "log"), "from the hook")
	must(t, readHook(hooks, testEvent).removeBlock())

	wantText(t, filepath.Join(hooks, testEvent), awkHook)
	wantText(t, filepath.Join(links, "shortcut"), "from before")
	wantText(t, filepath.Join(links, "log"), "from the hook")
	if isTaken(filepath.Join(links, testEvent)) {
		t.Error("vidx's link is left")
	}
}

func TestHookIsNotMovedOntoSomethingElse(t *testing.T) {
	for _, obstacle := range []string{"hooks/post-commit.before-vidx", "hooks.vidx", "hooks.vidx/post-commit"} {
		root := t.TempDir()
		hooks := filepath.Join(root, "hooks")
		put(t, filepath.Join(hooks, testEvent), awkHook)
		put(t, filepath.Join(root, obstacle), "the user's")

		err := readHook(hooks, testEvent).addBlock(block("", testEvent))
		if err == nil || !strings.Contains(err.Error(), obstacle+" is in the way") {
			t.Errorf("with %s, the error is %v", obstacle, err)
		}
		wantText(t, filepath.Join(hooks, testEvent), awkHook)
		wantText(t, filepath.Join(root, obstacle), "the user's")
	}
}

func TestSymlinkToAScriptOfVidxComesBack(t *testing.T) {
	hooks := filepath.Join(t.TempDir(), "hooks")
	elsewhere := t.TempDir()
	must(t, readHook(elsewhere, testEvent).addBlock(block("", testEvent)))
	must(t, os.Mkdir(hooks, 0o777))
	must(t, os.Symlink(filepath.Join(elsewhere, testEvent), filepath.Join(hooks, testEvent)))

	must(t, readHook(hooks, testEvent).addBlock(block("", testEvent)))
	must(t, readHook(hooks, testEvent).removeBlock())
	if !readHook(hooks, testEvent).isSymlink {
		t.Error("the symlink is gone")
	}
}
