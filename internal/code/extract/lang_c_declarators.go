package extract

// This file takes apart what declares one name in C's family, and reads its type. A pointer or a reference is taken for
// what it points at.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// declarator has the parts of "static const Cart *Shop::open(int id) const".
type declarator struct {
	specifiers phrase // These are the type, with the keywords and the stars around it.
	name       phrase // It may be qualified. It is empty if there is only a type.
	rest       phrase
	isPlain    bool // No keyword of a statement or an expression stands before the name.
	isIndirect bool // The name stood in brackets, as that of a pointer to a function does.
}

func (d declarator) isFunction() bool {
	return d.rest.At(0).Is("(") && !d.isIndirect
}

func (d declarator) isPointer() bool {
	return d.specifiers.Has("*", "&", "&&")
}

// isCQualifier reports whether a token may stand beside a type without changing its members.
func isCQualifier(t tokens.Token) bool {
	switch t.Text {
	case "*", "&", "&&", "const", "volatile", "static", "extern", "inline", "register", "restrict", "typedef",
		"struct", "union", "enum", "constexpr", "consteval", "constinit", "explicit", "virtual", "friend", "typename",
		"mutable", "thread_local", "_Atomic", "_Noreturn", "_Thread_local", "__inline", "__inline__", "__restrict",
		"_Nullable", "_Nonnull", "__nullable", "__nonnull", "__block", "__weak", "__strong", "__unsafe_unretained",
		"__autoreleasing", "__bridge", "__bridge_transfer", "__bridge_retained", "__kindof", "__unused":
		return true
	}
	return false
}

func isCBuiltin(t tokens.Token) bool {
	return t.Is("int", "char", "void", "long", "short", "unsigned", "signed", "float", "double",
		"_Bool", "bool", "auto")
}

func isTypeOfValue(t tokens.Token) bool {
	return t.Is("decltype", "typeof", "__typeof", "__typeof__")
}

// declarator takes apart the start of a list. Of the names before the first bracket or operator, the last is the one
// that is declared, unless it has to be the type.
func (r *tokenReader) declarator(list phrase) declarator {
	types, nameStart, nameEnd, i := 0, 0, 0, 0
	for length := 1; length > 0 && i < len(list); i += length {
		switch t := list[i]; {
		case isCQualifier(t), t.Is("..."), t.Is("class") && r.isName(list.At(i+1)):
			length = 1
		case isCBuiltin(t):
			types, length = types+1, 1
		case isTypeOfValue(t) && list.At(i+1).Is("("):
			types, length = types+1, 2
		default:
			if length = r.cNameLength(list[i:]); length > 0 {
				types, nameStart, nameEnd = types+1, i, i+length
			}
		}
	}
	d := declarator{specifiers: list[:i], rest: list[i:], isPlain: types > 0 && !list[0].Is("*", "&", "&&")}
	if r.nameInBrackets(&d) {
		return d
	}
	if nameEnd == i && nameEnd > 0 && (types > 1 || d.rest.At(0).Is("(")) {
		d.specifiers, d.name = list[:nameStart], list[nameStart:nameEnd]
	}
	return d
}

// nameInBrackets finds the name in "void (*done)(int)", "int (open)(void)" and "auto [a, b]".
func (r *tokenReader) nameInBrackets(d *declarator) bool {
	if d.specifiers.Has("auto") && d.rest.At(0).Is("[") && !r.isName(d.specifiers.Last()) {
		d.name, d.rest, d.isIndirect = d.rest[:1], d.rest[1:], true
		return true
	}
	if !d.rest.At(0).Is("(") || !d.rest.At(1).Is("(", "[") {
		return false
	}
	inner := r.within(d.rest[0])
	head := inner[:inner.Index("(", "[")]
	hasParameters := d.rest[1].Is("(")
	hasLaterStar := head.Has("*") && !head.Has(",") // An example is "void (WINAPI *done)(int)".
	isPointer := head.At(0).Is("*", "&", "^") || hasLaterStar && hasParameters
	isPlainFunction := len(inner) == 1 && hasParameters && !r.inFunction()
	if !isPointer && !isPlainFunction {
		return false
	}
	if r.isName(head.Last()) {
		d.name = head[len(head)-1:]
	}
	d.rest, d.isIndirect = d.rest[1:], isPointer
	if inner.At(len(head)).Is("(") { // It is a function that returns a pointer to a function.
		d.rest, d.isIndirect = append(inner[len(head):], d.rest...), false
	}
	return true
}

// cNameLength returns the number of tokens in a name such as "Stack<T>::~Stack" or "Cart::operator()", or 0.
func (r *tokenReader) cNameLength(list phrase) int {
	length := 0
	for i := 0; ; i = length {
		if list.At(i).Is("::") {
			i++
		} else if i > 0 {
			return length
		}
		if list.At(i).Is("~") {
			i++
		}
		if list.At(i).Is("operator") && !list.At(i+1).Is(";", ",", "") && list.From(i+2).Has("(") {
			return i + 2 + list.From(i+2).Index("(")
		}
		if !r.isName(list.At(i)) {
			return length
		}
		length = list.AfterAngles(i + 1)
	}
}

// cType reads specifiers, or a whole type without a name.
func cType(r *tokenReader, written phrase) expr {
	var values []expr
	var builtins []string
	for i := 0; i < len(written); i++ {
		switch t := written[i]; {
		case isCQualifier(t), t.Is("class", "::", "...", "public", "protected", "private"):
			r.take(t)
		case isCBuiltin(t):
			builtins = append(builtins, r.take(t).text)
		case isTypeOfValue(t):
			r.take(t)
			values = append(values, r.expression(r.within(written.At(i+1))))
			i++
		case r.isName(t):
			value, length := r.namedType(written[i:])
			values = append(values, value)
			i += length - 1
		default:
			r.cSignature(written[i : i+1])
			values = append(values, unknown)
		}
	}
	if len(builtins) > 0 && !written.Has("auto", "(") {
		return r.builtin(strings.Join(builtins, " "))
	}
	return r.either(values...) // If there are several, all but one are macros.
}

// cSignature reads the parameters and the sizes that follow the name of a pointer to a function, or of an array.
func (r *tokenReader) cSignature(rest phrase) {
	for _, t := range rest {
		if t.Is("[") {
			r.expression(r.within(t))
		}
		if t.Is("(") {
			r.nested(func() { r.scoped(func() { r.localInputs(r.cParameters(t)) }) })
		}
	}
}

// cDeclared returns what a declarator holds, given the value of its specifiers.
func (r *tokenReader) cDeclared(d declarator, value expr) expr {
	shape := d.rest[:d.rest.Index("=", "{", ":")]
	if d.isFunction() {
		return value // The brackets hold the arguments of a constructor.
	}
	r.cSignature(shape)
	if d.isIndirect {
		return unknown
	}
	for _, t := range shape {
		if t.Is("[") {
			value = r.builtin(facts.List, value)
		}
	}
	return value
}

func (r *tokenReader) cParameters(group tokens.Token) []input {
	list := r.within(group)
	if len(list) == 1 && list[0].Is("void") {
		return nil
	}
	var parameters []input
	for _, item := range list.SplitAtCommas() {
		d := r.declarator(item)
		p := input{name: d.name.Last(), isVariadic: item.Has("...")}
		if len(d.specifiers) == 0 && d.isFunction() {
			p.name = tokens.Token{} // It is a macro, or this is no list of parameters after all.
		}
		_, p.initial = cut(d.rest, "=")
		p.value = func() expr { return r.cDeclared(d, r.typeOf(d.specifiers)) }
		parameters = append(parameters, p)
	}
	return parameters
}

// cVariables declares the names in "int a = 1, *b", whose specifiers have been read.
func (r *tokenReader) cVariables(statement phrase, stated expr) {
	var first declarator
	for i, part := range statement.SplitAtCommas() {
		if i == 0 {
			first = r.declarator(part)
			r.cVariable(first, first.specifiers, stated)
			continue
		}
		r.cVariable(r.declarator(append(someCType(), part...)), first.specifiers, stated)
	}
}

// someCType is put before a name whose type has been read, which tells that name from a type.
func someCType() phrase {
	return phrase{{Text: "int"}}
}

func (r *tokenReader) cVariable(d declarator, specifiers phrase, stated expr) {
	value := r.cDeclared(d, stated)
	if specifiers.Has("typedef") && len(d.name) > 0 {
		if d.isFunction() {
			r.cSignature(d.rest)
			value = unknown
		}
		r.alias(d.name.Last(), nil, func() expr { return value })
		return
	}
	initial := r.cInitial(d, stated)
	if specifiers.Has("auto") && !d.isIndirect {
		value = initial
	}
	flags := r.cLinkage(specifiers)
	if specifiers.Has("extern") {
		flags |= facts.Announced
	}
	if r.inFunction() && (specifiers.Has("extern") || d.isFunction() && !r.rules.hasGenerics) {
		r.use(r.take(d.name.Last()), r.name(d.name.Last().Text)) // It only repeats what is declared elsewhere.
		return
	}
	r.cDeclareName(d, value, flags)
}

// cInitial reads the value of a variable, or the arguments with which it is constructed.
func (r *tokenReader) cInitial(d declarator, stated expr) expr {
	start := d.rest.Index("=", "{", ":")
	isObject := r.rules.hasGenerics && !d.isPointer() && !d.isIndirect && !d.specifiers.Has("extern")
	switch {
	case d.isFunction() && !r.rules.hasGenerics:
		r.cSignature(d.rest)
		return unknown
	case d.isFunction(), isObject && d.rest.At(0).Is("{"), isObject && len(d.rest) == 0 && !r.inType():
		return r.constructing(stated, r.passing(d.rest.At(0)))
	case d.rest.At(start).Is("{"):
		return r.expression(d.rest[start:])
	default:
		return r.expression(d.rest.From(start + 1))
	}
}

func (r *tokenReader) cDeclareName(d declarator, value expr, flags facts.Flags) {
	switch {
	case d.name.Last().Is("["):
		for _, name := range r.within(d.name.Last()) {
			r.holder(name, unknown, flags)
		}
	case len(d.name) > 1:
		r.expression(d.name) // It defines a static member, which its class declares.
	default:
		r.holder(d.name.Last(), value, flags)
	}
}

// cLinkage returns what "static" means where it stands.
func (r *tokenReader) cLinkage(specifiers phrase) facts.Flags {
	switch {
	case !specifiers.Has("static"):
		return 0
	case r.inType():
		return facts.Static
	default:
		return facts.Private
	}
}
