package scan

// Every search asks the file system about every file, so this file is written for speed.

import (
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/vidx/vidx/internal/tree/source"
)

// These values of entry.skip are only provisional: resolveFolders removes the entries that have them.
const (
	isAbsent = "absent"
	isFolder = "folder"
)

const (
	// minBatch is the smallest number of files that is worth a goroutine.
	minBatch = 256
	// With several batches for each core, one that is busy with a search does not hold the scan up.
	batchesPerCore = 4
)

// statAll fills in entries of which only the paths are set. It uses all cores.
func (f *folder) statAll(entries []entry) {
	var group sync.WaitGroup
	for batch := range slices.Chunk(entries, max(len(entries)/batchesPerCore/runtime.GOMAXPROCS(0)+1, minBatch)) {
		group.Go(func() { f.statBatch(batch) })
	}
	group.Wait()
}

// statBatch keeps the folders above the present entry open, so the system has only one name to look up in each call,
// and not a whole path. With sorted entries, each folder is opened once.
func (f *folder) statBatch(entries []entry) {
	open := openFolders{openRoot(f.root)}
	defer open.closeAll()
	var stat unix.Stat_t
	for i := range entries {
		file := entries[i].Path
		dir, name := path.Split(file)
		fd, err := open.goTo(dir)
		if err == nil {
			err = unix.Fstatat(fd, name, &stat, unix.AT_SYMLINK_NOFOLLOW)
		}
		if err != nil {
			entries[i] = failedEntry(file, err)
			continue
		}
		entries[i] = f.entryOf(file, &stat)
	}
}

// openFolder is a folder with its descriptor, or with the reason why it has none.
type openFolder struct {
	path string // It ends in a slash, except for the root, which is "".
	fd   int
	err  error
}

// openFlags make opening fail for a symlink, and so for all that is behind one.
const openFlags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_NOFOLLOW | unix.O_CLOEXEC

func openRoot(root string) openFolder {
	fd, err := unix.Open(root, openFlags&^unix.O_NOFOLLOW, 0)
	return openFolder{fd: fd, err: err}
}

// openFolders is the root, and each folder on the way from there to the one that was last gone to.
type openFolders []openFolder

func (o *openFolders) last() openFolder { return (*o)[len(*o)-1] }

// goTo returns the descriptor of a folder. That stays open until the next call.
func (o *openFolders) goTo(dir string) (fd int, err error) {
	for !strings.HasPrefix(dir, o.last().path) {
		o.closeLast()
	}
	for o.last().path != dir && o.last().err == nil {
		parent := o.last()
		name, _, _ := strings.Cut(dir[len(parent.path):], "/")
		child := openFolder{path: dir[:len(parent.path)+len(name)+1]}
		child.fd, child.err = unix.Openat(parent.fd, name, openFlags, 0)
		*o = append(*o, child)
	}
	return o.last().fd, o.last().err
}

func (o *openFolders) closeLast() {
	if o.last().err == nil {
		_ = unix.Close(o.last().fd)
	}
	*o = (*o)[:len(*o)-1]
}

func (o *openFolders) closeAll() {
	for len(*o) > 0 {
		o.closeLast()
	}
}

func (f *folder) entryOf(file string, stat *unix.Stat_t) entry {
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		changed := time.Unix(stat.Ctim.Unix())
		return entry{Path: file, stamp: statStamp(stat), racy: isRacy(changed, f.scanStart)}
	case unix.S_IFDIR:
		return entry{Path: file, skip: isFolder}
	case unix.S_IFLNK:
		return entry{Path: file, skip: source.Symlink, stamp: symlinkStamp}
	default:
		return entry{Path: file, skip: source.Special, stamp: specialStamp}
	}
}

// failedEntry describes a path that could not be examined. Unless it is absent, the next scan tries it again.
func failedEntry(file string, err error) entry {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP) {
		return entry{Path: file, skip: isAbsent}
	}
	return entry{Path: file, skip: source.Unreadable + ": " + err.Error(), racy: true}
}
