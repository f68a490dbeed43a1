package extract

// This file reads the declarations of JavaScript and TypeScript: functions, variables, objects and classes.

import "github.com/vidx/vidx/internal/code/facts"

func jsParameter(n node) parameter {
	p := parameter{pattern: n}
	switch n.Type() {
	case "required_parameter", "optional_parameter":
		p = parameter{pattern: n.Field("pattern"), declaredType: n.Field("type"), initial: n.Field("value")}
		p.isOptional = n.Is("optional_parameter")
	case "assignment_pattern":
		p = parameter{pattern: n.Field("left"), initial: n.Field("right")}
	}
	if p.pattern.Is("this") {
		return parameter{}
	}
	p.isVariadic = p.pattern.Is("rest_pattern")
	if p.isVariadic && p.declaredType.First().Is("array_type") {
		p.declaredType = p.declaredType.First().First()
	}
	return p
}

func isJSFunction(n node) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

func jsFunction(r *treeReader, n node) expr {
	f := r.functionParts(n)
	switch {
	case isJSFunction(n):
		f.name = r.nameless(n) // Its own name is known only inside it.
	case n.Is("call_signature"):
		f.name.text = facts.CallName
	case n.Field("name").Exists():
		f.name = r.jsKey(n.Field("name"))
	}
	return r.ref(r.jsFunctionNamed(n, f.name))
}

// jsFunctionNamed reads a function under the name that it is declared by or assigned to.
func (r *treeReader) jsFunctionNamed(n node, name word) declID {
	f := r.functionParts(n)
	f.name = name
	f.parameters = append(f.parameters, n.Fields("parameter")...)
	isMember := r.inType()
	switch {
	case isMember && name.text == "constructor":
		f.kind = facts.KindConstructor
	case n.Child("get", "set").Exists():
		f.flags = facts.Getter
	}
	owner := r.parent
	f.start = func() {
		if ownName := n.Field("name"); isJSFunction(n) && ownName.Exists() {
			r.locals.declare(ownName.Text(), r.ref(r.parent), true)
		}
		switch {
		case n.Is("arrow_function"):
		case isMember:
			r.locals.declare("this", r.self(owner), true)
		default:
			r.locals.declare("this", unknown, true)
		}
		r.jsParameterExtras(owner, f.parameters)
	}
	return r.function(f)
}

// jsParameterExtras reads the decorators of parameters, and declares the properties among those of a constructor.
func (r *treeReader) jsParameterExtras(owner declID, parameters []node) {
	for _, p := range parameters {
		r.values(p.Fields("decorator"))
		if p.Child("accessibility_modifier", "readonly").Exists() {
			name := r.word(p.Field("pattern"))
			value, _ := r.locals.find(name.text)
			r.declareIn(owner, facts.KindVariable, name, value)
		}
	}
}

// jsKey returns the name of a member, which may be quoted or computed.
func (r *treeReader) jsKey(key node) word {
	switch key.Type() {
	case "string":
		return r.word(key.First())
	case "computed_property_name":
		readChildren(r, key)
		return r.nameless(key)
	default:
		return r.word(key)
	}
}

// jsDeclare declares a name for a value. A function or a class takes the name as its own.
func (r *treeReader) jsDeclare(name word, declaredType, value node) {
	declared := r.ofType(declaredType)
	switch {
	case isJSFunction(value):
		r.expected = declared
		r.jsFunctionNamed(value, name)
	case value.Is("class"):
		r.jsClassNamed(value, name)
	case isJSImport(value):
		r.importAs(name, r.reading(value))
	case declaredType.Exists():
		r.value(value)
		r.variable(name, declared, true)
	case value.Exists():
		r.variable(name, r.value(value), false)
	case r.inFunction():
		r.variable(name, r.nothing(), false)
	default:
		r.variable(name, unknown, false)
	}
}

func jsDeclarator(r *treeReader, n node) expr {
	pattern, value := n.Field("name"), n.Field("value")
	switch {
	case pattern.Is("identifier"):
		r.jsDeclare(r.word(pattern), n.Field("type"), value)
		if r.isUsedEarlier(pattern.Text()) || isVarInBlock(n.Parent()) {
			r.hoist(r.word(pattern))
		}
	case isJSImport(value):
		alias := func(name word, imported expr) { r.declare(facts.KindAlias, name, imported) }
		r.importing(func() expr {
			r.bind(pattern, r.value(value), alias)
			return unknown
		})
	default:
		r.declareVariables(pattern, n.Field("type"), value)
	}
	return unknown
}

// isVarInBlock reports whether a declaration is a "var" that is not right in the body of its function.
func isVarInBlock(declaration node) bool {
	isInBody := declaration.Parent().Parent().Field("parameters").Exists()
	return declaration.Is("variable_declaration") && !isInBody
}

func jsField(r *treeReader, n node) expr {
	r.values(n.Fields("decorator"))
	name := n.Field("name")
	if !name.Exists() {
		name = n.Field("property")
	}
	r.jsDeclare(r.jsKey(name), n.Field("type"), n.Field("value"))
	return unknown
}

// jsObject reads the literal of an object as a type of its own. What is spread into it counts as a base.
func jsObject(r *treeReader, n node) expr {
	var bases []expr
	id := r.class(class{kind: facts.KindType, name: r.nameless(n), body: func(declID) {
		for _, part := range partsOf(n) {
			if part.Is("spread_element") {
				bases = append(bases, lastValue(r, part))
			} else {
				r.value(part)
			}
		}
	}})
	r.decl(id).Bases = r.list(bases)
	r.decl(id).Flags |= facts.Literal
	return r.instance(r.ref(id))
}

func jsPair(r *treeReader, n node) expr {
	name, value := r.jsKey(n.Field("key")), n.Field("value")
	switch {
	case value.Is("identifier"):
		r.declare(facts.KindAlias, name, r.value(value))
	case value.Is("string", "number", "true", "false", "null"): // Tables of data are large, and lead nowhere.
	default:
		r.jsDeclare(name, nil, value)
	}
	return unknown
}

func jsShorthand(r *treeReader, n node) expr {
	r.declare(facts.KindAlias, r.word(n), readName(r, n))
	return unknown
}

func jsClass(r *treeReader, n node) expr {
	return r.ref(r.jsClassNamed(n, r.declaredName(n)))
}

func (r *treeReader) jsClassNamed(n node, name word) declID {
	r.values(n.Fields("decorator"))
	return r.class(class{
		kind: facts.KindType, name: name, typeParameters: n.Field("type_parameters"),
		bases: func() []expr { return r.jsHeritage(n.Child("class_heritage")) },
		body:  r.withThis(n.Field("body")),
	})
}

func (r *treeReader) jsHeritage(heritage node) []expr {
	var bases []expr
	for _, clause := range partsOf(heritage) {
		switch clause.Type() {
		case "implements_clause":
			bases = append(bases, r.ofTypes(partsOf(clause))...)
		case "extends_clause":
			base := r.typeNamed(r.reading(clause.Field("value")))
			bases = append(bases, r.generic(base, r.ofTypes(partsOf(clause.Field("type_arguments")))...))
		default:
			bases = append(bases, r.typeNamed(r.reading(clause)))
		}
	}
	return bases
}
