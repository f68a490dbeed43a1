package extract

// This file declares functions, types and variables, once a language has found their parts among the tokens.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// routine has the parts of a function.
type routine struct {
	kind       facts.Kind
	flags      facts.Flags
	name       word
	generics   func() // It declares the type parameters, and may be nil.
	parameters []input
	result     func() expr // It may be nil.
	body       func()      // It is nil if the function is only announced.
}

// input has the parts of a parameter.
type input struct {
	name                   tokens.Token
	label                  string
	value                  func() expr // It reads the type.
	initial                phrase
	isOptional, isVariadic bool
}

// unnamedCode names a function that no element stands for. Without a name, it would be taken for the one on its line.
const unnamedCode = "{…}"

// routine declares a function and reads it.
func (r *tokenReader) routine(f routine) declID {
	id := r.declare(f.kind, f.name, unknown)
	if f.body == nil {
		f.flags |= facts.Announced
	}
	r.flag(id, f.flags)
	r.inside(id, func() {
		if f.generics != nil {
			f.generics()
		}
		r.inputs(id, f.parameters)
		if f.result != nil {
			result := f.result()
			r.decl(id).Value = result
		}
		if f.body != nil {
			r.unmasked(func() { r.scoped(f.body) })
		}
	})
	return id
}

// flag adds flags to a declaration. In private code, such as a namespace without a name, it also adds Private.
func (r *tokenReader) flag(id declID, flags facts.Flags) {
	if r.isPrivate {
		flags |= facts.Private
	}
	r.decl(id).Flags |= flags
}

// inputs declares the parameters of a function.
func (r *tokenReader) inputs(id declID, parameters []input) {
	var values []expr
	for _, p := range parameters {
		values = append(values, r.labelled(p.label, r.input(p)))
		if p.isVariadic {
			r.decl(id).Flags |= facts.Variadic
		}
		if p.isOptional || p.isVariadic || len(p.initial) > 0 {
			r.decl(id).Optional++
		}
	}
	r.decl(id).Params = r.list(values)
}

// localInputs is inputs for parameters that no declaration lists, such as those of a lambda or of a function's type.
func (r *tokenReader) localInputs(parameters []input) {
	for _, p := range parameters {
		r.input(p)
	}
}

// input declares a parameter, and returns a value of its type.
func (r *tokenReader) input(p input) expr {
	value := unknown
	if p.value != nil {
		value = p.value()
	}
	r.expression(p.initial)
	if p.isVariadic {
		r.local(p.name, unknown)
	} else {
		r.local(p.name, value)
	}
	return value
}

// typed returns a function that reads a type.
func (r *tokenReader) typed(written phrase) func() expr {
	return func() expr { return r.typeOf(written) }
}

// local starts a local variable. One that is declared twice in a scope, under conditions, has either value.
func (r *tokenReader) local(name tokens.Token, value expr) {
	if !isWord(name) {
		return
	}
	text := r.take(name).text
	if before, exists := r.locals.findInScope(text); exists {
		value = r.either(before, value)
	}
	r.locals.declare(text, value, true)
}

// rebind gives a name a value, whatever it has held before.
func (r *tokenReader) rebind(name tokens.Token, value expr) {
	r.locals.declare(r.take(name).text, value, true)
}

// holder declares a variable, a field or a constant.
func (r *tokenReader) holder(name tokens.Token, value expr, flags facts.Flags) {
	switch {
	case r.inFunction():
		r.local(name, value)
	case isWord(name):
		r.flag(r.declare(facts.KindVariable, r.take(name), value), flags)
	}
}

// localCode reads a lambda, a block or the like in a scope of its own. Outside a function, it becomes one.
func (r *tokenReader) localCode(start tokens.Token, read func()) {
	if r.inFunction() {
		r.scoped(read)
		return
	}
	id := r.declare(facts.KindFunction, word{text: unnamedCode, offset: start.Start}, unknown)
	r.inside(id, func() { r.unmasked(read) })
}

// unmasked reads the inside of a function, where the mask hides everything and so tells nothing.
func (r *tokenReader) unmasked(read func()) {
	masked := r.masked
	r.masked = ""
	read()
	r.masked = masked
}

// block reads the statements in a pair of braces.
func (r *tokenReader) block(braces tokens.Token) {
	r.localCode(braces, func() { r.statements(r.within(braces)) })
}

// lambda reads a function without a name.
func (r *tokenReader) lambda(start tokens.Token, parameters []input, body func()) {
	r.localCode(start, func() {
		r.localInputs(parameters)
		r.scoped(body)
	})
}

// owner declares a type or an extension, and reads its inside, in which the receiver and "super" have their meanings.
func (r *tokenReader) owner(kind facts.Kind, name word, value expr, read func(id declID)) declID {
	id := r.declare(kind, name, value)
	r.flag(id, 0)
	r.asMember(id, func() { read(id) })
	return id
}

// asMember reads something that belongs to a type or an extension.
func (r *tokenReader) asMember(id declID, read func()) {
	r.inside(id, func() {
		r.locals.declare(r.rules.self, r.self(id), true)
		if r.rules.keywords["super"] {
			r.locals.declare("super", r.super(id), true)
		}
		read()
	})
}

// extension reads code that adds to a type.
func (r *tokenReader) extension(start tokens.Token, extended expr, read func(id declID)) {
	r.owner(facts.KindExtension, word{offset: start.Start}, extended, read)
}

// setBases reads the bases of a type, which have commas between them.
func (r *tokenReader) setBases(id declID, list phrase) {
	bases := r.list(r.typeArguments(list))
	r.decl(id).Bases = bases
}

// inAngles returns what is between the angle brackets that start a list, if any do.
func inAngles(list phrase) phrase {
	return list.UpTo(list.AfterAngles(0) - 1).From(1)
}

// genericParameters declares the type parameters in a list. A word or a mark stands between each and its bound.
func (r *tokenReader) genericParameters(list phrase, beforeBound string) {
	for _, item := range list.SplitAtCommas() {
		name, bound := cut(item, beforeBound)
		id := r.declare(facts.KindTypeParam, r.take(name.Last()), unknown)
		r.setBases(id, bound)
	}
}

// annotationLength returns the number of tokens in "@a.b(c)" at the start of a list.
func annotationLength(list phrase) int {
	length := 2
	for list.At(length).Is(".") && list.Touches(length) {
		length += 2
	}
	length = list.AfterAngles(length)
	for list.Touches(length) && list[length].Is("(", "[") {
		length++
	}
	return length
}

// modifiers reads the annotations before a declaration, and passes over the rest.
func (r *tokenReader) modifiers(list phrase) {
	for i := 0; i < len(list); i++ {
		if list[i].Is("@") {
			end := i + annotationLength(list[i:])
			r.expression(list.UpTo(end)[i+1:])
			i = end - 1
		} else {
			r.take(list[i])
			r.takeAll(r.within(list[i]))
		}
	}
}

// bindAll declares the variables of a pattern. Those are the names that cannot be a type, a member or a label.
func (r *tokenReader) bindAll(pattern phrase) {
	for i, t := range pattern {
		next := pattern.At(i + 1)
		isLabel := next.Is(":") && r.rules.labelEnd == ":"
		isUse := startsWithCapital(t) || pattern.At(i-1).Is(".") || next.Is(".", "(") || strings.HasPrefix(t.Text, "`")
		switch {
		case t.Kind == tokens.Group:
			r.nested(func() { r.bindAll(r.within(t)) })
		case r.isName(t) && !isLabel && !isUse:
			r.holder(t, unknown, 0)
		}
	}
}

// alias declares another name for a type. The function generics may be nil.
func (r *tokenReader) alias(name tokens.Token, generics func(), definition func() expr) {
	r.declareTypeAlias(r.take(name), func() expr {
		if generics != nil {
			generics()
		}
		return definition()
	})
}

// bracedStatement reads one statement of a language with C's braces and semicolons, and returns its length. The
// function simple reads a statement that holds no others. It also reads what follows "case", and each part of a head
// such as "for (a; b; c)", and is then given that keyword.
func (r *tokenReader) bracedStatement(rest phrase, simple func(statement phrase, keyword string)) int {
	first := rest[0]
	switch {
	case first.Is("{"):
		r.block(first)
		return 1
	case first.Is("if", "while", "for", "switch", "catch") && rest.At(1).Is("("):
		return r.controlled(rest, simple)
	case first.Is("else", "do", "try", "finally", ";") && !r.isName(first):
		return 1
	case first.Is("case"):
		length := rest.Index(":", ";")
		simple(rest[1:length], "case")
		return length + 1
	case isWord(first) && rest.At(1).Is(":"):
		r.take(first) // It is a label.
		return 2
	}
	statement := rest.Through(";")
	simple(statement, "")
	return len(statement)
}

// controlled reads a statement such as "for (…) …", whose head may declare variables for the rest of it.
func (r *tokenReader) controlled(rest phrase, simple func(phrase, string)) int {
	length := 2
	r.scoped(func() {
		r.controlHead(rest, simple)
		length += r.substatement(rest[2:])
		// A chain of "else if" may be too long to be nested.
		if rest[0].Is("if") && rest.At(length).Is("else") && !rest.At(length+1).Is("if") {
			length += 1 + r.substatement(rest[length+1:])
		}
	})
	return length
}

// controlHead reads each part of "(a; b; c)", which follows the keyword that a list starts with.
func (r *tokenReader) controlHead(rest phrase, simple func(phrase, string)) {
	for head := r.within(rest[1]); len(head) > 0; {
		part := head.Through(";")
		simple(part, rest[0].Text)
		head = head[len(part):]
	}
}

func (r *tokenReader) substatement(rest phrase) (length int) {
	if len(rest) > 0 {
		r.nested(func() { length = r.rules.statement(r, rest) })
	}
	return length
}

// startsOperand reports whether a token can be the start of an operand, and cannot go on with one.
func startsOperand(t tokens.Token) bool {
	return t.Kind == tokens.Word || t.Kind == tokens.Literal
}
