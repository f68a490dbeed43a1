package extract

// This file has the rules of PHP, and reads its expressions. Declarations are in lang_php_items.go.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// PHP returns the rules of PHP.
func PHP() *Rules {
	return &Rules{
		values: phpValues(),
		types: table(map[string]readFunc{
			"name qualified_name relative_name": phpTypeName,
			"named_type optional_type":          lastType,
			"primitive_type":                    phpPrimitiveType,

			"union_type intersection_type disjunctive_normal_form_type type_list": anyType,
		}),
		patterns: table(map[string]bindFunc{
			"variable_name":            bindName,
			"member_access_expression": phpBindProperty,
			"list_literal by_ref pair": bindUnknown,
		}),
		parameter:          phpParameter,
		typeParameter:      func(node) (node, []node) { return nil, nil },
		assignmentDeclares: true,
	}
}

func phpValues() map[string]readFunc {
	values := table(map[string]readFunc{
		"name qualified_name relative_name": phpName,
		"variable_name":                     readLocal,
		"relative_scope":                    phpRelativeScope,
		"class_constant_access_expression":  phpClassConstant,
		"function_call_expression":          phpFunctionCall,
		"scoped_call_expression":            phpScopedCall,
		"object_creation_expression":        phpNew,
		"attribute":                         phpAttribute,
		"array_creation_expression":         phpArray,
		"argument":                          func(r *treeReader, n node) expr { return r.value(partAt(n, -1)) },
		"binary_expression":                 phpBinary,
		"conditional_expression":            phpConditional,
		"foreach_statement":                 phpForEach,
		"catch_clause":                      phpCatch,
		"return_statement":                  readReturn,
		"yield_expression":                  phpYield,
		"compound_statement":                readScope,
		"text":                              phpText,
		"null":                              readNothing,

		"member_access_expression nullsafe_member_access_expression": phpMember,
		"scoped_property_access_expression":                          phpMember,
		"member_call_expression nullsafe_member_call_expression":     phpMethodCall,
		"assignment_expression reference_assignment_expression":      phpAssignment,
		"augmented_assignment_expression":                            phpAssignment,
		"parenthesized_expression clone_expression":                  lastValue,
		"if_statement switch_block match_block while_statement":      readBranches,
		"for_statement": readBranches,
		"global_declaration static_variable_declaration by_ref":  phpShared,
		"goto_statement named_label_statement declare_directive": skip,
	})
	maps.Copy(values, phpItems())
	return values
}

// phpPath returns a name with dots in place of its backslashes.
func phpPath(name string) string {
	return strings.Trim(strings.ReplaceAll(name, `\`, "."), ". ")
}

// phpName reads the name of a class, a function or a constant.
func phpName(r *treeReader, n node) expr {
	if n.Is("name") {
		return r.useNonLocal(r.word(n))
	}
	name := n.Child("name")
	prefix := strings.TrimSuffix(n.Text(), name.Text())
	first, rest, _ := strings.Cut(prefix, `\`)
	namespace := r.file.Names[r.decl(r.enclosing(facts.KindNamespace)).Name]
	imported, isImported := r.phpImports[first]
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
	return r.useMember(r.imported(phpPath(prefix)), r.word(name))
}

func phpTypeName(r *treeReader, n node) expr {
	switch n.Text() {
	case "static":
		return r.self(r.enclosingType())
	case "self", "parent":
		return r.instance(phpRelativeScope(r, n))
	default:
		return readTypeName(r, n)
	}
}

func phpPrimitiveType(r *treeReader, n node) expr {
	switch n.Text() {
	case "null", "void", "false":
		return r.nothing()
	case "static":
		return r.self(r.enclosingType())
	default:
		return r.builtin(n.Text())
	}
}

// phpRelativeScope reads "self", "static" or "parent". In a trait, they depend on the class that uses it.
func phpRelativeScope(r *treeReader, n node) expr {
	class := r.enclosingType()
	switch {
	case class == 0:
		return unknown
	case n.Text() == "parent":
		parent, _ := r.locals.find("parent")
		return parent
	case n.Text() == "self" && r.decl(class).Kind == facts.KindType:
		return r.ref(class)
	default:
		return r.self(class)
	}
}

// phpMember reads "$cart->size" and "Cart::$size". The name of the member may itself be a variable.
func phpMember(r *treeReader, n node) expr {
	owner := r.value(cmp.Or(n.Field("object"), n.Field("scope")))
	name := n.Field("name")
	if n.Is("scoped_property_access_expression") && name.Is("variable_name") {
		name = name.First()
	}
	if !name.Is("name") {
		r.value(name)
		return unknown
	}
	return r.useMember(owner, r.word(name))
}

func phpClassConstant(r *treeReader, n node) expr {
	owner := r.value(n.First())
	name := partAt(n, -1)
	switch {
	case !name.Is("name"):
		r.value(name)
		return unknown
	case name.Text() == "class":
		return owner
	default:
		return r.useMember(owner, r.word(name))
	}
}

// phpCalled reads a call. Its arguments are not counted, because a call may pass more than a function declares.
func (r *treeReader) phpCalled(op facts.Op, readCallee func() expr, list node) expr {
	made := r.calledUnseen(op, readCallee)
	r.value(list)
	if list.Child("variadic_placeholder").Exists() {
		return unknown // "total(...)" gives the function itself.
	}
	return made
}

func phpMethodCall(r *treeReader, n node) expr {
	return r.phpCalled(facts.OpCall, func() expr { return phpMember(r, n) }, n.Field("arguments"))
}

func phpScopedCall(r *treeReader, n node) expr {
	if n.Field("name").Text() != "__construct" {
		return phpMethodCall(r, n)
	}
	made := r.instance(r.value(n.Field("scope")))
	r.phpCalled(facts.OpNew, func() expr { return r.use(r.word(n.Field("name")), made) }, n.Field("arguments"))
	return unknown
}

// phpFunctionCall takes a string among the arguments for what it may be, the name of a function or "Class::method".
func phpFunctionCall(r *treeReader, n node) expr {
	for _, argument := range partsOf(n.Field("arguments")) {
		text := r.word(argument.Child("string", "encapsed_string").First())
		class, method, isMethod := strings.Cut(text.text, "::")
		switch {
		case isName(text.text):
			r.useNonLocal(text)
		case isMethod && isName(method):
			r.useUnread(word{text: method, offset: text.offset + len(class+"::")})
		}
	}
	return r.phpCalled(facts.OpCall, r.reading(n.Field("function")), n.Field("arguments"))
}

// phpArray takes "[$cart, 'total']" for a call, since that is what it is good for.
func phpArray(r *treeReader, n node) expr {
	if !isPHPCallable(partsOf(n)) {
		return readChildren(r, n)
	}
	owner, method := r.value(partAt(n, 0).First()), r.word(partAt(n, 1).First().First())
	r.calledUnseen(facts.OpCall, func() expr { return r.useMember(owner, method) })
	return unknown
}

// isPHPCallable reports whether the items of an array may be an object or a class, and the name of one of its methods.
func isPHPCallable(items []node) bool {
	hasKey := func(item node) bool { return len(partsOf(item)) != 1 }
	if len(items) != 2 || slices.ContainsFunc(items, hasKey) {
		return false
	}
	isString := func(n node) bool { return n.Is("string", "encapsed_string") }
	owner, method := items[0].First(), items[1].First()
	return !isString(owner) && isString(method) && isName(method.First().Text())
}

func phpNew(r *treeReader, n node) expr {
	class := n.First()
	passed := n.Child("arguments")
	switch {
	case class.Is("anonymous_class"):
		return phpClass(r, class)
	case !class.Is("name", "qualified_name", "relative_name"):
		return readChildren(r, n)
	case class.Text() == "self" || class.Text() == "static":
		own := r.instance(r.ref(r.enclosingType()))
		r.phpCalled(facts.OpNew, func() expr { return r.use(r.word(class), own) }, passed)
		return r.ofType(class)
	default:
		return r.phpCalled(facts.OpNew, r.readingType(class), passed)
	}
}

func phpAttribute(r *treeReader, n node) expr {
	return r.phpCalled(facts.OpNew, r.readingType(n.First()), n.Field("parameters"))
}

func phpBinary(r *treeReader, n node) expr {
	left := r.value(n.Field("left"))
	if n.Field("operator").Is("instanceof") && n.Field("right").Is("name", "qualified_name", "relative_name") {
		r.mayAlsoHold(n.Field("left").Text(), r.ofType(n.Field("right")))
		return unknown
	}
	right := r.branch(n.Field("right"))
	if n.Field("operator").Is("??") {
		return r.either(left, right)
	}
	return unknown
}

// phpConditional also reads "$a ?: $b".
func phpConditional(r *treeReader, n node) expr {
	consequence := r.value(n.Field("condition"))
	if n.Field("body").Exists() {
		consequence = r.branch(n.Field("body"))
	}
	return r.either(consequence, r.branch(n.Field("alternative")))
}

func phpAssignment(r *treeReader, n node) expr {
	value := r.value(n.Field("right"))
	if n.Is("augmented_assignment_expression") {
		value = r.either(r.value(n.Field("left")), value)
	}
	r.bind(n.Field("left"), value, r.assignLocal)
	return value
}

// phpBindProperty records what a method assigns to a property, unless the class has declared its type.
func phpBindProperty(r *treeReader, pattern node, value expr, _ func(word, expr)) {
	member := r.file.Exprs[phpMember(r, pattern)]
	name := r.word(pattern.Field("name"))
	if _, isTyped := r.locals.find("->" + name.text); !isTyped && member.Op == facts.OpMember {
		r.assignField(member.X, name, r.either(value, unknown))
	}
}

// phpShared reads a variable that other code may assign to.
func phpShared(r *treeReader, n node) expr {
	readChildren(r, n)
	for _, variable := range n.Children("variable_name") {
		r.locals.declare(variable.Text(), unknown, true)
	}
	return unknown
}

func phpForEach(r *treeReader, n node) expr {
	parts := partsOf(n)
	r.value(partAt(n, 0))
	r.scoped(func() {
		r.bind(partAt(n, 1), unknown, r.assignLocal)
		r.values(parts[min(2, len(parts)):])
	})
	return unknown
}

func phpCatch(r *treeReader, n node) expr {
	r.scoped(func() {
		r.bind(n.Field("name"), r.ofType(n.Field("type")), r.assignLocal)
		r.value(n.Field("body"))
	})
	return unknown
}

// phpText records what seems to be called in the text around the code, which a template engine may run.
func phpText(r *treeReader, n node) expr {
	for name := range namesIn(r.word(n)) {
		if strings.HasPrefix(r.code.Text[name.offset+len(name.text):], "(") {
			r.useUnread(name)
		}
	}
	return unknown
}

func phpYield(r *treeReader, n node) expr {
	readChildren(r, n)
	r.returned = append(r.returned, unknown)
	return unknown
}
