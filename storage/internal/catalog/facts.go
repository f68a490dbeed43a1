package catalog

// This file has what file versions import and use.

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/disk/num"
)

// PackedFacts is the facts of a file version, ready to be stored. It is nil if there are none.
type PackedFacts []byte

// PackFacts compresses encoded facts. It is slow, and needs no transaction.
func PackFacts(encoded []byte) PackedFacts {
	if encoded == nil {
		return nil
	}
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(encoded))
	return compressor().EncodeAll(encoded, checksum)
}

func (tx WriteTx) addFacts(version int64, packed PackedFacts) {
	if packed != nil {
		tx.exec(`INSERT INTO facts VALUES (?, ?)`, version, []byte(packed))
	}
}

// Facts returns the facts of a file version, or nil if it has none that this release can read.
func (v View) Facts(version num.Version) *facts.File {
	encoded := v.encodedFacts(version)
	if encoded == nil {
		return nil
	}
	decoded, err := facts.Decode(encoded)
	if !errors.Is(err, facts.ErrOtherLayout) {
		v.session.malformed(err)
	}
	return decoded
}

func (v View) encodedFacts(version num.Version) []byte {
	packed := selectValue[[]byte](v, `SELECT data FROM facts WHERE version = ?`, version)
	if packed == nil {
		return nil
	}
	if len(packed) > crc32.Size {
		encoded, err := decompressor().DecodeAll(packed[crc32.Size:], nil)
		if err == nil && crc32.ChecksumIEEE(encoded) == binary.BigEndian.Uint32(packed) {
			return encoded
		}
	}
	v.session.malformed(errors.New("the references of a file do not match their checksum"))
	return nil
}
