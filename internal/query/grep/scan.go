package grep

// This file scans many files at once, and hands over what it finds in their order.

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"math"
	"runtime"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/notebook"
	"github.com/vidx/vidx/internal/tree/scan"
	"github.com/vidx/vidx/internal/tree/source"
	"github.com/vidx/vidx/storage"
)

// scanned is what one file has.
type scanned struct {
	file  storage.File
	lines []api.Match // They lack Within.
	// digest is that of the text that the lines are from. It is zero if the file could not be read.
	digest chunk.Digest
	err    error // It says why the file could not be read.
}

// scanner finds the matching lines of files.
type scanner struct {
	pattern *Pattern
	context surroundings
	open    func() (reader, error)
	gate    scan.Gate
}

// largestNotebook limits the memory that the outputs of a notebook take. It also limits what is read of a
// file that the index skips.
const largestNotebook = 32 << 20

// filesPerBatch is how many files a goroutine takes at a time. Handing over each by itself would cost as much as
// scanning it.
const filesPerBatch = 64

// batch is some files to scan, and the way back for what is found in them.
type batch struct {
	files []storage.File
	found chan []scanned
}

// scanAll calls use, on the caller's goroutine and in order, for each file that has a match or needs a second look.
func (s scanner) scanAll(ctx context.Context, files []storage.File, use func(scanned)) error {
	const maxGoroutines, aheadForEach = 16, 4
	goroutines := min(runtime.GOMAXPROCS(0), maxGoroutines, len(files)/filesPerBatch+1)
	// Only so many batches are handed out before the first of them has been used, which bounds the memory.
	ahead := goroutines * aheadForEach
	toScan := make(chan batch, ahead)
	group, ctx := errgroup.WithContext(ctx)
	for range goroutines {
		group.Go(func() error { return s.scanBatches(toScan) })
	}
	var handedOut []batch
	for ctx.Err() == nil && len(files)+len(handedOut) > 0 {
		if len(files) > 0 && len(handedOut) < ahead {
			next := batch{files: files[:min(len(files), filesPerBatch)], found: make(chan []scanned, 1)}
			files = files[len(next.files):]
			handedOut = append(handedOut, next)
			toScan <- next
			continue
		}
		select {
		case all := <-handedOut[0].found:
			handedOut = handedOut[1:]
			for _, found := range all {
				use(found)
			}
		case <-ctx.Done():
		}
	}
	close(toScan)
	interrupted := ctx.Err()
	return cmp.Or(group.Wait(), interrupted)
}

func (s scanner) scanBatches(batches <-chan batch) error {
	r, err := s.open()
	if err != nil {
		return err
	}
	defer r.close()
	for b := range batches {
		b.found <- s.scanBatch(r, b.files)
	}
	return nil
}

func (s scanner) scanBatch(r reader, files []storage.File) []scanned {
	var all []scanned
	for _, file := range files {
		if isLargeBinary(r, file) {
			continue
		}
		data, err := r.read(file.Path, max(largestNotebook, int(s.gate.Workspace.Settings.MaxFileSize)))
		if err != nil { // The index's copy will serve.
			all = append(all, scanned{file: file, err: err})
			continue
		}
		if found, ok := s.scanFile(file, data); ok {
			all = append(all, found)
		}
	}
	return all
}

// scanFile reports false if it is certain that the file has no match.
func (s scanner) scanFile(file storage.File, data []byte) (scanned, bool) {
	mayHide := s.pattern.mayHideIn(data)
	if !mayHide && !s.pattern.mayBeIn(data) {
		return scanned{}, false
	}
	text, isNotebook := data, notebook.IsPath(file.Path)
	if !isClean(data) || isNotebook {
		decoded, _ := source.Decode(data, "")
		text = []byte(s.gate.Public(file.Path, decoded))
	}
	hits := s.pattern.hits(text)
	if len(hits) == 0 && !mayHide {
		return scanned{}, false
	}
	found := scanned{file: file, lines: s.context.linesOf(file.Path, text, hits)}
	if isNotebook { // The index does not have its outputs.
		text, _, _ = notebook.ReadWithoutOutputs(bytes.NewReader(text), math.MaxInt64) // Memory is always readable.
	}
	found.digest = sha256.Sum256(text) // This is chunk.Sum, without a copy of the text.
	return found, true
}

// isClean reports whether decoding would leave some bytes as they are.
func isClean(data []byte) bool {
	hasMark := bytes.HasPrefix(data, []byte("\ufeff"))
	return !hasMark && bytes.HasSuffix(data, []byte("\n")) && bytes.IndexByte(data, '\r') < 0 && utf8.Valid(data)
}

// mayBeIn reports whether some bytes have one of the needles.
func (p *Pattern) mayBeIn(data []byte) bool {
	for _, n := range p.needles {
		for range n.offsetsIn(data) {
			return true
		}
	}
	return len(p.needles) == 0
}

// mayHideIn reports whether some bytes are in an encoding in which a match would look different than in UTF-8.
func (p *Pattern) mayHideIn(data []byte) bool {
	const start = 4096
	isUTF16 := bytes.IndexByte(data[:min(len(data), start)], 0) >= 0 ||
		bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
	return isUTF16 || !p.isASCII && !utf8.Valid(data)
}
