package c

// This file hides from the grammars of C and C++ the macros that stand in declarations. Their definitions are in other
// files, so they are known by convention: a macro is in capitals, and stands where the language has no room for a name.
//
//	SHOP_BEGIN_NAMESPACE                          alone on its line
//	class SHOP_API Basket {                       between the keyword and the name of a class
//	  SHOP_INLINE int Weight() const;             one word too many before a name
//	  void Flush() LOCKS_EXCLUDED(mu);            after the parameters
//	  int size GUARDED_BY(mu);                    after a variable
//	TEST(Cart, Empties) {                         in place of a function's head
//
// The bodies of functions and the values of variables are hidden altogether. They declare nothing that counts, and a
// macro in one of them can make the grammar lose the whole class around it.

import (
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

func tokenSyntax() tokens.Syntax {
	return tokens.Syntax{Directives: []string{"#"}, Raw: tokens.RawCPlusPlus}
}

func withoutMacros(text string) string {
	h := macroHider{source: tokens.Source{Text: text, Syntax: tokenSyntax()}, mask: element.Mask(text)}
	h.hideInScope(h.source.All(), "", 0)
	return string(h.mask)
}

type macroHider struct {
	source tokens.Source
	mask   element.Mask
}

// isMacroName reports whether a token has at least two capitals and no small letter, or is reserved for the compiler.
func isMacroName(t tokens.Token) bool {
	if t.Kind != tokens.Word || len(t.Text) < 2 || element.StartsWithAny(t.Text, "0123456789") {
		return false
	}
	isCapitals := strings.ToUpper(t.Text) == t.Text && strings.ToLower(t.Text) != t.Text
	return isCapitals || strings.HasPrefix(t.Text, "__")
}

func (h *macroHider) hide(list phrase) {
	if len(list) > 0 {
		h.mask.Blank(list[0].Start, list.Last().End)
	}
}

// hideInScope handles the declarations of a file, a namespace or a class. The class's name is empty outside one.
func (h *macroHider) hideInScope(scope phrase, class string, nesting int) {
	for len(scope) > 0 {
		whole := scope.Through(";", "{")
		statement := h.hidePreamble(whole, class)
		scope = scope[len(whole):]

		inner, opensScope := h.hideInHead(statement, class)
		if opensScope && nesting < element.MaxNesting {
			h.hideInScope(h.source.Inside(statement.Last()), inner, nesting+1)
		}
		if !opensScope && statement.Has("(", "=") {
			h.mask.BlankBraces(statement.Last())
		}
	}
}

// hidePreamble hides the macros that stand alone before a declaration, and the parameters of a template, which often
// have macros too. It returns the declaration without those and without a label such as "public:".
func (h *macroHider) hidePreamble(statement phrase, class string) phrase {
	for {
		afterMacro := statement.AfterArguments(0)
		afterParameters := statement.AfterAngles(1)
		switch {
		case statement.At(0).Is("public", "private", "protected") && statement.At(1).Is(":"):
			statement = statement[2:]
		case statement.At(0).Is("template") && afterParameters > 1:
			h.hide(statement[2 : afterParameters-1])
			statement = statement[afterParameters:]
		case statement.At(0).Is("template") && !statement.At(1).Is("<"),
			statement.At(0).Is("extern") && statement.At(1).Is("template"):
			h.hide(statement) // It only instantiates a template, and the grammar knows few of the ways to say so.
			return nil
		case isMacroName(statement.At(0)) && statement[0].Text != class && standsAlone(statement):
			h.hide(statement[:afterMacro])
			statement = statement[afterMacro:]
		default:
			return statement
		}
	}
}

// standsAlone reports whether the macro that starts a statement is no part of the declaration after it.
func standsAlone(statement phrase) bool {
	hasArguments := statement.At(1).Is("(")
	rest := statement[statement.AfterArguments(0):]
	switch {
	case len(rest) == 0, rest[0].Is("template"):
		return true
	case rest[0].Is(";"):
		return hasArguments
	case !rest[0].StartsLine || rest[0].Kind != tokens.Word && !rest[0].Is("[", "~"):
		return false
	default:
		// In "BOOL", on the line above "open(void) {", it is the type of the result.
		isOnlyType := !isMacroName(rest[0]) && rest.At(1).Is("(", ";", "=")
		return !isOnlyType
	}
}

// hideInHead hides the macros in one declaration. If its braces hold further declarations, it says so, and returns the
// name of their class, if any.
func (h *macroHider) hideInHead(statement phrase, class string) (inner string, opensScope bool) {
	if class == "" && isMacroFunction(statement) {
		h.disguiseAsFunction(statement)
		return "", false
	}
	keyword := statement.Index("class", "struct", "union", "enum", "namespace")
	if statement.Last().Is("{") && keyword < len(statement) {
		name, isDefinition := h.hideInTypeHead(statement, keyword)
		if isDefinition {
			return name, !statement[keyword].Is("enum")
		}
	}
	if statement.At(0).Is("extern") && statement.At(1).Kind == tokens.Literal && statement.At(2).Is("{") {
		return "", true
	}
	h.hideInDeclarator(statement, class)
	return "", false
}

// isMacroFunction reports whether a statement is like "TEST(Cart, Empties) {…}".
func isMacroFunction(statement phrase) bool {
	const shortestName = len("T f")
	first := statement.At(0)
	return isMacroName(first) && len(first.Text) >= shortestName && statement.At(1).Is("(") && statement.At(2).Is("{")
}

// disguiseAsFunction turns "TEST(Cart, Empties)" into "T f ()". nameAfterArguments later finds its true name.
func (h *macroHider) disguiseAsFunction(statement phrase) {
	h.mask.Blank(statement[0].Start, statement[0].End)
	copy(h.mask[statement[0].Start:], "T f")
	h.mask.Blank(statement[1].Start+1, statement[1].End-1)
}

// nameAfterArguments names a function whose head is a macro. TEST(Cart, Empties) is Cart.Empties, and both
// TEST_CASE("empties", "[cart]") and SYSCALL(empties, int fd) are named for their first argument. In
// EXPORT(void empty(Cart *c)), the argument is the true head.
func nameAfterArguments(e *element.Element, function node) {
	if !isMacroName(tokens.Token{Kind: tokens.Word, Text: element.FirstWord(function.Text())}) || len(e.Name) > 1 {
		return
	}
	source := tokens.Source{Text: function.Text(), Syntax: tokenSyntax()}
	statement := source.All()
	if !isMacroFunction(statement) {
		return
	}
	e.Name = statement[0].Text
	e.NameAt.Start -= len("T ") // The grammar has found the f of disguiseAsFunction.
	e.NameAt.End = e.NameAt.Start + statement[1].End
	arguments := source.Inside(statement[1]).SplitAtCommas()
	isWord := func(i int) bool {
		return i < len(arguments) && len(arguments[i]) == 1 && arguments[i][0].Kind == tokens.Word
	}
	switch {
	case len(arguments) == 2 && isWord(0) && isWord(1):
		e.Owner = arguments[0][0].Text
		e.Name = arguments[1][0].Text
	case len(arguments) == 1 && len(arguments[0]) > 2 && arguments[0].Last().Is("("):
		e.Name = arguments[0].At(len(arguments[0]) - 2).Text
	case isWord(0), len(arguments) > 0 && arguments[0][0].Kind == tokens.Literal:
		e.Name = strings.Trim(arguments[0][0].Text, `"`)
	}
}

// hideInTypeHead handles "EXPORT class API Basket FINAL : Box {…}". It hides nothing in a statement that only mentions
// a type, such as "struct pool *open(void) {…}".
func (h *macroHider) hideInTypeHead(statement phrase, keyword int) (name string, isDefinition bool) {
	var macros []phrase
	i := keyword + 1
	for ; statement.At(i).Kind == tokens.Word || statement.At(i).Is("["); i = statement.AfterAngles(i) {
		next := statement.AfterArguments(i)
		word := statement[i]
		isName := name == "" && statement.At(next).Kind != tokens.Word || statement.At(next).Is("final")
		switch {
		case word.Is("class", "struct", "final", "[", "alignas"):
		case isMacroName(word) && !isName:
			macros = append(macros, statement[i:next])
		case next == i+1 && name == "":
			name = word.Text
		default:
			return "", false
		}
		i = next
	}
	if !statement.At(i).Is("{", ":") || statement[:keyword].Has("=") {
		return "", false
	}
	for _, macro := range macros {
		h.hide(macro)
	}
	h.hideMacros(statement[:keyword])
	if statement[keyword].Is("namespace") {
		return "", true
	}
	return name, true
}

// hideMacros hides every macro in a list, with its arguments.
func (h *macroHider) hideMacros(list phrase) {
	for i, t := range list {
		if isMacroName(t) {
			h.hide(list[i:list.AfterArguments(i)])
		}
	}
}

// hideInDeclarator handles the declaration of a function or a variable. Before its parameters or its value, it has
// room for one type and one name. A constructor has only the name.
func (h *macroHider) hideInDeclarator(statement phrase, class string) {
	if h.hideInFunctionPointer(statement) {
		return
	}
	words, rest := splitHead(statement)
	name := nameIndex(words)
	if name < 0 {
		return
	}
	room := 1
	if needsNoType(words[name], class) {
		room = 0
	}
	excess := name - room
	for i, word := range words {
		switch {
		case i == name || !isMacroName(word[0]):
		case i > name:
			h.hide(word)
		case excess > 0:
			h.hide(word)
			excess--
		case word.At(1).Is("("):
			h.hide(word[1:]) // In "API(int) open(void)", the macro has to serve as the type.
		}
	}
	h.hideMacros(rest[:rest.Index("=", "{", ":", "-", ",", "requires")])
}

// hideInFunctionPointer handles "typedef BOOL (WINAPI *open)(void);", and reports whether the statement is like that.
func (h *macroHider) hideInFunctionPointer(statement phrase) bool {
	first := statement.Index("(")
	if !statement.At(first + 1).Is("(") {
		return false
	}
	inside := h.source.Inside(statement[first])
	if !inside.Has("*") {
		return false
	}
	h.hideMacros(inside[:inside.Index("*", ":")])
	return true
}

// splitHead returns the types, names and macros that start a declaration, each with its qualifiers and its arguments,
// and the tokens after them. It ends with the first function that is no macro.
func splitHead(statement phrase) (words []phrase, rest phrase) {
	for len(statement) > 0 {
		first := statement[0]
		switch {
		case isSpecifier(first), first.Is("*", "&"), first.Kind == tokens.Literal, first.Is("[") && len(words) == 0:
			statement = statement[1:]
			continue
		case first.Kind != tokens.Word && !first.Is("~"):
			return words, statement
		}
		length := qualifiedNameLength(statement)
		word := statement.UpTo(statement.AfterArguments(length - 1))
		words = append(words, word)
		statement = statement[len(word):]
		if word.Last().Is("(") && !isMacroName(first) && !first.Is("decltype", "alignas") {
			break
		}
	}
	return words, statement
}

// isSpecifier reports whether a token is a keyword that can stand beside a type.
func isSpecifier(t tokens.Token) bool {
	return t.Is("static", "extern", "inline", "const", "volatile", "constexpr", "consteval", "explicit", "virtual",
		"friend", "typedef", "typename", "mutable", "thread_local", "struct", "class", "union", "enum", "register")
}

// qualifiedNameLength returns the number of tokens in a name such as "Stack<T>::~Stack" or "Cart::operator()".
func qualifiedNameLength(list phrase) int {
	i := 0
	for {
		if list.At(i).Is("~") {
			i++
		}
		if list.At(i).Is("operator") {
			return i + 2 + list.From(i+2).Index("(")
		}
		i = list.AfterAngles(i + 1)
		if !list.At(i).Is(":") || !list.At(i+1).Is(":") {
			return i
		}
		i += 2
	}
}

// nameIndex returns which of the words is the declared name: the last one that is no macro, provided that some word
// is before it and that it is no built-in type. Otherwise it is the last word.
func nameIndex(words []phrase) int {
	last := len(words) - 1
	for i, word := range slices.Backward(words) {
		if isMacroName(word[0]) && len(word) <= 2 {
			continue
		}
		hasType := slices.ContainsFunc(words[:i], func(w phrase) bool { return !isMacroName(w[0]) })
		isBuiltIn := word[0].Is("int", "long", "short", "char", "double", "float", "void", "bool", "auto")
		if word.Last().Is("(") || hasType && !isBuiltIn {
			return i
		}
		break
	}
	return last
}

// needsNoType reports whether a name is that of a constructor, a destructor or an operator. The grammar accepts any
// operator without a type, and a conversion only so.
func needsNoType(name phrase, class string) bool {
	if !name.Last().Is("(") {
		return false
	}
	lastWord := name.At(len(name) - 2).Text
	isOutsideClass := len(name) > 2 && lastWord == name[0].Text
	return name.Has("~", "operator") || lastWord == class || isOutsideClass
}
