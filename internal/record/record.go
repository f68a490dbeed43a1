// Package record names the things that an index is made of, for the packages
// that store, search and share them. It has no behaviour beyond identity.
//
//	checkout ──path──▶ file version ──place──▶ chunk ──▶ vector, description, keywords
package record

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"unsafe"

	"github.com/RoaringBitmap/roaring/v2"
)

// ID names a text on every machine: the first 64 bits of its SHA-256. It is
// signed because the integers of both databases are.
type ID int64

// Digest is the SHA-256 of a text.
type Digest [sha256.Size]byte

// Sum returns the digest of a text.
func Sum(text string) Digest {
	return sha256.Sum256(unsafe.Slice(unsafe.StringData(text), len(text)))
}

// IDOf returns the id of a text.
func IDOf(text string) ID {
	sum := Sum(text)
	return ID(binary.BigEndian.Uint64(sum[:]))
}

const idPrefix = "chunk_"

func (id ID) String() string { return fmt.Sprintf("%s%016x", idPrefix, uint64(id)) }

// ParseIDRange returns the lowest and highest ids that start with s, which is
// an id or the start of one, with or without "chunk_".
func ParseIDRange(s string) (low, high ID, ok bool) {
	digits := strings.TrimPrefix(strings.ToLower(s), idPrefix)
	n, err := strconv.ParseUint(digits, 16, 64)
	if err != nil || len(digits) > 16 {
		return 0, 0, false
	}
	free := 4 * (16 - len(digits))
	return ID(n << free), ID(n<<free | (1<<free - 1)), true
}

// Num is the small number by which one index knows a chunk or a file document.
// Newer ones have higher numbers, and a number is never used again.
type Num = uint32

// Set is a set of Nums.
type Set = roaring.Bitmap

// Mask is a Set laid out for fast tests.
type Mask []uint64

// Has reports whether n is in the set.
func (m Mask) Has(n Num) bool { return int(n/64) < len(m) && m[n/64]&(1<<(n%64)) != 0 }

// Span is where a chunk stands in a file version, and as what.
type Span struct {
	ID                 ID
	Start, End         int // lines, from 1, inclusive
	Kind, Name, Symbol string
	Part               int // 0 for an element's first chunk, then 1, 2, …
}

// Place is a span in a checkout.
type Place struct {
	Span
	Num      Num // of the chunk
	File     Num // of the file document
	Path     string
	Language string
	Words    int // the chunk's length
}

// Chunk is a span with its text, as a chunker cuts it.
type Chunk struct {
	Span
	Text        string
	Describable bool // worth a model's description
}

// VersionKey identifies a file version.
type VersionKey struct {
	Digest   Digest
	Language string
	Chunker  int
}

// Version is a file version with its chunks, in order.
type Version struct {
	VersionKey
	Chunks []Chunk
}

// Outline identifies a list of chunks, and so the file summary written for it.
func Outline(chunks []Chunk) ID {
	var ids []byte
	for _, c := range chunks {
		ids = binary.BigEndian.AppendUint64(ids, uint64(c.ID))
	}
	return IDOf(string(ids))
}

// Content is what an index holds for a chunk, wherever it stands.
type Content struct {
	Num         Num
	ID          ID
	Text        string
	Description string // written by a model, or empty
}

// Scored is a chunk or file document as one retriever sees it.
type Scored struct {
	Num   Num
	Score float32
}
