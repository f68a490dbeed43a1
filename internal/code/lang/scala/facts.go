package scala

// This file has the rules for the facts of Scala, and reads its statements. Declarations and types are in
// facts_declarations.go, imports in facts_imports.go, and expressions in facts_code.go.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

const keywords = "abstract case catch class def do else extends false final finally for given if implicit import " +
	"lazy macro match new null object override package private protected return sealed super then " +
	"this throw trait true try type using val var while with yield _"

// reader adds the forms of Scala to the shared reader.
type reader struct {
	*lexical.Reader
	splitter splitter
}

func factRules(shared *lexical.Reader) *lexical.Rules {
	r := &reader{Reader: shared}
	r.splitter = splitter{column: r.column, inCode: true}
	return &lexical.Rules{
		Keywords:    keywords,
		LongMarks:   strings.Fields("=> <- <: >: == != <= >= :: += -= := -> :+ +:"),
		Dots:        []string{"."},
		Qualifier:   ".",
		Self:        "this",
		LabelEnd:    "=",
		Declaration: r.statement,
		Statement:   r.statement,
		Operand:     r.ownOperand,
		Suffix:      r.ownSuffix,
		OfType:      r.writtenType,
	}
}

func (r *reader) column(t tokens.Token) int {
	_, column := r.Position(t.Start)
	return int(column)
}

func (r *reader) statement(rest phrase) int {
	start := min(modifiersLength(rest), len(rest))
	keyword := rest.At(start)
	switch {
	case keyword.Is(";"):
		return start + 1
	case keyword.Is("end") && isEndMarker(rest):
		r.TakeAll(rest[:2])
		return 2
	case keyword.Is("case") && !r.InType():
		return r.matchCase(rest)
	case lambdaHead(rest[start:]) > 0 && r.InType():
		return start + r.selfType(rest[start:])
	case lambdaHead(rest[start:]) > 0:
		r.lambdaExpression(rest[start:])
		return len(rest)
	}
	statement := rest[:r.splitter.statementLength(rest)]
	r.Modifiers(statement.UpTo(start))
	first := len(r.File.Decls)
	r.Decorated(statement.UpTo(start), func() { r.wholeStatement(statement.From(start).TrimSuffix(";")) })
	if statement.UpTo(start+1).Has("implicit", "given") {
		r.Decorate(first, []string{"implicit"}) // As with a decorator, code may use it without naming it.
	}
	return len(statement)
}

// isEndMarker tells "end Cart" from a use of the name end, by the one word that is left on its line.
func isEndMarker(rest phrase) bool {
	endsLine := len(rest) == 2 || rest.At(2).StartsLine
	return rest.At(1).IsWord() && !rest[1].StartsLine && endsLine
}

// selfType reads "self: Box =>", which gives the receiver another name.
func (r *reader) selfType(rest phrase) int {
	arrow := lambdaHead(rest)
	self := r.Self(r.Parent)
	if arrow > 1 {
		self = r.Either(self, r.OfType(rest[2:arrow]))
		r.Locals.Declare("this", self, true)
	}
	r.Rebind(rest[0], self)
	return arrow + 1
}

func (r *reader) wholeStatement(statement phrase) {
	keyword, rest := statement.At(0), statement.From(1)
	switch {
	case len(rest) == 0:
		r.Expression(statement)
	case keyword.Is("package"):
		r.packageClause(rest)
	case keyword.Is("import"), keyword.Is("export") && rest[0].IsWord():
		r.Take(keyword)
		for _, path := range rest.SplitAtCommas() {
			r.importPath(path, keyword.Is("import"))
		}
	case keyword.Is("class", "trait", "object"), keyword.Is("enum") && rest[0].IsWord():
		r.typeDeclaration(r.Take(keyword).Text, rest)
	case keyword.Is("def"):
		r.functionDeclaration(rest)
	case keyword.Is("val", "var"):
		r.variableDeclaration(rest)
	default:
		r.rareStatement(statement)
	}
}

func (r *reader) rareStatement(statement phrase) {
	keyword, rest := statement[0], statement[1:]
	switch {
	case keyword.Is("type") && rest.Has("="):
		head, definition := rest.Cut("=")
		r.TypeAlias(rest[0], func() { r.typeParameterList(head.At(1)) }, r.ReadingType(definition))
	case keyword.Is("type"):
		r.Declare(facts.KindTypeParam, r.Take(rest[0]), unknown)
		r.OfType(rest[1:])
	case keyword.Is("extension") && rest[0].Is("(", "["):
		r.Take(keyword)
		r.extensionDeclaration(rest)
	case keyword.Is("given"):
		r.given(rest)
	case keyword.Is("case"):
		r.enumCases(rest)
	default:
		r.Expression(statement)
	}
}
