package changes

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/update/progress"
	"github.com/vidx/vidx/storage"
)

// These bound the text that all goroutines hold together, and so the memory of a sync.
const (
	maxTextInMemory = 6 << 20
	bytesForAnyFile = 1000 // A file takes about this much memory beside its text.
	maxGoroutines   = 8
)

// File is a file that may have changed, after it has been read. Its text is not kept.
type File struct {
	scan.File
	// Version is 0 if the file is skipped, or if its text is new and was not saved.
	Version num.Version
	// Old is what the index has at this path. It is zero if the path is new.
	Old storage.File
	// ParserNote says why the text was not parsed in the usual way. It is part of Note too.
	ParserNote string

	suspect   scan.Suspect
	key       chunk.VersionKey
	oldDigest chunk.Digest
}

// Save takes file versions that the index lacks, and returns their numbers.
// Several goroutines call it at once.
type Save func([]chunk.FileVersion) ([]num.Version, error)

// Read reads the files that a scan suspects, and returns them in the same order.
// It parses each text that the index lacks once, and passes the chunks to save.
// If save is nil it parses nothing. parsed is the number of texts that it parsed.
func Read(
	ctx context.Context, s *Scan, catalog Catalog, save Save, meter *progress.Meter,
) (files []File, parsed int, err error) {
	files = make([]File, len(s.Suspects))
	for i, suspect := range s.Suspects {
		files[i] = File{suspect: suspect, Old: s.old(suspect.Path)}
	}
	goroutines := min(runtime.GOMAXPROCS(0), maxGoroutines)
	r := &reader{
		scan:      s,
		catalog:   catalog,
		save:      save,
		meter:     meter,
		queue:     files,
		batchSize: maxTextInMemory / goroutines,
		saved:     map[chunk.VersionKey]num.Version{},
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(goroutines, len(files)) {
		group.Go(func() error { return r.work(ctx) })
	}
	err = group.Wait()
	for i := range files {
		if version, ok := r.saved[files[i].key]; ok {
			files[i].Version = version
		}
	}
	if err == nil {
		err = addParserNotes(files, catalog)
	}
	return files, len(r.saved), err
}

// addParserNotes takes the notes from the catalog, because a text that the index had already was not parsed again.
func addParserNotes(files []File, catalog Catalog) error {
	if len(files) == 0 {
		return nil
	}
	return catalog.View(func(v storage.View) error {
		for i := range files {
			f := &files[i]
			f.ParserNote = v.VersionNote(f.Version)
			if f.Note != "" && f.ParserNote != "" {
				f.Note += "; "
			}
			f.Note += f.ParserNote
		}
		return nil
	})
}

// reader is what the goroutines of one Read share.
type reader struct {
	scan      *Scan
	catalog   Catalog
	save      Save
	meter     *progress.Meter
	batchSize int // A goroutine saves its file versions once they take this many bytes.

	queue []File
	taken atomic.Int64 // This counts the files that goroutines have taken from the queue.

	mu    sync.Mutex
	saved map[chunk.VersionKey]num.Version // The number is 0 between parsing and saving.
}

// work reads files until the queue is empty.
func (r *reader) work(ctx context.Context) error {
	var batch []chunk.FileVersion
	size := 0
	for f := r.next(); f != nil; f = r.next() {
		text, err := r.identify(f)
		if err != nil {
			return err
		}
		if r.shouldParse(f) {
			parsed := chunk.ParseWithFacts(ctx, f.Language, text)
			batch = append(batch, chunk.FileVersion{VersionKey: f.key, Parsed: parsed})
			size += len(text) + bytesForAnyFile
		}
		if err := ctx.Err(); err != nil {
			return err // The last file may have been parsed only in part, so the batch must not be saved.
		}
		if size >= r.batchSize {
			if err := r.saveBatch(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
		r.meter.Advance(1, max(len(r.queue)-int(r.taken.Load()), 0))
	}
	return r.saveBatch(batch)
}

// next returns nil when no file is left.
func (r *reader) next() *File {
	i := int(r.taken.Add(1)) - 1
	if i >= len(r.queue) {
		return nil
	}
	return &r.queue[i]
}

// identify reads a file, looks up whether the index has its version, and returns its text.
func (r *reader) identify(f *File) (string, error) {
	f.File = r.scan.Read(f.suspect)
	if !f.Indexed {
		return "", nil
	}
	f.key = f.Key()
	text := f.Text
	f.Text = ""
	err := r.catalog.View(func(v storage.View) error {
		if f.Old.Version != 0 {
			f.oldDigest = v.Digest(f.Old.Version)
		}
		f.Version = v.VersionNum(f.key)
		return nil
	})
	return text, err
}

// shouldParse reports whether a file's text needs parsing. Of several files with
// the same text, it says so only for the first.
func (r *reader) shouldParse(f *File) bool {
	isOnlyCounted := r.scan.Target.ReadOnly // A dry run parses for the sake of the models.
	if !f.Indexed || r.save == nil || isOnlyCounted && f.IsGenerated {
		return false
	}
	if f.Version != 0 && !r.scan.Target.Force {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, taken := r.saved[f.key]; taken {
		return false
	}
	r.saved[f.key] = 0
	return true
}

func (r *reader) saveBatch(batch []chunk.FileVersion) error {
	if len(batch) == 0 {
		return nil
	}
	numbers, err := r.save(batch)
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, number := range numbers {
		r.saved[batch[i].VersionKey] = number
	}
	return nil
}
