package extract

// This file reads the declarations and the types of Dart. A constructor with a name of its own is a static function.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// Dart returns the rules of Dart.
func Dart() *TokenRules {
	return &TokenRules{
		keywords: wordSet("as assert async await break case catch class const continue default do else enum extends " +
			"false final finally for if implements in is new null rethrow return super switch this throw " +
			"true try var while with yield"),
		longMarks:   strings.Fields("...? ... ?.. ??= .. ?. ?? => == != <= >= << && || ++ -- += -= *= /="),
		dots:        []string{".", "?."},
		qualifier:   ".",
		self:        "this",
		labelEnd:    ":",
		hasGenerics: true,
		declaration: dartDeclaration,
		statement:   dartStatement,
		whole:       dartCascade,
		operand:     dartOperand,
		suffix:      dartSuffix,
		typeOf:      dartType,
	}
}

// dartModifiers reads the annotations and the modifiers that start a list, and returns them and the rest.
func (r *tokenReader) dartModifiers(list phrase) (modifiers, rest phrase) {
	i := 0
	for i < len(list) {
		switch {
		case list[i].Is("@"):
			i += annotationLength(list[i:])
		case startsWithDartModifier(list[i:]):
			i++
		default:
			r.modifiers(list[:i])
			return list[:i], list[i:]
		}
	}
	return list, nil
}

func startsWithDartModifier(list phrase) bool {
	switch next := list.At(1); list[0].Text {
	case "final", "const", "var":
		return true
	case "mixin":
		return next.Is("class")
	case "static", "late", "abstract", "external", "factory", "covariant", "required", "sealed", "base", "interface":
		// These may also be names. After a space, brackets are the type of a record and not a call.
		return isWord(next) || next.Is("(") && !list.Touches(1)
	default:
		return false
	}
}

func dartDeclaration(r *tokenReader, list phrase) int {
	modifiers, rest := r.dartModifiers(list)
	statement := rest.UpTo(dartDeclarationEnd(rest))
	length := len(modifiers) + len(statement)
	statement = statement.TrimSuffix(";")
	first := statement.At(0)
	switch {
	case len(statement) == 0:
	case first.Is("import", "export", "part", "library") && r.parent == 0:
		r.dartDirective(statement)
	case first.Is("class", "enum", "mixin", "extension") && r.parent == 0:
		r.dartOwner(statement)
	case first.Is("typedef"):
		r.dartTypedef(statement)
	default:
		r.dartMember(statement)
	}
	return length
}

// dartDeclarationEnd ends a declaration with a semicolon, or with braces that are a body and not a set or a map.
func dartDeclarationEnd(rest phrase) int {
	hasInitializers := false
	for i, t := range rest {
		before := rest.At(i - 1)
		isLiteral := hasInitializers && (before.Is("const") || before.Kind == tokens.Mark && !before.Is("!"))
		switch {
		case t.Is(";"), t.Is("{") && !isLiteral:
			return i + 1
		case t.Is(":"):
			hasInitializers = true
		case t.Is("=>"), t.Is("=") && !hasInitializers && !rest.At(i-2).Is("operator"):
			return i + rest[i:].Index(";") + 1
		}
	}
	return len(rest)
}

// dartDirective reads an import, an export or a part. Other files see what a library exports and what its parts have.
func (r *tokenReader) dartDirective(statement phrase) {
	var libraries []expr
	for _, t := range statement {
		if t.Kind == tokens.Literal {
			libraries = append(libraries, r.imported(strings.Trim(t.Text, `"'`)))
		}
	}
	library := r.either(libraries...)
	flags := map[string]facts.Flags{"import": facts.Private, "export": facts.Outward}[statement[0].Text]
	prefix := statement.At(statement.Index("as") + 1)
	shown, _ := cut(statement.From(statement.Index("show")+1), "hide")
	r.takeAll(statement)
	start := word{offset: statement[0].Start}
	switch {
	case statement[0].Is("library"):
	case statement.At(1).Is("of"):
		start.text = facts.PartOf
		r.flag(r.declare(facts.KindAlias, start, library), facts.Private)
	case isWord(prefix):
		r.flag(r.declare(facts.KindAlias, r.take(prefix), library), flags)
	case len(shown) == 0:
		r.flag(r.declare(facts.KindWildcard, start, library), flags)
	}
	for _, item := range shown.SplitAtCommas() {
		name := r.take(item[0])
		member := r.importing(func() expr { return r.useMember(library, name) })
		if !isWord(prefix) {
			r.flag(r.declare(facts.KindAlias, name, member), flags)
		}
	}
}

func (r *tokenReader) dartOwner(statement phrase) {
	keyword := r.take(statement[0])
	body := statement.Last()
	head := statement[1:]
	if body.Is("{") {
		head = head[:len(head)-1]
	}
	if keyword.text == "extension" && !head.At(0).Is("type") {
		r.dartExtension(head, body)
		return
	}
	for keyword.text == "extension" && head.At(0).Is("type", "const") {
		r.take(head[0])
		head = head[1:]
	}
	kind := facts.KindType
	if keyword.text == "mixin" {
		kind = facts.KindInterface
	}
	r.owner(kind, r.take(head.At(0)), unknown, func(id declID) {
		r.genericParameters(inAngles(head.From(1)), "extends")
		bases := r.list(r.dartBases(head.From(head.AfterAngles(1))))
		r.decl(id).Bases = bases
		members := r.within(body)
		if keyword.text == "enum" {
			r.dartEnumValues(members[:members.Index(";")])
			members = members.From(members.Index(";"))
		}
		if body.Is("{") {
			r.declarations(members)
		}
	})
}

// dartBases reads the end of a type's head. The superclass comes first.
func (r *tokenReader) dartBases(head phrase) []expr {
	var bases []expr
	for len(head) > 0 {
		end := 1 + indexOutsideAngles(head[1:], "extends", "with", "implements", "on")
		if head[0].Is("extends", "with", "implements", "on", "=") {
			r.take(head[0])
			bases = append(bases, r.typeArguments(head[1:end])...)
		}
		head = head[end:]
	}
	return bases
}

func (r *tokenReader) dartExtension(head phrase, body tokens.Token) {
	name, extended := cut(head, "on")
	r.takeAll(head.UpTo(1))
	r.take(head.At(len(name)))
	r.extension(head.At(0), unknown, func(id declID) {
		r.genericParameters(inAngles(name.From(name.Index("<"))), "extends")
		r.parent = 0 // The name of the type cannot be looked up among its own members.
		if name.Has(extended.At(0).Text) {
			extended = nil // It extends every type.
		}
		value := r.typeOf(extended)
		r.parent = id
		r.decl(id).Value = value
		r.declarations(r.within(body))
	})
}

func (r *tokenReader) dartEnumValues(list phrase) {
	enum := r.instance(r.ref(r.parent))
	for _, item := range list.SplitAtCommas() {
		if _, item = r.dartModifiers(item); len(item) == 0 {
			continue
		}
		r.holder(item[0], enum, facts.Static)
		c := chain{value: enum}
		if item.At(1).Is("(") {
			r.use(r.take(item[0]), r.call(facts.OpNew, enum, r.arguments(item[1])))
		} else {
			r.suffixes(&c, item, 1)
		}
	}
}

func (r *tokenReader) dartTypedef(statement phrase) {
	r.take(statement[0])
	head, definition := cut(statement[1:], "=")
	if len(definition) == 0 {
		r.dartMember(head) // It has the form of a function's head.
		return
	}
	r.alias(head.At(0), func() { r.genericParameters(inAngles(head.From(1)), "extends") }, r.typed(definition))
}

// dartTypeLength returns the number of tokens in the type that starts a list, or 0.
func (r *tokenReader) dartTypeLength(list phrase) int {
	length := 0
	switch first := list.At(0); {
	case first.Is("Function") && list.At(list.AfterAngles(1)).Is("("):
	case first.Is("("):
		length = 1
	case !r.isName(first):
		return 0
	case list.At(1).Is(".") && startsWithCapital(list.At(2)):
		length = list.AfterAngles(3)
	default:
		length = list.AfterAngles(1)
	}
	for {
		switch {
		case list.At(length).Is("?") && list.Touches(length):
			length++
		case list.At(length).Is("Function") && list.At(list.AfterAngles(length+1)).Is("("):
			length = list.AfterAngles(length+1) + 1
		default:
			return length
		}
	}
}

// dartTyped separates a type from the name after it. The type is empty if the list starts with the name.
func (r *tokenReader) dartTyped(list phrase) (written, rest phrase) {
	length := r.dartTypeLength(list)
	next := list.At(length)
	isFollowedByName := r.isName(next) && !next.Is("when") || next.Is("this", "super")
	if !isFollowedByName || list.At(0).Is("get", "set", "operator") {
		return nil, list
	}
	return list[:length], list[length:]
}

func dartType(r *tokenReader, written phrase) expr {
	if !written.Has("(") {
		value, _ := r.namedType(written)
		return value
	}
	for i := 0; i < len(written); i++ {
		if written[i].Is("(") {
			r.scoped(func() { r.localInputs(r.dartParameters(written[i], true)) })
		} else if _, length := r.namedType(written[i:]); length > 0 {
			i += length - 1
		}
	}
	return unknown
}

// dartParameters reads those of a function. In a type, one that has a single word has only its type.
func (r *tokenReader) dartParameters(group tokens.Token, isType bool) []input {
	var parameters []input
	for _, item := range r.within(group).SplitAtCommas() {
		if item[0].Is("[", "{") {
			r.nested(func() { parameters = append(parameters, r.dartParameters(item[0], isType)...) })
			continue
		}
		_, item = r.dartModifiers(item)
		head, initial := cut(item, "=", ":")
		written, rest := r.dartTyped(head)
		p := input{name: rest.At(0), value: r.typed(written), initial: initial}
		switch {
		case isType && len(written) == 0:
			p = input{value: r.typed(rest)}
		case rest.At(1).Is("."): // It initialises a field.
			p.name, p.initial = tokens.Token{}, slices.Concat(rest, item[len(head):])
		case rest.At(1).Is("("):
			p.value = r.typed(slices.Concat(written, rest[1:]))
		}
		parameters = append(parameters, p)
	}
	return parameters
}

// dartMember reads variables, a function, an accessor, an operator or a constructor.
func (r *tokenReader) dartMember(statement phrase) {
	written, rest := r.dartTyped(statement)
	f := routine{kind: facts.KindFunction, result: r.typed(written)}
	isClass := r.inType() && len(written) == 0 && rest.At(0).Text == r.parentName()
	name := rest.At(0)
	switch {
	case name.Is("get", "set") && isWord(rest.At(1)):
		r.take(name)
		f.flags, rest = facts.Getter, rest[1:]
	case name.Is("operator") && !rest.At(1).Is("(", "=", ""):
		r.take(name)
		rest = append(phrase{{Kind: tokens.Mark, Text: unnamedCode, Start: name.Start}}, rest[rest.Index("("):]...)
	case isClass && rest.At(1).Is("."):
		f.result, rest = r.typed(rest[:1]), rest.From(2)
	case isClass:
		f.kind = facts.KindConstructor
	case !rest.At(rest.AfterAngles(1)).Is("("):
		r.dartVariables(written, rest)
		return
	}
	r.dartFunction(f, rest)
}

// dartFunction reads a function from its name on.
func (r *tokenReader) dartFunction(f routine, rest phrase) {
	f.name = r.take(rest.At(0))
	f.generics = func() { r.genericParameters(inAngles(rest.From(1)), "extends") }
	after := rest.From(rest.AfterAngles(1))
	if after.At(0).Is("(") {
		f.parameters, after = r.dartParameters(after[0], false), after[1:]
	}
	if len(after) > 0 {
		f.body = func() { r.dartBody(after) }
	}
	r.routine(f)
}

// dartBody reads what follows the parameters of a function.
func (r *tokenReader) dartBody(after phrase) {
	for after.At(0).Is("async", "sync", "*") {
		r.take(after[0])
		after = after[1:]
	}
	switch {
	case after.At(0).Is("=>", "="):
		r.expression(after[1:])
	case after.Last().Is("{"):
		r.listed(after[:len(after)-1])
		r.block(after.Last())
	default:
		r.listed(after)
	}
}

func (r *tokenReader) dartVariables(written, rest phrase) {
	stated := r.typeOf(written)
	for _, part := range rest.SplitAtCommas() {
		value := r.expression(part.From(2))
		switch {
		case len(written) > 0:
			value = stated
		case part.At(1).Is("in"):
			value = r.apply(facts.OpItem, value)
		}
		r.holder(part[0], value, 0)
	}
}
