package extract

// This file starts the reader for languages that are read from their tokens, without a grammar. Such a reader knows the
// usual forms of declarations and expressions, and passes over the rest. It ticks off each word that it understands,
// and a last pass records all the others as unread code. So it cannot overlook a use, however odd the code is.
//
// Package chunk also divides these tokens into statements, by rules that look alike and are not the same. It never
// enters a function, whereas this reader has to follow "if", "else" and the like over the ends of lines. And a change
// to its rules moves chunks, which are then embedded again.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/tokens"
)

// phrase is some tokens of one level.
type phrase = tokens.List

// TokenRules says how a language is read from its tokens. A function that returns a length is given the tokens from
// some point on, and says how many of them it has read.
type TokenRules struct {
	keywords  map[string]bool
	longMarks []string // These marks of several characters become one token. A longer one comes before its start.
	dots      []string // These stand between a value and its member.
	qualifier string   // This stands between the parts of a type's name.
	self      string   // This is the receiver of a method.
	labelEnd  string   // This stands after the label of an argument.

	hasGenerics bool // Type arguments may follow a name in an expression.
	hasLabels   bool // The labels of arguments tell functions of one name apart.

	// file, if it is set, reads the top level.
	file func(r *tokenReader, list phrase)
	// whole, if it is set, reads an expression whose form is more than a row of operands.
	whole func(r *tokenReader, list phrase) (value expr, isRead bool)
	// declaration reads one statement of a file or a type, and statement one of a function.
	declaration, statement func(r *tokenReader, rest phrase) int
	// operand reads the forms of an operand that only this language has. The length is 0 for any other.
	operand func(r *tokenReader, rest phrase) (expr, int)
	// suffix does the same for what follows an operand.
	suffix func(r *tokenReader, c *chain, rest phrase) int
	// typeOf reads a type, and returns a value of it.
	typeOf func(r *tokenReader, written phrase) expr
	// directive may be nil.
	directive func(r *tokenReader, line phrase)
}

// wordSet returns the words of a text, which has spaces between them.
func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(text) {
		set[name] = true
	}
	return set
}

type tokenReader struct {
	*Builder
	rules  *TokenRules
	source tokens.Source
	// masked is the text with blanks for the macros that stand in declarations. It is empty where there is no such
	// text.
	masked    string
	isRead    []bool // It says for each offset whether the token that starts there has been understood.
	depth     int
	isPrivate bool // Other files cannot see what is declared now.
}

// ReadTokens adds the facts of some code. The source is its text, in which conditional code may have been blanked.
// In C's family, masked is what the grammar was given, which lacks the macros in declarations.
func (b *Builder) ReadTokens(code Code, source tokens.Source, masked string, rules *TokenRules) {
	b.start(code)
	r := &tokenReader{Builder: b, rules: rules, source: source, masked: masked, isRead: make([]bool, len(code.Text)+1)}
	if rules.file != nil {
		rules.file(r, r.joined(source.All()))
	} else {
		r.declarations(r.joined(source.All()))
	}
	r.parent = 0
	r.source.Text, r.masked = code.Text, ""
	r.sweep(0, len(code.Text))
}

// sweep reads the directives between two offsets, and records the names that nothing has understood.
func (r *tokenReader) sweep(start, end int) {
	for t := range r.source.Flat(start, end) {
		switch {
		case t.Kind == tokens.Directive:
			r.directive(t)
		case t.Kind == tokens.Literal:
			for _, code := range r.source.Interpolations(t) {
				r.nested(func() { r.sweep(code.Start, code.End) })
			}
		case !r.isRead[t.Start] && r.isName(t):
			r.useUnread(r.take(t))
		}
	}
}

func (r *tokenReader) directive(t tokens.Token) {
	directives := r.source.Syntax.Directives
	r.source.Syntax.Directives = nil
	line := r.joined(r.source.Between(t.Start+1, t.End))
	r.take(line.At(0))
	if r.rules.directive != nil {
		r.rules.directive(r, line)
	}
	r.sweep(t.Start, t.End)
	r.source.Syntax.Directives = directives
}

// nested reads something that may hold more of its kind. What is nested too deeply is left to the sweep.
func (r *tokenReader) nested(read func()) {
	const deepest = 150
	if r.depth < deepest {
		r.depth++
		read()
		r.depth--
	}
}

// within returns the tokens between the brackets of a group.
func (r *tokenReader) within(group tokens.Token) phrase {
	return r.joined(r.source.Inside(group))
}

// joined makes one token of each long mark, and drops the backslashes that join lines. It reuses the list.
func (r *tokenReader) joined(list phrase) phrase {
	kept := list[:0]
	for i := 0; i < len(list); i++ {
		t := list[i]
		if t.Kind == tokens.Mark && list.Touches(i+1) && list[i+1].Kind == tokens.Mark {
			startsHere := func(mark string) bool { return strings.HasPrefix(r.source.Text[t.Start:], mark) }
			if found := slices.IndexFunc(r.rules.longMarks, startsHere); found >= 0 {
				t.Text = r.rules.longMarks[found]
				t.End = t.Start + len(t.Text)
				i += len(t.Text) - 1
			}
		}
		if t.Text != `\` || !strings.HasPrefix(r.source.Text[t.End:], "\n") {
			kept = append(kept, t)
		}
	}
	return kept
}

// isWord reports whether a token is a name or a keyword, and not a number.
func isWord(t tokens.Token) bool {
	return t.Kind == tokens.Word && (t.Text[0] < '0' || t.Text[0] > '9')
}

func (r *tokenReader) isName(t tokens.Token) bool {
	return isWord(t) && !r.rules.keywords[t.Text]
}

func startsWithCapital(t tokens.Token) bool {
	name := strings.TrimLeft(t.Text, "_")
	return name != "" && name[0] >= 'A' && name[0] <= 'Z'
}

func (r *tokenReader) isLocal(t tokens.Token) bool {
	_, isLocal := r.locals.find(t.Text)
	return isLocal
}

// take ticks a token off as understood, and returns it as a name.
func (r *tokenReader) take(t tokens.Token) word {
	if t.Kind != 0 {
		r.isRead[t.Start] = true
	}
	return word{text: strings.Trim(t.Text, "`"), offset: t.Start}
}

// takeAll ticks off tokens that refer to nothing.
func (r *tokenReader) takeAll(list phrase) {
	for _, t := range list {
		r.take(t)
	}
}

// each calls a function that reads from the start of a list, until nothing is left.
func (r *tokenReader) each(list phrase, read func(*tokenReader, phrase) int) {
	r.nested(func() {
		for len(list) > 0 {
			list = list.From(max(read(r, list), 1))
		}
	})
}

// declarations reads the inside of a file or a type.
func (r *tokenReader) declarations(list phrase) {
	if r.masked != "" {
		list = r.withoutMacros(list)
	}
	r.each(list, r.rules.declaration)
}

// statements reads code in the current scope.
func (r *tokenReader) statements(list phrase) {
	r.each(list, r.rules.statement)
}

// cut returns the tokens before and after the first that is one of some texts, outside angle brackets.
func cut(list phrase, texts ...string) (before, after phrase) {
	i := indexOutsideAngles(list, texts...)
	return list[:i], list.From(i + 1)
}

func indexOutsideAngles(list phrase, texts ...string) int {
	i := 0
	for i < len(list) && !list[i].Is(texts...) {
		i = max(i+1, list.AfterAngles(i))
	}
	return i
}
