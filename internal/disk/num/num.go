// Package num has the small numbers by which one index knows what it stores,
// with sets of them and a way to keep the best few. It also rounds vectors to small integers.
//
// Each kind of number has a type of its own, so that the compiler refuses a row
// where a chunk is meant. A number has no meaning outside its index. The name
// that a chunk has on every machine is its chunk.ID.
package num

// Chunk is the number of a chunk. Numbers start at 1, newer chunks have higher
// ones, and a number is never used again.
type Chunk uint32

// Doc is the number of a file document, which is a file version at one path.
// Numbers start at 1.
type Doc uint32

// Version is the number of a file version. Numbers start at 1.
type Version int64

// Row is the position of a vector in its file, counted from 0.
type Row uint32

// Small is a kind of number that sets can hold.
type Small interface{ ~uint32 }
