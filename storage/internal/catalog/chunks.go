package catalog

// This file has chunks and their text, which are the same in every checkout.

import (
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
)

// Content is what an index holds for a chunk, wherever the chunk stands.
type Content struct {
	Chunk       num.Chunk
	ID          chunk.ID
	Text        string
	Description string // It was written by a model, or is empty.
}

// Making a codec fails only for a bad option, and these options are constants.
//
//nolint:gochecknoglobals // stateless codecs, made on first use
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil,
			zstd.WithEncoderLevel(zstd.SpeedFastest),
			zstd.WithEncoderCRC(false), // The chunk's id is its checksum.
			zstd.WithWindowSize(1<<16))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(1<<30))
		return decoder
	})
)

// PackedChunk is a chunk that is ready to be stored.
type PackedChunk struct {
	ID          chunk.ID
	words       int
	describable bool
	compressed  []byte
}

// Pack compresses a chunk that has so many words. It is slow, and needs no transaction.
func Pack(c chunk.Chunk, words int) PackedChunk {
	compressed := compressor().EncodeAll([]byte(c.Text), nil)
	return PackedChunk{ID: c.ID, words: words, describable: c.Describable, compressed: compressed}
}

// AddChunks stores chunks that the catalog does not hold yet, and returns their numbers.
func (tx WriteTx) AddChunks(chunks []PackedChunk) map[chunk.ID]num.Chunk {
	nums := make(map[chunk.ID]num.Chunk, len(chunks))
	describable := describableChunks.load(tx.View)
	for _, c := range chunks {
		result := tx.exec(`INSERT INTO chunks (id, words, text) VALUES (?, ?, ?)`, int64(c.ID), c.words, c.compressed)
		n := num.Chunk(result.inserted)
		nums[c.ID] = n
		if c.describable {
			describable.Add(n)
		}
	}
	describableChunks.save(tx, describable)
	return nums
}

// ChunkNums returns the numbers of those of the chunks that the catalog holds.
func (v View) ChunkNums(ids []chunk.ID) map[chunk.ID]num.Chunk {
	fields := func(c *Content) []any { return []any{&c.ID, &c.Chunk} }
	nums := map[chunk.ID]num.Chunk{}
	for _, c := range selectRows(v, fields, `SELECT id, num FROM chunks WHERE id`+inList, list(ids)) {
		nums[c.ID] = c.Chunk
	}
	return nums
}

// ChunkIDs is Contents without the texts and descriptions.
func (v View) ChunkIDs(chunks []num.Chunk) []Content {
	fields := func(c *Content) []any { return []any{&c.Chunk, &c.ID} }
	return selectRows(v, fields, `SELECT num, id FROM chunks WHERE num`+inList+` ORDER BY num`, list(chunks))
}

// Contents returns the text and the description of chunks, by rising number.
func (v View) Contents(chunks []num.Chunk) []Content {
	fields := func(c *Content) []any { return []any{&c.Chunk, &c.ID, &c.Text, &c.Description} }
	const query = `
		SELECT num, c.id, c.text, coalesce(d.text, '')
		FROM chunks c LEFT JOIN descriptions d ON d.chunk = num
		WHERE num` + inList + ` ORDER BY num`
	contents := selectRows(v, fields, query, list(chunks))
	const batchSize = 100 // To start a goroutine takes as long as to unpack a chunk.
	var group errgroup.Group
	for batch := range slices.Chunk(contents, batchSize) {
		group.Go(func() error { return unpackTexts(batch) })
	}
	if err := group.Wait(); err != nil {
		v.session.malformed(err)
		return nil
	}
	return contents
}

func unpackTexts(contents []Content) error {
	for i, stored := range contents {
		data, err := decompressor().DecodeAll([]byte(stored.Text), nil)
		text := string(data)
		if err != nil || chunk.IDOf(text) != stored.ID {
			return fmt.Errorf("the text of %s does not match its id", stored.ID)
		}
		contents[i].Text = text
	}
	return nil
}

// AllChunks returns every chunk that the catalog holds, live or retired.
func (tx ReadTx) AllChunks() *num.ChunkSet {
	return selectSet[num.Chunk](tx.View, `SELECT num FROM chunks`)
}

// ChunkNum is ChunkNums for one chunk. It returns 0 if the chunk is not held.
func (v View) ChunkNum(id chunk.ID) num.Chunk { return v.ChunkNums([]chunk.ID{id})[id] }
