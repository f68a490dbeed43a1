package extract

// This file reads what a file, a namespace or a class of C or C++ declares. A method that is defined outside its class
// is the one member of an extension.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func cDeclaration(r *tokenReader, rest phrase) int {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("{"):
		r.block(first)
		return 1
	case first.Is("public", "private", "protected", "signals", "slots") && (second.Is(":") || rest.At(2).Is(":")):
		length := rest.Index(":") + 1
		r.takeAll(rest[:length])
		return length
	case first.Is("extern") && second.Kind == tokens.Literal:
		if !rest.At(2).Is("{") {
			return 2
		}
		r.declarations(r.within(rest[2]))
		return 3
	case first.Is("namespace"), first.Is("inline") && second.Is("namespace"):
		return r.cppNamespace(rest)
	case !isWord(first) && !first.Is("~", "::"):
		return 1
	}
	statement := rest.UpTo(cDeclarationLength(rest))
	r.cDeclare(statement)
	return len(statement)
}

// cDeclarationLength ends a declaration with a semicolon, or with the body of a function.
func cDeclarationLength(rest phrase) int {
	hasParameters, hasInitializers := false, false
	start := 0
	if rest[0].Is("template") {
		start = rest.AfterAngles(1)
	}
	for i := start; i < len(rest); i++ {
		before := rest.At(i - 1)
		switch rest[i].Text {
		case ";":
			return i + 1
		case "=":
			if !before.Is("operator") {
				return i + rest[i:].Index(";") + 1
			}
		case "(":
			hasParameters = true
		case ":":
			hasInitializers = hasParameters
		case "{":
			isValue := hasInitializers && (isWord(before) || before.Is(">"))
			if hasParameters && !isValue && definedTypeAt(rest[start:i+1]) < 0 {
				return i + 1
			}
		}
	}
	return len(rest)
}

func (r *tokenReader) cDeclare(statement phrase) {
	statement = statement.TrimSuffix(";")
	var templates []phrase
	for statement.At(0).Is("template") && statement.AfterAngles(1) > 1 {
		end := statement.AfterAngles(1)
		r.take(statement[0])
		templates = append(templates, statement[2:end-1].SplitAtCommas()...)
		statement = statement[end:]
	}
	generics := func() { r.cppTemplateParameters(templates) }
	d := r.declarator(statement)
	switch {
	case statement.At(0).Is("using"):
		r.cppUsing(statement, generics)
	case definedTypeAt(statement) >= 0:
		r.cTypeDefinition(statement, generics)
	case len(d.name) == 0 && len(d.rest) == 0:
		r.typeOf(statement) // It only announces a type.
	case len(d.name) == 0:
		r.expression(statement)
	case d.isFunction() && !d.specifiers.Has("typedef") && !r.holdsValues(d):
		r.cFunction(statement, d, generics)
	default:
		r.cVariables(statement, r.typeOf(d.specifiers))
	}
}

// holdsValues tells the variable "Cart cart(1);" from a prototype.
func (r *tokenReader) holdsValues(d declarator) bool {
	isValue := func(item phrase) bool { return !isWord(item[0]) && !item[0].Is("...", "::", "[", "(") }
	if len(d.rest) > 1 || len(d.specifiers) == 0 || !r.rules.hasGenerics {
		return false
	}
	return slices.ContainsFunc(r.within(d.rest[0]).SplitAtCommas(), isValue)
}

func (r *tokenReader) cppTemplateParameters(parameters []phrase) {
	for _, parameter := range parameters {
		head, initial := cut(parameter, "=")
		if len(head) > 1 && r.isName(head.Last()) {
			r.declare(facts.KindTypeParam, r.take(head.Last()), unknown)
			r.typeOf(head[:len(head)-1])
		}
		r.expression(initial)
	}
}

// cppNamespace returns the length of a namespace, or of an alias for one. What is in an inline namespace or in one
// without a name is declared in the namespace around it.
func (r *tokenReader) cppNamespace(rest phrase) int {
	length := rest.Index("{", ";") + 1
	statement := rest.UpTo(length)
	names := statement.From(statement.Index("namespace") + 1)
	r.takeAll(statement[:len(statement)-len(names)])
	if names.At(1).Is("=") {
		r.importAs(r.take(names[0]), func() expr { return r.cppPath(names[2:]) })
		return length
	}
	outer, wasPrivate := r.parent, r.isPrivate
	r.isPrivate = wasPrivate || len(names) == 1
	for _, name := range names {
		if r.isName(name) && !rest[0].Is("inline") {
			r.parent = r.declare(facts.KindNamespace, r.take(name), unknown)
		}
	}
	r.takeAll(names)
	r.declarations(r.within(statement.Last()))
	r.parent, r.isPrivate = outer, wasPrivate
	return length
}

// cppPath reads the name in a "using", which may be that of anything.
func (r *tokenReader) cppPath(path phrase) expr {
	path = path[:path.Index(";")]
	if path.At(0).Is("typename") {
		path = path[1:]
	}
	return r.expression(path)
}

func (r *tokenReader) cppUsing(statement phrase, generics func()) {
	r.take(statement[0])
	switch {
	case statement.At(2).Is("="):
		r.alias(statement[1], generics, r.typed(statement[3:]))
	case statement.At(1).Is("namespace", "enum"):
		imported := r.importing(func() expr { return r.cppPath(statement[2:]) })
		// Its names hide none, so it may as well count for the whole namespace.
		r.declareIn(r.enclosing(facts.KindNamespace), facts.KindWildcard, word{offset: statement[0].Start}, imported)
	case len(statement) > 3 && statement.Last().Text != statement.At(len(statement)-3).Text:
		r.importAs(r.take(statement.Last()), func() expr { return r.cppPath(statement[1:]) })
	default:
		r.importing(func() expr { return r.cppPath(statement[1:]) }) // It inherits constructors.
	}
}

// definedTypeAt returns the index of the keyword in "typedef struct cart {…}", or -1 if no type is defined.
func definedTypeAt(statement phrase) int {
	keyword := 0
	for isWord(statement.At(keyword)) && !statement[keyword].Is("struct", "union", "enum", "class") {
		keyword++
	}
	if !isWord(statement.At(keyword)) {
		return -1
	}
	head := statement[keyword:]
	end := indexOutsideAngles(head, "{", ":", "(", "=", ";", "*", "[")
	if head.At(end).Is("{") || head.At(end).Is(":") && head.Has("{") {
		return keyword
	}
	return -1
}

// cTypeDefinition reads a struct, a union, a class or an enum, and the names that are declared after it.
func (r *tokenReader) cTypeDefinition(statement phrase, generics func()) {
	keyword := definedTypeAt(statement)
	body := statement.Index("{")
	head, bases := cut(statement[keyword+1:body], ":")
	declarators := statement[body+1:]
	isEnum := statement[keyword].Is("enum")
	isScoped := head.At(0).Is("class", "struct")
	if isScoped {
		head = head[1:]
	}
	if head.Last().Is("final") {
		r.take(head.Last())
		head = head[:len(head)-1]
	}
	r.take(statement[keyword])
	members := func() { r.declarations(r.within(statement[body])) }
	if isEnum {
		members = func() { r.cEnumerators(statement[body]) }
	}
	if len(head) == 0 && len(declarators) == 0 {
		members() // They belong to what is around them.
		return
	}
	var id declID
	r.inQualifier(head, func(name word) {
		if len(head) == 0 {
			name = word{text: unnamedCode, offset: statement[body].Start}
		}
		id = r.owner(facts.KindType, name, unknown, func(id declID) {
			r.cTypeHead(id, generics, bases)
			if isScoped || !isEnum {
				members()
			}
		})
	})
	if isEnum && !isScoped {
		members()
	}
	if len(declarators) > 0 {
		r.cVariables(slices.Concat(statement[:keyword], someCType(), declarators), r.instance(r.ref(id)))
	}
}

func (r *tokenReader) cTypeHead(id declID, generics func(), bases phrase) {
	if generics != nil {
		generics()
	}
	r.setBases(id, bases)
}

func (r *tokenReader) cEnumerators(braces tokens.Token) {
	for _, item := range r.within(braces).SplitAtCommas() {
		if len(item) == 1 || !item[1].Is("(") {
			r.holder(item[0], unknown, facts.Static)
			item = item[1:]
		}
		r.expression(item)
	}
}

// inQualifier calls a function with the last part of a name. For "Cart::total", it does so in an extension of Cart.
func (r *tokenReader) inQualifier(qualified phrase, declare func(name word)) {
	start := 0
	for i := 0; i < len(qualified) && !qualified[i].Is("operator"); i = max(i+1, qualified.AfterAngles(i)) {
		if qualified[i].Is("::") {
			start = i + 1
		}
	}
	last := qualified[start:]
	name := r.take(last.At(0))
	switch {
	case last.At(0).Is("~"):
		name.text += r.take(last.At(1)).text
	case last.At(0).Is("operator") && len(last) > 1:
		name.text = unnamedCode // Its uses do not have its name.
		if last[1].Is("->", "*") && len(last) == 2 {
			name.text = facts.PointeeName
		}
		r.typeOf(last[1:])
	case last.At(1).Is("<"):
		r.typeArguments(last.UpTo(len(last) - 1).From(2))
	}
	if start <= 1 {
		declare(name)
		return
	}
	r.extension(qualified[0], r.typeOf(qualified[:start-1]), func(declID) { declare(name) })
}

func (r *tokenReader) cFunction(statement phrase, d declarator, generics func()) {
	hasBody := statement.Last().Is("{")
	hasType := slices.ContainsFunc(d.specifiers, func(t tokens.Token) bool { return !isCQualifier(t) })
	isConstructor := !hasType && r.namesClass(d.name)
	isInCapitals := strings.ToUpper(d.name[0].Text) == d.name[0].Text
	isMacro := !hasType && !isConstructor && len(d.name) == 1 && (!hasBody || isInCapitals)
	switch {
	case isMacro && hasBody && len(d.specifiers) == 0:
		r.cMacroFunction(statement)
		return
	case isMacro:
		r.expression(statement)
		return
	}
	f := routine{kind: facts.KindFunction, flags: r.cLinkage(d.specifiers), generics: generics}
	f.parameters = r.cParameters(d.rest[0])
	after, initializers := cut(d.rest[1:], ":", "{")
	f.result = func() expr { return r.cResult(d.specifiers, after) }
	if isConstructor {
		f.kind = facts.KindConstructor
	}
	if hasBody {
		f.body = func() {
			r.expression(initializers.UpTo(len(initializers) - 1))
			r.statements(r.within(statement.Last()))
		}
	}
	r.cDeclareFunction(d, f)
}

func (r *tokenReader) cDeclareFunction(d declarator, f routine) {
	outer := r.parent
	if d.specifiers.Has("friend") && f.body == nil {
		r.use(r.take(d.name.Last()), r.name(d.name.Last().Text))
		r.lambda(d.name[0], f.parameters, func() { f.result() })
		return
	}
	r.inQualifier(d.name, func(name word) {
		f.name = name
		id := r.routine(f)
		if r.parent != outer {
			r.decl(id).Optional = int32(len(f.parameters)) // Only its prototype has the default values.
		}
		if d.specifiers.Has("friend") {
			r.declareIn(r.decl(outer).Parent, facts.KindAlias, name, r.ref(id)) // It belongs to the namespace.
		}
	})
}

// namesClass reports whether the name of a function is that of its class.
func (r *tokenReader) namesClass(name phrase) bool {
	last := name.Last().Text
	if len(name) == 1 {
		return r.inType() && r.parentName() == last
	}
	return name.At(len(name)-2).Is("::") && name[:len(name)-1].Has(last)
}

// cResult reads the type of a function's result, which may follow its parameters.
func (r *tokenReader) cResult(specifiers, afterParameters phrase) expr {
	for _, t := range afterParameters {
		if t.Is("override", "final") {
			r.take(t)
		}
	}
	result := r.typeOf(specifiers)
	if _, trailing := cut(afterParameters, "->"); len(trailing) > 0 {
		return r.typeOf(trailing[:trailing.Index("=", "requires", "override", "final")])
	}
	return result
}
