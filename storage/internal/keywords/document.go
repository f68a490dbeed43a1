package keywords

// These types are what bleve's segment builder takes. bleve has its own, but its analyzers allocate a token for every
// occurrence of a term, and their package brings a geometry library that every build compiles and every start sets up.

import index "github.com/blevesearch/bleve_index_api"

// document is an index.Document.
type document []*countedField

// VisitFields is all that the builder needs of a document.
func (d document) VisitFields(visit index.FieldVisitor) {
	for _, field := range d {
		visit(field)
	}
}

func (document) ID() string                                 { return "" }
func (document) Size() int                                  { return 0 }
func (document) VisitComposite(index.CompositeFieldVisitor) {}
func (document) HasComposite() bool                         { return false }
func (document) NumPlainTextBytes() uint64                  { return 0 }
func (document) AddIDField()                                {}
func (document) StoredFieldsBytes() uint64                  { return 0 }
func (document) Indexed() bool                              { return true }

// countedField is an index.Field whose terms are already counted, and whose text is not kept.
type countedField struct {
	name    string
	options index.FieldIndexingOptions
	terms   index.TokenFrequencies
	length  int
}

// textType is how a segment marks a stored field as text.
const textType = 't'

func (f *countedField) Name() string                                     { return f.name }
func (f *countedField) Options() index.FieldIndexingOptions              { return f.options }
func (f *countedField) AnalyzedTokenFrequencies() index.TokenFrequencies { return f.terms }
func (f *countedField) AnalyzedLength() int                              { return f.length }
func (*countedField) EncodedFieldType() byte                             { return textType }
func (*countedField) Value() []byte                                      { return nil }
func (*countedField) ArrayPositions() []uint64                           { return nil }
func (*countedField) Analyze()                                           {}
func (*countedField) NumPlainTextBytes() uint64                          { return 0 }
