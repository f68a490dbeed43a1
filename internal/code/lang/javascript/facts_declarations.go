package javascript

// This file reads the declarations of JavaScript and TypeScript: functions, variables, objects and classes.

import (
	"cmp"
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

func parameterParts(n node) tree.Parameter {
	p := tree.Parameter{Pattern: n}
	switch n.Type() {
	case "required_parameter", "optional_parameter":
		p = tree.Parameter{Pattern: n.Field("pattern"), DeclaredType: n.Field("type"), Initial: n.Field("value")}
		p.IsOptional = n.Is("optional_parameter") || p.DeclaredType.First().Text() == "void"
	case "assignment_pattern":
		p = tree.Parameter{Pattern: n.Field("left"), Initial: n.Field("right")}
	}
	if p.Pattern.Is("this") {
		return tree.Parameter{} // parameterExtras reads its type.
	}
	p.IsVariadic = p.Pattern.Is("rest_pattern")
	if p.IsVariadic && p.DeclaredType.First().Is("array_type") {
		p.DeclaredType = p.DeclaredType.First().First()
	}
	return p
}

func isFunction(n node) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

func (r *reader) functionDeclaration(n node) expr {
	f := r.FunctionParts(n)
	switch {
	case isFunction(n) && isNamedArgument(n):
		return r.namedArgument(n)
	case isFunction(n):
		f.Name = r.Nameless(n) // Its own name is known only inside it.
	case n.Is("call_signature"):
		f.Name.Text = facts.CallName
	case n.Field("name").Exists():
		f.Name = r.key(n.Field("name"))
	}
	return r.Ref(r.functionNamed(n, f.Name))
}

// namedArgument reads a function that is handed on where it is declared. Its name hides no other.
func (r *reader) namedArgument(n node) (function expr) {
	name := r.DeclaredName(n)
	r.Inside(r.Declare(facts.KindFunction, r.Nameless(n), unknown), func() {
		function = r.Use(name, r.Ref(r.functionNamed(n, name)))
	})
	return function
}

// wrappedFunction reads a call such as "debounce(() => {…}, 100)" as the declaration of the function in it.
func (r *reader) wrappedFunction(call node, name extract.Word) facts.DeclID {
	passed := tree.Parts(call.Field("arguments"))
	r.CalledUnseen(facts.OpCall, r.Reading(call.Field("function")))
	typeArguments := r.OfTypes(tree.Parts(call.Field("type_arguments")))
	r.Values(passed[1:])
	r.Expected = unknown
	if strings.HasSuffix(call.Field("function").Text(), "forwardRef") {
		r.Expected = r.componentOf(call, extract.At(typeArguments, 1))
	}
	id := r.functionNamed(passed[0], name)
	r.Decl(id).Value = r.Either(r.Decl(id).Value, unknown) // The wrapper may give something else.
	return id
}

// functionNamed reads a function under the name that it is declared by or assigned to.
func (r *reader) functionNamed(n node, name extract.Word) facts.DeclID {
	f := r.FunctionParts(n)
	f.Name = name
	f.Result = cmp.Or(f.Result, n.Field("type")) // The signature of a constructor has it there.
	f.Parameters = append(f.Parameters, n.Fields("parameter")...)
	isMember := r.InType()
	switch {
	case isMember && name.Text == "constructor":
		f.Kind = facts.KindConstructor
	case n.Child("get", "set").Exists():
		f.Flags = facts.Getter
	}
	owner := r.Parent
	f.Start = func() {
		if ownName := n.Field("name"); isFunction(n) && ownName.Exists() {
			r.Locals.Declare(ownName.Text(), r.Ref(r.Parent), true)
		}
		switch {
		case n.Is("arrow_function"):
		case isMember:
			r.Locals.Declare("this", r.Self(owner), true)
		default:
			r.Locals.Declare("this", unknown, true)
		}
		r.parameterExtras(owner, f.Parameters)
	}
	return r.Function(f)
}

// parameterExtras reads the decorators of parameters, and declares the properties among those of a constructor.
func (r *reader) parameterExtras(owner facts.DeclID, parameters []node) {
	for _, p := range parameters {
		r.Values(p.Fields("decorator"))
		if p.Field("pattern").Is("this") {
			r.OfType(p.Field("type"))
		}
		if p.Child("accessibility_modifier", "readonly").Exists() {
			name := r.Word(p.Field("pattern"))
			value, _ := r.Locals.Find(name.Text)
			r.DeclareIn(owner, facts.KindVariable, name, value)
		}
	}
}

// key returns the name of a member, which may be quoted or computed.
func (r *reader) key(key node) extract.Word {
	switch key.Type() {
	case "string":
		return r.Word(key.First())
	case "computed_property_name":
		r.ReadChildren(key)
		return extract.Word{Text: extract.UnnamedCode, Offset: r.Word(key).Offset}
	default:
		return r.Word(key)
	}
}

// declareValue declares a name for a value. A function or a class takes the name as its own.
func (r *reader) declareValue(name extract.Word, declaredType, value node) {
	declared := r.OfType(declaredType)
	switch {
	case isFunction(value):
		r.Expected = declared
		r.functionNamed(value, name)
	case wrapsFunction(value):
		r.wrappedFunction(value, name)
	case value.Is("class"):
		r.classNamed(value, name)
	case isImportCall(value):
		r.ImportAs(name, r.Reading(value))
	case declaredType.Exists():
		r.MayWrap(func() {
			r.ValueAs(value, declared)
			r.Variable(name, declared, true)
		})
	case value.Exists():
		r.MayWrap(func() { r.Variable(name, r.Value(value), false) })
	case r.InFunction():
		r.Variable(name, r.Nothing(), false)
	default:
		r.Variable(name, unknown, false)
	}
}

func (r *reader) declarator(n node) expr {
	pattern, value := n.Field("name"), n.Field("value")
	switch {
	case pattern.Is("identifier"):
		r.declareValue(r.Word(pattern), n.Field("type"), value)
		if r.IsUsedEarlier(pattern.Text()) || isVarInBlock(n.Parent()) {
			r.Hoist(r.Word(pattern))
		}
	case isImportCall(value):
		alias := func(name extract.Word, imported expr) { r.Declare(facts.KindAlias, name, imported) }
		r.Importing(func() expr {
			r.Bind(pattern, r.Value(value), alias)
			return unknown
		})
	default:
		r.DeclareVariables(pattern, n.Field("type"), value)
	}
	return unknown
}

// isVarInBlock reports whether a declaration is a "var" that is not right in the body of its function.
func isVarInBlock(declaration node) bool {
	isInBody := declaration.Parent().Parent().Field("parameters").Exists()
	return declaration.Is("variable_declaration") && !isInBody
}

func (r *reader) field(n node) expr {
	r.Values(n.Fields("decorator"))
	name := n.Field("name")
	if !name.Exists() {
		name = n.Field("property")
	}
	r.declareValue(r.key(name), n.Field("type"), n.Field("value"))
	return unknown
}

func (r *reader) classDeclaration(n node) expr {
	return r.Ref(r.classNamed(n, r.DeclaredName(n)))
}

func (r *reader) classNamed(n node, name extract.Word) facts.DeclID {
	r.Values(n.Fields("decorator"))
	return r.Class(tree.Class{
		Kind: facts.KindType, Name: name, TypeParameters: n.Field("type_parameters"),
		Bases: func() []expr { return r.heritage(n.Child("class_heritage")) },
		Body:  r.WithThis(n.Field("body")),
	})
}

func (r *reader) heritage(heritage node) []expr {
	var bases []expr
	for _, clause := range tree.Parts(heritage) {
		switch clause.Type() {
		case "implements_clause":
			bases = append(bases, r.OfTypes(tree.Parts(clause))...)
		case "extends_clause":
			base := r.TypeNamed(r.Reading(clause.Field("value")))
			bases = append(bases, r.Generic(base, r.OfTypes(tree.Parts(clause.Field("type_arguments")))...))
		default:
			bases = append(bases, r.TypeNamed(r.Reading(clause)))
		}
	}
	return bases
}

// decorators also looks before a node, where the grammar of TypeScript has those of a method.
func decorators(n node) []string {
	if n.Is("method_definition") && !n.Field("decorator").Exists() {
		return tree.DecoratorNames(tree.Preceding(n, "decorator"))
	}
	return tree.DecoratorNames(n.Fields("decorator"))
}
