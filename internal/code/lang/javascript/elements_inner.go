package javascript

// This file has the rules for what people name although it has no chunk of its own, and for exports without a name.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/words"
)

func innerRules() map[string]element.NodeRule {
	return map[string]element.NodeRule{
		"pair":                  {Kind: element.Function, When: holdsHandler},
		"variable_declarator":   {Kind: element.Function, When: holdsWrappedFunction},
		"function_expression":   {Kind: element.Function, When: hasOwnName, DeclaredAt: boundName},
		"assignment_expression": {Kind: element.Variable, When: addsMember},
		"call_expression":       {When: isTitled, Names: element.InField("arguments"), Adjust: entitle},
		"export_statement":      {When: exportsUnnamedCode, Names: element.OfType("default"), Adjust: nameDefault},
	}
}

// holdsWrappedFunction reports whether a binding holds a function, as it is or as in "useCallback(() => {…})".
func holdsWrappedFunction(binding node) bool {
	value := binding.Field("value")
	return !binding.Field("name").Is("object_pattern", "array_pattern") && (isFunction(value) || wrapsFunction(value))
}

// holdsHandler also holds for the procedures of a router, as in "list: procedure.input(…).query(() => {…})".
func holdsHandler(pair node) bool {
	call := pair.Field("value")
	endsChain := slices.Contains([]string{"query", "mutation", "subscription", "handler"},
		call.Field("function").Field("property").Text())
	return holdsWrappedFunction(pair) || endsChain && isFunction(tree.PartAt(call.Field("arguments"), 0))
}

// wrapsFunction reports whether a call gives a function that stands for the one which it is passed. Only its name tells
// it from one that gives a result, as "items.map(…)" does.
func wrapsFunction(call node) bool {
	if !call.Is("call_expression") || !isFunction(tree.PartAt(call.Field("arguments"), 0)) {
		return false
	}
	callee := call.Field("function")
	return wrapperName().MatchString(cmp.Or(callee.Field("property"), callee).Text())
}

//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var wrapperName = element.NewLazyRegexp(
	`^(use\w*(Callback|Event|Fn|Debounce|Throttle)|debounce|throttle|memoize|memo|forwardRef|once|action)$`)

// isNamedArgument reports whether a function is handed on or returned, as in "app.use(function logger() {…})".
func isNamedArgument(function node) bool {
	return function.Field("name").Exists() && function.Parent().Is("arguments", "return_statement", "arrow_function")
}

// hasOwnName also holds for "process: function readPost() {…}", which stack traces call readPost.
func hasOwnName(function node) bool {
	return isNamedArgument(function) || function.Field("name").Exists() && boundName(function) != function.Field("name")
}

// boundName returns the name that a function is assigned to, or else its own.
func boundName(function node) node {
	binding := function.Parent()
	if !binding.Is("pair", "variable_declarator", "assignment_expression") {
		return function.Field("name")
	}
	return cmp.Or(binding.Field("key"), binding.Field("name"), binding.Field("left"))
}

// addsMember reports whether a statement at the top level is like "Menu.Item = Item".
func addsMember(assignment node) bool {
	owner, name := assignment.Field("left").Field("object"), assignment.Field("left").Field("property")
	switch {
	case !assignment.Parent().Parent().Is("program"), !name.Exists(), name.Text() == "displayName":
		return false
	case !owner.Is("identifier"), strings.IndexFunc(owner.Text(), unicode.IsUpper) != 0:
		return false
	default:
		return assignment.Field("right").Is("identifier", "member_expression", "call_expression")
	}
}

// assignedFields returns the names that a constructor assigns to "this".
func assignedFields(class node) []node {
	for _, method := range class.Field("body").Children("method_definition") {
		if method.Field("name").Text() == "constructor" {
			names := element.AssignedTo("this", method.Field("body"), "property")
			isElement := func(name node) bool { return isFunction(name.Parent().Parent().Field("right")) }
			return slices.DeleteFunc(names, isElement)
		}
	}
	return nil
}

// isTitled reports whether a call is like "it('adds', () => {…})".
func isTitled(call node) bool {
	passed := call.Field("arguments").Children()
	if len(passed) < 2 || isFunction(passed[0]) || titledKind(call.Field("function")) == "" {
		return false
	}
	hasBlock := slices.ContainsFunc(passed[1:], isFunction)
	return hasBlock || passed[0].Is("string") && passed[1].Is("call_expression") // An example is "fakeAsync(() => …)".
}

// titledKind judges a callee such as "it", "test.describe.only" or "it.each([…])".
func titledKind(callee node) string {
	const modifiers = "only skip todo each for concurrent sequential serial parallel fails failing fixme skipIf runIf"
	kind := ""
	for callee.Is("member_expression", "call_expression") {
		switch word := callee.Field("property").Text(); {
		case element.TitledKind(word) != "":
			kind = cmp.Or(kind, element.TitledKind(word))
		case word != "" && !words.IsAmong(word, modifiers):
			return ""
		}
		callee = callee.First()
	}
	if element.TitledKind(callee.Text()) == "" && callee.Text() != "Deno" {
		return ""
	}
	return cmp.Or(kind, element.TitledKind(callee.Text()))
}

func entitle(e *element.Element, call node) {
	e.Entitle(titledKind(call.Field("function")), call.Field("arguments").First().Text())
}

// exportsUnnamedCode reports whether a default export has code of its own, and not just a name as in "memo(Dial)".
func exportsUnnamedCode(export node) bool {
	isCode := func(n node) bool { return isFunction(n) || n.Is("class", "object") }
	value := exportedCode(export.Field("value"))
	return isCode(value) || slices.ContainsFunc(value.Field("arguments").Children(), isCode)
}

// exportedCode looks through what only states a type, and through calls as in "memo(forwardRef(function Dial…))".
func exportedCode(value node) node {
	for {
		first := value.Field("arguments").First()
		switch {
		case value.Is("parenthesized_expression", "as_expression", "satisfies_expression"):
			value = value.First()
		case first.Is("call_expression", "function_expression", "arrow_function"):
			value = first
		default:
			return value
		}
	}
}

// nameDefault gives a default export the name of the function in it, or else that of its file.
func nameDefault(e *element.Element, export node) {
	code := exportedCode(export.Field("value"))
	e.Name = cmp.Or(code.Field("name").Text(), element.Unnamed)
	switch {
	case isFunction(code):
		e.Kind = element.Function
	case code.Is("class"):
		e.Kind = "class"
	default:
		e.Kind = element.Variable
	}
}

// nameWholeExport gives "module.exports = function round() {…}" the name round.
func nameWholeExport(e *element.Element, assignment node) {
	if name := assignment.Field("right").Field("name"); name.Exists() && exportsWhole(assignment) {
		e.Name, e.Owner = name.Text(), ""
		if e.Kind == element.Method {
			e.Kind = element.Function
		}
	}
}

func exportsWhole(assignment node) bool {
	return assignment.Field("left").Text() == "module.exports"
}
