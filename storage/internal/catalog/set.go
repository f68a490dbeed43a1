package catalog

// Sets of numbers as columns.

import (
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/vidx/vidx/internal/record"
)

// set is stored with a checksum. Roaring's own Validate is quadratic in the gaps that edits leave.
type set struct{ *record.Set }

func (s set) Value() (driver.Value, error) {
	s.RunOptimize()
	data, err := s.ToBytes()
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), err
}

func (s set) Scan(from any) error {
	data, _ := from.([]byte)
	end := len(data) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return errors.New("a set does not match its checksum")
	}
	return s.UnmarshalBinary(data[:end])
}

func scanSet(to **record.Set) set {
	*to = roaring.New()
	return set{*to}
}

// The sets that meta holds.
const (
	describable = "describable" // chunks
	described   = "described"   // chunks
	summarized  = "summarized"  // file documents
)

func (tx *Tx) namedSet(key string) *record.Set {
	s := roaring.New()
	rows(tx, func(*struct{}) []any { return []any{set{s}} }, `SELECT value FROM meta WHERE key = ?`, key)
	return s
}

func (tx *Tx) changeSet(key string, change func(*record.Set)) {
	s := tx.namedSet(key)
	change(s)
	tx.exec(`REPLACE INTO meta VALUES (?, ?)`, key, set{s})
}
