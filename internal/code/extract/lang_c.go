package extract

// This file reads the statements and expressions of C and C++. Much of C++ is recognised in C too, where its place
// tells it from a name, because a header does not always show which of the two it is in.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

const cKeywords = "auto break case char const continue default do double else enum extern float for goto if inline " +
	"int long register restrict return short signed sizeof static struct switch typedef union unsigned void volatile " +
	"while _Alignof _Atomic _Bool _Noreturn _Thread_local __inline __inline__ __restrict __attribute__ __VA_ARGS__ " +
	"defined "

const cppKeywords = "alignas alignof and bool catch class co_await co_return co_yield consteval constexpr constinit " +
	"decltype delete explicit false friend mutable namespace new noexcept not nullptr operator or private protected " +
	"public requires static_assert template this thread_local throw true try typeid typename using virtual "

// C returns the rules of C.
func C() *TokenRules {
	return &TokenRules{
		keywords:    wordSet(cKeywords),
		longMarks:   strings.Fields("... :: -> == != <= >= << && || ++ -- += -= *= /= |= &= ^= %= ##"),
		dots:        []string{"."},
		qualifier:   "::",
		self:        "this",
		labelEnd:    ":",
		declaration: cDeclaration,
		statement:   cStatement,
		operand:     cOperand,
		suffix:      cSuffix,
		typeOf:      cType,
		directive:   cDirective,
	}
}

// CPlusPlus returns the rules of C++.
func CPlusPlus() *TokenRules {
	rules := C()
	rules.keywords = wordSet(cKeywords + cppKeywords)
	rules.hasGenerics = true
	return rules
}

func cStatement(r *tokenReader, rest phrase) int {
	switch first := rest[0]; {
	case first.Is("goto"):
		r.take(rest.At(1))
		return 2
	case first.Is("if") && rest.At(1).Is("constexpr") && rest.At(2).Is("("):
		return 1 + r.controlled(rest[1:], r.cSimple)
	case first.Is("using", "typedef", "namespace") && isWord(rest.At(1)):
		return cDeclaration(r, rest)
	case r.isName(first) && rest.At(1).Is("(") && (rest.At(2).Is("{") || isWord(rest.At(2))):
		r.expression(rest[:2]) // It is a macro that acts as a loop, or that needs no semicolon.
		return 2
	case r.isName(first) && rest.At(1).Is("if", "for", "while", "switch", "do", "return"):
		r.expression(rest[:1])
		return 1
	default:
		return r.bracedStatement(rest, r.cSimple)
	}
}

// cSimple reads a local declaration or an expression.
func (r *tokenReader) cSimple(statement phrase, keyword string) {
	isEnded := statement.Last().Is(";") || keyword == "catch"
	statement = statement.TrimSuffix(";")
	d := r.declarator(statement)
	switch {
	case definedTypeAt(statement) >= 0:
		r.cTypeDefinition(statement, nil)
	case keyword == "case" || !r.isLocalDeclaration(d, isEnded):
		r.expression(statement)
	case keyword == "for" && d.rest.At(0).Is(":", "in"):
		item := r.apply(facts.OpItem, r.expression(d.rest[1:]))
		if stated := r.typeOf(d.specifiers); !d.specifiers.Has("auto") {
			item = stated
		}
		r.cDeclareName(d, item, 0)
	default:
		r.cVariables(statement, r.typeOf(d.specifiers))
	}
}

// isLocalDeclaration tells "Cart *c = …" from "a * b". Without a semicolon, it takes a value to make a declaration.
func (r *tokenReader) isLocalDeclaration(d declarator, isEnded bool) bool {
	switch {
	case len(d.specifiers) == 0 || len(d.name) != 1 || !d.isPlain:
		return false
	case r.isName(d.specifiers[0]) && r.isLocal(d.specifiers[0]) && len(d.rest) > 0 && !d.rest[0].Is("="):
		return false
	case d.isFunction():
		// A macro may stand before a call, in place of a keyword or on a line of its own.
		mayBeMacro := d.name[0].StartsLine || len(d.specifiers) == 1 && looksLikeMacro(d.specifiers[0])
		return isEnded && !mayBeMacro && !d.isPointer()
	default:
		return isEnded || d.rest.At(0).Is("=", ":", "in")
	}
}

func looksLikeMacro(t tokens.Token) bool {
	return strings.Contains(t.Text, "_") && strings.ToUpper(t.Text) == t.Text
}

func cOperand(r *tokenReader, rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Kind == tokens.Word:
		return r.cWordOperand(rest)
	case first.Is("*", "&") && (startsOperand(second) || second.Is("(", "*")):
		value, length := r.operand(rest[1:])
		if first.Is("*") {
			value = r.apply(facts.OpPointee, value)
		}
		return value, length + 1
	case first.Is("::") && r.isName(second):
		return r.cGlobal(rest)
	case first.Is("("):
		return r.cCast(rest)
	case first.Is("["):
		return unknown, r.cppLambda(rest)
	case first.Is("{") && r.holdsStatements(first):
		r.block(first)
		return unknown, 1
	default:
		return unknown, 0
	}
}

// holdsStatements tells a block, as a macro may be passed, from a list of values, which may also have braces inside.
func (r *tokenReader) holdsStatements(braces tokens.Token) bool {
	return r.within(braces).Has(";", "{") && strings.Contains(r.source.Text[braces.Start:braces.End], ";")
}

// cGlobal reads "::name", with all that follows it.
func (r *tokenReader) cGlobal(rest phrase) (expr, int) {
	var c chain
	r.naming(&c, r.take(rest[1]), r.nameIn(0, rest[1].Text))
	length := r.suffixes(&c, rest, 2)
	return c.value, length
}

func (r *tokenReader) cWordOperand(rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("struct", "union", "enum"):
		_, length := r.namedType(rest[1:])
		return unknown, length + 1
	case first.Is("new") && (isWord(second) || !r.isName(first)):
		return r.cppNew(rest)
	case second.Is("<") && strings.HasSuffix(first.Text, "_cast"):
		end := rest.AfterAngles(1)
		if !rest.At(end).Is("(") || !first.Is("static_cast", "dynamic_cast", "reinterpret_cast", "const_cast") {
			return unknown, 0
		}
		r.take(first)
		r.arguments(rest[end])
		return r.typeOf(rest[2 : end-1]), end + 1
	case first.Is("std") && second.Is("::") && rest.At(2).Is("make_unique", "make_shared"):
		end := rest.AfterAngles(3)
		if !rest.At(end).Is("(") || end == 3 {
			return unknown, 0
		}
		r.takeAll(rest[:3])
		return r.builtin("unique_ptr", r.constructing(r.typeOf(rest[4:end-1]), r.passing(rest[end]))), end + 1
	default:
		return unknown, 0
	}
}

// cppNew reads "new (place) Cart(1)".
func (r *tokenReader) cppNew(rest phrase) (expr, int) {
	r.take(rest[0])
	start := 1
	if rest.At(1).Is("(") {
		r.arguments(rest[1])
		start++
	}
	made, length := r.namedType(rest.From(start))
	length += start
	if rest.At(length).Is("(", "{") {
		return r.constructing(made, r.passing(rest[length])), length + 1
	}
	return r.constructing(made, r.passing(tokens.Token{})), length
}

// cCast reads "(Cart *) box". The length is 0 if the brackets hold no type, or if that cannot be told.
func (r *tokenReader) cCast(rest phrase) (expr, int) {
	next := rest.At(1)
	if !startsOperand(next) && !next.Is("(", "{", "[", "*", "&") {
		return unknown, 0
	}
	written := r.within(rest[0])
	if !r.isCastType(written, next) {
		return unknown, 0
	}
	value := r.typeOf(written)
	_, length := r.operand(rest[1:])
	return value, length + 1
}

// isCastType reports whether what is written in brackets has to be a type, given the token after them.
func (r *tokenReader) isCastType(written phrase, next tokens.Token) bool {
	d := r.declarator(written)
	switch {
	case !d.isPlain, len(d.specifiers) == 0:
		return false
	case len(d.name) > 0, len(d.rest) > 0:
		return false // There is more than a type.
	case r.isLocal(written[0]):
		return false
	case startsOperand(next), next.Is("{", "["):
		return true
	}
	// In "(size) * count" and "(open)(id)", a name may as well be that of a value.
	isOneName := len(written) == 1 && r.isName(written[0])
	isQualifiedName := written.Has("::") && !d.isPointer()
	return !isOneName && !isQualifiedName
}

// cppLambda reads "[captures](parameters) -> Result {…}", and returns 0 for anything else.
func (r *tokenReader) cppLambda(rest phrase) int {
	const longestHead = 30
	body := rest.UpTo(longestHead).Index("{", ";", ",", "=")
	if !rest.At(body).Is("{") || body > 1 && !rest[1].Is("(", "<", "mutable") {
		return 0
	}
	r.lambda(rest[0], r.cParameters(rest[:body].At(rest[:body].Index("("))), func() {
		for _, capture := range r.within(rest[0]).SplitAtCommas() {
			if name, value := cut(capture, "="); len(value) > 0 {
				r.local(name.Last(), r.expression(value))
			} else {
				r.expression(capture)
			}
		}
		_, result := cut(rest[:body], "->")
		r.typeOf(result)
		r.block(rest[body])
	})
	return body + 1
}

func cSuffix(r *tokenReader, c *chain, rest phrase) int {
	first := rest[0]
	switch {
	case first.Is("->", ".", "::") && rest.At(1).Is("template", "~") && isWord(rest.At(2)):
		name := r.take(rest[2])
		if rest[1].Is("~") {
			name.text = "~" + name.text
		}
		r.naming(c, name, r.member(unknown, name.text))
		return 3
	case first.Is("->") && isWord(rest.At(1)):
		c.value = r.apply(facts.OpPointee, c.value)
		return r.selecting(c, rest[1])
	case first.Is("::") && isWord(rest.At(1)):
		r.cScope(c)
		r.naming(c, r.take(rest[1]), r.path(c.value, rest[1].Text))
		return 2
	case first.Is("{") && c.uses > 0 && r.rules.hasGenerics && !r.within(first).Has(";"):
		passed := r.arguments(first)
		passed.uncounted = true // The braces may be one list.
		r.calling(c, passed)
		return 1
	default:
		return 0
	}
}

// cScope prepares for "::" after a chain. In "box->Cart::total()", Cart is no member of the box.
func (r *tokenReader) cScope(c *chain) {
	named := r.file.Exprs[c.value]
	switch {
	case c.uses == 0:
		c.value = unknown
	case named.Op == facts.OpMember:
		c.value = r.name(r.file.Names[named.Name])
		r.file.Uses[c.uses-1].Expr = c.value
	}
}
