package lineage

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/words"
)

// maxComparisons limits the pairs in one group. A larger group is left unmatched.
const maxComparisons = 250_000

// comparer measures how similar texts are. It reads each text at most once.
type comparer struct {
	text     func(chunk.ID) string
	seed     maphash.Seed
	profiles map[chunk.ID]*profile
}

// profile is what is compared of a text.
type profile struct {
	words      []uint64 // These are the sorted hashes of each word, and of each pair of adjacent words.
	code       []uint64 // These are the same without the lines of comments. They are nil until they are needed.
	parameters string
}

func newComparer(text func(chunk.ID) string) *comparer {
	return &comparer{text: text, seed: maphash.MakeSeed(), profiles: map[chunk.ID]*profile{}}
}

// rank returns the pairs of an old and a new item that are similar enough, the most similar first.
func (c *comparer) rank(group *sides, minSimilarity float64) []pair {
	comparisons := len(group.old) * len(group.new)
	if comparisons > maxComparisons {
		return nil
	}
	if comparisons == 1 && minSimilarity == 0 {
		// No text could change the answer, so none is read.
		return []pair{{old: group.old[0], new: group.new[0]}}
	}

	areOverloads := comparisons > 1 && hasOneSymbol(group)
	var pairs []pair
	scores := map[pair]float64{}
	for _, before := range group.old {
		for _, after := range group.new {
			p := pair{old: before, new: after}
			if score := c.score(p, minSimilarity, areOverloads); score >= minSimilarity {
				scores[p] = score
				pairs = append(pairs, p)
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(scores[b], scores[a]) })
	return pairs
}

func hasOneSymbol(group *sides) bool {
	differs := func(it *item) bool { return it.Symbol != group.old[0].Symbol }
	return !slices.ContainsFunc(group.old, differs) && !slices.ContainsFunc(group.new, differs)
}

// score returns the similarity of a pair, or 0 if their lengths show that it is below the minimum. Among overloads, the
// same parameters count for more than any similarity: a body often moves to a new overload, which the old one calls.
func (c *comparer) score(p pair, minSimilarity float64, areOverloads bool) float64 {
	mayBeOverload := areOverloads && p.old.position.Change == p.new.position.Change
	if !mayBeOverload && lengthsRuleOut(p, minSimilarity) {
		return 0
	}
	before, after := c.profileOf(p.old), c.profileOf(p.new)
	similarity := dice(before.words, after.words)
	if mayBeOverload && before.parameters != "" && before.parameters == after.parameters {
		return similarity + 1
	}
	return similarity
}

// lengthsRuleOut reports whether two texts differ so much in length that they cannot be similar enough.
func lengthsRuleOut(p pair, minSimilarity float64) bool {
	shorter := float64(min(p.old.Words, p.new.Words))
	longer := float64(max(p.old.Words, p.new.Words))
	return shorter < minSimilarity/2*longer
}

// ofCode returns the similarity of a pair without their comments.
func (c *comparer) ofCode(p pair) float64 { return dice(c.codeOf(p.old), c.codeOf(p.new)) }

func (c *comparer) codeOf(it *item) []uint64 {
	p := c.profileOf(it)
	if p.code == nil {
		lines := slices.DeleteFunc(strings.Split(c.text(it.ID), "\n"), isComment)
		p.code = c.hashWords(strings.Join(lines, "\n"), it.Name)
	}
	return p.code
}

// isComment knows the comments of most languages, and takes a few other lines for comments too.
func isComment(line string) bool { return strings.IndexAny(strings.TrimSpace(line), "/*#") == 0 }

func (c *comparer) profileOf(it *item) *profile {
	if known := c.profiles[it.ID]; known != nil {
		return known
	}
	text := c.text(it.ID)
	p := &profile{words: c.hashWords(text, it.Name)}
	if it.Part == 0 {
		p.parameters = Parameters(text, it.Name)
	}
	c.profiles[it.ID] = p
	return p
}

// hashWords counts an element's own name as "_", so that a rename changes nothing.
func (c *comparer) hashWords(text, name string) (hashes []uint64) {
	const oddMultiplier = 0x9e3779b97f4a7c15 // It makes the hash of a pair depend on the order of its words.
	previous := uint64(1)
	for _, word := range words.All(text) {
		if word == name {
			word = "_"
		}
		hash := maphash.String(c.seed, word)
		hashes = append(hashes, hash, previous*oddMultiplier+hash)
		previous = hash
	}
	slices.Sort(hashes)
	return hashes
}

// Recognisable reports whether two texts of the same symbol are so much alike that Pair would look no further.
func Recognisable(a, b string) bool {
	c := newComparer(nil)
	return dice(c.hashWords(a, ""), c.hashWords(b, "")) >= recognisable
}

// dice returns the Dice coefficient of two sorted lists: 0 if they have nothing in common, and 1 if they are equal.
func dice(a, b []uint64) float64 {
	total := len(a) + len(b)
	common := 0
	for len(a) > 0 && len(b) > 0 {
		order := cmp.Compare(a[0], b[0])
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
		if order == 0 {
			common++
		}
	}
	return 2 * float64(common) / float64(max(total, 1))
}

// Parameters returns the parentheses after the name that a text declares, and what is in them, without white space.
// It returns "" if there are none.
func Parameters(text, name string) string {
	if name == "" {
		return ""
	}
	offset := 0
	for line := range strings.Lines(text) {
		column := strings.Index(line, name+"(")
		if column >= 0 && !isComment(line) {
			return strings.Join(strings.Fields(parenthesized(text[offset+column+len(name):])), "")
		}
		offset += len(line)
	}
	return ""
}

// parenthesized cuts a text that starts with a parenthesis after the one that closes it.
func parenthesized(text string) string {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return text[:i+1]
		}
	}
	return ""
}
