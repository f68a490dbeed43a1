package scan

import (
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/vidx/vidx/internal/tree/workspace"
)

const listedTree = `git init -q; mkdir .git/vidx
	mkdir -p src/deep empty/inner objects/x build/out .venv/lib keep/some ':(top)odd' nested
	touch src/a.go src/deep/b.go objects/x/a.o build/out/c .venv/lib/d keep/some/e was-file hidden.log
	printf '*.o\n*.log\n/build/\nkeep/*\n!keep/*.go\n' >.gitignore; echo '*' >.venv/.gitignore
	mkdir -p half/.git linked; touch half/a linked/a; echo "gitdir: $HOME/linked.git" >linked/.git
	git init -q nested; git add src was-file; rm was-file; mkdir was-file
	mkdir -p forced inner/lib; touch forced/a.log inner/lib/a inner/b; git add -f forced inner/lib; git init -q inner`

func shell(t *testing.T, dir, script string) {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

// listKeeping lists a tree as a sync does, and reports whether the kept listing served.
func listKeeping(t *testing.T, root string) (paths []string, wasKept bool) {
	t.Helper()
	w, err := workspace.Find(t.Context(), root, nil)
	check(t, err)
	kept := loadListing(listingPath(w))
	found, err := kept.check(t.Context(), w, &stamper{})
	check(t, err)
	f := newFolder(w, Request{KeepListing: true})
	f.scanStart = time.Now().Add(coarseTick) // Nothing is too new to be kept.
	paths, _, err = f.listPaths(t.Context(), nil)
	check(t, err)

	want, _, err := w.Repo.Files(t.Context(), nil)
	check(t, err)
	if !slices.Equal(paths, want) {
		t.Errorf("got %q, and git lists %q", paths, want)
	}
	return paths, len(found.outdated) == 0
}

func newListedTree(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	shell(t, root, listedTree)
	return root
}

func TestKeptListingFollowsAllThatGitDoes(t *testing.T) {
	changes := []string{
		"touch new", "touch src/deep/new", "mv src/deep src/other", "touch empty/inner/new", "touch objects/x/new",
		"touch keep/new.go", "touch './:(top)odd/new'", "touch was-file/new", "rm -rf nested/.git",
		"echo '!*.o' >>.gitignore", "echo '!build' >>.gitignore", ": >.venv/.gitignore",
		"echo '!a.o' >objects/.gitignore", "git add -f hidden.log", "git rm -q --cached was-file",
		"echo nested >>.git/info/exclude", "mkdir -p ~/.config/git; echo nested >~/.config/git/ignore",
		"echo nested >~/mine; git config core.excludesFile ~/mine",
		"git init -q half", "git init -q --bare ~/linked.git",
		"rm linked/a", "rm -r linked", "rm linked/a; mkdir linked/a; touch linked/a/b", "git add -f build/out/c",
		"rmdir empty/inner; touch empty/inner", "rm -r src/deep; ln -s ../half src/deep", "git init -q src/deep/new",
		"git rm -q --cached forced/a.log", "git rm -q --cached inner/lib/a", "touch src/new; git add src/new",
	}
	for _, change := range changes {
		t.Run(change, func(t *testing.T) {
			root := newListedTree(t)
			before, _ := listKeeping(t, root)
			time.Sleep(tick)
			shell(t, root, change)
			if after, _ := listKeeping(t, root); slices.Equal(after, before) {
				t.Error("the change does not show")
			}
			if _, wasKept := listKeeping(t, root); !wasKept {
				t.Error("the new listing was not kept")
			}
		})
	}
}

func TestKeptListingOutlastsWhatGitDoesNotSee(t *testing.T) {
	root := newListedTree(t)
	listKeeping(t, root)
	time.Sleep(tick)
	shell(t, root, "echo edit >>src/a.go; touch build/new build/out/new .venv/lib/new keep/some/new")
	shell(t, root, "sed -i.bak s/edit/more/ src/a.go; rm src/a.go.bak; git add src/a.go")
	if _, wasKept := listKeeping(t, root); !wasKept {
		t.Error("git was asked again")
	}
}

func TestListingIsNotKeptWhileAFolderIsTooNew(t *testing.T) {
	w, err := workspace.Find(t.Context(), newListedTree(t), nil)
	check(t, err)
	time.Sleep(2 * tick)
	f := newFolder(w, Request{KeepListing: true})
	shell(t, w.Root, "touch empty/inner/new")
	_, _, err = f.listPaths(t.Context(), nil)
	check(t, err)
	if _, err := os.Stat(listingPath(w)); err == nil {
		t.Error("a file that comes in the same tick would be missed")
	}
}

func TestDamagedListingIsNotBelieved(t *testing.T) {
	root := newListedTree(t)
	listKeeping(t, root)
	shell(t, root, `for f in .git/vidx/listings/*; do
		printf x | dd of=$f bs=1 seek=$(($(wc -c <$f) - 6)) conv=notrunc; done`)
	listKeeping(t, root)
}

func TestKeptListingFollowsAnExcludesFileInAnotherUsersHome(t *testing.T) {
	root := newListedTree(t)
	account, err := user.Current()
	check(t, err)
	excludes, err := filepath.Rel(workspace.OnDisk(account.HomeDir), workspace.OnDisk(os.Getenv("HOME")))
	check(t, err)
	shell(t, root, "touch ~/mine; git config core.excludesFile '~"+account.Username+"/"+excludes+"/mine'")
	listKeeping(t, root)
	time.Sleep(tick)
	shell(t, root, "echo nested >~/mine")
	if paths, _ := listKeeping(t, root); slices.Contains(paths, "nested") {
		t.Error("the change does not show")
	}
}
