package keywords

import (
	"encoding/json"
	"fmt"
	"iter"

	"github.com/vidx/vidx/internal/record"
)

// Contents is what the catalog keeps about a segment. Keys are not in the file,
// because a segment is built before the transaction that numbers its chunks.
type Contents struct {
	Runs   [][2]uint32 // the documents' keys in order, as a first key and a count of consecutive ones
	Fields map[record.Field]Length
}

// Length is how many documents have a field, and their terms in it.
type Length struct{ Docs, Terms int }

// Marshal returns the form that the catalog stores.
func (c *Contents) Marshal() []byte {
	data, _ := json.Marshal(c) //nolint:errchkjson // integers
	return data
}

// Unmarshal reads what Marshal wrote.
func (c *Contents) Unmarshal(data []byte) error {
	if err := json.Unmarshal(data, c); err != nil {
		return fmt.Errorf("%w: %w", record.ErrDamagedKeywords, err)
	}
	return nil
}

// AddKey gives the next document its key.
func (c *Contents) AddKey(k Key) {
	if n := len(c.Runs) - 1; n >= 0 && c.Runs[n][0]+c.Runs[n][1] == uint32(k) {
		c.Runs[n][1]++
	} else {
		c.Runs = append(c.Runs, [2]uint32{uint32(k), 1})
	}
}

// Keys yields each document's number and key.
func (c *Contents) Keys() iter.Seq2[uint32, Key] {
	return func(yield func(uint32, Key) bool) {
		doc := uint32(0)
		for _, run := range c.Runs {
			for i := range run[1] {
				if !yield(doc+i, Key(run[0]+i)) {
					return
				}
			}
			doc += run[1]
		}
	}
}

func (c *Contents) addLength(field record.Field, l Length) {
	if c.Fields == nil {
		c.Fields = map[record.Field]Length{}
	}
	c.Fields[field] = Length{c.Fields[field].Docs + l.Docs, c.Fields[field].Terms + l.Terms}
}

// cursor finds the keys of documents that are asked for in rising order.
type cursor struct {
	runs  [][2]uint32
	first uint64 // the document that runs[0] starts at
}

func (c *Contents) cursor() cursor { return cursor{runs: c.Runs} }

func (c *cursor) at(doc uint64) Key {
	for doc >= c.first+uint64(c.runs[0][1]) {
		c.first, c.runs = c.first+uint64(c.runs[0][1]), c.runs[1:]
	}
	return Key(c.runs[0][0] + uint32(doc-c.first))
}
