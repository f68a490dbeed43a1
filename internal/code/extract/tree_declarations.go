package extract

// This file reads functions and types, once a language's rule has said where their parts are.

import "github.com/vidx/vidx/internal/code/facts"

// function has the parts of a function, a lambda or a function type. Only the kind is required.
type function struct {
	kind           facts.Kind
	flags          facts.Flags
	name           word
	typeParameters node
	parameters     []node
	result, body   node
	// start is called inside the function, after its parameters are declared and before its body is read.
	start func()
}

// parameter has the parts of a parameter. One without a pattern or a type is only punctuation.
type parameter struct {
	pattern, declaredType, initial node
	isOptional, isVariadic         bool
}

// functionParts returns a function with the parts that most grammars have in the same fields.
func (r *treeReader) functionParts(n node) function {
	return function{
		kind:           facts.KindFunction,
		name:           r.declaredName(n),
		typeParameters: n.Field("type_parameters"),
		parameters:     partsOf(n.Field("parameters")),
		result:         n.Field("return_type"),
		body:           n.Field("body"),
	}
}

// function declares a function and reads it. If it does not state its result, that is whatever it returns.
func (r *treeReader) function(f function) declID {
	expected := r.expected
	outerReturned := r.returned
	r.expected, r.returned = unknown, nil

	id := r.declare(f.kind, f.name, unknown)
	if !f.body.Exists() {
		f.flags |= facts.Announced
	}
	r.decl(id).Flags = f.flags
	read := func() {
		r.typeParameters(f.typeParameters)
		r.parameters(id, f.parameters, expected)
		result := r.ofType(f.result)
		r.decl(id).Value = result
		if f.start != nil {
			f.start()
		}
		if last := r.valueAs(f.body, result); last != unknown {
			r.returned = append(r.returned, last)
		}
		if !f.result.Exists() {
			r.decl(id).Value = r.either(r.returned...)
		}
	}
	if r.rules.assignmentDeclares {
		r.isolated(func() { r.inside(id, read) })
	} else {
		r.inside(id, read)
	}
	r.returned = outerReturned
	return id
}

// parameters declares the parameters of a function, which may have been passed as the expected one.
func (r *treeReader) parameters(id declID, nodes []node, expected expr) {
	var values []expr
	optional := int32(0)
	for _, n := range nodes {
		p := r.rules.parameter(n)
		if !p.pattern.Exists() && !p.declaredType.Exists() {
			continue
		}
		value := r.parameterValue(p, r.applyAt(facts.OpParameter, expected, len(values)))
		if parts := r.tupleParts(value); p.isVariadic && len(parts) > 0 {
			values = append(values, parts...) // In TypeScript, "...handlers: [A, B]" is two parameters.
		} else {
			values = append(values, value)
		}
		if p.isVariadic {
			r.decl(id).Flags |= facts.Variadic
			value = r.builtin(facts.List, value)
		}
		if p.isOptional || p.isVariadic || p.initial.Exists() {
			optional++
		}
		r.declarePattern(p.pattern, value, p.declaredType.Exists() && !r.rules.assignmentDeclares)
	}
	r.decl(id).Params = r.list(values)
	r.decl(id).Optional = optional
}

// parameterValue returns what a parameter holds. Without a type, that is what its function is expected to be passed.
func (r *treeReader) parameterValue(p parameter, passed expr) expr {
	declared := r.ofType(p.declaredType)
	initial := r.value(p.initial)
	switch {
	case p.declaredType.Exists():
		return declared
	case p.initial.Exists():
		return r.either(passed, initial)
	default:
		return passed
	}
}

// typeParameters declares those of the declaration that is being read.
func (r *treeReader) typeParameters(list node) {
	for _, n := range partsOf(list) {
		name, bounds := r.rules.typeParameter(n)
		if !name.Exists() {
			continue
		}
		id := r.declare(facts.KindTypeParam, r.word(name), unknown)
		values := r.ofTypes(bounds)
		r.decl(id).Bases = r.list(values)
	}
}

// class has the parts of a type that has members.
type class struct {
	kind           facts.Kind
	name           word
	typeParameters node
	bases          func() []expr // It may be nil.
	body           func(id declID)
}

// class declares a type and reads it.
func (r *treeReader) class(c class) declID {
	id := r.declare(c.kind, c.name, unknown)
	r.inside(id, func() {
		r.typeParameters(c.typeParameters)
		if c.bases != nil {
			bases := c.bases()
			r.decl(id).Bases = r.list(bases)
		}
		c.body(id)
	})
	return id
}

// withThis returns the body of a class in which "this" and "super" have their usual meanings.
func (r *treeReader) withThis(body node) func(declID) {
	return func(id declID) {
		r.locals.declare("this", r.self(id), true)
		r.locals.declare("super", r.super(id), true)
		readChildren(r, body)
	}
}

// anonymousSubclass reads the body of an anonymous class, and returns a value of it. Without a body it returns plain.
func (r *treeReader) anonymousSubclass(base expr, body node, plain expr) expr {
	if !body.Exists() {
		return plain
	}
	id := r.class(class{
		kind: facts.KindType, name: r.nameless(body),
		bases: func() []expr { return []expr{base} },
		body:  r.withThis(body),
	})
	return r.instance(r.ref(id))
}

// typeAlias declares another name for a type.
func (r *treeReader) typeAlias(name, typeParameters, definition node) {
	r.declareTypeAlias(r.word(name), func() expr {
		r.typeParameters(typeParameters)
		return r.ofType(definition)
	})
}

// assignField records that a method gives a field of its own receiver a value, which may be all that declares it.
func (b *Builder) assignField(receiver expr, name word, value expr) {
	if self := b.file.Exprs[receiver]; self.Op == facts.OpSelf {
		id := b.declareIn(declID(self.N), facts.KindVariable, name, value)
		b.decl(id).Flags = facts.Assigned
	}
}

// useBase records a call of the base class's constructor, as by "super(…)", as a use of that class.
func (b *Builder) useBase(keyword word) expr {
	bases := b.file.Items(b.decl(b.enclosingType()).Bases)
	if len(bases) == 0 {
		return unknown
	}
	return b.use(keyword, bases[0])
}

// readingDelegate returns a function that reads the keyword with which a constructor calls another, of its own class or
// of the base class.
func (r *treeReader) readingDelegate(keyword node) func() expr {
	return func() expr {
		if keyword.Is("super", "base") {
			return r.useBase(r.nameless(keyword))
		}
		return r.use(r.nameless(keyword), r.instance(r.ref(r.enclosingType())))
	}
}

// declareReceiver gives one to the function that is being read.
func (r *treeReader) declareReceiver(at node, value expr) declID {
	return r.declareIn(r.parent, facts.KindVariable, word{text: facts.Receiver, offset: r.word(at).offset}, value)
}
