package e2e

import (
	"path/filepath"
	"testing"

	"github.com/vidx/vidx/api"
)

// writeMisreadTree writes the files of testdata/formats/misread.tar.gz. That is an index of format 1, whose release
// took the Thai sentence for one word, skipped the script, and indexed the encrypted file.
func writeMisreadTree(r repo) {
	r.write("thai.txt", "ระบบค้นหาเอกสารทำงานเร็วมาก\n")
	r.write("bin/credentials", "#!/bin/sh\nkeychain\n")
	r.write("vault/a.txt", "xylophone\n")
	r.write(".gitattributes", "vault/** filter=git-crypt\n")
}

func TestUpgradeCorrectsWhatWasMisread(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	writeMisreadTree(r)
	archive, err := filepath.Abs(filepath.Join(projectRoot, "testdata", "formats", "misread.tar.gz"))
	check(t, err)
	r.run("tar", "-xzf", archive, "--no-same-owner", "-C", ".git")
	hits := func(args ...string) []api.Result {
		return r.search(append([]string{"--mode", "keyword"}, args...)...).Results
	}
	equal(t, "hits for Thai at first", len(hits("--no-sync", "เอกสาร")), 0)
	equal(t, "hits in the encrypted file at first", len(hits("--no-sync", "xylophone")), 1)

	equal(t, "hits for Thai", len(hits("เอกสาร")), 1)
	equal(t, "hits in the script", len(hits("keychain")), 1)
	equal(t, "hits in the encrypted file", len(hits("xylophone")), 0)
	equal(t, "texts embedded, which is the script alone", len(r.server.Texts()), 1)

	// The keywords are rebuilt only once.
	r.sync()
	segments := r.sh("ls .git/vidx/bleve")
	r.sync()
	equal(t, "keyword segments", r.sh("ls .git/vidx/bleve"), segments)
	r.converged()
}
