package swift

// This file reads the declarations and the types of Swift. An optional is taken for what it wraps.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

const keywords = "as associatedtype async await break case catch class continue default defer deinit do else enum " +
	"extension fallthrough false for func guard if import in inout is let nil protocol repeat " +
	"rethrows return self static struct subscript super switch throw throws true try typealias var " +
	"where while _"

// reader adds the forms of Swift to the shared reader.
type reader struct{ *lexical.Reader }

func factRules(shared *lexical.Reader) *lexical.Rules {
	r := &reader{Reader: shared}
	return &lexical.Rules{
		Keywords:    keywords,
		LongMarks:   strings.Fields("... ..< -> == != <= >= << && || ?? += -= *= /="),
		Dots:        []string{"."},
		Qualifier:   ".",
		Self:        "self",
		LabelEnd:    ":",
		HasGenerics: true,
		HasLabels:   true,
		Declaration: r.statement,
		Statement:   r.statement,
		Operand:     r.ownOperand,
		Suffix:      r.ownSuffix,
		OfType:      r.writtenType,
		Directive:   func(line phrase) { r.TakeAll(line) },
	}
}

func (r *reader) statement(rest phrase) int {
	start := min(modifiersLength(rest), len(rest))
	modifiers := rest[:start]
	r.Modifiers(modifiers)
	rest = rest[start:]
	switch {
	case len(rest) == 0, rest[0].Is(";"):
		return start + 1
	case rest[0].Is("case", "default") && !r.InType():
		return start + r.switchCase(rest)
	}
	length := statementLength(rest, goesOnInCode)
	wasPrivate := r.IsPrivate
	r.IsPrivate = isPrivate(modifiers) || wasPrivate && r.Decl(r.Parent).Kind == facts.KindExtension
	r.Decorated(modifiers, func() { r.wholeStatement(rest[:length].TrimSuffix(";")) })
	r.IsPrivate = wasPrivate
	return start + length
}

func isPrivate(modifiers phrase) bool {
	i := modifiers.Index("private", "fileprivate")
	return i < len(modifiers) && !modifiers.At(i+1).Is("(")
}

func (r *reader) wholeStatement(statement phrase) {
	keyword, rest := statement[0], statement[1:]
	switch {
	case keyword.Is("import"):
		r.TakeAll(statement)
	case declaresType(statement):
		r.Take(keyword)
		r.typeDeclaration(keyword, rest)
	case keyword.Is("func"):
		r.functionDeclaration(facts.KindFunction, rest)
	case keyword.Is("init") && r.InType():
		r.functionDeclaration(facts.KindConstructor, statement)
	case keyword.Is("subscript", "deinit"):
		r.functionDeclaration(facts.KindFunction, statement)
	case keyword.Is("typealias"):
		head, definition := rest.Cut("=")
		typeParameters := func() { r.TypeParameters(head.From(1).InAngles(), ":") }
		r.TypeAlias(head.At(0), typeParameters, r.ReadingType(definition))
	case keyword.Is("associatedtype"):
		head, initial := rest[:rest.Index("where")].Cut("=")
		r.TypeParameters(head, ":")
		r.OfType(initial)
	case keyword.Is("var", "let"):
		r.variables(rest)
	case keyword.Is("case"):
		r.enumCases(rest)
	default:
		r.Expression(statement)
	}
}

// declaresType reports whether a statement declares a type or an extension. The word "actor" may also be a name.
func declaresType(statement phrase) bool {
	isType := statement[0].Is("class", "struct", "enum", "protocol", "actor") && statement.At(1).IsWord()
	return (isType || statement[0].Is("extension")) && statement.Last().Is("{")
}

func (r *reader) typeDeclaration(keyword tokens.Token, rest phrase) {
	head, constraints := rest[:len(rest)-1].Cut("where")
	name, bases := head.Cut(":")
	read := func(id facts.DeclID) {
		r.Locals.Declare("Self", r.Self(id), true)
		r.constraints(constraints)
		r.SetBases(id, bases)
		r.Declarations(r.Within(rest.Last()))
	}
	kind := facts.KindType
	switch {
	case keyword.Is("extension"):
		r.Extension(rest[0], r.OfType(name), read)
		return
	case keyword.Is("protocol"):
		kind = facts.KindInterface
	}
	r.Class(kind, r.Take(rest[0]), unknown, func(id facts.DeclID) {
		if kind == facts.KindType {
			r.TypeParameters(name.From(1).InAngles(), ":")
		}
		read(id)
	})
}

func (r *reader) constraints(constraints phrase) {
	for _, constraint := range constraints.SplitAtCommas() {
		left, right := constraint.Cut(":", "==")
		r.OfType(left)
		r.OfType(right)
	}
}

// functionDeclaration reads a function from its name on.
func (r *reader) functionDeclaration(kind facts.Kind, rest phrase) {
	f := lexical.Function{Kind: kind, Name: r.Take(rest.At(0))}
	isNamed := r.IsName(rest.At(0))
	if !isNamed {
		f.Name.Text = extract.UnnamedCode // The uses of an operator or a subscript do not have its name.
	}
	head := rest
	if body := rest.Last(); body.Is("{") {
		head = rest[:len(rest)-1]
		f.Body = func() { r.accessors(body) }
	}
	start := head.Index("(")
	if angle := head.UpTo(start).From(1); angle.Last().Is(">") {
		f.TypeParameters = func() { r.TypeParameters(angle.From(angle.Index("<")).InAngles(), ":") }
	}
	f.Parameters = r.parameters(head.At(start))
	signature, constraints := head.From(start + 1).Cut("where")
	_, result := signature.Cut("->")
	f.Result = func() expr {
		r.constraints(constraints)
		return r.OfType(result)
	}
	r.Function(f)
}

func (r *reader) parameters(group tokens.Token) []lexical.Parameter {
	var parameters []lexical.Parameter
	for _, item := range r.Within(group).SplitAtCommas() {
		for item.At(0).Is("@") {
			length := item.AfterAnnotation(0)
			r.Modifiers(item.UpTo(length))
			item = item.From(length)
		}
		names, written := item.Cut(":")
		written, initial := written.Cut("=")
		parameters = append(parameters, lexical.Parameter{
			Name: names.Last(), Label: r.Take(names.At(0)).Text, Value: r.ReadingType(written), Initial: initial,
			IsVariadic: written.Last().Is("..."),
		})
	}
	return parameters
}

// accessors reads the body of a function, or that of a property with its "get", "set" and the like.
func (r *reader) accessors(braces tokens.Token) {
	list := r.Within(braces)
	first := list.From(modifiersLength(list))
	isBody := first.At(1).Is("(") && !first.At(2).Is("{") || first.At(1).Kind == tokens.Mark
	if isBody || !first.At(0).Is("get", "set", "willSet", "didSet", "_read", "_modify") {
		r.Statements(list)
		return
	}
	r.Locals.Declare("newValue", unknown, true)
	r.Locals.Declare("oldValue", unknown, true)
	for _, t := range list {
		switch {
		case t.Is("{"):
			r.Block(t)
		case t.Is("("):
			r.DeclareLocal(r.Within(t).At(0), unknown)
		default:
			r.Take(t)
		}
	}
}

func (r *reader) variables(rest phrase) {
	parts := rest.SplitAtCommas()
	for _, part := range parts {
		head, initial := part.Cut("=")
		if len(initial) == 0 && head.Last().Is("{") {
			r.computed(head)
			continue
		}
		if last := initial.Last(); last.Is("{") && r.Within(last).At(0).Is("willSet", "didSet") {
			r.LocalCode(last, func() { r.accessors(last) })
			initial = initial[:len(initial)-1]
		}
		name, written := head.Cut(":")
		value := r.Expression(initial)
		if len(written) > 0 {
			value = r.OfType(written)
		}
		if name.At(0).Is("(") {
			r.BindAll(name)
		} else {
			r.DeclareVariable(name.At(0), value, 0)
		}
	}
}

// computed reads "total: Int {…}".
func (r *reader) computed(head phrase) {
	body := head.Last()
	_, written := head[:len(head)-1].Cut(":")
	f := lexical.Function{Kind: facts.KindFunction, Flags: facts.Getter, Name: r.Take(head[0])}
	f.Result = r.ReadingType(written)
	if r.Decl(r.Parent).Kind == facts.KindInterface {
		r.TakeAll(r.Within(body))
	} else {
		f.Body = func() { r.accessors(body) }
	}
	r.Function(f)
}

func (r *reader) enumCases(rest phrase) {
	for _, item := range rest.SplitAtCommas() {
		r.DeclareVariable(item[0], r.Instance(r.Ref(r.Parent)), facts.Static)
		if item.At(1).Is("(") {
			r.OfType(item[1:2])
		} else {
			r.Expression(item[1:])
		}
	}
}

func (r *reader) writtenType(written phrase) expr {
	first := written[0]
	switch {
	case first.Is("@"):
		r.Take(written.At(1))
		return r.OfType(written.From(2))
	case len(written) > 1 && first.Is("some", "any", "inout", "borrowing", "consuming", "sending", "each", "~"):
		r.Take(first)
		return r.OfType(written[1:])
	case written.Last().Is("?", "!", "??", "..."):
		return r.OfType(written[:len(written)-1])
	case written.Last().Is("Type", "Protocol") && written.At(len(written)-2).Is("."):
		r.Take(written.Last())
		return r.OfType(written[:len(written)-2])
	}
	if operator := written.IndexOutsideAngles("&", "->"); operator < len(written) {
		either := r.Either(r.OfType(written[:operator]), r.OfType(written[operator+1:]))
		if written[operator].Is("&") {
			return either
		}
		return unknown
	}
	return r.plainType(written)
}

func (r *reader) plainType(written phrase) expr {
	first := written[0]
	switch {
	case first.Is("Self") && len(written) == 1:
		r.Take(first)
		return r.Builtin("Self")
	case first.Is("["):
		key, value := r.Within(first).Cut(":")
		if len(value) > 0 {
			return r.Builtin("Dictionary", r.OfType(key), r.OfType(value))
		}
		return r.Builtin("Array", r.OfType(key))
	case first.Is("("):
		var values []expr
		for _, item := range r.Within(first).SplitAtCommas() {
			item, initial := item.Cut("=")
			r.Expression(initial)
			if colon := item.Index(":"); colon < len(item) {
				r.TakeAll(item[:colon])
				item = item[colon+1:]
			}
			values = append(values, r.OfType(item))
		}
		if len(values) == 1 {
			return values[0]
		}
		return unknown
	}
	value, _ := r.NamedType(written)
	return value
}
