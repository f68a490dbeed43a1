// Package calls finds the calls and the decorators in code, with the text of their arguments. The facts of a file have
// no strings, and this is for the questions that need them, such as which routes a file declares.
//
// It goes by the notation that most languages share, so it needs no parser. In
//
//	api := router.Group("/api").Use(auth)
//
// it finds the calls Group and Use. The root of both is router, and Use is the value of the assignment to api.
package calls

import (
	"slices"

	"github.com/vidx/vidx/internal/code/words"
)

// Syntax says how a language differs from the usual notation.
type Syntax struct {
	Comments []string // This has what starts a comment. It is nil for "//" and "/*".
	// Bare has the names that are called without brackets at the start of a line. A block between "do" and "end" has
	// to be indented.
	Bare []string
}

// File has the calls and the assignments of some code, each in the order of their starts.
type File struct {
	Calls       []*Call
	Assignments []*Assignment
}

// Call is a call or a decorator.
type Call struct {
	Name Token
	Args []Arg
	End  Token // This is its last token.
	// Root is the dotted name on which its chain of calls starts. It may be empty.
	Root          Tokens
	Before, After *Call // These are its neighbours in that chain.
	Parent        *Call // This one has it in an argument or in its block.
	AssignedTo    *Assignment
	IsDecorator   bool // Annotations and attributes count too.
	IsAwaited     bool
}

// Map is the name of the call that stands for a map in a list, whose entries are its arguments.
const Map = "{"

// Arg is an argument. The entries of a map that is written as one are arguments of their own.
type Arg struct {
	Key   Token // It is zero for a positional argument.
	Value Tokens
}

// Assignment gives a variable or a field a value.
type Assignment struct {
	Name  Token
	Value *Call // This is the last call of the chain that it assigns, if it assigns one.
	Text  Tokens
	// The braces around it end at this offset.
	ScopeEnd int
}

// startsWith reports whether the value starts with a token, perhaps after "new" or the like.
func (a *Assignment) startsWith(t Token) bool {
	return a.Text.At(0).Start == t.Start || a.Text.At(1).Start == t.Start
}

// Parse returns the calls of some code.
func Parse(code string, syntax Syntax) *File {
	p := parser{File: &File{}, syntax: syntax}
	p.walk(tokenize(code, syntax.Comments), context{scopeEnd: len(code)})
	slices.SortStableFunc(p.Calls, func(a, b *Call) int { return a.Name.Start - b.Name.Start })
	return p.File
}

// AfterName returns the bracket that follows the name at the start of some code, and the values that it encloses.
func AfterName(code string) (bracket Token, values []Arg) {
	bracket = tokenize(code, nil).At(1)
	return bracket, argumentsOf(bracket.Inside, false)
}

type parser struct {
	*File
	syntax Syntax
}

// context is what surrounds some tokens.
type context struct {
	parent       *Call
	assignment   *Assignment
	scopeEnd     int
	inAttributes bool
	nesting      int
}

func (p parser) walk(list Tokens, around context) {
	if around.nesting++; around.nesting > maxNesting {
		return
	}
	in := around
	for i := 0; i < len(list); {
		if startsStatement(list, i) {
			in.assignment = around.assignment
		}
		switch t := list[i]; {
		case t.Is("=", ":=", "+="):
			in.assignment = p.assign(list, i, in)
		case t.Kind == Word && slices.Contains(p.syntax.Bare, t.Text) && startsLine(list, i):
			i = p.bareCall(list, i, in)
			continue
		case t.Kind == Word:
			i = p.chain(list, i, in)
			continue
		case t.Kind == Group:
			p.group(list, i, in)
		}
		i++
	}
}

func startsLine(list Tokens, i int) bool { return list.At(i-1).EndLine < list[i].Line }

func startsStatement(list Tokens, i int) bool {
	previous := list.At(i - 1)
	goesOn := previous.Kind == Mark && !previous.Is("?") || list[i].Is(".", "->", "+", "?")
	return previous.Is(";", ",") || startsLine(list, i) && !goesOn
}

func (p parser) group(list Tokens, i int, in context) {
	t := list[i]
	in.inAttributes = t.Is("[") && (startsLine(list, i) || list.At(i-1).Is("#", "[")) && in.assignment == nil
	if t.Is("{") {
		in.assignment, in.scopeEnd = nil, t.End
		if key, _ := cutKey(t.Inside); key.Kind != 0 && list.At(i-1).Is("", ",") {
			p.Calls = append(p.Calls, &Call{Name: t, End: t, Args: argumentsOf(t.Inside, false)})
		}
	}
	p.walk(t.Inside, in)
}

// assign records the assignment whose mark has an index. A type may follow the name, as in "app: Router = …".
func (p parser) assign(list Tokens, mark int, in context) *Assignment {
	const longestType = 8
	name := list.At(mark - 1)
	for i := mark - 1; i > max(mark-longestType, 0) && !startsStatement(list, i); i-- {
		if list[i].Is(":") {
			name = list[i-1]
		}
	}
	end := mark + 1
	for end < len(list) && !list[end].Is(";", "=") && !startsStatement(list, end) {
		end++
	}
	a := &Assignment{Name: name, Text: list[mark+1 : end], ScopeEnd: in.scopeEnd}
	p.Assignments = append(p.Assignments, a)
	return a
}

// chain reads a dotted name with the calls that follow it, and returns the index after those.
func (p parser) chain(list Tokens, start int, in context) (end int) {
	isDecorator := list.At(start-1).Is("@") || in.inAttributes
	var root Tokens
	var last *Call
	for end = start; list.At(end).Kind == Word; end++ {
		name := list[end]
		end = afterTypeArguments(list, end+1)
		hasArguments := list.At(end).Is("(") && !startsLine(list, end)
		if hasArguments || isDecorator && !list.At(end).Is(".") {
			c := &Call{Name: name, End: name, Root: root, Before: last, Parent: in.parent, AssignedTo: in.assignment}
			c.IsDecorator, c.IsAwaited = isDecorator, list.At(start-1).Is("await")
			p.add(c)
			last = c
		} else if last == nil {
			root = append(root, name)
		}
		if hasArguments {
			last.End = list[end]
			p.arguments(last, list[end].Inside, in)
			end++
		}
		if !list.At(end).Is(".", "::", "->") {
			break
		}
	}
	if a := in.assignment; a != nil && a.Value == nil && a.startsWith(list[start]) {
		a.Value = last
	}
	return max(end, start+1)
}

// afterTypeArguments steps over "<…>" if a call's arguments follow.
func afterTypeArguments(list Tokens, start int) int {
	const longest = 20
	if !list.At(start).Is("<") {
		return start
	}
	for i := start; i < min(len(list), start+longest); i++ {
		if list[i].Is(">") && list.At(i+1).Is("(") {
			return i + 1
		}
	}
	return start
}

// add records a call, and links it to the one before it in its chain.
func (p parser) add(c *Call) {
	if c.Before != nil {
		c.Before.After = c
	}
	p.Calls = append(p.Calls, c)
}

func (p parser) arguments(c *Call, list Tokens, in context) {
	c.Args = argumentsOf(list, true)
	in.parent, in.inAttributes = c, false
	for _, arg := range splitAtCommas(list) {
		_, value := cutKey(arg)
		p.walk(value, in)
	}
}

// bareCall reads a call that needs no brackets, with its block, and returns the index after it.
func (p parser) bareCall(list Tokens, start int, in context) (end int) {
	end = start + 1
	for end < len(list) && !list[end].Is("do", "if", "unless") &&
		(!startsLine(list, end) || list[end-1].Is(",", "=>")) {
		end++
	}
	c := &Call{Name: list[start], End: list[end-1], Parent: in.parent}
	p.Calls = append(p.Calls, c)
	given := list[start+1 : end]
	var block Tokens
	if last := len(given) - 1; given.At(last).Is("{") && !given.At(last-1).Is(":", "=>", ",") {
		given, block = given[:last], given[last].Inside
	}
	if len(given) == 1 && given[0].Is("(") {
		given = given[0].Inside
	}
	c.Args = argumentsOf(given, true)
	if list.At(end).Is("do") {
		block = indentedBlock(list, end+1, c.Name.Column)
		end += 1 + len(block)
	}
	in.parent = c
	p.walk(block, in)
	return end
}

// indentedBlock returns the tokens from an index on, up to the first line that does not start to the right of a column.
func indentedBlock(list Tokens, start, column int) Tokens {
	end := start
	for end < len(list) && (!startsLine(list, end) || list[end].Column > column) {
		end++
	}
	return list[start:end]
}

// argumentsOf divides a list at its commas. If spreadsMaps is true, each entry of a map is an argument of its own.
func argumentsOf(list Tokens, spreadsMaps bool) []Arg {
	var args []Arg
	for _, arg := range splitAtCommas(list) {
		key, value := cutKey(arg)
		if spreadsMaps && key.Kind == 0 && len(arg) == 1 && arg[0].Is("{", "[") {
			entries := argumentsOf(arg[0].Inside, false)
			if len(entries) > 0 && !slices.ContainsFunc(entries, func(a Arg) bool { return a.Key.Kind == 0 }) {
				args = append(args, entries...)
				continue
			}
		}
		args = append(args, Arg{Key: key, Value: symbolsAsStrings(value)})
	}
	return args
}

func splitAtCommas(list Tokens) []Tokens {
	var parts []Tokens
	start := 0
	for i := 0; i <= len(list); i++ {
		if i < len(list) && !list[i].Is(",") {
			continue
		}
		if i > start {
			parts = append(parts, list[start:i])
		}
		start = i + 1
	}
	return parts
}

// cutKey reads key=value, key: value, :key => value and "key" => value. Any other argument is all value.
func cutKey(arg Tokens) (key Token, value Tokens) {
	switch first := arg.At(0); {
	case first.Is(":") && arg.At(2).Is("=>"):
		return arg[1], arg[3:]
	case first.Kind == Word && arg.At(1).Is("=", ":"), first.Kind == String && arg.At(1).Is("=>", ":"):
		return first, arg[2:]
	default:
		return Token{}, arg
	}
}

func symbolsAsStrings(value Tokens) Tokens {
	if len(value) != 2 || !value[0].Is(":") {
		return value
	}
	symbol := value[1]
	symbol.Kind = String
	return Tokens{symbol}
}

// Positional returns the values of the arguments that have no key.
func (c *Call) Positional() []Tokens { return positional(c.Args) }

// Positional is Call.Positional for the tokens inside any brackets.
func Positional(list Tokens) []Tokens { return positional(argumentsOf(list, true)) }

func positional(args []Arg) []Tokens {
	var values []Tokens
	for _, arg := range args {
		if arg.Key.Kind == 0 {
			values = append(values, arg.Value)
		}
	}
	return values
}

// Keyed returns the value of the first argument that has one of some keys, which have spaces between them.
func (c *Call) Keyed(keys string) Tokens {
	for _, arg := range c.Args {
		if arg.Key.Kind != 0 && words.IsAmong(arg.Key.Text, keys) {
			return arg.Value
		}
	}
	return nil
}
