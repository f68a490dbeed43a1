package extract

// This file has the rules of Ruby, and reads its expressions. Declarations are in lang_ruby_items.go.
//
// Each use of a method is a call of a member, whose receiver is "self" if none is written. Where self is a class, it is
// the member "class" of an instance, so that it may also be a subclass. At the top level it is the file.

import (
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

// Ruby returns the rules of Ruby.
func Ruby() *Rules {
	return &Rules{
		values: rubyValues(),
		patterns: table(map[string]bindFunc{
			"identifier":                       bindName,
			"constant":                         rubyBindConstant,
			"instance_variable class_variable": rubyBindField,
			"call":                             rubyBindAttribute,

			"left_assignment_list destructured_left_assignment rest_assignment": bindUnknown,
			"destructured_parameter exception_variable":                         bindUnknown,
		}),
		parameter:          rubyParameter,
		typeParameter:      func(node) (node, []node) { return nil, nil },
		assignmentDeclares: true,
	}
}

func rubyValues() map[string]readFunc {
	values := table(map[string]readFunc{
		"program":                          rubyProgram,
		"identifier":                       rubyIdentifier,
		"self":                             readLocal,
		"super":                            rubySuper,
		"constant":                         rubyConstant,
		"scope_resolution":                 rubyScope,
		"instance_variable class_variable": rubyField,
		"call":                             rubyCall,
		"element_reference":                rubyElement,
		"pair":                             rubyPair,
		"assignment operator_assignment":   rubyAssignment,
		"binary":                           rubyBinary,
		"conditional":                      rubyConditional,
		"return":                           rubyReturn,
		"for":                              rubyFor,
		"rescue":                           rubyRescue,
		"block do_block lambda":            rubyBlock,
		"parenthesized_statements":         lastValue,
		"body_statement":                   lastValue,
		"nil":                              readNothing,
		"string":                           literal("String"),
		"array":                            literal("Array"),
		"hash":                             literal("Hash"),

		"if unless elsif if_modifier unless_modifier case case_match": readBranches,
		"while until while_modifier until_modifier rescue_modifier":   readBranches,
	})
	maps.Copy(values, rubyItems())
	return values
}

func rubyProgram(r *treeReader, n node) expr {
	r.locals.declare("self", r.ref(0), true)
	return readChildren(r, n)
}

func (r *treeReader) rubySelf() expr {
	self, _ := r.locals.find("self")
	return self
}

// rubyCalled records a call of a method.
func (r *treeReader) rubyCalled(receiver expr, name word) expr {
	return r.calledUnseen(facts.OpCall, func() expr { return r.useMember(receiver, name) })
}

// rubyCalledOnSelf records a call without a receiver. With "new", that constructs the class around it.
func (r *treeReader) rubyCalledOnSelf(name word) expr {
	if name.text == "new" {
		r.rubyConstructsOwn(name)
	}
	return r.rubyCalled(r.rubySelf(), name)
}

func (r *treeReader) rubyConstructsOwn(name word) {
	if class := r.enclosingType(); class != 0 {
		r.use(name, r.call(facts.OpNew, r.instance(r.ref(class)), arguments{uncounted: true}))
	}
}

// rubyIdentifier reads a variable or, if there is none of the name, a call.
func rubyIdentifier(r *treeReader, n node) expr {
	if value, isLocal := r.locals.find(n.Text()); isLocal {
		return value
	}
	return r.rubyCalledOnSelf(r.word(n))
}

// rubySuper reads a call of the method of the same name that a base has.
func rubySuper(r *treeReader, n node) expr {
	receiver, inMethod := r.locals.find("super")
	if !inMethod {
		return unknown
	}
	return r.rubyCalled(receiver, word{text: r.parentName(), offset: r.word(n).offset})
}

func rubyConstant(r *treeReader, n node) expr {
	return r.useNonLocal(r.word(n))
}

func rubyScope(r *treeReader, n node) expr {
	name := r.word(n.Field("name"))
	if !n.Field("scope").Exists() {
		return r.useTopLevel(name)
	}
	return r.useMember(r.value(n.Field("scope")), name)
}

// rubyField reads "@size". The class itself and its instances are taken to have the same ones.
func rubyField(r *treeReader, n node) expr {
	return r.member(r.self(r.enclosingType()), n.Text())
}

func rubyCall(r *treeReader, n node) expr {
	if r.rubyDeclaration(n) {
		return unknown
	}
	receiver, result := r.rubyCallee(n)
	r.rubySymbols(n, receiver)
	r.value(n.Field("arguments"))
	r.value(n.Field("block"))
	return result
}

// rubyCallee reads a call without its arguments.
func (r *treeReader) rubyCallee(n node) (receiver, result expr) {
	method, object := n.Field("method"), n.Field("receiver")
	name := r.word(method)
	switch {
	case method.Is("super"):
		return unknown, rubySuper(r, method)
	case !object.Exists():
		return r.rubySelf(), r.rubyCalledOnSelf(name)
	case !method.Exists(): // It is "handler.(event)".
		name = word{text: "call", offset: r.word(n.Field("operator")).offset}
	case name.text == "new" && object.Is("constant", "scope_resolution"):
		made := r.calledUnseen(facts.OpNew, func() expr { return readTypeName(r, object) })
		r.rubyCalled(r.file.Named(made), name)
		return unknown, made
	case name.text == "new" && (object.Text() == "self" || object.Text() == "self.class"):
		r.rubyConstructsOwn(name)
	}
	receiver = r.value(object)
	if name.text == "class" {
		return receiver, r.member(receiver, "class")
	}
	return receiver, r.rubyCalled(receiver, name)
}

// rubySymbol returns the name of ":total" or "'total'". It is empty for anything else.
func (r *treeReader) rubySymbol(n node) word {
	name := r.word(n)
	switch {
	case n.Is("simple_symbol"):
		return word{text: strings.TrimPrefix(name.text, ":"), offset: name.offset + 1}
	case n.Is("string", "delimited_symbol", "bare_symbol") && len(n.Children()) == 1 && n.First().Is("string_content"):
		return r.word(n.First())
	default:
		return word{}
	}
}

// rubySymbols records the methods that the arguments of a call name.
func (r *treeReader) rubySymbols(call node, receiver expr) {
	list := call.Field("arguments")
	if name := r.rubySymbol(list.Child("block_argument").First()); name.text != "" {
		r.rubyCalled(unknown, name)
	}
	first := r.rubySymbol(list.First())
	switch method := call.Field("method").Text(); {
	case slices.Contains([]string{"send", "__send__", "public_send", "try", "try!", "method"}, method):
		if first.text != "" {
			r.rubyCalled(receiver, first)
		}
	case slices.Contains([]string{"inject", "reduce", "enum_for", "to_enum", "instance_method"}, method),
		!call.Field("receiver").Exists() && r.inType(): // As with "before_action :load".
		r.rubyMayName(list)
	}
}

// rubyMayName records the symbols in some arguments, which may be the names of methods.
func (r *treeReader) rubyMayName(list node) {
	for _, n := range partsOf(list) {
		switch {
		case n.Is("simple_symbol", "bare_symbol"):
			r.useUnread(r.rubySymbol(n))
		case n.Is("pair", "array", "symbol_array", "hash") && !list.Parent().Is("array", "hash"):
			r.rubyMayName(n)
		}
	}
}

// rubyPair also reads "size:", which stands for "size: size".
func rubyPair(r *treeReader, n node) expr {
	if !n.Field("value").Exists() {
		return rubyIdentifier(r, n.Field("key"))
	}
	return readChildren(r, n)
}

func rubyAssignment(r *treeReader, n node) expr {
	left := n.Field("left")
	before := r.nothing()
	if _, isLocal := r.locals.find(left.Text()); left.Is("identifier") && !isLocal {
		r.locals.assign(left.Text(), before) // It is a variable on the right too.
	} else if n.Is("operator_assignment") && left.Is("identifier", "call") {
		before = r.value(left)
	}
	value := r.value(n.Field("right"))
	if n.Is("operator_assignment") {
		if !n.Field("operator").Is("||=") {
			value = unknown
		}
		value = r.either(before, value)
	}
	r.bind(left, value, r.assignLocal)
	return value
}

func rubyBindConstant(r *treeReader, pattern node, value expr, _ func(word, expr)) {
	r.declareIn(r.enclosingAnnounced(), facts.KindVariable, r.word(pattern), value)
}

// rubyBindField records what is assigned to "@size". Code that is not in the class may assign something else.
func rubyBindField(r *treeReader, pattern node, value expr, _ func(word, expr)) {
	if class := r.enclosingType(); class != 0 && value != unknown && value != r.nothing() {
		r.assignField(r.self(class), r.word(pattern), r.either(value, unknown))
	}
}

// rubyBindAttribute reads "cart.size = 1" as a call of "size=".
func rubyBindAttribute(r *treeReader, pattern node, _ expr, _ func(word, expr)) {
	name := r.word(pattern.Field("method"))
	name.text += "="
	r.rubyCalled(r.value(pattern.Field("receiver")), name)
}

func rubyBinary(r *treeReader, n node) expr {
	left, right := r.value(n.Field("left")), r.branch(n.Field("right"))
	if n.Field("operator").Is("||", "or") {
		return r.either(left, right)
	}
	if !n.Field("operator").Is("&&", "and") {
		r.rubyCalled(left, r.word(n.Field("operator")))
	}
	return unknown
}

// rubyElement reads "cart[id]" as a call of "[]" or, on the left of an assignment, of "[]=".
func rubyElement(r *treeReader, n node) expr {
	receiver := at(r.values(partsOf(n)), 0)
	bracket := r.word(n.Child("[")).offset
	isLeft := n == n.Parent().Field("left")
	if isLeft && n.Parent().Is("assignment", "operator_assignment") || n.Parent().Is("left_assignment_list") {
		r.rubyCalled(receiver, word{text: "[]=", offset: bracket})
	}
	if isLeft && n.Parent().Is("assignment") {
		return unknown
	}
	return r.rubyCalled(receiver, word{text: "[]", offset: bracket})
}

func rubyConditional(r *treeReader, n node) expr {
	r.value(n.Field("condition"))
	return r.either(r.branch(n.Field("consequence")), r.branch(n.Field("alternative")))
}

func rubyReturn(r *treeReader, n node) expr {
	values := r.values(partsOf(n.First()))
	if len(values) == 1 {
		r.returned = append(r.returned, values[0])
	}
	return r.nothing()
}

func rubyFor(r *treeReader, n node) expr {
	r.value(n.Field("value"))
	r.bind(n.Field("pattern"), unknown, r.assignLocal)
	r.branch(n.Field("body"))
	return unknown
}

func rubyRescue(r *treeReader, n node) expr {
	r.scoped(func() {
		caught := r.values(partsOf(n.Field("exceptions")))
		for i, class := range caught {
			caught[i] = r.instance(class)
		}
		r.bind(n.Field("variable").First(), r.either(caught...), r.assignLocal)
		r.value(n.Field("body"))
	})
	return unknown
}

func rubyParameter(n node) parameter {
	if n.Is("identifier", "destructured_parameter") {
		return parameter{pattern: n}
	}
	return parameter{pattern: n.Field("name"), initial: n.Field("value")}
}

// rubyBlock reads a block or a lambda. Its new variables end with it, unlike those of an "if".
func rubyBlock(r *treeReader, n node) expr {
	read := func() {
		for _, part := range partsOf(n.Field("parameters")) {
			p := rubyParameter(part)
			r.value(p.initial)
			r.bind(p.pattern, unknown, r.declareLocal)
		}
		if mayHaveOtherSelf(n.Parent()) {
			r.locals.declare("self", r.either(r.rubySelf(), r.rubyInstanceInBlock(), unknown), true)
		}
		r.rubyBlockBody(n.Field("body"))
	}
	for _, assigned := range r.locals.within(read) {
		r.mayAlsoHold(assigned.name, assigned.value)
	}
	return unknown
}

// mayHaveOtherSelf reports whether a call may run its block with another "self", as a library's DSL does.
func mayHaveOtherSelf(call node) bool {
	method := call.Field("method").Text()
	isDirect := strings.HasSuffix(method, "_eval") || strings.HasSuffix(method, "_exec")
	isOnValue := call.Field("receiver").Exists() && !call.Field("receiver").Is("constant", "scope_resolution")
	return isDirect || !isOnValue || method == "new"
}

// rubyInstanceInBlock returns an instance for a block in the body of a class, which is often run as a method.
func (r *treeReader) rubyInstanceInBlock() expr {
	if r.inType() {
		return r.self(r.parent)
	}
	return unknown
}

// rubyBlockBody reads a body. If that defines methods, they are those of a class without a name.
func (r *treeReader) rubyBlockBody(body node) {
	if !body.Child("method", "singleton_method").Exists() {
		r.value(body)
		return
	}
	outer := r.parent
	r.parent = r.declareIn(outer, facts.KindInterface, r.nameless(body), unknown)
	r.locals.declare("self", r.either(r.self(r.parent), unknown), true)
	r.locals.declare(rubyDefinesStatic, unknown, true)
	r.value(body)
	r.parent = outer
}
