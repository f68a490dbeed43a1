package questions

// This file makes the questions that people copy rather than write: a name, a few words of the text, a message that
// the program printed, and a stack trace. The other sets have too few of those to say what they are worth.

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/literal"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/tree/source"
)

// Chunk is a chunk of a checkout, with its place.
type Chunk struct {
	Hit
	Kind, Text string
}

// A Copier makes a question from one of a checkout's chunks. The question has no text if that chunk is of no use.
type Copier func(c Chunk, all []Chunk, random *rand.Rand) Question

// Copied returns up to n questions about a working tree, from a fixed sample of its chunks.
func Copied(copier Copier, all []Chunk, n int) []Question {
	random := rand.New(rand.NewPCG(2, 2))
	var made []Question
	for _, i := range random.Perm(len(all)) {
		if len(made) == n {
			break
		}
		q := copier(all[i], all, random)
		if q.Text != "" {
			made = append(made, q)
		}
	}
	return made
}

// Name asks for a declaration by its name. Any declaration of that name is right.
func Name(c Chunk, _ []Chunk, _ *rand.Rand) Question {
	isDeclaration := c.Name != "" && !slices.Contains([]string{"section", "package", "namespace"}, c.Kind)
	if !isDeclaration || words.Count(c.Name) != 1 {
		return Question{}
	}
	return Question{Text: c.Name, Answers: []Answer{{Name: c.Name}}}
}

// Quotation asks for up to five consecutive words that stand nowhere else.
func Quotation(c Chunk, all []Chunk, random *rand.Rand) Question {
	lines := strings.Split(c.Text, "\n")
	fields := strings.Fields(lines[random.IntN(len(lines))])
	n := 1 + random.IntN(5)
	if len(fields) < n {
		return Question{}
	}
	start := random.IntN(len(fields) - n + 1)
	text := strings.Trim(strings.Join(fields[start:start+n], " "), "`'\"()[]{}<>,.:;/*#")
	const minBytes = 6
	if len(text) < minBytes || !isUnique(text, all) {
		return Question{}
	}
	return Question{Text: text, Answers: []Answer{c.lines()}}
}

// Message asks for a string literal by what it would print.
func Message(c Chunk, all []Chunk, random *rand.Rand) Question {
	if source.RoleOf(c.Path) != source.Code {
		return Question{}
	}
	fillers := []string{"42", "/var/lib/shop/orders.db", "'unit_price'", "connection refused", "InvoiceLine"}
	for content := range literal.All(c.Text) {
		parts := literal.FixedParts(content)
		const minWords = 3
		isSentence := len(strings.Fields(strings.Join(parts, ""))) >= minWords && !strings.ContainsAny(content, "<=>;")
		// Text between single quotes with nothing to fill in is often just what lies between two apostrophes.
		isLiteral := len(parts) > 1 || strings.Contains(c.Text, `"`+content)
		if !isSentence || !isLiteral || !isUnique(content, all) {
			continue
		}
		text := parts[0]
		for _, part := range parts[1:] {
			text += fillers[random.IntN(len(fillers))] + part
		}
		return Question{Text: "error: " + text, Answers: []Answer{c.lines()}}
	}
	return Question{}
}

// Trace asks for a function by a stack trace in which it is the innermost call. The paths are another machine's, and
// the lines are a little out. All traces are written as V8 does, since only their frames matter to the weights.
func Trace(c Chunk, all []Chunk, random *rand.Rand) Question {
	if !c.isOwnFunction() {
		return Question{}
	}
	frames := []Chunk{c}
	depth := 2 + random.IntN(6)
	for _, i := range random.Perm(len(all)) {
		if len(frames) < depth && all[i].isOwnFunction() {
			frames = append(frames, all[i])
		}
	}
	text := "TypeError: Cannot read properties of undefined"
	for _, f := range frames {
		text += fmt.Sprintf("\n    at %s (%s:%d:7)", f.Symbol, path.Join("/srv/build", f.Path), f.Start+random.IntN(30))
	}
	return Question{Text: text, Answers: []Answer{{Path: c.Path, Symbol: c.Symbol}}}
}

func (c Chunk) isOwnFunction() bool {
	return (c.Kind == "function" || c.Kind == "method") && source.RoleOf(c.Path) == source.Code
}

func (c Chunk) lines() Answer { return Answer{Path: c.Path, Start: c.Start, End: c.End} }

func isUnique(text string, all []Chunk) bool {
	having := 0
	for _, c := range all {
		if strings.Contains(c.Text, text) {
			having++
		}
	}
	return having == 1
}
