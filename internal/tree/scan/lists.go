package scan

// What a scan keeps for the next one is a few lists of strings in a file. Such a file is only a cache: it has a
// checksum, and is never flushed.

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// layout is the first field of a file, so that one which another version wrote is not believed.
const layout = "layout 3"

// saveLists writes fields that each end in a NUL byte, and then their CRC-32. Each list begins with its length.
func saveLists(path string, lists ...[]string) error {
	size := 0
	for _, list := range lists {
		for _, field := range list {
			size += len(field) + 1
		}
	}
	const roomForLengths = 100
	data := make([]byte, 0, size+roomForLengths)
	add := func(fields ...string) {
		for _, field := range fields {
			data = append(append(data, field...), 0)
		}
	}
	add(layout)
	for _, list := range lists {
		add(strconv.Itoa(len(list)))
		add(list...)
	}
	_ = os.Mkdir(filepath.Dir(path), 0o777) // It is usually there. If it cannot be made, the write says so.
	return os.WriteFile(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), 0o666)
}

// loadLists returns nothing unless the file is there and whole.
func loadLists(path string) [][]string {
	data, _ := os.ReadFile(path)
	end := len(data) - crc32.Size
	if end <= 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil
	}
	fields := strings.Split(string(data[:end-1]), "\x00")
	if fields[0] != layout {
		return nil
	}
	var lists [][]string
	for rest := fields[1:]; len(rest) > 0; {
		end := 1 + asNumber(rest[0])
		lists = append(lists, rest[1:end:end])
		rest = rest[end:]
	}
	return lists
}

func asField(number int64) string { return strconv.FormatInt(number, 10) }

func asNumber(field string) int64 {
	number, _ := strconv.ParseInt(field, 10, 64) // The checksum vouches for the field.
	return number
}
