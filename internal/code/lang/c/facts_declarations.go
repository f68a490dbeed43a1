package c

// This file reads what a file, a namespace or a class of C or C++ declares. A method that is defined outside its class
// is the one member of an extension.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func (r *reader) declaration(rest phrase) int {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("{"):
		r.Block(first)
		return 1
	case first.Is("public", "private", "protected", "signals", "slots") && (second.Is(":") || rest.At(2).Is(":")):
		length := rest.Index(":") + 1
		r.TakeAll(rest[:length])
		return length
	case first.Is("extern") && second.Kind == tokens.Literal:
		if !rest.At(2).Is("{") {
			return 2
		}
		r.Declarations(r.Within(rest[2]))
		return 3
	case first.Is("namespace"), first.Is("inline") && second.Is("namespace"):
		return r.namespace(rest)
	case !first.IsWord() && !first.Is("~", "::"):
		return 1
	}
	statement := rest.UpTo(declarationLength(rest))
	r.wholeDeclaration(statement)
	return len(statement)
}

// declarationLength ends a declaration with a semicolon, or with the body of a function.
func declarationLength(rest phrase) int {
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
			isValue := hasInitializers && (before.IsWord() || before.Is(">"))
			if hasParameters && !isValue && definedTypeAt(rest[start:i+1]) < 0 {
				return i + 1
			}
		}
	}
	return len(rest)
}

func (r *reader) wholeDeclaration(statement phrase) {
	statement = statement.TrimSuffix(";")
	var templates []phrase
	for statement.At(0).Is("template") && statement.AfterAngles(1) > 1 {
		end := statement.AfterAngles(1)
		r.Take(statement[0])
		templates = append(templates, statement[2:end-1].SplitAtCommas()...)
		statement = statement[end:]
	}
	generics := func() { r.templateParameters(templates) }
	d := r.declarator(statement)
	switch {
	case statement.At(0).Is("using"):
		r.using(statement, generics)
	case definedTypeAt(statement) >= 0:
		r.typeDefinition(statement, generics)
	case len(d.name) == 0 && len(d.rest) == 0:
		r.OfType(statement) // It only announces a type.
	case len(d.name) == 0:
		r.Expression(statement)
	case d.isFunction() && !d.specifiers.Has("typedef") && !r.holdsValues(d):
		r.functionDeclaration(statement, d, generics)
	default:
		r.variables(statement, r.OfType(d.specifiers))
	}
}

// holdsValues tells the variable "Cart cart(1);" from a prototype.
func (r *reader) holdsValues(d declarator) bool {
	isValue := func(item phrase) bool { return !item[0].IsWord() && !item[0].Is("...", "::", "[", "(") }
	if len(d.rest) > 1 || len(d.specifiers) == 0 || !r.isCpp {
		return false
	}
	return slices.ContainsFunc(r.Within(d.rest[0]).SplitAtCommas(), isValue)
}

func (r *reader) templateParameters(parameters []phrase) {
	for _, parameter := range parameters {
		head, initial := parameter.Cut("=")
		if len(head) > 1 && r.IsName(head.Last()) {
			r.Declare(facts.KindTypeParam, r.Take(head.Last()), unknown)
			r.OfType(head[:len(head)-1])
		}
		r.Expression(initial)
	}
}

// namespace returns the length of a namespace, or of an alias for one. What is in an inline namespace or in one
// without a name is declared in the namespace around it.
func (r *reader) namespace(rest phrase) int {
	length := rest.Index("{", ";") + 1
	statement := rest.UpTo(length)
	names := statement.From(statement.Index("namespace") + 1)
	r.TakeAll(statement[:len(statement)-len(names)])
	if names.At(1).Is("=") {
		r.ImportAs(r.Take(names[0]), func() expr { return r.usingPath(names[2:]) })
		return length
	}
	outer, wasPrivate := r.Parent, r.IsPrivate
	r.IsPrivate = wasPrivate || len(names) == 1
	for _, name := range names {
		if r.IsName(name) && !rest[0].Is("inline") {
			r.Parent = r.Declare(facts.KindNamespace, r.Take(name), unknown)
		}
	}
	r.TakeAll(names)
	r.Declarations(r.Within(statement.Last()))
	r.Parent, r.IsPrivate = outer, wasPrivate
	return length
}

// usingPath reads the name in a "using", which may be that of anything.
func (r *reader) usingPath(path phrase) expr {
	path = path[:path.Index(";")]
	if path.At(0).Is("typename") {
		path = path[1:]
	}
	return r.Expression(path)
}

func (r *reader) using(statement phrase, generics func()) {
	r.Take(statement[0])
	switch {
	case statement.At(2).Is("="):
		r.TypeAlias(statement[1], generics, r.ReadingType(statement[3:]))
	case statement.At(1).Is("namespace", "enum"):
		imported := r.Importing(func() expr { return r.usingPath(statement[2:]) })
		// Its names hide none, so it may as well count for the whole namespace.
		namespace := r.Enclosing(facts.KindNamespace)
		r.DeclareIn(namespace, facts.KindWildcard, extract.Word{Offset: statement[0].Start}, imported)
	case len(statement) > 3 && statement.Last().Text != statement.At(len(statement)-3).Text:
		r.ImportAs(r.Take(statement.Last()), func() expr { return r.usingPath(statement[1:]) })
	default:
		r.Importing(func() expr { return r.usingPath(statement[1:]) }) // It inherits constructors.
	}
}

// definedTypeAt returns the index of the keyword in "typedef struct cart {…}", or -1 if no type is defined.
func definedTypeAt(statement phrase) int {
	keyword := 0
	for statement.At(keyword).IsWord() && !statement[keyword].Is("struct", "union", "enum", "class") {
		keyword++
	}
	if !statement.At(keyword).IsWord() {
		return -1
	}
	head := statement[keyword:]
	end := head.IndexOutsideAngles("{", ":", "(", "=", ";", "*", "[")
	if head.At(end).Is("{") || head.At(end).Is(":") && head.Has("{") {
		return keyword
	}
	return -1
}

// typeDefinition reads a struct, a union, a class or an enum, and the names that are declared after it.
func (r *reader) typeDefinition(statement phrase, generics func()) {
	keyword := definedTypeAt(statement)
	body := statement.Index("{")
	head, bases := statement[keyword+1 : body].Cut(":")
	declarators := statement[body+1:]
	isEnum := statement[keyword].Is("enum")
	isScoped := head.At(0).Is("class", "struct")
	if isScoped {
		head = head[1:]
	}
	if head.Last().Is("final") {
		r.Take(head.Last())
		head = head[:len(head)-1]
	}
	r.Take(statement[keyword])
	members := func() { r.Declarations(r.Within(statement[body])) }
	if isEnum {
		members = func() { r.enumerators(statement[body]) }
	}
	if len(head) == 0 && len(declarators) == 0 {
		members() // They belong to what is around them.
		return
	}
	var id facts.DeclID
	r.inQualifier(head, func(name extract.Word) {
		if len(head) == 0 {
			name = extract.Word{Text: extract.UnnamedCode, Offset: statement[body].Start}
		}
		id = r.Class(facts.KindType, name, unknown, func(id facts.DeclID) {
			r.typeHead(id, generics, bases)
			if isScoped || !isEnum {
				members()
			}
		})
	})
	if isEnum && !isScoped {
		members()
	}
	if len(declarators) > 0 {
		r.variables(slices.Concat(statement[:keyword], someType(), declarators), r.Instance(r.Ref(id)))
	}
}

func (r *reader) typeHead(id facts.DeclID, generics func(), bases phrase) {
	if generics != nil {
		generics()
	}
	r.SetBases(id, bases)
}

func (r *reader) enumerators(braces tokens.Token) {
	for _, item := range r.Within(braces).SplitAtCommas() {
		if len(item) == 1 || !item[1].Is("(") {
			r.DeclareVariable(item[0], unknown, facts.Static)
			item = item[1:]
		}
		r.Expression(item)
	}
}

// inQualifier calls a function with the last part of a name. For "Cart::total", it does so in an extension of Cart.
func (r *reader) inQualifier(qualified phrase, declare func(name extract.Word)) {
	start := 0
	for i := 0; i < len(qualified) && !qualified[i].Is("operator"); i = max(i+1, qualified.AfterAngles(i)) {
		if qualified[i].Is("::") {
			start = i + 1
		}
	}
	last := qualified[start:]
	name := r.Take(last.At(0))
	switch {
	case last.At(0).Is("~"):
		name.Text += r.Take(last.At(1)).Text
	case last.At(0).Is("operator") && len(last) > 1:
		name.Text = extract.UnnamedCode // Its uses do not have its name.
		if last[1].Is("->", "*") && len(last) == 2 {
			name.Text = facts.PointeeName
		}
		r.OfType(last[1:])
	case last.At(1).Is("<"):
		r.TypeArguments(last.UpTo(len(last) - 1).From(2))
	}
	if start <= 1 {
		declare(name)
		return
	}
	r.Extension(qualified[0], r.OfType(qualified[:start-1]), func(facts.DeclID) { declare(name) })
}

func (r *reader) functionDeclaration(statement phrase, d declarator, generics func()) {
	hasBody := statement.Last().Is("{")
	hasType := slices.ContainsFunc(d.specifiers, func(t tokens.Token) bool { return !isQualifier(t) })
	isConstructor := !hasType && r.namesClass(d.name)
	isInCapitals := strings.ToUpper(d.name[0].Text) == d.name[0].Text
	isMacro := !hasType && !isConstructor && len(d.name) == 1 && (!hasBody || isInCapitals)
	switch {
	case isMacro && hasBody && len(d.specifiers) == 0:
		r.macroFunction(statement)
		return
	case isMacro:
		r.Expression(statement)
		return
	}
	f := lexical.Function{Kind: facts.KindFunction, Flags: r.linkage(d.specifiers), TypeParameters: generics}
	f.Parameters = r.parameters(d.rest[0])
	after, initializers := d.rest[1:].Cut(":", "{")
	f.Result = func() expr { return r.result(d.specifiers, after) }
	if isConstructor {
		f.Kind = facts.KindConstructor
	}
	if hasBody {
		f.Body = func() {
			r.Expression(initializers.UpTo(len(initializers) - 1))
			r.Statements(r.Within(statement.Last()))
		}
	}
	r.declareFunction(d, f)
}

func (r *reader) declareFunction(d declarator, f lexical.Function) {
	outer := r.Parent
	if d.specifiers.Has("friend") && f.Body == nil {
		r.Use(r.Take(d.name.Last()), r.Name(d.name.Last().Text))
		r.Lambda(d.name[0], f.Parameters, func() { f.Result() })
		return
	}
	r.inQualifier(d.name, func(name extract.Word) {
		f.Name = name
		id := r.Function(f)
		if r.Parent != outer {
			r.Decl(id).Optional = int32(len(f.Parameters)) // Only its prototype has the default values.
		}
		if d.specifiers.Has("friend") {
			r.DeclareIn(r.Decl(outer).Parent, facts.KindAlias, name, r.Ref(id)) // It belongs to the namespace.
		}
	})
}

// namesClass reports whether the name of a function is that of its class.
func (r *reader) namesClass(name phrase) bool {
	last := name.Last().Text
	if len(name) == 1 {
		return r.InType() && r.ParentName() == last
	}
	return name.At(len(name)-2).Is("::") && name[:len(name)-1].Has(last)
}

// result reads the type of a function's result, which may follow its parameters.
func (r *reader) result(specifiers, afterParameters phrase) expr {
	for _, t := range afterParameters {
		if t.Is("override", "final") {
			r.Take(t)
		}
	}
	result := r.OfType(specifiers)
	if _, trailing := afterParameters.Cut("->"); len(trailing) > 0 {
		return r.OfType(trailing[:trailing.Index("=", "requires", "override", "final")])
	}
	return result
}
