package chunk

import (
	"sync"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/tokens"
)

func dartLanguages() []language {
	return []language{{
		name:       "dart",
		extensions: []string{".dart"},
		parser: &tokenParser{
			syntax: tokens.Syntax{
				NestedComments: true,
				Directives:     []string{"#!"},
				TripleQuotes:   true,
				SingleQuotes:   true,
				Interpolation:  "${",
				Raw:            tokens.RawDart,
			},
			statementLength: dartStatementLength,
			declared:        dartDeclared,
			facts:           sync.OnceValue(extract.Dart),
		},
	}}
}

// dartStatementLength ends a statement with a semicolon, or with braces that are a body and not a set or a map.
func dartStatementLength(_ tokenScope, rest tokens.List) int {
	afterHead := dartHeadLength(rest)
	if rest.At(afterHead).Is("=") {
		return afterHead + rest[afterHead:].Index(";") + 1
	}
	for i := afterHead; i < len(rest); i++ {
		// Among the initializers of a constructor, as in "Cart() : items = {} {…}", a literal follows an operator.
		isLiteral := i > afterHead && (rest[i-1].Is("const") || rest[i-1].Kind == tokens.Mark && !rest[i-1].Is("!"))
		if rest[i].Is(";") || rest[i].Is("{") && !isLiteral {
			return i + 1
		}
	}
	return len(rest)
}

// dartHeadLength returns the number of tokens before the value, the initializers or the body of a declaration.
func dartHeadLength(statement tokens.List) int {
	for i := 0; i < len(statement); i++ {
		if statement[i].Is("operator") && statement.At(i+1).Kind != tokens.Word {
			i += statement[i:].Index("(", ";") - 1 // The "=" of "operator ==" starts no value.
			continue
		}
		if statement[i].Is("=", ":", "{", ";") {
			return i
		}
	}
	return len(statement)
}

func dartDeclared(s tokenScope, statement tokens.List) []element {
	declaration := statement.From(afterAnnotations(statement))
	head := declaration[:dartHeadLength(declaration)]
	if len(head) == 0 {
		return nil
	}
	keyword := head.Index("class", "enum")
	switch {
	case head[0].Is("import", "export", "part") && s.parentKind == "":
		return s.imports(statement)
	case head[0].Is("library"):
		return nil
	case head[0].Is("typedef"):
		return []element{s.element(kindType, statement, dartTypedefName(head))}
	case keyword < len(head):
		return []element{dartType(s, head[keyword].Text, statement, head.At(keyword+1))}
	case head.Has("mixin") && statement.Last().Is("{"):
		return []element{dartType(s, "mixin", statement, head.At(head.Index("mixin")+1))}
	case head[0].Is("extension") && statement.Last().Is("{"):
		return []element{dartType(s, "extension", statement, dartExtensionName(head))}
	default:
		return dartMember(s, statement, declaration, head)
	}
}

func dartTypedefName(head tokens.List) tokens.Token {
	plain := withoutAngles(head)
	return plain.At(plain.Index("(") - 1)
}

// dartExtensionName returns the name of an extension or, if it has none, that of the type that it is on.
func dartExtensionName(head tokens.List) tokens.Token {
	rest := withoutAngles(head).From(1)
	for rest.At(0).Is("type", "const", "on") {
		rest = rest[1:]
	}
	return rest.At(0)
}

func dartType(s tokenScope, kind string, statement tokens.List, name tokens.Token) element {
	e := s.element(kind, statement, name)
	body := statement.Last()
	if kind != "enum" || s.nesting >= maxNesting {
		e.members = s.members(e, body)
		return e
	}
	inside := s.inside(e, body.Start)
	list := s.source.Inside(body)
	endOfCases := list.Index(";")
	e.members = append(inside.enumCases(list[:endOfCases]), inside.elements(list[endOfCases:])...)
	return e
}

// dartMember returns a function, an accessor, an operator, a constructor, or variables.
func dartMember(s tokenScope, statement, declaration, head tokens.List) []element {
	operator := head.From(head.Index("operator"))
	if operator.Index("(") > 1 && operator.Has("(") {
		e := s.element(kindFunction, statement, operator[0])
		e.name = operatorName(joined(operator[1:operator.Index("(")]).Text)
		return []element{e}
	}
	plain := withoutAngles(head)
	for plain.Last().Is("async", "sync", "*") && statement.Last().Is("{") || plain.Last().Is("async") {
		plain = plain[:len(plain)-1]
	}
	last := len(plain) - 1
	switch {
	case plain.At(last-1).Is("get") && plain.Last().Kind == tokens.Word:
		return []element{s.element(kindProperty, statement, plain.At(last))}
	case plain.Last().Is("(") && plain.At(last-2).Is("set"):
		return []element{s.element(kindProperty, statement, plain.At(last-1))}
	case plain.Last().Is("("): // The name of the constructor "Cart.empty" is empty, which gives it that symbol.
		return []element{s.element(kindFunction, statement, plain.At(last-1))}
	}
	var names []tokens.Token
	for _, part := range declaration.SplitAtCommas() {
		names = append(names, part.At(part.Index("=", ";")-1))
	}
	return s.values(kindVariable, statement, names)
}

// withoutAngles returns a list without the type arguments in it.
func withoutAngles(list tokens.List) tokens.List {
	var kept tokens.List
	for i := list.AfterAngles(0); i < len(list); i = list.AfterAngles(i + 1) {
		kept = append(kept, list[i])
	}
	return kept
}
