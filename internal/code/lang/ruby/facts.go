package ruby

// This file has the rules of Ruby, and reads its expressions. Declarations are in facts_declarations.go.
//
// Each use of a method is a call of a member, whose receiver is "self" if none is written. Where self is a class, it is
// the member "class" of an instance, so that it may also be a subclass. At the top level it is the file.

import (
	"maps"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

// reader adds the forms of Ruby to the shared reader.
type reader struct {
	*tree.Reader
	declaring map[node]bool // These symbols declare a method, and so are no use of one.
}

func factRules(shared *tree.Reader) *tree.Rules {
	r := &reader{Reader: shared, declaring: map[node]bool{}}
	return &tree.Rules{
		Values: r.valueRules(),
		Patterns: tree.Table(map[string]tree.PatternRule{
			"identifier":                       r.BindName,
			"constant":                         r.bindConstant,
			"instance_variable class_variable": r.bindField,
			"call":                             r.bindAttribute,

			"left_assignment_list destructured_left_assignment rest_assignment": r.BindUnknown,
			"destructured_parameter exception_variable":                         r.BindUnknown,
		}),
		Parameter:          parameterParts,
		Loops:              []string{"for", "while", "until", "while_modifier", "until_modifier", "block", "do_block"},
		Assignments:        []string{"assignment"},
		AssignmentDeclares: true,
	}
}

func (r *reader) valueRules() map[string]tree.Rule {
	values := tree.Table(map[string]tree.Rule{
		"program":                          r.program,
		"identifier":                       r.identifier,
		"self":                             r.ReadLocal,
		"super":                            r.superCall,
		"constant":                         r.constant,
		"scope_resolution":                 r.scope,
		"instance_variable class_variable": r.field,
		"call":                             r.callExpression,
		"element_reference":                r.element,
		"pair":                             r.pair,
		"assignment operator_assignment":   r.assignment,
		"binary":                           r.binary,
		"conditional":                      r.conditional,
		"return":                           r.returnStatement,
		"for":                              r.forLoop,
		"rescue":                           r.rescue,
		"block do_block lambda":            r.block,
		"parenthesized_statements":         r.LastValue,
		"body_statement":                   r.LastValue,
		"nil":                              r.ReadNothing,
		"string":                           r.Literal("String"),
		"array":                            r.Literal("Array"),
		"hash":                             r.Literal("Hash"),

		"if unless elsif if_modifier unless_modifier case case_match": r.ReadBranches,
		"while until while_modifier until_modifier rescue_modifier":   r.ReadBranches,
	})
	maps.Copy(values, r.declarationRules())
	return values
}

func (r *reader) program(n node) expr {
	r.Locals.Declare("self", r.Ref(0), true)
	return r.ReadChildren(n)
}

func (r *reader) currentSelf() expr {
	self, _ := r.Locals.Find("self")
	return self
}

// calledOn records a call of a method.
func (r *reader) calledOn(receiver expr, name extract.Word) expr {
	return r.CalledUnseen(facts.OpCall, func() expr { return r.UseMember(receiver, name) })
}

// calledOnSelf records a call without a receiver. With "new", that constructs the class around it.
func (r *reader) calledOnSelf(name extract.Word) expr {
	if name.Text == "new" {
		r.constructsOwn(name)
	}
	return r.calledOn(r.currentSelf(), name)
}

func (r *reader) constructsOwn(name extract.Word) {
	if class := r.EnclosingType(); class != 0 {
		r.Use(name, r.Call(facts.OpNew, r.Instance(r.Ref(class)), extract.Arguments{Uncounted: true}))
	}
}

// identifier reads a variable or, if there is none of the name, a call.
func (r *reader) identifier(n node) expr {
	if value, isLocal := r.Locals.Find(n.Text()); isLocal {
		return value
	}
	return r.calledOnSelf(r.Word(n))
}

// superCall reads a call of the method of the same name that a base has.
func (r *reader) superCall(n node) expr {
	receiver, inMethod := r.Locals.Find("super")
	if !inMethod {
		return unknown
	}
	return r.calledOn(receiver, extract.Word{Text: r.ParentName(), Offset: r.Word(n).Offset})
}

func (r *reader) constant(n node) expr {
	return r.UseNonLocal(r.Word(n))
}

func (r *reader) scope(n node) expr {
	name := r.Word(n.Field("name"))
	if !n.Field("scope").Exists() {
		return r.UseTopLevel(name)
	}
	return r.UseMember(r.Value(n.Field("scope")), name)
}

// field reads "@size". The class itself and its instances are taken to have the same ones.
func (r *reader) field(n node) expr {
	return r.Member(r.Self(r.EnclosingType()), n.Text())
}

func (r *reader) callExpression(n node) expr {
	if r.declaration(n) {
		return unknown
	}
	receiver, result := r.callee(n)
	r.symbols(n, receiver)
	r.Value(n.Field("arguments"))
	r.Value(n.Field("block"))
	return result
}

// callee reads a call without its arguments.
func (r *reader) callee(n node) (receiver, result expr) {
	method, object := n.Field("method"), n.Field("receiver")
	name := r.Word(method)
	isBlock := func(argument node) bool { return argument.Is("block_argument") }
	arguments := slices.DeleteFunc(tree.Parts(n.Field("arguments")), isBlock)
	// Pairs may be so many keywords, or one hash.
	passed := tree.Counted(arguments, "pair", "splat_argument", "hash_splat_argument", "forward_argument")
	member := func() expr { return r.UseMember(receiver, name) }
	switch {
	case method.Is("super"):
		return unknown, r.superCall(method)
	case !object.Exists() && name.Text == "new":
		return r.currentSelf(), r.calledOnSelf(name)
	case !object.Exists():
		receiver = r.currentSelf()
		return receiver, r.CalledWith(facts.OpCall, member, passed)
	case !method.Exists(): // It is "handler.(event)".
		name = extract.Word{Text: "call", Offset: r.Word(n.Field("operator")).Offset}
	case name.Text == "new" && object.Is("constant", "scope_resolution"):
		made := r.CalledWith(facts.OpNew, func() expr { return r.ReadTypeName(object) }, passed)
		r.calledOn(r.File.Named(made), name)
		return unknown, made
	case name.Text == "new" && (object.Text() == "self" || object.Text() == "self.class"):
		r.constructsOwn(name)
	}
	receiver = r.Value(object)
	if name.Text == "class" {
		return receiver, r.Member(receiver, "class")
	}
	return receiver, r.CalledWith(facts.OpCall, member, passed)
}

// symbol returns the name of ":total" or "'total'". It is empty for anything else.
func (r *reader) symbol(n node) extract.Word {
	name := r.Word(n)
	switch {
	case n.Is("simple_symbol"):
		return extract.Word{Text: strings.TrimPrefix(name.Text, ":"), Offset: name.Offset + 1}
	case n.Is("string", "delimited_symbol", "bare_symbol") && len(n.Children()) == 1 && n.First().Is("string_content"):
		return r.Word(n.First())
	default:
		return extract.Word{}
	}
}

// symbols records the methods that the arguments of a call name.
func (r *reader) symbols(call node, receiver expr) {
	list := call.Field("arguments")
	if name := r.symbol(list.Child("block_argument").First()); name.Text != "" {
		r.calledOn(unknown, name)
	}
	first := r.symbol(list.First())
	switch method := call.Field("method").Text(); {
	case slices.Contains([]string{"send", "__send__", "public_send", "try", "try!", "method"}, method):
		if first.Text != "" {
			r.calledOn(receiver, first)
		}
	case slices.Contains([]string{"inject", "reduce", "enum_for", "to_enum", "instance_method"}, method),
		!call.Field("receiver").Exists() && r.InType(): // As with "before_action :load".
		r.mayName(list)
	}
}

// mayName records the symbols in some arguments, which may be the names of methods.
func (r *reader) mayName(list node) {
	for _, n := range tree.Parts(list) {
		switch {
		case r.declaring[n]:
		case n.Is("simple_symbol", "bare_symbol"):
			r.UseUnread(r.symbol(n))
		case n.Is("pair", "array", "symbol_array", "hash") && !list.Parent().Is("array", "hash"):
			r.mayName(n)
		}
	}
}

// pair also reads "size:", which stands for "size: size".
func (r *reader) pair(n node) expr {
	if !n.Field("value").Exists() {
		return r.identifier(n.Field("key"))
	}
	return r.ReadChildren(n)
}

func (r *reader) assignment(n node) expr {
	left := n.Field("left")
	before := r.Nothing()
	if _, isLocal := r.Locals.Find(left.Text()); left.Is("identifier") && !isLocal {
		r.Locals.Assign(left.Text(), before) // It is a variable on the right too.
	} else if n.Is("operator_assignment") && left.Is("identifier", "call") {
		before = r.Value(left)
	}
	value := r.Value(n.Field("right"))
	if n.Is("operator_assignment") {
		if !n.Field("operator").Is("||=") {
			value = unknown
		}
		value = r.Either(before, value)
	}
	r.Bind(left, value, r.AssignLocal)
	return value
}

func (r *reader) bindConstant(pattern node, value expr, _ func(extract.Word, expr)) {
	r.DeclareIn(r.EnclosingAnnounced(), facts.KindVariable, r.Word(pattern), value)
}

// bindField records what is assigned to "@size". Code that is not in the class may assign something else.
func (r *reader) bindField(pattern node, value expr, _ func(extract.Word, expr)) {
	if class := r.EnclosingType(); class != 0 && value != unknown && value != r.Nothing() {
		r.AssignField(r.Self(class), r.Word(pattern), r.Either(value, unknown))
	}
}

// bindAttribute reads "cart.size = 1" as a call of "size=".
func (r *reader) bindAttribute(pattern node, _ expr, _ func(extract.Word, expr)) {
	name := r.Word(pattern.Field("method"))
	name.Text += "="
	r.calledOn(r.Value(pattern.Field("receiver")), name)
}

func (r *reader) binary(n node) expr {
	left, right := r.Value(n.Field("left")), r.Branch(n.Field("right"))
	if n.Field("operator").Is("||", "or") {
		return r.Either(left, right)
	}
	if !n.Field("operator").Is("&&", "and") {
		r.calledOn(left, r.Word(n.Field("operator")))
	}
	return unknown
}

// element reads "cart[id]" as a call of "[]" or, on the left of an assignment, of "[]=".
func (r *reader) element(n node) expr {
	receiver := extract.At(r.Values(tree.Parts(n)), 0)
	bracket := r.Word(n.Child("[")).Offset
	isLeft := n == n.Parent().Field("left")
	if isLeft && n.Parent().Is("assignment", "operator_assignment") || n.Parent().Is("left_assignment_list") {
		r.calledOn(receiver, extract.Word{Text: "[]=", Offset: bracket})
	}
	if isLeft && n.Parent().Is("assignment") {
		return unknown
	}
	return r.calledOn(receiver, extract.Word{Text: "[]", Offset: bracket})
}

func (r *reader) conditional(n node) expr {
	r.Value(n.Field("condition"))
	return r.Either(r.Branch(n.Field("consequence")), r.Branch(n.Field("alternative")))
}

func (r *reader) returnStatement(n node) expr {
	values := r.Values(tree.Parts(n.First()))
	if len(values) == 1 {
		r.Returned = append(r.Returned, values[0])
	}
	return r.Nothing()
}

func (r *reader) forLoop(n node) expr {
	r.Value(n.Field("value"))
	r.Bind(n.Field("pattern"), unknown, r.AssignLocal)
	r.Branch(n.Field("body"))
	return unknown
}

func (r *reader) rescue(n node) expr {
	r.Scoped(func() {
		caught := r.Values(tree.Parts(n.Field("exceptions")))
		for i, class := range caught {
			caught[i] = r.Instance(class)
		}
		r.Bind(n.Field("variable").First(), r.Either(caught...), r.AssignLocal)
		r.Value(n.Field("body"))
	})
	return unknown
}

func parameterParts(n node) tree.Parameter {
	if n.Is("identifier", "destructured_parameter") {
		return tree.Parameter{Pattern: n}
	}
	return tree.Parameter{Pattern: n.Field("name"), Initial: n.Field("value"), IsOptional: n.Is("block_parameter")}
}

// block reads a block or a lambda. Its new variables end with it, unlike those of an "if".
func (r *reader) block(n node) expr {
	read := func() {
		for _, part := range tree.Parts(n.Field("parameters")) {
			p := parameterParts(part)
			r.Value(p.Initial)
			r.Bind(p.Pattern, unknown, r.BindLocal)
		}
		if mayHaveOtherSelf(n.Parent()) {
			r.Locals.Declare("self", r.Either(r.currentSelf(), r.instanceInBlock(), unknown), true)
		}
		r.blockBody(n.Field("body"))
	}
	r.Closure(read)
	return unknown
}

// mayHaveOtherSelf reports whether a call may run its block with another "self", as a library's DSL does.
func mayHaveOtherSelf(call node) bool {
	method := call.Field("method").Text()
	isDirect := strings.HasSuffix(method, "_eval") || strings.HasSuffix(method, "_exec")
	isOnValue := call.Field("receiver").Exists() && !call.Field("receiver").Is("constant", "scope_resolution")
	return isDirect || !isOnValue || method == "new"
}

// instanceInBlock returns an instance for a block in the body of a class, which is often run as a method.
func (r *reader) instanceInBlock() expr {
	if r.InType() {
		return r.Self(r.Parent)
	}
	return unknown
}

// blockBody reads a body. If that defines methods, they are those of a class without a name.
func (r *reader) blockBody(body node) {
	if !body.Child("method", "singleton_method").Exists() {
		r.Value(body)
		return
	}
	outer := r.Parent
	r.Parent = r.DeclareIn(outer, facts.KindInterface, r.Nameless(body), unknown)
	r.Locals.Declare("self", r.Either(r.Self(r.Parent), unknown), true)
	r.Locals.Declare(definesStatic, unknown, true)
	r.Value(body)
	r.Parent = outer
}
