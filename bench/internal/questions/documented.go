package questions

// This file makes questions from doc comments. The first sentence of a comment is the query, and the comment is taken
// out of the code. All else stays as it is: the element's name, its file, its tests and the other comments.

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/test/rig"
	"github.com/vidx/vidx/internal/tree/source"
)

// Documented has the questions that a repository's doc comments give.
type Documented struct {
	Functions, Types []Question
}

// docComment is the documentation of an element.
type docComment struct {
	chunk.Element
	path, language string
	sentence       string
	lines          []int // These are the indexes of its lines in the file.
}

// TakeDocComments removes the doc comments of a fixed sample of functions and types from the files of a working tree,
// and returns a question for each.
func TakeDocComments(ctx context.Context, tree rig.Tree, paths []string, functions, types int) (Documented, error) {
	linesOf := map[string][]string{}
	var comments []docComment
	for _, path := range paths {
		data, err := os.ReadFile(filepath.Join(tree.Dir, path))
		if err != nil || source.RoleOf(path) != source.Code {
			continue // What cannot be read is a submodule or a broken link.
		}
		text, _ := source.Decode(data, "")
		linesOf[path] = strings.Split(text, "\n")
		comments = append(comments, docCommentsIn(ctx, path, text)...)
	}

	var asked Documented
	removed := map[string][]int{}
	for _, c := range usableInRandomOrder(comments) {
		switch {
		case element.IsFunction(c.Kind) && len(asked.Functions) < functions:
			asked.Functions = append(asked.Functions, c.question())
		case !element.IsFunction(c.Kind) && len(asked.Types) < types:
			asked.Types = append(asked.Types, c.question())
		default:
			continue
		}
		removed[c.path] = append(removed[c.path], c.lines...)
	}
	for path, indexes := range removed {
		if err := tree.Write(path, joinWithout(linesOf[path], indexes)); err != nil {
			return asked, err
		}
	}
	return asked, nil
}

func docCommentsIn(ctx context.Context, path, text string) []docComment {
	language := chunk.Language(path, text)
	lines := strings.Split(text, "\n")
	var comments []docComment
	for _, e := range chunk.Parse(ctx, language, text).Elements {
		isAsked := element.IsFunction(e.Kind) || element.IsType(e.Kind) || e.Kind == element.Type
		// An element that shares its chunk with an earlier one is never a hit under its own name.
		if !isAsked || e.ChunkStart != e.Start {
			continue
		}
		c := docComment{Element: e, path: path, language: language, lines: docLines(lines, e)}
		c.sentence = chunk.Doc(e.Kind, strings.Join(lines[e.Start-1:e.End], "\n"))
		if len(c.lines) > 0 {
			comments = append(comments, c)
		}
	}
	return comments
}

// docLines returns the indexes of the comments before an element's name or, if there are none, of its docstring.
func docLines(lines []string, e chunk.Element) []int {
	var indexes []int
	for i := e.Start - 1; i < e.Line-1; i++ {
		if element.IsComment(strings.TrimSpace(lines[i])) {
			indexes = append(indexes, i)
		}
	}
	if len(indexes) > 0 {
		return indexes
	}
	const quotes = `"""`
	header := e.Line - 1
	for header < e.End-1 && !strings.HasSuffix(lines[header], ":") {
		header++
	}
	seen := 0
	for i := header + 1; i < e.End && seen < 2; i++ {
		seen += strings.Count(lines[i], quotes)
		if seen == 0 {
			return nil
		}
		indexes = append(indexes, i)
	}
	return indexes
}

// usableInRandomOrder leaves out the comments that say too little, that another element has as well, or that spell
// out an identifier which is their element's name.
func usableInRandomOrder(comments []docComment) []docComment {
	const minWords = 4
	times := map[string]int{}
	for _, c := range comments {
		times[c.query()]++
	}
	usable := slices.DeleteFunc(comments, func(c docComment) bool {
		query := c.query()
		givesName := len(words.Parts(c.Name)) > 1 && words.CountWhole(query, c.Name) > 0
		return times[query] > 1 || len(strings.Fields(query)) < minWords || givesName || aside.MatchString(query)
	})
	random := rand.New(rand.NewPCG(3, 3))
	random.Shuffle(len(usable), func(i, j int) { usable[i], usable[j] = usable[j], usable[i] })
	return usable
}

var (
	// aside matches a comment that is not about what its element does.
	aside = regexp.MustCompile(`(?i)^(todo|fixme|note|see|deprecated|copyright)\b|https?://`)
	// docMarkup matches the tags of Javadoc and its like, which nobody would type.
	docMarkup = regexp.MustCompile(`\{@\w+ |[{}]|</?\w+>|<\w+ \w+="|" ?/>`)
)

// query returns the sentence without its markup, and without the name with which Go starts a comment.
func (c docComment) query() string {
	sentence := strings.TrimPrefix(c.sentence, c.Name+" ")
	return docMarkup.ReplaceAllString(sentence, "")
}

func (c docComment) question() Question {
	return Question{Text: c.query(), Language: c.language, Answers: []Answer{{Path: c.path, Symbol: c.Symbol}}}
}

func joinWithout(lines []string, indexes []int) string {
	var kept []string
	for i, line := range lines {
		if !slices.Contains(indexes, i) {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}
