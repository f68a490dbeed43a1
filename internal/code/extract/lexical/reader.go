// Package lexical reads the facts of a language from its tokens, without a grammar. A language gives it Rules, whose
// functions are methods of the language's own reader, which embeds Reader.
//
// Such a reader knows the usual forms of declarations and expressions, and passes over the rest. It ticks off each word
// that it understands, and a last pass records all the others as unread code. So it cannot overlook a use, however odd
// the code is.
package lexical

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

const unknown facts.ExprID = 0

// Rules says how a language is read from its tokens. A function that returns a length is given the tokens from
// some point on, and says how many of them it has read.
type Rules struct {
	Keywords  string   // They have spaces between them.
	LongMarks []string // These marks of several characters become one token. A longer one comes before its start.
	Dots      []string // These stand between a value and its member.
	Qualifier string   // This stands between the parts of a type's name.
	Self      string   // This is the receiver of a method.
	LabelEnd  string   // This stands after the label of an argument.

	HasGenerics bool // Type arguments may follow a name in an expression.
	HasLabels   bool // The labels of arguments tell functions of one name apart.

	// File, if it is set, reads the top level.
	File func(list tokens.List)
	// Whole, if it is set, reads an expression whose form is more than a row of operands.
	Whole func(list tokens.List) (value facts.ExprID, isRead bool)
	// Declaration reads one statement of a file or a type, and Statement one of a function.
	Declaration, Statement func(rest tokens.List) int
	// Operand reads the forms of an operand that only this language has. The length is 0 for any other.
	Operand func(rest tokens.List) (facts.ExprID, int)
	// Suffix does the same for what follows an operand.
	Suffix func(c *Chain, rest tokens.List) int
	// OfType reads a type, and returns a value of it.
	OfType func(written tokens.List) facts.ExprID
	// Directive may be nil.
	Directive func(line tokens.List)
	// Unmasked reads what Reader.Masked hides among some declarations, and returns the rest.
	Unmasked func(list tokens.List) tokens.List
}

// RulesFor returns the rules of a language, whose functions read through the given Reader.
type RulesFor func(*Reader) *Rules

// Reader walks the tokens of one text.
type Reader struct {
	*extract.Builder
	rules    *Rules
	keywords map[string]bool
	Source   tokens.Source
	// Masked is the text with blanks for the macros that stand in declarations. It is empty where there is no such
	// text.
	Masked    string
	isRead    []bool // It says for each offset whether the token that starts there has been understood.
	depth     int
	IsPrivate bool // Other files cannot see what is declared now.
}

// Read adds the facts of some code. The source is its text, in which conditional code may have been blanked.
// In C's family, masked is what the grammar was given, which lacks the macros in declarations.
func Read(b *extract.Builder, code extract.Code, source tokens.Source, masked string, rules RulesFor) {
	b.Start(code)
	r := &Reader{Builder: b, Source: source, Masked: masked, isRead: make([]bool, len(code.Text)+1)}
	r.rules = rules(r)
	r.keywords = map[string]bool{}
	for keyword := range strings.FieldsSeq(r.rules.Keywords) {
		r.keywords[keyword] = true
	}
	if r.rules.File != nil {
		r.rules.File(r.joined(source.All()))
	} else {
		r.Declarations(r.joined(source.All()))
	}
	r.Parent = 0
	r.Source.Text, r.Masked = code.Text, ""
	r.lastPass(0, len(code.Text))
}

// lastPass reads the directives between two offsets, and records the names that nothing has understood.
func (r *Reader) lastPass(start, end int) {
	for t := range r.Source.Flat(start, end) {
		switch {
		case t.Kind == tokens.Directive:
			r.directive(t)
		case t.Kind == tokens.Literal:
			for _, code := range r.Source.Interpolations(t) {
				r.Nested(func() { r.lastPass(code.Start, code.End) })
			}
		case !r.isRead[t.Start] && r.IsName(t):
			r.UseUnread(r.Take(t))
		}
	}
}

func (r *Reader) directive(t tokens.Token) {
	directives := r.Source.Syntax.Directives
	r.Source.Syntax.Directives = nil
	line := r.joined(r.Source.Between(t.Start+1, t.End))
	r.Take(line.At(0))
	if r.rules.Directive != nil {
		r.rules.Directive(line)
	}
	r.lastPass(t.Start, t.End)
	r.Source.Syntax.Directives = directives
}

// Nested reads something that may hold more of its kind. What is nested too deeply is left to lastPass.
func (r *Reader) Nested(read func()) {
	const deepest = 150
	if r.depth < deepest {
		r.depth++
		read()
		r.depth--
	}
}

// Within returns the tokens between the brackets of a group.
func (r *Reader) Within(group tokens.Token) tokens.List {
	return r.joined(r.Source.Inside(group))
}

// joined makes one token of each long mark, and drops the backslashes that join lines. It reuses the list.
func (r *Reader) joined(list tokens.List) tokens.List {
	kept := list[:0]
	for i := 0; i < len(list); i++ {
		t := list[i]
		if t.Kind == tokens.Mark && list.Touches(i+1) && list[i+1].Kind == tokens.Mark {
			startsHere := func(mark string) bool { return strings.HasPrefix(r.Source.Text[t.Start:], mark) }
			if found := slices.IndexFunc(r.rules.LongMarks, startsHere); found >= 0 {
				t.Text = r.rules.LongMarks[found]
				t.End = t.Start + len(t.Text)
				i += len(t.Text) - 1
			}
		}
		if t.Text != `\` || !strings.HasPrefix(r.Source.Text[t.End:], "\n") {
			kept = append(kept, t)
		}
	}
	return kept
}

// IsName reports whether a token is a word and no keyword.
func (r *Reader) IsName(t tokens.Token) bool {
	return t.IsWord() && !r.keywords[t.Text]
}

// IsLocal reports whether a token names a local variable.
func (r *Reader) IsLocal(t tokens.Token) bool {
	_, isLocal := r.Locals.Find(t.Text)
	return isLocal
}

// Take ticks a token off as understood, and returns it as a name.
func (r *Reader) Take(t tokens.Token) extract.Word {
	if t.Kind != 0 {
		r.isRead[t.Start] = true
	}
	return extract.Word{Text: strings.Trim(t.Text, "`"), Offset: t.Start}
}

// TakeAll ticks off tokens that refer to nothing.
func (r *Reader) TakeAll(list tokens.List) {
	for _, t := range list {
		r.Take(t)
	}
}

// each calls a function that reads from the start of a list, until nothing is left.
func (r *Reader) each(list tokens.List, read func(tokens.List) int) {
	r.Nested(func() {
		for len(list) > 0 {
			list = list.From(max(read(list), 1))
		}
	})
}

// Declarations reads the inside of a file or a type.
func (r *Reader) Declarations(list tokens.List) {
	if r.Masked != "" {
		list = r.rules.Unmasked(list)
	}
	r.each(list, r.rules.Declaration)
}

// Statements reads code in the current scope.
func (r *Reader) Statements(list tokens.List) {
	r.each(list, r.rules.Statement)
}
