package encoder

// A vocabulary finds the id of a token from its spelling. A Go map would have to
// be filled by every search, which takes longer than the search itself. So the
// vocabulary is a hash table in three flat arrays, which are used where they lie
// in the image. For the tokens "pool" (id 0) and "##s" (id 1), they could be:
//
//	spellings  "pool##s"        all the tokens, in the order of their ids
//	starts     [0 4 7]          token n is spellings[starts[n]:starts[n+1]]
//	slots      [0 2 0 0 1 0 0]  an id plus one, or 0 where the slot is free
//
// A token's slot is the FNV-1a hash of its spelling modulo the number of slots,
// or else the next slot that was free. Two thirds of the slots stay free.

import "bytes"

type vocabulary struct {
	slots     []int32
	starts    []uint32
	spellings []byte
}

const (
	fnvOffsetBasis = 2166136261
	fnvPrime       = 16777619
)

// slotCount returns the size of the hash table for that many tokens.
func slotCount(tokens int) int {
	return 3*tokens + 1
}

// newVocabulary builds the table for tokens that are listed in the order of their ids.
func newVocabulary(tokens []string) vocabulary {
	v := vocabulary{slots: make([]int32, slotCount(len(tokens))), starts: []uint32{0}}
	for id, token := range tokens {
		v.spellings = append(v.spellings, token...)
		v.starts = append(v.starts, uint32(len(v.spellings)))

		slot := v.firstSlot(nil, []byte(token))
		for v.slots[slot] != 0 {
			slot = (slot + 1) % len(v.slots)
		}
		v.slots[slot] = int32(id + 1)
	}
	return v
}

// find returns the id of the token that is spelled prefix and then piece. A
// search uses the table unverified, so a damaged one may give a wrong answer
// but must never cause a panic or an endless loop.
func (v *vocabulary) find(prefix, piece []byte) (int32, bool) {
	tokens := len(v.starts) - 1
	slot := v.firstSlot(prefix, piece)
	for range v.slots {
		id := v.slots[slot] - 1
		if id < 0 || int(id) >= tokens {
			break
		}
		rest, hasPrefix := bytes.CutPrefix(v.spelling(id), prefix)
		if hasPrefix && bytes.Equal(rest, piece) {
			return id, true
		}
		slot = (slot + 1) % len(v.slots)
	}
	return 0, false
}

// spelling returns how a token is spelled, or nil if the table is damaged there.
func (v *vocabulary) spelling(id int32) []byte {
	start := int(v.starts[id])
	end := int(v.starts[id+1])
	if start > end || end > len(v.spellings) {
		return nil
	}
	return v.spellings[start:end]
}

// firstSlot returns where the search for a token that is spelled prefix and then piece begins.
func (v *vocabulary) firstSlot(prefix, piece []byte) int {
	hash := extendHash(fnvOffsetBasis, prefix)
	hash = extendHash(hash, piece)
	return int(hash % uint32(len(v.slots)))
}

// extendHash continues an FNV-1a hash with more bytes.
func extendHash(hash uint32, data []byte) uint32 {
	for _, b := range data {
		hash = (hash ^ uint32(b)) * fnvPrime
	}
	return hash
}
