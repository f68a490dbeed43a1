package c

// This file reads the statements and expressions of C and C++. Much of C++ is recognised in C too, where its place
// tells it from a name, because a header does not always show which of the two it is in.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract/lexical"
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

// reader adds the forms of C, C++ and Objective-C to the shared reader.
type reader struct {
	*lexical.Reader
	isCpp bool
}

func cRules(shared *lexical.Reader) *lexical.Rules {
	r := &reader{Reader: shared}
	return r.commonRules()
}

// commonRules returns the rules of C, which the other two languages add to.
func (r *reader) commonRules() *lexical.Rules {
	return &lexical.Rules{
		Keywords:    cKeywords,
		LongMarks:   strings.Fields("... :: -> == != <= >= << && || ++ -- += -= *= /= |= &= ^= %= ##"),
		Dots:        []string{"."},
		Qualifier:   "::",
		Self:        "this",
		LabelEnd:    ":",
		Declaration: r.declaration,
		Statement:   r.statement,
		Operand:     r.ownOperand,
		Suffix:      r.ownSuffix,
		OfType:      r.writtenType,
		Directive:   r.directive,
		Unmasked:    r.withoutMacros,
	}
}

func cppRules(shared *lexical.Reader) *lexical.Rules {
	r := &reader{Reader: shared, isCpp: true}
	rules := r.commonRules()
	rules.Keywords = cKeywords + cppKeywords
	rules.HasGenerics = true
	return rules
}

func (r *reader) statement(rest phrase) int {
	switch first := rest[0]; {
	case first.Is("goto"):
		r.Take(rest.At(1))
		return 2
	case first.Is("if") && rest.At(1).Is("constexpr") && rest.At(2).Is("("):
		return 1 + r.Controlled(rest[1:], r.simple)
	case first.Is("using", "typedef", "namespace") && rest.At(1).IsWord():
		return r.declaration(rest)
	case r.IsName(first) && rest.At(1).Is("(") && (rest.At(2).Is("{") || rest.At(2).IsWord()):
		r.Expression(rest[:2]) // It is a macro that acts as a loop, or that needs no semicolon.
		return 2
	case r.IsName(first) && rest.At(1).Is("if", "for", "while", "switch", "do", "return"):
		r.Expression(rest[:1])
		return 1
	default:
		return r.BracedStatement(rest, r.simple)
	}
}

// simple reads a local declaration or an expression.
func (r *reader) simple(statement phrase, keyword string) {
	isEnded := statement.Last().Is(";") || keyword == "catch"
	statement = statement.TrimSuffix(";")
	d := r.declarator(statement)
	switch {
	case definedTypeAt(statement) >= 0:
		r.typeDefinition(statement, nil)
	case keyword == "case" || !r.isLocalDeclaration(d, isEnded):
		r.Expression(statement)
	case keyword == "for" && d.rest.At(0).Is(":", "in"):
		item := r.Apply(facts.OpItem, r.Expression(d.rest[1:]))
		if stated := r.OfType(d.specifiers); !d.specifiers.Has("auto") {
			item = stated
		}
		r.declareName(d, item, 0)
	default:
		r.variables(statement, r.OfType(d.specifiers))
	}
}

// isLocalDeclaration tells "Cart *c = …" from "a * b". Without a semicolon, it takes a value to make a declaration.
func (r *reader) isLocalDeclaration(d declarator, isEnded bool) bool {
	switch {
	case len(d.specifiers) == 0 || len(d.name) != 1 || !d.isPlain:
		return false
	case r.IsName(d.specifiers[0]) && r.IsLocal(d.specifiers[0]) && len(d.rest) > 0 && !d.rest[0].Is("="):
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

func (r *reader) ownOperand(rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Kind == tokens.Word:
		return r.wordOperand(rest)
	case first.Is("*", "&") && (startsOperand(second) || second.Is("(", "*")):
		value, length := r.Operand(rest[1:])
		if first.Is("*") {
			value = r.Apply(facts.OpPointee, value)
		}
		return value, length + 1
	case first.Is("::") && r.IsName(second):
		return r.global(rest)
	case first.Is("("):
		return r.cast(rest)
	case first.Is("["):
		return unknown, r.lambdaExpression(rest)
	case first.Is("{") && r.holdsStatements(first):
		r.Block(first)
		return unknown, 1
	default:
		return unknown, 0
	}
}

// holdsStatements tells a block, as a macro may be passed, from a list of values, which may also have braces inside.
func (r *reader) holdsStatements(braces tokens.Token) bool {
	return r.Within(braces).Has(";", "{") && strings.Contains(r.Source.Text[braces.Start:braces.End], ";")
}

// global reads "::name", with all that follows it.
func (r *reader) global(rest phrase) (expr, int) {
	var c lexical.Chain
	r.Naming(&c, r.Take(rest[1]), r.NameIn(0, rest[1].Text))
	length := r.Suffixes(&c, rest, 2)
	return c.Value, length
}

func (r *reader) wordOperand(rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("struct", "union", "enum"):
		_, length := r.NamedType(rest[1:])
		return unknown, length + 1
	case first.Is("new") && (second.IsWord() || !r.IsName(first)):
		return r.construction(rest)
	case second.Is("<") && strings.HasSuffix(first.Text, "_cast"):
		end := rest.AfterAngles(1)
		if !rest.At(end).Is("(") || !first.Is("static_cast", "dynamic_cast", "reinterpret_cast", "const_cast") {
			return unknown, 0
		}
		r.Take(first)
		r.Arguments(rest[end])
		return r.OfType(rest[2 : end-1]), end + 1
	case first.Is("std") && second.Is("::") && rest.At(2).Is("make_unique", "make_shared"):
		end := rest.AfterAngles(3)
		if !rest.At(end).Is("(") || end == 3 {
			return unknown, 0
		}
		r.TakeAll(rest[:3])
		return r.Builtin("unique_ptr", r.Constructing(r.OfType(rest[4:end-1]), r.Passing(rest[end]))), end + 1
	default:
		return unknown, 0
	}
}

// construction reads "new (place) Cart(1)".
func (r *reader) construction(rest phrase) (expr, int) {
	r.Take(rest[0])
	start := 1
	if rest.At(1).Is("(") {
		r.Arguments(rest[1])
		start++
	}
	made, length := r.NamedType(rest.From(start))
	length += start
	if rest.At(length).Is("(", "{") {
		return r.Constructing(made, r.Passing(rest[length])), length + 1
	}
	return r.Constructing(made, r.Passing(tokens.Token{})), length
}

// cast reads "(Cart *) box". The length is 0 if the brackets hold no type, or if that cannot be told.
func (r *reader) cast(rest phrase) (expr, int) {
	next := rest.At(1)
	if !startsOperand(next) && !next.Is("(", "{", "[", "*", "&") {
		return unknown, 0
	}
	written := r.Within(rest[0])
	if !r.isCastType(written, next) {
		return unknown, 0
	}
	value := r.OfType(written)
	_, length := r.Operand(rest[1:])
	return value, length + 1
}

// isCastType reports whether what is written in brackets has to be a type, given the token after them.
func (r *reader) isCastType(written phrase, next tokens.Token) bool {
	d := r.declarator(written)
	switch {
	case !d.isPlain, len(d.specifiers) == 0:
		return false
	case len(d.name) > 0, len(d.rest) > 0:
		return false // There is more than a type.
	case r.IsLocal(written[0]):
		return false
	case startsOperand(next), next.Is("{", "["):
		return true
	}
	// In "(size) * count" and "(open)(id)", a name may as well be that of a value.
	isOneName := len(written) == 1 && r.IsName(written[0])
	isQualifiedName := written.Has("::") && !d.isPointer()
	return !isOneName && !isQualifiedName
}

// lambdaExpression reads "[captures](parameters) -> Result {…}", and returns 0 for anything else.
func (r *reader) lambdaExpression(rest phrase) int {
	const longestHead = 30
	body := rest.UpTo(longestHead).Index("{", ";", ",", "=")
	if !rest.At(body).Is("{") || body > 1 && !rest[1].Is("(", "<", "mutable") {
		return 0
	}
	r.Lambda(rest[0], r.parameters(rest[:body].At(rest[:body].Index("("))), func() {
		for _, capture := range r.Within(rest[0]).SplitAtCommas() {
			if name, value := capture.Cut("="); len(value) > 0 {
				r.DeclareLocal(name.Last(), r.Expression(value))
			} else {
				r.Expression(capture)
			}
		}
		_, result := rest[:body].Cut("->")
		r.OfType(result)
		r.Block(rest[body])
	})
	return body + 1
}

func (r *reader) ownSuffix(c *lexical.Chain, rest phrase) int {
	first := rest[0]
	switch {
	case first.Is("->", ".", "::") && rest.At(1).Is("template", "~") && rest.At(2).IsWord():
		name := r.Take(rest[2])
		if rest[1].Is("~") {
			name.Text = "~" + name.Text
		}
		r.Naming(c, name, r.Member(unknown, name.Text))
		return 3
	case first.Is("->") && rest.At(1).IsWord():
		c.Value = r.Apply(facts.OpPointee, c.Value)
		return r.Selecting(c, rest[1])
	case first.Is("::") && rest.At(1).IsWord():
		r.scope(c)
		r.Naming(c, r.Take(rest[1]), r.Path(c.Value, rest[1].Text))
		return 2
	case first.Is("{") && c.Uses > 0 && r.isCpp && !r.Within(first).Has(";"):
		passed := r.Arguments(first)
		passed.Uncounted = true // The braces may be one list.
		r.Calling(c, passed)
		return 1
	default:
		return 0
	}
}

// scope prepares for "::" after a chain. In "box->Cart::total()", Cart is no member of the box.
func (r *reader) scope(c *lexical.Chain) {
	named := r.File.Exprs[c.Value]
	switch {
	case c.Uses == 0:
		c.Value = unknown
	case named.Op == facts.OpMember:
		c.Value = r.Name(r.File.Names[named.Name])
		r.File.Uses[c.Uses-1].Expr = c.Value
	}
}

// startsOperand reports whether a token can be the start of an operand, and cannot go on with one.
func startsOperand(t tokens.Token) bool {
	return t.Kind == tokens.Word || t.Kind == tokens.Literal
}
