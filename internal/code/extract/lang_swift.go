package extract

// This file reads the declarations and the types of Swift. An optional is taken for what it wraps.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// Swift returns the rules of Swift.
func Swift() *TokenRules {
	return &TokenRules{
		keywords: wordSet("as associatedtype async await break case catch class continue default defer deinit do " +
			"else enum extension fallthrough false for func guard if import in inout is let nil protocol " +
			"repeat rethrows return self static struct subscript super switch throw throws true try " +
			"typealias var where while _"),
		longMarks:   strings.Fields("... ..< -> == != <= >= << && || ?? += -= *= /="),
		dots:        []string{"."},
		qualifier:   ".",
		self:        "self",
		labelEnd:    ":",
		hasGenerics: true,
		hasLabels:   true,
		declaration: swiftStatement,
		statement:   swiftStatement,
		operand:     swiftOperand,
		suffix:      swiftSuffix,
		typeOf:      swiftType,
		directive:   func(r *tokenReader, line phrase) { r.takeAll(line) },
	}
}

// swiftModifiersLength returns the number of tokens in the attributes and the modifiers that start a statement.
func swiftModifiersLength(statement phrase) int {
	for i := 0; ; i++ {
		switch t := statement.At(i); {
		case t.Is("@"):
			i += annotationLength(statement[i:]) - 1
		case t.Is("private", "fileprivate", "internal", "public", "unowned") && statement.At(i+1).Is("("):
			i++
		case t.Is("class") && statement.At(i+1).Is("func", "var", "let", "subscript", "final", "override", "public"):
		case !isWord(statement.At(i+1)) && !statement.At(i+1).Is("@"):
			return i
		case !t.Is("public", "private", "fileprivate", "internal", "package", "open", "static", "final", "override",
			"required", "convenience", "mutating", "nonmutating", "lazy", "weak", "unowned", "dynamic", "optional",
			"indirect", "nonisolated", "distributed", "prefix", "postfix", "infix", "consuming", "borrowing", "async"):
			return i
		}
	}
}

// swiftStatementEnd ends a statement with its line, unless either side of the line's end shows that it goes on.
func swiftStatementEnd(rest phrase) int {
	for i := 1; i < len(rest); i++ {
		before, t := rest[i-1], rest[i]
		if t.Is(";") {
			return i
		}
		if !t.StartsLine {
			continue
		}
		isPostfix := before.Is("?", "!", ">", "...") && rest.Touches(i-1)
		wantsMore := before.Kind == tokens.Mark && !isPostfix || before.Is("where", "if", "guard", "while", "in", "try")
		continues := t.Kind == tokens.Mark && !t.Is("@", "#") || t.Is("{", "else", "where", "throws", "rethrows", "as")
		if !wantsMore && !continues {
			return i
		}
	}
	return len(rest)
}

func swiftStatement(r *tokenReader, rest phrase) int {
	start := min(swiftModifiersLength(rest), len(rest))
	modifiers := rest[:start]
	r.modifiers(modifiers)
	rest = rest[start:]
	switch {
	case len(rest) == 0, rest[0].Is(";"):
		return start + 1
	case rest[0].Is("case", "default") && !r.inType():
		return start + r.swiftCase(rest)
	}
	statement := rest[:swiftStatementEnd(rest)]
	wasPrivate := r.isPrivate
	r.isPrivate = isSwiftPrivate(modifiers) || wasPrivate && r.decl(r.parent).Kind == facts.KindExtension
	r.swiftDeclare(statement)
	r.isPrivate = wasPrivate
	return start + len(statement)
}

func isSwiftPrivate(modifiers phrase) bool {
	i := modifiers.Index("private", "fileprivate")
	return i < len(modifiers) && !modifiers.At(i+1).Is("(")
}

func (r *tokenReader) swiftDeclare(statement phrase) {
	keyword, rest := statement[0], statement[1:]
	switch {
	case keyword.Is("import"):
		r.takeAll(statement)
	case isSwiftOwner(statement):
		r.take(keyword)
		r.swiftOwner(keyword, rest)
	case keyword.Is("func"):
		r.swiftFunction(facts.KindFunction, rest)
	case keyword.Is("init") && r.inType():
		r.swiftFunction(facts.KindConstructor, statement)
	case keyword.Is("subscript", "deinit"):
		r.swiftFunction(facts.KindFunction, statement)
	case keyword.Is("typealias"):
		head, definition := cut(rest, "=")
		r.alias(head.At(0), func() { r.genericParameters(inAngles(head.From(1)), ":") }, r.typed(definition))
	case keyword.Is("associatedtype"):
		head, initial := cut(rest[:rest.Index("where")], "=")
		r.genericParameters(head, ":")
		r.typeOf(initial)
	case keyword.Is("var", "let"):
		r.swiftVariables(rest)
	case keyword.Is("case"):
		r.swiftEnumCases(rest)
	default:
		r.expression(statement)
	}
}

// isSwiftOwner reports whether a statement declares a type or an extension. The word "actor" may also be a name.
func isSwiftOwner(statement phrase) bool {
	isType := statement[0].Is("class", "struct", "enum", "protocol", "actor") && isWord(statement.At(1))
	return (isType || statement[0].Is("extension")) && statement.Last().Is("{")
}

func (r *tokenReader) swiftOwner(keyword tokens.Token, rest phrase) {
	head, constraints := cut(rest[:len(rest)-1], "where")
	name, bases := cut(head, ":")
	read := func(id declID) {
		r.locals.declare("Self", r.self(id), true)
		r.swiftConstraints(constraints)
		r.setBases(id, bases)
		r.declarations(r.within(rest.Last()))
	}
	kind := facts.KindType
	switch {
	case keyword.Is("extension"):
		r.extension(rest[0], r.typeOf(name), read)
		return
	case keyword.Is("protocol"):
		kind = facts.KindInterface
	}
	r.owner(kind, r.take(rest[0]), unknown, func(id declID) {
		if kind == facts.KindType {
			r.genericParameters(inAngles(name.From(1)), ":")
		}
		read(id)
	})
}

func (r *tokenReader) swiftConstraints(constraints phrase) {
	for _, constraint := range constraints.SplitAtCommas() {
		left, right := cut(constraint, ":", "==")
		r.typeOf(left)
		r.typeOf(right)
	}
}

// swiftFunction reads a function from its name on.
func (r *tokenReader) swiftFunction(kind facts.Kind, rest phrase) {
	f := routine{kind: kind, name: r.take(rest.At(0))}
	isNamed := r.isName(rest.At(0))
	if !isNamed {
		f.name.text = unnamedCode // The uses of an operator or a subscript do not have its name.
	}
	head := rest
	if body := rest.Last(); body.Is("{") {
		head = rest[:len(rest)-1]
		f.body = func() { r.swiftAccessors(body) }
	}
	start := head.Index("(")
	if angle := head.UpTo(start).From(1); angle.Last().Is(">") {
		f.generics = func() { r.genericParameters(inAngles(angle.From(angle.Index("<"))), ":") }
	}
	f.parameters = r.swiftParameters(head.At(start))
	signature, constraints := cut(head.From(start+1), "where")
	_, result := cut(signature, "->")
	f.result = func() expr {
		r.swiftConstraints(constraints)
		return r.typeOf(result)
	}
	r.routine(f)
}

func (r *tokenReader) swiftParameters(group tokens.Token) []input {
	var parameters []input
	for _, item := range r.within(group).SplitAtCommas() {
		for item.At(0).Is("@") {
			length := annotationLength(item)
			r.modifiers(item.UpTo(length))
			item = item.From(length)
		}
		names, written := cut(item, ":")
		written, initial := cut(written, "=")
		parameters = append(parameters, input{
			name: names.Last(), label: r.take(names.At(0)).text, value: r.typed(written), initial: initial,
			isVariadic: written.Last().Is("..."),
		})
	}
	return parameters
}

// swiftAccessors reads the body of a function, or that of a property with its "get", "set" and the like.
func (r *tokenReader) swiftAccessors(braces tokens.Token) {
	list := r.within(braces)
	first := list.From(swiftModifiersLength(list))
	isBody := first.At(1).Is("(") && !first.At(2).Is("{") || first.At(1).Kind == tokens.Mark
	if isBody || !first.At(0).Is("get", "set", "willSet", "didSet", "_read", "_modify") {
		r.statements(list)
		return
	}
	r.locals.declare("newValue", unknown, true)
	r.locals.declare("oldValue", unknown, true)
	for _, t := range list {
		switch {
		case t.Is("{"):
			r.block(t)
		case t.Is("("):
			r.local(r.within(t).At(0), unknown)
		default:
			r.take(t)
		}
	}
}

func (r *tokenReader) swiftVariables(rest phrase) {
	parts := rest.SplitAtCommas()
	for _, part := range parts {
		head, initial := cut(part, "=")
		if len(initial) == 0 && head.Last().Is("{") {
			r.swiftComputed(head)
			continue
		}
		if last := initial.Last(); last.Is("{") && r.within(last).At(0).Is("willSet", "didSet") {
			r.localCode(last, func() { r.swiftAccessors(last) })
			initial = initial[:len(initial)-1]
		}
		name, written := cut(head, ":")
		value := r.expression(initial)
		if len(written) > 0 {
			value = r.typeOf(written)
		}
		if name.At(0).Is("(") {
			r.bindAll(name)
		} else {
			r.holder(name.At(0), value, 0)
		}
	}
}

// swiftComputed reads "total: Int {…}".
func (r *tokenReader) swiftComputed(head phrase) {
	body := head.Last()
	_, written := cut(head[:len(head)-1], ":")
	f := routine{kind: facts.KindFunction, flags: facts.Getter, name: r.take(head[0]), result: r.typed(written)}
	if r.decl(r.parent).Kind == facts.KindInterface {
		r.takeAll(r.within(body))
	} else {
		f.body = func() { r.swiftAccessors(body) }
	}
	r.routine(f)
}

func (r *tokenReader) swiftEnumCases(rest phrase) {
	for _, item := range rest.SplitAtCommas() {
		r.holder(item[0], r.instance(r.ref(r.parent)), facts.Static)
		if item.At(1).Is("(") {
			r.typeOf(item[1:2])
		} else {
			r.expression(item[1:])
		}
	}
}

func swiftType(r *tokenReader, written phrase) expr {
	first := written[0]
	switch {
	case first.Is("@"):
		r.take(written.At(1))
		return r.typeOf(written.From(2))
	case len(written) > 1 && first.Is("some", "any", "inout", "borrowing", "consuming", "sending", "each", "~"):
		r.take(first)
		return r.typeOf(written[1:])
	case written.Last().Is("?", "!", "??", "..."):
		return r.typeOf(written[:len(written)-1])
	case written.Last().Is("Type", "Protocol") && written.At(len(written)-2).Is("."):
		r.take(written.Last())
		return r.typeOf(written[:len(written)-2])
	}
	if operator := indexOutsideAngles(written, "&", "->"); operator < len(written) {
		either := r.either(r.typeOf(written[:operator]), r.typeOf(written[operator+1:]))
		if written[operator].Is("&") {
			return either
		}
		return unknown
	}
	return r.swiftPlainType(written)
}

func (r *tokenReader) swiftPlainType(written phrase) expr {
	first := written[0]
	switch {
	case first.Is("Self") && len(written) == 1:
		r.take(first)
		return r.builtin("Self")
	case first.Is("["):
		key, value := cut(r.within(first), ":")
		if len(value) > 0 {
			return r.builtin("Dictionary", r.typeOf(key), r.typeOf(value))
		}
		return r.builtin("Array", r.typeOf(key))
	case first.Is("("):
		var values []expr
		for _, item := range r.within(first).SplitAtCommas() {
			item, initial := cut(item, "=")
			r.expression(initial)
			if colon := item.Index(":"); colon < len(item) {
				r.takeAll(item[:colon])
				item = item[colon+1:]
			}
			values = append(values, r.typeOf(item))
		}
		if len(values) == 1 {
			return values[0]
		}
		return unknown
	}
	value, _ := r.namedType(written)
	return value
}
