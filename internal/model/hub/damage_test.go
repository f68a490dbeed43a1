package hub

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// These are paths in a model's folder. A Xet hash has the length of a SHA-256.
var (
	commitName   = strings.Repeat("a", 40)
	snapshotPath = "snapshots/" + commitName + "/weights"
	blobPath     = fmt.Sprintf("blobs/%x", sha256.Sum256([]byte(soundContent)))
	storePath    = "../blobs/01/" + strings.Repeat("01", 32)
)

// layout has the content of files in a model's folder. One that starts with "->" is the target of a link.
type layout map[string]string

func plant(t *testing.T, repo Repo, files layout) {
	t.Helper()
	for name, content := range files {
		path := repo.path(name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if target, isLink := strings.CutPrefix(content, "->"); isLink {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o666))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func wantPlanted(t *testing.T, repo Repo, files layout) {
	t.Helper()
	for name, want := range files {
		content, _ := os.ReadFile(repo.path(name))
		got := string(content)
		if target, err := os.Readlink(repo.path(name)); err == nil {
			got = "->" + target
		}
		if got != want || !isTaken(repo.path(name)) {
			t.Errorf("%s is now %q, and was %q", name, got, want)
		}
	}
}

func TestWhatIsInTheCacheStays(t *testing.T) {
	toBlob, toStore := "->../../"+blobPath, "->../"+storePath
	cases := map[string]struct {
		files   layout
		damaged bool
	}{
		"shared store":          {layout{snapshotPath: toBlob, blobPath: toStore, storePath: soundContent}, false},
		"link past the blob":    {layout{snapshotPath: "->../../" + storePath, storePath: soundContent}, false},
		"no links":              {layout{snapshotPath: soundContent}, false},
		"blob of an old commit": {layout{blobPath: toStore, storePath: soundContent}, false},
		"link without a blob":   {layout{snapshotPath: toBlob}, false},
		"damaged blob":          {layout{snapshotPath: toBlob, blobPath: "wrong"}, true},
		"damaged unused blob":   {layout{blobPath: "wrong"}, true},
		"damaged store":         {layout{snapshotPath: toBlob, blobPath: toStore, storePath: "wrong"}, true},
		"emptied store":         {layout{snapshotPath: toBlob, blobPath: toStore}, true},
		"link to nowhere":       {layout{snapshotPath: "->nowhere"}, true},
		"empty ref":             {layout{"refs/main": ""}, true},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			useEmptyCache(t)
			useHub(t, soundContent)
			repo := Repo{Name: "a/b"}
			files := []string{"weights", "optional"}
			if _, ok := c.files["refs/main"]; !ok {
				c.files["refs/main"] = commitName + "\n"
			}
			plant(t, repo, c.files)

			err := errors.Join(repo.Download(t.Context(), files, ignoreProgress), repo.Check(files))
			if errors.Is(err, ErrDamaged) != c.damaged || (err != nil) != c.damaged {
				t.Fatalf("the error is %v, want damage: %v", err, c.damaged)
			}
			usable := repo
			if c.damaged {
				usable = repo.OwnCopy()
			}
			wantSound(t, usable, files)
			wantPlanted(t, repo, c.files)
		})
	}
}

func wantSound(t *testing.T, repo Repo, files []string) {
	t.Helper()
	if err := repo.Download(t.Context(), files, ignoreProgress); err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(os.DirFS(repo.Dir()), "weights"); string(got) != soundContent {
		t.Errorf("the weights are %q (%v)", got, err)
	}
}

func TestPinnedChecksumHoldsForAFileThatIsNoLink(t *testing.T) {
	useEmptyCache(t)
	repo := Repo{Name: "a/b", Revision: commitName, SHA256: map[string]string{"weights": filepath.Base(blobPath)}}
	plant(t, repo, layout{snapshotPath: "wrong"})
	if err := repo.Check([]string{"weights"}); !errors.Is(err, ErrDamaged) {
		t.Errorf("the error is %v", err)
	}
}

func TestOwnCopyIsMended(t *testing.T) {
	useEmptyCache(t)
	useHub(t, soundContent)
	own := Repo{Name: "a/b", Revision: commitName}.OwnCopy()
	plant(t, own, layout{snapshotPath: "->../../" + blobPath, blobPath: "wrong"})
	wantSound(t, own, []string{"weights"})
}

func TestKilledDownloadDoesNotCostABlob(t *testing.T) {
	useEmptyCache(t)
	useHub(t, soundContent)
	repo := Repo{Name: "a/b"}
	earlier := layout{"blobs/earlier": "earlier"}
	plant(t, repo, earlier)
	if err := os.Link(repo.path("blobs/earlier"), repo.temporary()); err != nil {
		t.Fatal(err)
	}
	wantSound(t, repo, []string{"weights"})
	wantPlanted(t, repo, earlier)
}
