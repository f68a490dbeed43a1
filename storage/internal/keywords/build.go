package keywords

import (
	"errors"
	"fmt"

	index "github.com/blevesearch/bleve_index_api"
	zap "github.com/blevesearch/zapx/v17"

	"github.com/vidx/vidx/internal/code/words"
)

// Builder collects the documents of one segment. Its zero value is ready for use.
type Builder struct {
	Contents
	docs  []index.Document
	terms map[string]*term
	// termsByWord is kept because code repeats its words. Each is split and stemmed once.
	termsByWord map[string][]*term
	inField     []*term // These are the distinct terms of the field being read.
}

type term struct {
	text  string
	bytes []byte
	count int // This is how often it occurs in the field being read.
}

// Text is what a document has in one field.
type Text struct {
	Field Field
	Text  string
}

// Len returns the number of documents added.
func (b *Builder) Len() int { return len(b.docs) }

// Add appends a document, and returns the number of words in it. The document
// gets its key from a call of AddKey, which may come later.
func (b *Builder) Add(texts ...Text) (wordCount int) {
	// bleve requires this field, and vidx does not use it.
	doc := document{{name: "_id", options: index.StoreField}}
	for _, text := range texts {
		field, wordsInField := b.analyze(text)
		wordCount += wordsInField
		if field.length > 0 {
			doc = append(doc, field)
			b.addLength(text.Field, Length{Docs: 1, Terms: field.length})
		}
	}
	b.docs = append(b.docs, doc)
	return wordCount
}

// analyze counts the terms of a text, and its words.
func (b *Builder) analyze(text Text) (field *countedField, wordCount int) {
	field = &countedField{name: string(text.Field), options: index.IndexField}
	for _, word := range words.All(text.Text) {
		wordCount++
		for _, t := range b.termsOf(word) {
			if t.count == 0 {
				b.inField = append(b.inField, t)
			}
			t.count++
			field.length++
		}
	}
	field.terms = b.takeCounts()
	return field, wordCount
}

// takeCounts returns the counts of the field that was read, and clears them for the next.
func (b *Builder) takeCounts() index.TokenFrequencies {
	byTerm := make(index.TokenFrequencies, len(b.inField))
	frequencies := make([]index.TokenFreq, len(b.inField))
	for i, t := range b.inField {
		frequencies[i].Term = t.bytes
		frequencies[i].SetFrequency(t.count)
		byTerm[t.text] = &frequencies[i]
		t.count = 0
	}
	b.inField = b.inField[:0]
	return byTerm
}

func (b *Builder) termsOf(word string) []*term {
	terms, known := b.termsByWord[word]
	if known {
		return terms
	}
	if b.termsByWord == nil {
		b.termsByWord = map[string][]*term{}
		b.terms = map[string]*term{}
	}
	for _, text := range words.Terms(word) {
		if b.terms[text] == nil {
			b.terms[text] = &term{text: text, bytes: []byte(text)}
		}
		terms = append(terms, b.terms[text])
	}
	b.termsByWord[word] = terms
	return terms
}

// Open returns the segment without writing it.
func (b *Builder) Open() (*Segment, error) {
	built, _, err := new(zap.ZapPlugin).New(b.docs)
	if err != nil {
		return nil, fmt.Errorf("building a keyword segment: %w", err)
	}
	return &Segment{Contents: b.Contents, file: built}, nil
}

// Write writes the segment to a new file.
func (b *Builder) Write(path string) error {
	built, err := b.Open()
	if err != nil {
		return err
	}
	err = built.file.(*zap.SegmentBase).Persist(path) //nolint:forcetypeassert // what New returns
	return errors.Join(err, built.Close())
}
