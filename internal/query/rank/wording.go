package rank

// This file compares the wording of a query with the text of a piece. The keyword index knows which terms a chunk has,
// but not in what order.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/words"
)

// wording is a query as a sequence of words, in lower case.
type wording struct {
	sequence []string
	spaced   string // This has the words with one space before and after each.
	// worth has the worth of each distinct word. A pair of adjacent words is worth as much as the commoner of the two.
	worth      map[string]float64
	pairs      map[[2]string]bool
	pairsWorth float64
	// compounds are the runs of characters between spaces that are more than a plain word, such as 3.4.17 or --dry-run.
	compounds []string
}

// wordingMatch is what a text has in common with the wording of the query.
type wordingMatch struct {
	pairs     float64 // This is the share of the query's pairs that it has, by their worth.
	hasAll    bool    // It has every pair or, if the query is one compound word, that word.
	compounds float64 // This is the share of the compounds that it has, exactly as they are written.
	// message counts the query's words that its string literals could have printed, and messageShare is their share.
	message, messageShare float64
}

// messageLength goes from 0 to 1 as a message gets long enough not to match by chance. Five words give a half.
func (m wordingMatch) messageLength() float64 { return saturate(m.message, 5) }

func saturate(n, half float64) float64 { return square(n) / (square(n) + square(half)) }

// bestOfBoth returns the better of two matches in each respect.
func (m wordingMatch) bestOfBoth(other wordingMatch) wordingMatch {
	return wordingMatch{
		pairs:        max(m.pairs, other.pairs),
		hasAll:       m.hasAll || other.hasAll,
		compounds:    max(m.compounds, other.compounds),
		message:      max(m.message, other.message),
		messageShare: max(m.messageShare, other.messageShare),
	}
}

func newWording(q *Query) wording {
	w := wording{sequence: lowerWords(q.Text), worth: map[string]float64{}, pairs: map[[2]string]bool{}}
	w.spaced = spaced(w.sequence)
	w.compounds = compoundsOf(q.Text)
	for i, word := range w.sequence {
		if w.worth[word] == 0 {
			w.worth[word] = q.wordWorth(word)
		}
		if i == 0 {
			continue
		}
		pair := [2]string{w.sequence[i-1], word}
		if !w.pairs[pair] {
			w.pairs[pair] = true
			w.pairsWorth += w.pairWorth(pair)
		}
	}
	return w
}

func (w wording) pairWorth(pair [2]string) float64 { return min(w.worth[pair[0]], w.worth[pair[1]]) }

// wordWorth is the rarity of a word. It is never 0, since even a stop word is part of a phrase.
func (q *Query) wordWorth(word string) float64 {
	const least = 0.5
	terms := q.TermsOf(word)
	if len(terms) == 0 {
		return least
	}
	return max(q.Whole[terms[0]]/q.Terms[terms[0]].Weight, least)
}

func compoundsOf(text string) []string {
	const maxCompounds = 40
	var compounds []string
	for field := range strings.FieldsSeq(text) {
		field = strings.Trim(field, "`'\"()[]{}<>,.:;!?*")
		isCompound := words.Count(field) > 1 || len(words.Parts(field)) > 1 || strings.HasPrefix(field, "--")
		if isCompound && len(compounds) < maxCompounds && !slices.Contains(compounds, field) {
			compounds = append(compounds, field)
		}
	}
	return compounds
}

func lowerWords(text string) []string {
	var sequence []string
	for _, word := range words.All(strings.ToLower(text)) {
		sequence = append(sequence, word)
	}
	return sequence
}

func spaced(sequence []string) string { return " " + strings.Join(sequence, " ") + " " }

func (w wording) match(text string) wordingMatch {
	var m wordingMatch
	for _, compound := range w.compounds {
		m.compounds += is(words.CountWhole(text, compound) > 0)
	}
	m.compounds = ratio(m.compounds, float64(len(w.compounds)))
	if len(w.pairs) == 0 {
		m.hasAll = m.compounds == 1
		return m
	}
	found := w.pairsIn(text)
	for _, pair := range found {
		m.pairs += w.pairWorth(pair) / w.pairsWorth
	}
	m.hasAll = len(found) == len(w.pairs)
	m.message = w.messageWords(text)
	m.messageShare = min(m.message/float64(len(w.sequence)), 1) * saturate(m.message, 2.5)
	return m
}

// pairsIn returns the distinct pairs of the query that a text has.
func (w wording) pairsIn(text string) [][2]string {
	var found [][2]string
	previous := "" // It is empty unless the query has the word before.
	for _, word := range words.All(strings.ToLower(text)) {
		if w.worth[word] == 0 {
			previous = ""
			continue
		}
		pair := [2]string{previous, word}
		if previous != "" && w.pairs[pair] && !slices.Contains(found, pair) {
			found = append(found, pair)
		}
		previous = word
	}
	return found
}
