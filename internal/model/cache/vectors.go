package cache

// This file reads and adds vectors. A row's data is one signed byte for each dimension, rounded as in an index, and
// then a CRC-32C of the row's key and those bytes. So a vector from here gives an index the same row as the model's.

import (
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"math"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/disk/mapped"
	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/tree/settings"
)

// Key names a text that was embedded.
type Key struct {
	// Chunk is the chunk that the text belongs to. It lets [Cache.Erase] find the vector of a description.
	Chunk chunk.ID
	// Text is the id of the text itself, which for code is the chunk's.
	Text chunk.ID
}

// CodeKey returns the key of a chunk's code.
func CodeKey(id chunk.ID) Key { return Key{Chunk: id, Text: id} }

// DescriptionKey returns the key of a chunk's description.
func DescriptionKey(id chunk.ID, description string) Key {
	return Key{Chunk: id, Text: chunk.IDOf(description)}
}

// Vectors is the part of a cache that one model has made.
type Vectors struct {
	cache *Cache
	// These are hashes of the model's identity and of its server's address. An identity has only the name of a served
	// model, and two servers may well give one name to different models.
	model, server chunk.ID
	identified    bool
}

// Of returns the vectors of a model. Those of a model that has no identity yet are always empty.
func (c *Cache) Of(m embed.Model, s settings.Settings) Vectors {
	return Vectors{
		cache: c, model: chunk.IDOf(m.Identity), server: chunk.IDOf(m.Address(s)), identified: m.Identity != "",
	}
}

func (v Vectors) isOff() bool { return v.cache.Limit() == 0 || !v.identified }

// IsEmpty reports whether the cache is off or has no vectors of any model.
func (v Vectors) IsEmpty() bool { return v.isOff() || v.cache.Size() == 0 }

// row is a vector as it is stored.
type row struct {
	Key
	data  []byte
	isOld bool // It is in the half of the cache that will be removed first.
}

// Get returns those of the vectors that the cache has, and keeps them from being removed soon.
func (v Vectors) Get(keys []Key) map[Key][]float32 {
	found := map[Key][]float32{}
	var old []row
	for _, r := range v.find(keys) {
		found[r.Key] = decode(r.data)
		if r.isOld {
			old = append(old, r)
		}
	}
	// While there is much room nothing is about to be removed, and writing the rows again would be wasted.
	if v.cache.Size() > v.cache.limit/2 {
		v.store(old)
	}
	return found
}

// Has returns those of the keys that the cache has a vector for. It writes nothing.
func (v Vectors) Has(keys []Key) map[Key]bool {
	found := map[Key]bool{}
	for _, r := range v.find(keys) {
		found[r.Key] = true
	}
	return found
}

// Put adds vectors, in place of any that the cache has under their keys.
func (v Vectors) Put(vectors map[Key][]float32) {
	if v.isOff() {
		return
	}
	rows := make([]row, 0, len(vectors))
	for key, values := range vectors {
		rows = append(rows, row{Key: key, data: v.encode(key, values)})
	}
	v.store(rows)
}

// find returns the intact rows that have one of the keys.
func (v Vectors) find(keys []Key) []row {
	if len(keys) == 0 || v.IsEmpty() {
		return nil
	}
	wanted := make(map[Key]bool, len(keys))
	chunks := make([]chunk.ID, len(keys))
	for i, key := range keys {
		wanted[key] = true
		chunks[i] = key.Chunk
	}
	var found []row
	_ = v.cache.use(func(db *sql.DB) error { // The rows that were read before a failure are still good.
		return v.visitRows(db, chunks, func(r row) {
			if wanted[r.Key] && v.isIntact(r) {
				found = append(found, r)
			}
		})
	})
	return found
}

func (v Vectors) visitRows(db *sql.DB, chunks []chunk.ID, visit func(row)) error {
	const query = `
		SELECT chunk, text, data, 2 * rowid < (SELECT min(rowid) FROM vectors) + (SELECT max(rowid) FROM vectors)
		FROM vectors WHERE chunk` + inList + ` AND model = ? AND server = ?`
	rows, err := db.Query(query, list(chunks), v.model, v.server)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var r row
		if err := rows.Scan(&r.Chunk, &r.Text, &r.data, &r.isOld); err != nil {
			return err
		}
		visit(r)
	}
	return rows.Err()
}

func (v Vectors) store(rows []row) {
	if len(rows) == 0 {
		return
	}
	_ = v.cache.write(func(tx *sql.Tx) error { // The vectors will be made again if they are needed.
		statement, err := tx.Prepare(`REPLACE INTO vectors VALUES (?, ?, ?, ?, ?)`)
		if err != nil {
			return err
		}
		defer statement.Close()
		for _, r := range rows {
			if _, err := statement.Exec(r.Chunk, r.Text, v.model, v.server, r.data); err != nil {
				return err
			}
		}
		return v.cache.trim(tx)
	})
}

func (v Vectors) encode(key Key, values []float32) []byte {
	data := make([]byte, len(values), len(values)+crc32.Size)
	num.Quantize(values, math.MaxInt8, mapped.Cast[int8](data))
	return binary.LittleEndian.AppendUint32(data, v.checksum(key, data))
}

// decode returns the values of an intact row. They have the vector's direction, and not its length.
func decode(data []byte) []float32 {
	values := make([]float32, len(data)-crc32.Size)
	for i := range values {
		values[i] = float32(int8(data[i]))
	}
	return values
}

func (v Vectors) isIntact(r row) bool {
	end := len(r.data) - crc32.Size
	return end > 0 && binary.LittleEndian.Uint32(r.data[end:]) == v.checksum(r.Key, r.data[:end])
}

func (v Vectors) checksum(key Key, values []byte) uint32 {
	var wholeKey []byte
	for _, id := range []chunk.ID{key.Chunk, key.Text, v.model, v.server} {
		wholeKey = binary.LittleEndian.AppendUint64(wholeKey, uint64(id))
	}
	table := crc32.MakeTable(crc32.Castagnoli)
	return crc32.Update(crc32.Checksum(wholeKey, table), table, values)
}

// inList follows a column in a statement, and tests it against an argument that list has made.
const inList = ` IN (SELECT value FROM json_each(?))`

func list(ids []chunk.ID) string {
	text, _ := json.Marshal(ids) //nolint:errchkjson // integers
	return string(text)
}
