package past

// This file keeps the outlines of file versions that the index does not have, such as those of a branch's base, which
// every diff needs again. An outline is a function of a text alone, so none can go stale.
//
// Each has one of a fixed number of files, chosen by the digest of its text, and replaces what was there. So the cache
// is bounded without any bookkeeping.

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"time"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/outline"
	"github.com/vidx/vidx/internal/disk/indexdir"
)

// CacheFolder is the folder of an index that has all that is kept of the past. It may be deleted at any time.
const CacheFolder = "history"

const (
	outlineFolder = "outlines"
	outlineFiles  = 2048
	// A shorter text is parsed in about the time that it takes to keep its outline.
	shortestKeptText = 4096
	largestKeptFile  = 128 << 10
)

type outlineCache struct{ index indexdir.Dir }

type keptOutline struct {
	Spans    []chunk.Span
	Elements []chunk.Element
}

// slot returns the file for a version, and the line that the file starts with if it has that version.
func (c outlineCache) slot(key chunk.VersionKey) (path string, heading []byte) {
	heading = fmt.Appendf(nil, "%x %s %d\n", key.Digest[:], key.Language, key.Chunker)
	name := fmt.Sprint(crc32.ChecksumIEEE(heading) % outlineFiles)
	return c.index.Path(CacheFolder, outlineFolder, name), heading
}

func checksumOf(data []byte) []byte { return fmt.Appendf(nil, "%08x", crc32.ChecksumIEEE(data)) }

// load returns nil if the cache lacks the outline of a file, or if a writer is half done with it.
func (c outlineCache) load(f *File) *outline.Outline {
	if len(f.Text) < shortestKeptText {
		return nil
	}
	path, heading := c.slot(f.key())
	data, _ := os.ReadFile(path) // What cannot be read does not start with the heading.
	rest, isOwn := bytes.CutPrefix(data, heading)
	checksum, encoded, _ := bytes.Cut(rest, []byte("\n"))
	var kept keptOutline
	if !isOwn || !bytes.Equal(checksum, checksumOf(encoded)) {
		return nil
	}
	if gob.NewDecoder(bytes.NewReader(encoded)).Decode(&kept) != nil {
		return nil
	}
	return outline.New(f.Text, kept.Spans, kept.Elements)
}

// store keeps the outline of a file if it can. If not, the file is parsed again next time.
func (c outlineCache) store(f *File) {
	if len(f.Text) < shortestKeptText {
		return
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(keptOutline{Spans: f.outline.Spans(), Elements: f.outline.Declared()})
	if err != nil || encoded.Len() > largestKeptFile {
		return
	}
	path, heading := c.slot(f.key())
	if os.MkdirAll(c.index.Path(CacheFolder, outlineFolder), 0o777) == nil {
		_ = os.WriteFile(path, fmt.Appendf(heading, "%s\n%s", checksumOf(encoded.Bytes()), encoded.Bytes()), 0o666)
	}
}

// CollectOutlines removes the outlines that were kept before a time.
func CollectOutlines(index indexdir.Dir, before time.Time) error {
	entries, _ := os.ReadDir(index.Path(CacheFolder, outlineFolder)) // There may be none.
	var failures []error
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
			failures = append(failures, os.RemoveAll(index.Path(CacheFolder, outlineFolder, entry.Name())))
		}
	}
	return errors.Join(failures...)
}
