package commits

// This file stores a log. The file is replaced as a whole, so that readers and writers need no lock.
//
//	header    a checksum of all that follows; the key; how many entries, paths, authors and numbers there are
//	numbers   for each entry: its date, its author, and for each list its length and then its items
//	texts     the ids, the paths and the authors, each ended by a NUL byte
//
// All but the texts are 32-bit numbers as they lie in memory, so that the lists are used where the file is mapped.

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/disk/mapped"
)

// format is raised when the layout, or what an entry has of its commit, changes. The file is then made anew.
const format = 1

// These are the positions of the header's numbers.
const (
	checksumAt = iota
	keyAt
	entryCountAt
	pathCountAt
	authorCountAt
	numberCountAt
	headerLength
)

const bytesInNumber = 4

// keyOf stands for all that a log depends on apart from the commits themselves.
func keyOf(overrides string) uint32 {
	return crc32.ChecksumIEEE(fmt.Appendf(nil, "%d %d %s", format, words.Version, overrides))
}

func encode(l *log, key uint32) []byte {
	numbers := make([]uint32, headerLength)
	var ids []string
	for _, e := range l.entries {
		ids = append(ids, e.id)
		numbers = append(numbers, e.date, e.author)
		for _, list := range e.lists {
			numbers = append(append(numbers, uint32(len(list))), list...)
		}
	}
	numbers[keyAt] = key
	numbers[entryCountAt] = uint32(len(l.entries))
	numbers[pathCountAt] = uint32(len(l.paths))
	numbers[authorCountAt] = uint32(len(l.authors))
	numbers[numberCountAt] = uint32(len(numbers))

	data := mapped.Cast[byte](numbers)
	for _, text := range slices.Concat(ids, l.paths, l.authors) {
		data = append(append(data, text...), 0)
	}
	mapped.Cast[uint32](data)[checksumAt] = crc32.ChecksumIEEE(data[bytesInNumber:])
	return data
}

// decode returns an empty log for a file that is damaged or has another key. The log's lists point into the data.
func decode(data []byte, key uint32) *log {
	header := mapped.Cast[uint32](data)
	if len(header) < headerLength || header[keyAt] != key {
		return &log{}
	}
	if header[checksumAt] != crc32.ChecksumIEEE(data[bytesInNumber:]) {
		return &log{}
	}
	numbers := header[headerLength:header[numberCountAt]]
	texts := strings.Split(string(data[bytesInNumber*int(header[numberCountAt]):]), "\x00")
	ids := take(&texts, header[entryCountAt])
	l := &log{entries: make([]entry, len(ids))}
	l.paths = take(&texts, header[pathCountAt])
	l.authors = take(&texts, header[authorCountAt])
	for i := range l.entries {
		e := &l.entries[i]
		start := take(&numbers, 2)
		e.id, e.date, e.author = ids[i], start[0], start[1]
		for list := range e.lists {
			length := take(&numbers, 1)[0]
			e.lists[list] = take(&numbers, length)
		}
	}
	return l
}

// take cuts some items off the front of a list. Appending to them leaves the rest alone.
func take[T any](list *[]T, count uint32) []T {
	front := (*list)[:count:count]
	*list = (*list)[count:]
	return front
}
