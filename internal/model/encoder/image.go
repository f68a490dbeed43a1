package encoder

// An image is a compiled model. Its numbers are little-endian:
//
//	offset  size  content
//	0       4     the CRC-32C of all that follows the header
//	4       4     the CRC-32C of the header
//	8       4     the length of the header
//	12            the header, which is Config as JSON
//	              the arrays, each of which starts at a multiple of 64 bytes
//
// The arrays are the vocabulary and the rows of the tokens. A BERT model goes on
// with the rows of the positions, the first norm, and the weights of each layer.
//
// The length of every array follows from the header, so there is no table of
// contents. Instead Model.visitArrays lists the arrays in order, and that one
// list serves to measure, write and read an image, so the three cannot disagree.
//
// There are two checksums because a search cannot spare the time to read the
// whole image. Open checks the header alone, and Verify checks the arrays.

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/vidx/vidx/internal/disk/mapped"
	"github.com/vidx/vidx/internal/model/kernel"
)

// ImageVersion changes whenever the layout does. Images are only a cache, so
// those of another version are never read.
const ImageVersion = 3

// ErrDamaged means that an image is not what Compile made.
var ErrDamaged = errors.New("the compiled model is damaged")

const (
	arraysChecksumOffset = 0
	headerChecksumOffset = 4
	headerLengthOffset   = 8
	headerOffset         = 12

	arrayAlignment = 64
)

// Open returns the model in an image. The model points into the image, which
// must therefore stay valid and unchanged. Open checks the header and the
// image's size, and Verify checks the rest.
func Open(image []byte) (*Model, error) {
	config, err := readHeader(image)
	if err != nil {
		return nil, err
	}
	m := &Model{Config: config, layers: make([]layer, config.Layers), image: image, kernels: kernel.Best()}
	m.tokenizer.config = &m.Tokenizer

	reader := cursor{image: image, offset: arraysOffset(image)}
	m.visitArrays(&reader)
	if reader.offset != len(image) {
		return nil, ErrDamaged
	}
	return m, nil
}

// Verify reads all the arrays of the image and compares them with their checksum.
func (m *Model) Verify() error {
	arrays := m.image[arraysOffset(m.image):]
	if checksum(arrays) != binary.LittleEndian.Uint32(m.image[arraysChecksumOffset:]) {
		return ErrDamaged
	}
	return nil
}

func readHeader(image []byte) (Config, error) {
	if len(image) < headerOffset || len(image) < arraysOffset(image) {
		return Config{}, ErrDamaged
	}
	header := image[headerOffset:arraysOffset(image)]
	if checksum(header) != binary.LittleEndian.Uint32(image[headerChecksumOffset:]) {
		return Config{}, ErrDamaged
	}
	var config Config
	if err := json.Unmarshal(header, &config); err != nil {
		return Config{}, ErrDamaged
	}
	if err := config.checkSizes(); err != nil {
		return Config{}, ErrDamaged
	}
	return config, nil
}

// marshal returns the image of a model whose arrays are in memory.
func (m *Model) marshal() ([]byte, error) {
	header, err := json.Marshal(m.Config)
	if err != nil {
		return nil, fmt.Errorf("write the header of the compiled model: %w", err)
	}
	headerEnd := headerOffset + len(header)

	measurer := cursor{offset: headerEnd}
	m.visitArrays(&measurer)
	image := make([]byte, measurer.offset)
	m.visitArrays(&cursor{image: image, offset: headerEnd, writing: true})

	copy(image[headerOffset:], header)
	binary.LittleEndian.PutUint32(image[arraysChecksumOffset:], checksum(image[headerEnd:]))
	binary.LittleEndian.PutUint32(image[headerChecksumOffset:], checksum(header))
	binary.LittleEndian.PutUint32(image[headerLengthOffset:], uint32(len(header)))
	return image, nil
}

// arraysOffset returns where the header ends.
func arraysOffset(image []byte) int {
	return headerOffset + int(binary.LittleEndian.Uint32(image[headerLengthOffset:]))
}

func checksum(data []byte) uint32 {
	return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
}

// cursor moves through the arrays of an image, to write them or to read them.
// Past the end of the image it only counts, so a cursor with no image measures one.
type cursor struct {
	image   []byte
	offset  int
	writing bool
}

// visitArrays moves the cursor over each of the model's arrays, in their order in the image.
func (m *Model) visitArrays(c *cursor) {
	vocabulary := &m.tokenizer.vocabulary
	tokens := m.Tokenizer.Tokens
	visitArray(c, &vocabulary.slots, slotCount(tokens))
	visitArray(c, &vocabulary.starts, tokens+1)
	visitArray(c, &vocabulary.spellings, m.Tokenizer.Bytes)
	visitArray(c, &m.tokenRows, tokens*m.Dim)
	if m.Static() {
		return
	}
	visitArray(c, &m.positionRows, m.MaxTokens*m.Dim)
	c.visitNorm(&m.inputNorm, m.Dim)

	s := m.shape()
	for i := range m.layers {
		l := &m.layers[i]
		c.visitLinear(&l.projections, s.width, 3*s.heads*s.headWidth)
		c.visitLinear(&l.attentionOutput, s.attendedWidth, s.width)
		c.visitNorm(&l.attentionNorm, m.Dim)
		c.visitLinear(&l.up, s.width, s.innerWidth)
		c.visitLinear(&l.down, s.innerWidth, s.width)
		c.visitNorm(&l.outputNorm, m.Dim)
	}
}

func (c *cursor) visitNorm(norm *layerNorm, dim int) {
	visitArray(c, &norm.gain, dim)
	visitArray(c, &norm.bias, dim)
}

func (c *cursor) visitLinear(linear *kernel.Linear, in, out int) {
	linear.In = in
	linear.Out = out
	visitArray(c, &linear.Weights, in*out)
	visitArray(c, &linear.Totals, out)
	visitArray(c, &linear.Scale, out)
	visitArray(c, &linear.Bias, out)
}

// visitArray moves the cursor over an array of that many values. A writing
// cursor copies the array into the image, and a reading one points it at the image.
func visitArray[T mapped.Number](c *cursor, array *[]T, length int) {
	start := (c.offset + arrayAlignment - 1) / arrayAlignment * arrayAlignment
	end := start + length*binary.Size(T(0))
	c.offset = end
	if end > len(c.image) {
		return
	}
	if c.writing {
		copy(c.image[start:end], mapped.Cast[byte](*array))
		return
	}
	*array = mapped.Cast[T](c.image[start:end])
}
