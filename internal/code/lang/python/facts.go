package python

// This file has the rules of Python, and reads its code. Declarations and types are in facts_declarations.go.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of Python to the shared reader.
type reader struct {
	*tree.Reader
	globals map[scopedName]bool // A function has declared these to be variables of the module.
}

type scopedName struct {
	scope facts.DeclID
	name  string
}

func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared, globals: map[scopedName]bool{}}
	return &tree.Rules{
		Values: r.valueRules(),
		Types: tree.Table(map[string]tree.Rule{
			"identifier attribute":          r.ReadTypeName,
			"type parenthesized_expression": r.LastType,
			"union_type binary_operator":    r.AnyType,
			"generic_type subscript":        r.genericType,
			"member_type":                   r.ReadMemberType,
			"string":                        r.quotedType,
			"list":                          r.ReadTupleType,
			"none":                          r.ReadNothing,
			"call":                          r.ReadAsValue,
		}),
		Patterns: tree.Table(map[string]tree.PatternRule{
			"identifier": r.BindName,
			"attribute":  r.bindAttribute,
			"pattern_list tuple_pattern list_pattern tuple list": r.BindParts,
			"as_pattern_target parenthesized_expression":         r.BindThrough,
			"list_splat_pattern dictionary_splat_pattern":        r.BindUnknown,
		}),
		Decorators:         decorators,
		Parameter:          parameterParts,
		Loops:              []string{"for_statement", "while_statement"},
		Assignments:        []string{"assignment"},
		TypeParameter:      typeParameterParts,
		Lambdas:            []string{"lambda"},
		Spreads:            []string{"list_splat", "dictionary_splat"},
		AssignmentDeclares: true,
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"identifier":                       r.ReadName,
		"attribute":                        r.MemberAccess("object", "attribute"),
		"call":                             r.callExpression,
		"subscript":                        r.subscript,
		"keyword_argument":                 r.ReadKeyword,
		"await":                            r.ReadUnwrapped,
		"parenthesized_expression":         r.LastValue,
		"conditional_expression":           r.conditional,
		"boolean_operator":                 r.AnyValue,
		"none":                             r.ReadNothing,
		"string concatenated_string":       r.Literal("str"),
		"dictionary":                       r.Literal(facts.Map),
		"list set":                         r.ReadList,
		"tuple expression_list":            r.ReadTuple,
		"lambda":                           r.ReadLambda,
		"assignment":                       r.assignment,
		"named_expression":                 r.walrus,
		"as_pattern":                       r.asPattern,
		"except_clause":                    r.exceptClause,
		"for_statement":                    r.forLoop,
		"block case_clause":                r.ReadScope,
		"return_statement":                 r.ReadReturn,
		"yield":                            r.yield,
		"dotted_name":                      r.dottedName,
		"function_definition":              r.functionDeclaration,
		"class_definition":                 r.classDeclaration,
		"decorator":                        r.ReadDecorator,
		"type_alias_statement":             r.aliasDeclaration,
		"import_statement":                 r.importStatement,
		"import_from_statement":            r.importFrom,
		"global_statement":                 r.global,
		"nonlocal_statement":               r.Skip,
		"list_comprehension":               r.comprehension,
		"set_comprehension":                r.comprehension,
		"generator_expression":             r.comprehension,
		"dictionary_comprehension":         r.comprehension,
		"future_import_statement ellipsis": r.Skip,
	})
}

func (r *reader) callExpression(n node) expr {
	callee := n.Field("function")
	list := n.Field("arguments")
	passed := tree.Parts(list)
	if list.Is("generator_expression") {
		passed = []node{list}
	}
	switch {
	case callee.Is("identifier") && callee.Text() == "super" && r.EnclosingType() != 0:
		r.Values(passed)
		return r.Super(r.EnclosingType())
	case len(passed) == 2 && lastName(callee.Text()) == "cast":
		r.CalledUnseen(facts.OpCall, r.Reading(callee))
		r.Value(passed[1])
		return r.OfType(passed[0])
	case callee.Is("identifier"):
		return r.Called(facts.OpCall, func() expr { return r.UseCallee(r.Word(callee)) }, passed)
	default:
		return r.Called(facts.OpCall, r.Reading(callee), passed)
	}
}

// lastName returns "cast" for "typing.cast".
func lastName(dotted string) string {
	return dotted[strings.LastIndexByte(dotted, '.')+1:]
}

func (r *reader) subscript(n node) expr {
	if n.Field("subscript").Is("slice") {
		return extract.At(r.Values(tree.Parts(n)), 0)
	}
	return r.ReadIndex(n)
}

// conditional reads "a if condition else b".
func (r *reader) conditional(n node) expr {
	values := r.Values(tree.Parts(n))
	return r.Either(extract.At(values, 0), extract.At(values, 2))
}

// dottedName reads a name in a pattern of "match".
func (r *reader) dottedName(n node) expr {
	value := r.Value(n.First())
	for _, part := range tree.Parts(n)[min(1, len(tree.Parts(n))):] {
		value = r.UseMember(value, r.Word(part))
	}
	return value
}

// assign binds a name, which starts a variable if there is none.
func (r *reader) assign(name extract.Word, value expr) {
	switch {
	case r.globals[scopedName{r.Parent, name.Text}]:
		r.UseTopLevel(name)
		r.AssignGlobal(name, value)
	case r.InFunction():
		r.Locals.Assign(name.Text, value)
	default:
		r.Variable(name, value, false)
	}
}

func (r *reader) global(n node) expr {
	for _, name := range tree.Parts(n) {
		r.UseTopLevel(r.Word(name))
		r.globals[scopedName{r.Parent, name.Text()}] = r.InFunction()
	}
	return unknown
}

func (r *reader) assignment(n node) (value expr) {
	if n.Field("left").Text() == "__all__" && !r.InFunction() {
		r.Declare(facts.KindVariable, r.Word(n.Field("left")), r.exportedNames(n.Field("right")))
		return unknown
	}
	if r.Parent != 0 {
		return r.assigned(n)
	}
	r.MayWrap(func() { value = r.assigned(n) })
	return value
}

func (r *reader) assigned(n node) expr {
	value := r.Value(n.Field("right"))
	if declared := r.OfType(n.Field("type")); declared != unknown && !isTypeAliasMark(n.Field("type")) {
		value = declared
	}
	r.Bind(n.Field("left"), value, r.assign)
	return value
}

// exportedNames returns the list of the names in the value of "__all__". It is unknown unless all are plain strings.
func (r *reader) exportedNames(list node) expr {
	r.Value(list)
	if !list.Is("list", "tuple", "expression_list") {
		return unknown
	}
	names := []expr{unknown} // An empty list would be the same as an unknown one.
	for _, item := range tree.Parts(list) {
		if !item.Is("string") || item.Child("interpolation").Exists() {
			return unknown
		}
		names = append(names, r.Name(item.Child("string_content").Text()))
	}
	return r.List(names)
}

func isTypeAliasMark(annotation node) bool {
	name := lastName(annotation.Text())
	return name == "TypeAlias" || name == "Final"
}

func (r *reader) bindAttribute(pattern node, value expr, _ func(extract.Word, expr)) {
	receiver := r.Value(pattern.Field("object"))
	name := r.Word(pattern.Field("attribute"))
	r.UseMember(receiver, name)
	r.AssignField(receiver, name, value)
}

func (r *reader) walrus(n node) expr {
	value := r.Value(n.Field("value"))
	r.Bind(n.Field("name"), value, r.assign)
	return value
}

// asPattern reads "value as name", in a "with" or an "except".
func (r *reader) asPattern(n node) expr {
	subject := r.Value(n.First())
	value := r.Instance(subject)
	if n.Parent().Is("with_item") {
		value = r.Call(facts.OpCall, r.Member(subject, "__enter__"), extract.Arguments{})
	}
	r.Bind(n.Field("alias"), value, r.assign)
	return unknown
}

func (r *reader) exceptClause(n node) expr {
	caught := r.Either(r.Values(n.Fields("value"))...)
	r.Bind(n.Field("alias"), r.Instance(caught), r.assign)
	return r.Value(n.Child("block"))
}

func (r *reader) forLoop(n node) expr {
	r.Bind(n.Field("left"), r.Apply(facts.OpItem, r.Value(n.Field("right"))), r.assign)
	r.Value(n.Field("body"))
	return r.Value(n.Field("alternative"))
}

// comprehension reads the loops first, because they declare the variables of what stands before them.
func (r *reader) comprehension(n node) expr {
	var item expr
	r.Scoped(func() {
		for _, clause := range n.Children("for_in_clause", "if_clause") {
			if clause.Is("if_clause") {
				r.Value(clause)
				continue
			}
			over := r.Either(r.Values(clause.Fields("right"))...)
			r.Bind(clause.Field("left"), r.Apply(facts.OpItem, over), r.BindLocal)
		}
		item = r.Value(n.Field("body"))
	})
	if n.Is("dictionary_comprehension") {
		return r.Builtin(facts.Map)
	}
	return r.Builtin(facts.List, item)
}

func (r *reader) yield(n node) expr {
	r.Returned = append(r.Returned, r.Builtin("Generator", r.LastValue(n)))
	return unknown
}
