package scan

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/tree/workspace"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderWithOneFile returns a plain folder and the full path of its file.
func folderWithOneFile(t *testing.T) (*workspace.Workspace, string) {
	t.Helper()
	w := &workspace.Workspace{Root: t.TempDir(), Settings: settings.Settings{MaxFileSize: 1000}}
	path := filepath.Join(w.Root, "a.txt")
	check(t, os.WriteFile(path, []byte("one\n"), 0o666))
	return w, path
}

// readSuspects scans a tree of which the index knows the given files. It calls
// onStart after the scan has taken the time, and before it examines any file.
func readSuspects(t *testing.T, w *workspace.Workspace, indexed []File, onStart func()) []File {
	t.Helper()
	result, err := Scan(t.Context(), w, Request{Known: func(string) ([]Known, error) {
		onStart()
		var known []Known
		for _, file := range indexed {
			known = append(known, Known{Path: file.Path, Stamp: file.Stamp, IsOrdinary: file.Indexed})
		}
		return known, nil
	}})
	check(t, err)
	defer result.Close()
	var files []File
	for _, suspect := range result.Suspects {
		files = append(files, result.Read(suspect))
	}
	return files
}

// A second write in the same tick could leave the stamp as it is, so the next scan must not trust that stamp.
func TestFileWrittenAsTheScanStartsIsReadAgain(t *testing.T) {
	w, path := folderWithOneFile(t)
	first := readSuspects(t, w, nil, func() {
		check(t, os.WriteFile(path, []byte("two\n"), 0o666))
	})
	if len(first) != 1 || first[0].Text != "two\n" {
		t.Fatalf("the first scan read %+v", first)
	}
	second := readSuspects(t, w, first, func() {})
	if len(second) != 1 {
		t.Error("the second scan trusted the stamp of a file that had only just been written")
	}
}

func TestOlderFileIsReadAgainOnlyWhenItChanges(t *testing.T) {
	w, path := folderWithOneFile(t)
	time.Sleep(coarseTick)
	first := readSuspects(t, w, nil, func() {})
	if again := readSuspects(t, w, first, func() {}); len(again) > 0 {
		t.Errorf("an unchanged file was read again: %+v", again)
	}

	// This edit keeps the size and the modification time.
	before, err := os.Stat(path)
	check(t, err)
	check(t, os.WriteFile(path, []byte("two\n"), 0o666))
	check(t, os.Chtimes(path, time.Time{}, before.ModTime()))
	if again := readSuspects(t, w, first, func() {}); len(again) != 1 {
		t.Error("the scan missed an edit")
	}
}

func TestIsRacy(t *testing.T) {
	fine := time.Unix(1000, 500)
	wholeSecond := time.Unix(1000, 0)
	for _, c := range []struct {
		changed time.Time
		age     time.Duration
		want    bool
	}{
		{fine, -time.Hour, true},
		{fine, 10 * time.Millisecond, true},
		{fine, 30 * time.Millisecond, false},
		{wholeSecond, 1500 * time.Millisecond, true},
		{wholeSecond, 2500 * time.Millisecond, false},
	} {
		if got := isRacy(c.changed, c.changed.Add(c.age)); got != c.want {
			t.Errorf("%v after a change at %v: got %v, want %v", c.age, c.changed, got, c.want)
		}
	}
}
