package php

// This file has the rules of PHP, and reads its expressions. Declarations are in facts_declarations.go.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of PHP to the shared reader.
type reader struct {
	*tree.Reader
	// imports has the full name behind each alias, which may also start a longer name.
	imports map[string]string
}

func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared}
	return &tree.Rules{
		Values: r.valueRules(),
		Types: tree.Table(map[string]tree.Rule{
			"name qualified_name relative_name": r.typeName,
			"named_type optional_type":          r.LastType,
			"primitive_type":                    r.primitiveType,

			"union_type intersection_type disjunctive_normal_form_type type_list": r.AnyType,
		}),
		Patterns: tree.Table(map[string]tree.PatternRule{
			"variable_name":            r.BindName,
			"member_access_expression": r.bindProperty,
			"list_literal by_ref pair": r.BindUnknown,
		}),
		Decorators:         attributeNames,
		Parameter:          parameterParts,
		Loops:              []string{"for_statement", "foreach_statement", "while_statement", "do_statement"},
		Assignments:        []string{"assignment_expression"},
		AssignmentDeclares: true,
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	values := tree.Table(map[string]tree.Rule{
		"name qualified_name relative_name": r.qualifiedName,
		"variable_name":                     r.ReadLocal,
		"relative_scope":                    r.relativeScope,
		"class_constant_access_expression":  r.classConstant,
		"function_call_expression":          r.functionCall,
		"scoped_call_expression":            r.scopedCall,
		"object_creation_expression":        r.construction,
		"attribute":                         r.attribute,
		"array_creation_expression":         r.array,
		"argument":                          r.ReadKeyword,
		"binary_expression":                 r.binary,
		"conditional_expression":            r.conditional,
		"foreach_statement":                 r.forEach,
		"if_statement":                      r.ifStatement,
		"catch_clause":                      r.catchClause,
		"return_statement":                  r.ReadReturn,
		"yield_expression":                  r.yield,
		"compound_statement":                r.ReadScope,
		"text":                              r.text,
		"null":                              r.ReadNothing,

		"member_access_expression nullsafe_member_access_expression": r.memberExpression,
		"scoped_property_access_expression":                          r.memberExpression,
		"member_call_expression nullsafe_member_call_expression":     r.methodCall,
		"assignment_expression reference_assignment_expression":      r.assignment,
		"augmented_assignment_expression":                            r.assignment,
		"parenthesized_expression clone_expression":                  r.LastValue,
		"switch_block match_block while_statement":                   r.ReadBranches,
		"for_statement": r.ReadBranches,
		"global_declaration static_variable_declaration by_ref":  r.shared,
		"goto_statement named_label_statement declare_directive": r.Skip,
	})
	maps.Copy(values, r.declarationRules())
	return values
}

// dottedPath returns a name with dots in place of its backslashes.
func dottedPath(name string) string {
	return strings.Trim(strings.ReplaceAll(name, `\`, "."), ". ")
}

// qualifiedName reads the name of a class, a function or a constant.
func (r *reader) qualifiedName(n node) expr {
	if n.Is("name") {
		return r.UseNonLocal(r.Word(n))
	}
	name := n.Child("name")
	prefix := strings.TrimSuffix(n.Text(), name.Text())
	first, rest, _ := strings.Cut(prefix, `\`)
	namespace := r.File.Names[r.Decl(r.Enclosing(facts.KindNamespace)).Name]
	imported, isImported := r.imports[first]
	switch {
	case first == "":
		prefix = rest
	case n.Is("relative_name"):
		prefix = namespace + "." + rest
	case isImported:
		prefix = imported + "." + rest
	default:
		prefix = namespace + "." + prefix
	}
	return r.UseMember(r.Imported(dottedPath(prefix)), r.Word(name))
}

func (r *reader) typeName(n node) expr {
	switch n.Text() {
	case "static":
		return r.Self(r.EnclosingType())
	case "self", "parent":
		return r.Instance(r.relativeScope(n))
	default:
		return r.ReadTypeName(n)
	}
}

func (r *reader) primitiveType(n node) expr {
	switch n.Text() {
	case "null", "void", "false":
		return r.Nothing()
	case "static":
		return r.Self(r.EnclosingType())
	default:
		return r.Builtin(n.Text())
	}
}

// relativeScope reads "self", "static" or "parent". In a trait, they depend on the class that uses it.
func (r *reader) relativeScope(n node) expr {
	class := r.EnclosingType()
	switch {
	case class == 0:
		return unknown
	case n.Text() == "parent":
		parent, _ := r.Locals.Find("parent")
		return parent
	case n.Text() == "self" && r.Decl(class).Kind == facts.KindType:
		return r.Ref(class)
	default:
		return r.Self(class)
	}
}

// memberExpression reads "$cart->size" and "Cart::$size". The name of the member may itself be a variable.
func (r *reader) memberExpression(n node) expr {
	owner := r.Value(cmp.Or(n.Field("object"), n.Field("scope")))
	name := n.Field("name")
	if n.Is("scoped_property_access_expression") && name.Is("variable_name") {
		name = name.First()
	}
	if !name.Is("name") {
		r.Value(name)
		return unknown
	}
	return r.UseMember(owner, r.Word(name))
}

func (r *reader) classConstant(n node) expr {
	owner := r.Value(n.First())
	name := tree.PartAt(n, -1)
	switch {
	case !name.Is("name"):
		r.Value(name)
		return unknown
	case name.Text() == "class":
		return owner
	default:
		return r.UseMember(owner, r.Word(name))
	}
}

// calledWith reads a call.
func (r *reader) calledWith(op facts.Op, readCallee func() expr, list node) expr {
	made := r.CalledWith(op, readCallee, tree.Counted(tree.Parts(list), "variadic_unpacking", "variadic_placeholder"))
	r.Value(list)
	if list.Child("variadic_placeholder").Exists() {
		return unknown // "total(...)" gives the function itself.
	}
	return made
}

func (r *reader) methodCall(n node) expr {
	return r.calledWith(facts.OpCall, func() expr { return r.memberExpression(n) }, n.Field("arguments"))
}

func (r *reader) scopedCall(n node) expr {
	if n.Field("name").Text() != "__construct" {
		return r.methodCall(n)
	}
	made := r.Instance(r.Value(n.Field("scope")))
	r.calledWith(facts.OpNew, func() expr { return r.Use(r.Word(n.Field("name")), made) }, n.Field("arguments"))
	return unknown
}

// functionCall takes a string among the arguments for what it may be, the name of a function or "Class::method".
func (r *reader) functionCall(n node) expr {
	for _, argument := range tree.Parts(n.Field("arguments")) {
		text := r.Word(argument.Child("string", "encapsed_string").First())
		class, method, isMethod := strings.Cut(text.Text, "::")
		switch {
		case isName(text.Text):
			r.UseNonLocal(text)
		case isMethod && isName(method):
			r.UseUnread(extract.Word{Text: method, Offset: text.Offset + len(class+"::")})
		}
	}
	return r.calledWith(facts.OpCall, r.Reading(n.Field("function")), n.Field("arguments"))
}

// array takes "[$cart, 'total']" for a call, since that is what it is good for.
func (r *reader) array(n node) expr {
	if !isCallable(tree.Parts(n)) {
		return r.ReadChildren(n)
	}
	owner, method := r.Value(tree.PartAt(n, 0).First()), r.Word(tree.PartAt(n, 1).First().First())
	r.CalledUnseen(facts.OpCall, func() expr { return r.UseMember(owner, method) })
	return unknown
}

// isCallable reports whether the items of an array may be an object or a class, and the name of one of its methods.
func isCallable(items []node) bool {
	hasKey := func(item node) bool { return len(tree.Parts(item)) != 1 }
	if len(items) != 2 || slices.ContainsFunc(items, hasKey) {
		return false
	}
	isString := func(n node) bool { return n.Is("string", "encapsed_string") }
	owner, method := items[0].First(), items[1].First()
	return !isString(owner) && isString(method) && isName(method.First().Text())
}

func (r *reader) construction(n node) expr {
	class := n.First()
	passed := n.Child("arguments")
	switch {
	case class.Is("anonymous_class"):
		return r.classDeclaration(class)
	case !class.Is("name", "qualified_name", "relative_name"):
		return r.ReadChildren(n)
	case class.Text() == "self" || class.Text() == "static":
		own := r.Instance(r.Ref(r.EnclosingType()))
		r.calledWith(facts.OpNew, func() expr { return r.Use(r.Word(class), own) }, passed)
		return r.OfType(class)
	default:
		return r.calledWith(facts.OpNew, r.ReadingType(class), passed)
	}
}

func (r *reader) attribute(n node) expr {
	return r.calledWith(facts.OpNew, r.ReadingType(n.First()), n.Field("parameters"))
}

// ifStatement forgets the type that "if ($x instanceof Cart)" has tested for, once the statement ends. After
// "if (!$x instanceof Cart) return;", it still holds.
func (r *reader) ifStatement(n node) expr {
	test := n.Field("condition").First()
	for test.Field("operator").Is("&&") {
		test = test.Field("left")
	}
	if test.Is("unary_op_expression") && !endsInJump(n.Field("body")) {
		test = test.First()
	}
	name := test.Field("left").Text()
	before, isLocal := r.Locals.Find(name)
	if !isLocal || !test.Field("operator").Is("instanceof") {
		return r.ReadBranches(n)
	}
	r.Branch(n.Field("condition"))
	tested, _ := r.Locals.Find(name)
	for _, part := range tree.Parts(n) {
		if part != n.Field("condition") {
			r.Branch(part)
		}
	}
	if after, _ := r.Locals.Find(name); after == tested {
		r.Locals.Restore(name, before)
	}
	return unknown
}

// endsInJump reports whether a statement ends by going somewhere else.
func endsInJump(statement node) bool {
	if statement.Is("compound_statement") {
		statement = tree.PartAt(statement, -1)
	}
	return statement.Is("return_statement", "continue_statement", "break_statement") ||
		statement.First().Is("throw_expression")
}

func (r *reader) binary(n node) expr {
	left := r.Value(n.Field("left"))
	if n.Field("operator").Is("instanceof") && n.Field("right").Is("name", "qualified_name", "relative_name") {
		r.MayAlsoHold(n.Field("left").Text(), r.OfType(n.Field("right")))
		return unknown
	}
	right := r.Branch(n.Field("right"))
	if n.Field("operator").Is("??") {
		return r.Either(left, right)
	}
	return unknown
}

// conditional also reads "$a ?: $b".
func (r *reader) conditional(n node) expr {
	consequence := r.Value(n.Field("condition"))
	if n.Field("body").Exists() {
		consequence = r.Branch(n.Field("body"))
	}
	return r.Either(consequence, r.Branch(n.Field("alternative")))
}

func (r *reader) assignment(n node) expr {
	value := r.Value(n.Field("right"))
	if n.Is("augmented_assignment_expression") {
		value = r.Either(r.Value(n.Field("left")), value)
	}
	r.Bind(n.Field("left"), value, r.AssignLocal)
	return value
}

// bindProperty records what a method assigns to a property, unless the class has declared its type.
func (r *reader) bindProperty(pattern node, value expr, _ func(extract.Word, expr)) {
	member := r.File.Exprs[r.memberExpression(pattern)]
	name := r.Word(pattern.Field("name"))
	if _, isTyped := r.Locals.Find("->" + name.Text); !isTyped && member.Op == facts.OpMember {
		r.AssignField(member.X, name, r.Either(value, unknown))
	}
}

// shared reads a variable that other code may assign to.
func (r *reader) shared(n node) expr {
	r.ReadChildren(n)
	for _, variable := range n.Children("variable_name") {
		r.Locals.Declare(variable.Text(), unknown, true)
	}
	return unknown
}

func (r *reader) forEach(n node) expr {
	parts := tree.Parts(n)
	r.Value(tree.PartAt(n, 0))
	r.Scoped(func() {
		r.Bind(tree.PartAt(n, 1), unknown, r.AssignLocal)
		r.Values(parts[min(2, len(parts)):])
	})
	return unknown
}

func (r *reader) catchClause(n node) expr {
	r.Scoped(func() {
		r.Bind(n.Field("name"), r.OfType(n.Field("type")), r.AssignLocal)
		r.Value(n.Field("body"))
	})
	return unknown
}

// text records what seems to be called in the text around the code, which a template engine may run.
func (r *reader) text(n node) expr {
	for name := range extract.NamesIn(r.Word(n)) {
		if strings.HasPrefix(r.Code.Text[name.Offset+len(name.Text):], "(") {
			r.UseUnread(name)
		}
	}
	return unknown
}

func (r *reader) yield(n node) expr {
	r.ReadChildren(n)
	r.Returned = append(r.Returned, unknown)
	return unknown
}

// isName reports whether a text is one name and nothing else.
func isName(text string) bool {
	for name := range extract.NamesIn(extract.Word{Text: text}) {
		return name.Text == text
	}
	return false
}
