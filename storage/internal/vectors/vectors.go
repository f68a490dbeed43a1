// Package vectors keeps a file of vectors as rows of a fixed size:
//
//	uint32   the CRC-32C of the rest of the row
//	uint32   the number of the chunk
//	int64    the id of the text that was embedded
//	float32  the scale that gives the values length 1
//	int8     one value for each dimension
//
// Rows are only appended, and the catalog says how many of them count. Each row
// has its own checksum, so damage costs the rows that it hit and no others.
package vectors

import (
	"hash/crc32"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/num"
)

// Where the fields of a row start. The checksum is at 0.
const (
	chunkAt  = 4
	idAt     = 8
	scaleAt  = 16
	valuesAt = 20
)

// Vector is the embedding of a chunk's code or description.
type Vector struct {
	Chunk  num.Chunk
	ID     chunk.ID // It is the id of the text that was embedded.
	Values []float32
}

// rowSize returns the number of bytes in a row.
func rowSize(dimension int) int { return valuesAt + dimension }

// checksum returns what the first field of a row should be.
func checksum(row []byte) uint32 {
	return crc32.Checksum(row[chunkAt:], crc32.MakeTable(crc32.Castagnoli))
}
