package vectors

import (
	"encoding/binary"
	"errors"
	"math"
	"os"

	"github.com/vidx/vidx/internal/disk/mapped"
	"github.com/vidx/vidx/internal/disk/num"
)

// Append writes vectors of one dimension after the first n rows of a file, in
// place of whatever follows those rows, and flushes the file.
func Append(path string, n int, vectors []Vector) error {
	size := rowSize(len(vectors[0].Values))
	data := make([]byte, size*len(vectors))
	for i, v := range vectors {
		encode(v, data[i*size:(i+1)*size])
	}
	return replaceTail(path, int64(n*size), data)
}

// Resize makes a file exactly n rows long. Rows that it had lost come back as damaged ones.
func Resize(path string, dimension, n int) error {
	return replaceTail(path, int64(n*rowSize(dimension)), nil)
}

func encode(v Vector, row []byte) {
	scale := num.Quantize(v.Values, math.MaxInt8, mapped.Cast[int8](row[valuesAt:]))
	binary.LittleEndian.PutUint32(row[chunkAt:], uint32(v.Chunk))
	binary.LittleEndian.PutUint64(row[idAt:], uint64(v.ID))
	binary.LittleEndian.PutUint32(row[scaleAt:], math.Float32bits(scale))
	binary.LittleEndian.PutUint32(row, checksum(row))
}

// replaceTail makes data all that a file holds from an offset on, and flushes the file.
func replaceTail(path string, offset int64, data []byte) (err error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()

	if err := f.Truncate(offset); err != nil {
		return err
	}
	if _, err := f.WriteAt(data, offset); err != nil {
		return err
	}
	return f.Sync()
}
