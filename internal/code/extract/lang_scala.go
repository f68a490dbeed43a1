package extract

// This file has the rules of Scala, and divides it into statements, by braces or by indentation. Declarations and types
// are in lang_scala_items.go, imports in lang_scala_imports.go, and expressions in lang_scala_code.go.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// Scala returns the rules of Scala.
func Scala() *TokenRules {
	return &TokenRules{
		keywords: wordSet("abstract case catch class def do else extends false final finally for given if implicit " +
			"import lazy macro match new null object override package private protected return sealed " +
			"super then this throw trait true try type using val var while with yield _"),
		longMarks:   strings.Fields("=> <- <: >: == != <= >= :: += -= := -> :+ +:"),
		dots:        []string{"."},
		qualifier:   ".",
		self:        "this",
		labelEnd:    "=",
		declaration: scalaStatement,
		statement:   scalaStatement,
		operand:     scalaOperand,
		suffix:      scalaSuffix,
		typeOf:      scalaType,
	}
}

func (r *tokenReader) column(t tokens.Token) int32 {
	_, column := r.position(t.Start)
	return column
}

// scalaModifiersLength returns the number of tokens in the annotations and the modifiers that start a statement.
func scalaModifiersLength(statement phrase) int {
	for i := 0; ; i++ {
		switch t := statement.At(i); {
		case t.Is("@"):
			i += annotationLength(statement[i:]) - 1
		case t.Is("private", "protected") && statement.At(i+1).Is("["):
			i++
		case t.Is("private", "protected", "override", "final", "abstract", "sealed", "implicit", "lazy", "using"):
		case t.Is("inline", "opaque", "open", "transparent", "infix") && isWord(statement.At(i+1)):
		case t.Is("case") && statement.At(i+1).Is("class", "object"):
		default:
			return i
		}
	}
}

func startsScalaDeclaration(list phrase) bool {
	return list.At(scalaModifiersLength(list)).Is("def", "val", "var", "class", "trait", "object", "import", "case")
}

// scalaStatementEnd ends a statement before a line that is indented no more deeply, and does not continue it.
func (r *tokenReader) scalaStatementEnd(rest phrase, keyword int) int {
	indent := r.column(rest[0])
	hasIndentedBody := rest.At(keyword).Is("extension")
	for i := keyword + 1; i < len(rest); i++ {
		before, t := rest[i-1], rest[i]
		if t.Is(";") && !hasIndentedBody {
			return i
		}
		if !t.StartsLine || t.Is("{", ".", ":", "=", "extends", "with", "derives", "else", "then", "yield", "catch") {
			continue
		}
		isOpen := before.Kind == tokens.Mark || before.Is("with", "then", "else", "do", "try", "match", "yield", "for")
		isUnfinished := before.Is("=", ",", ".", "else", "extends", "with")
		hasIndentedBody = hasIndentedBody || isOpen || before.Is("(", "catch") && r.column(t) > indent
		endsByIndent := r.column(t) <= indent && !isUnfinished
		endsByKeyword := !hasIndentedBody && startsScalaDeclaration(rest[i:])
		if endsByIndent || endsByKeyword {
			return i
		}
	}
	return len(rest)
}

func scalaStatement(r *tokenReader, rest phrase) int {
	start := min(scalaModifiersLength(rest), len(rest))
	keyword := rest.At(start)
	switch {
	case keyword.Is(";"):
		return start + 1
	case keyword.Is("end") && isScalaEndMarker(rest):
		r.takeAll(rest[:2])
		return 2
	case keyword.Is("case") && !r.inType():
		return r.scalaCase(rest)
	case scalaLambdaHead(rest[start:]) > 0 && r.inType():
		return start + r.scalaSelfType(rest[start:])
	case scalaLambdaHead(rest[start:]) > 0:
		r.scalaLambda(rest[start:])
		return len(rest)
	}
	statement := rest[:r.scalaStatementEnd(rest, start)]
	r.modifiers(statement.UpTo(start))
	r.scalaDeclare(statement.From(start))
	return len(statement)
}

// isScalaEndMarker tells "end Cart" from a use of the name end, by the one word that is left on its line.
func isScalaEndMarker(rest phrase) bool {
	endsLine := len(rest) == 2 || rest.At(2).StartsLine
	return isWord(rest.At(1)) && !rest[1].StartsLine && endsLine
}

// scalaSelfType reads "self: Box =>", which gives the receiver another name.
func (r *tokenReader) scalaSelfType(rest phrase) int {
	arrow := scalaLambdaHead(rest)
	self := r.self(r.parent)
	if arrow > 1 {
		self = r.either(self, r.typeOf(rest[2:arrow]))
		r.locals.declare("this", self, true)
	}
	r.rebind(rest[0], self)
	return arrow + 1
}

func (r *tokenReader) scalaDeclare(statement phrase) {
	keyword, rest := statement.At(0), statement.From(1)
	switch {
	case len(rest) == 0:
		r.expression(statement)
	case keyword.Is("package"):
		r.scalaPackage(rest)
	case keyword.Is("import"), keyword.Is("export") && isWord(rest[0]):
		r.take(keyword)
		for _, path := range rest.SplitAtCommas() {
			r.scalaImport(path, keyword.Is("import"))
		}
	case keyword.Is("class", "trait", "object"), keyword.Is("enum") && isWord(rest[0]):
		r.scalaOwner(r.take(keyword).text, rest)
	case keyword.Is("def"):
		r.scalaFunction(rest)
	case keyword.Is("val", "var"):
		r.scalaVariable(rest)
	default:
		r.scalaDeclareRare(statement)
	}
}

func (r *tokenReader) scalaDeclareRare(statement phrase) {
	keyword, rest := statement[0], statement[1:]
	switch {
	case keyword.Is("type") && rest.Has("="):
		head, definition := cut(rest, "=")
		r.alias(rest[0], func() { r.scalaGenerics(head.At(1)) }, r.typed(definition))
	case keyword.Is("type"):
		r.declare(facts.KindTypeParam, r.take(rest[0]), unknown)
		r.typeOf(rest[1:])
	case keyword.Is("extension") && rest[0].Is("(", "["):
		r.take(keyword)
		r.scalaExtension(rest)
	case keyword.Is("given"):
		r.scalaGiven(rest)
	case keyword.Is("case"):
		r.scalaEnumCases(rest)
	default:
		r.expression(statement)
	}
}
