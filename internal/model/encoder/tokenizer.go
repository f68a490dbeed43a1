package encoder

// The tokenizer is BERT's. It does three things, in one pass over the text:
//
//  1. It normalizes each character. Control characters are dropped, and if the
//     model asks for it, accents are removed and letters become lower case.
//  2. It splits the text into words at white space. Each punctuation mark is a
//     word of its own, and so is each Chinese character if the model asks for it.
//  3. It cuts each word into the longest pieces that the vocabulary has, from
//     the left. This is called WordPiece. A word that cannot be cut is unknown.
//
// For example, "Póols!" may become "[CLS]", "pool", "##s", "!", "[SEP]". Doing all
// three at once lets it stop reading as soon as it has as many tokens as the model takes.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxLiteralBytes is the length of the longest special token, such as "[SEP]", that is recognized in a text.
const maxLiteralBytes = 16

type tokenizer struct {
	config     *tokenizerConfig
	vocabulary vocabulary
}

// encode returns the ids of a text's tokens, and at most limit of them.
func (t *tokenizer) encode(text string, limit int) []int32 {
	expected := min(limit, len(text)/3) + 8
	e := encoding{tokenizerConfig: t.config, vocabulary: &t.vocabulary, ids: make([]int32, 0, expected)}
	e.ids = append(e.ids, e.First...)

	room := limit - len(e.Last)
	for len(text) > 0 && len(e.ids) < room {
		id, size := t.literalAtStart(text)
		if size > 0 {
			e.endWord()
			e.ids = append(e.ids, id)
			text = text[size:]
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		e.readCharacter(r, text[:size])
		text = text[size:]
	}
	e.endWord()

	ids := e.ids[:min(len(e.ids), room)]
	if e.DropUnknown {
		ids = slices.DeleteFunc(ids, func(id int32) bool { return id == t.config.Unknown })
	}
	return append(ids, e.Last...)
}

// literalAtStart returns the special token that a text starts with, and its
// size in bytes. The size is 0 if there is none.
func (t *tokenizer) literalAtStart(text string) (id int32, size int) {
	if text[0] != '[' {
		return 0, 0
	}
	start := text[:min(len(text), maxLiteralBytes)]
	size = strings.IndexByte(start, ']') + 1
	id, ok := t.config.Literals[text[:size]]
	if !ok {
		return 0, 0
	}
	return id, size
}

// encoding is the state of one call of encode.
type encoding struct {
	*tokenizerConfig
	vocabulary *vocabulary

	ids       []int32 // the tokens of the words that have ended
	word      []byte  // the word that is being read, normalized
	wordRunes int
}

// readCharacter normalizes the next character of the text, and adds it to a
// word. The character is given both decoded and as it is spelled in the text.
func (e *encoding) readCharacter(r rune, spelling string) {
	// The first two cases only save time, for the characters that code is mostly made of.
	switch {
	case r == '\t' || r == '\n' || r == '\r' || r == ' ':
		e.endWord()
	case r > ' ' && r <= '~':
		e.addRune(r)
	case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		// Invalid bytes, and control, format and private-use characters, are dropped.
	case unicode.IsSpace(r):
		e.endWord()
	case e.SplitChinese && isChinese(r):
		e.endWord()
		e.addNonASCII(spelling)
		e.endWord()
	default:
		e.addNonASCII(spelling)
	}
}

// addNonASCII adds a character, without its accents if the model asks for that.
func (e *encoding) addNonASCII(character string) {
	if e.StripAccents {
		character = norm.NFD.String(character) // this makes each accent a rune of its own
	}
	for _, r := range character {
		if e.StripAccents && unicode.Is(unicode.Mn, r) {
			continue
		}
		e.addRune(r)
	}
}

// addRune adds a rune to the current word, or makes it a word of its own if it is punctuation.
func (e *encoding) addRune(r rune) {
	if e.Lowercase {
		r = unicode.ToLower(r)
	}
	// BERT counts every ASCII symbol as punctuation, although Unicode does not.
	punctuation := isASCIISymbol(r) || unicode.IsPunct(r)
	if punctuation {
		e.endWord()
	}
	e.word = utf8.AppendRune(e.word, r)
	e.wordRunes++
	if punctuation {
		e.endWord()
	}
}

func isASCIISymbol(r rune) bool {
	return r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// endWord appends the tokens of the current word, if there is one, and starts a new word.
func (e *encoding) endWord() {
	if len(e.word) == 0 {
		return
	}
	if e.wordRunes > e.MaxWord {
		e.ids = append(e.ids, e.Unknown)
	} else {
		e.appendPieces(e.word)
	}
	e.word = e.word[:0]
	e.wordRunes = 0
}

// appendPieces appends the tokens that a word is cut into. If some part of the
// word is in no token, then the whole word becomes one unknown token.
func (e *encoding) appendPieces(word []byte) {
	idsBefore := len(e.ids)
	var prefix []byte // the first piece has none
	for len(word) > 0 {
		id, size := e.longestPiece(prefix, word)
		if size == 0 {
			e.ids = append(e.ids[:idsBefore], e.Unknown)
			return
		}
		e.ids = append(e.ids, id)
		word = word[size:]
		prefix = []byte(e.Continuation)
	}
}

// longestPiece finds the longest start of word that is a token when it follows
// prefix. It returns that token and the size of the start, which is 0 if there is none.
func (e *encoding) longestPiece(prefix, word []byte) (id int32, size int) {
	for size := len(word); size > 0; size-- {
		if id, ok := e.vocabulary.find(prefix, word[:size]); ok {
			return id, size
		}
	}
	return 0, 0
}

// isChinese uses the ranges of the reference tokenizer, which are not quite Unicode's.
func isChinese(r rune) bool {
	switch {
	case r >= 0x3400 && r <= 0x4DBF,
		r >= 0x4E00 && r <= 0x9FFF,
		r >= 0xF900 && r <= 0xFAFF,
		r >= 0x20000 && r <= 0x2A6DF,
		r >= 0x2A700 && r <= 0x2B81F,
		r >= 0x2B920 && r <= 0x2CEAF,
		r >= 0x2F800 && r <= 0x2FA1F:
		return true
	}
	return false
}
