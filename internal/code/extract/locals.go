package extract

// This file follows local variables through scopes and assignments, in the order of the text.

import "github.com/vidx/vidx/internal/code/facts"

// locals has the variables that are in scope.
type locals struct {
	bindings   []binding      // Those of inner scopes come last.
	latest     map[string]int // This has the index of the binding that each name refers to.
	scopeStart int            // The bindings of the innermost scope start at this index.
}

type binding struct {
	name     string
	value    expr
	isFixed  bool // An assignment tells nothing new, because the type is declared.
	outlives bool // It was assigned in its scope, and belongs to an outer one.
	shadowed int  // This is the index of the binding that the name had before, or -1.
}

func (l *locals) find(name string) (value expr, isLocal bool) {
	index, isLocal := l.latest[name]
	if !isLocal {
		return unknown, false
	}
	return l.bindings[index].value, true
}

// findInScope is find for a variable of the innermost scope.
func (l *locals) findInScope(name string) (value expr, exists bool) {
	index, isLocal := l.latest[name]
	if !isLocal || index < l.scopeStart {
		return unknown, false
	}
	return l.bindings[index].value, true
}

// declare starts a variable that ends with the innermost scope.
func (l *locals) declare(name string, value expr, isFixed bool) {
	l.push(binding{name: name, value: value, isFixed: isFixed})
}

// assign gives a variable a new value for the rest of the innermost scope. It starts the variable if there is none.
func (l *locals) assign(name string, value expr) {
	index, isLocal := l.latest[name]
	switch {
	case isLocal && l.bindings[index].isFixed:
	case isLocal && index >= l.scopeStart:
		l.bindings[index].value = value
	default:
		l.push(binding{name: name, value: value, outlives: true})
	}
}

func (l *locals) push(b binding) {
	b.shadowed = -1
	if index, isLocal := l.latest[b.name]; isLocal {
		b.shadowed = index
	}
	l.latest[b.name] = len(l.bindings)
	l.bindings = append(l.bindings, b)
}

// within reads code in a new scope, and returns the bindings that outlive it.
func (l *locals) within(read func()) []binding {
	outerStart := l.scopeStart
	l.scopeStart = len(l.bindings)
	read()
	var outliving []binding
	for i := len(l.bindings) - 1; i >= l.scopeStart; i-- {
		ended := l.bindings[i]
		if ended.shadowed < 0 {
			delete(l.latest, ended.name)
		} else {
			l.latest[ended.name] = ended.shadowed
		}
		if ended.outlives {
			outliving = append(outliving, ended)
		}
	}
	l.bindings = l.bindings[:l.scopeStart]
	l.scopeStart = outerStart
	return outliving
}

// declareLocal starts a variable whose type is not declared. It serves for the names of a pattern.
func (b *Builder) declareLocal(name word, value expr) {
	b.locals.declare(name.text, value, false)
}

// assignLocal is declareLocal for a pattern that may name variables which exist.
func (b *Builder) assignLocal(name word, value expr) {
	b.locals.assign(name.text, value)
}

// scoped reads a block, which may or may not run. A variable that is assigned in it has either value afterwards.
func (b *Builder) scoped(read func()) {
	outerStart := b.blockStart
	b.blockStart = len(b.file.Uses)
	outliving := b.locals.within(read)
	b.blockStart = outerStart
	for _, assigned := range outliving {
		before, existed := b.locals.find(assigned.name)
		if existed {
			b.locals.assign(assigned.name, b.either(before, assigned.value))
		} else {
			b.locals.assign(assigned.name, assigned.value)
		}
	}
}

// isolated reads code whose assignments mean nothing outside it, as with the body of a function in Python.
func (b *Builder) isolated(read func()) {
	b.locals.within(read)
}

// sealed reads code that cannot see the variables around it, as with the body of a method in Ruby.
func (b *Builder) sealed(read func()) {
	outer := b.locals
	b.locals = locals{latest: map[string]int{}}
	read()
	b.locals = outer
}

// mayAlsoHold records that a local variable may hold another value from here on, or that it has been tested for a type.
func (b *Builder) mayAlsoHold(name string, value expr) {
	if index, isLocal := b.locals.latest[name]; isLocal {
		variable := &b.locals.bindings[index]
		variable.value = b.either(variable.value, value)
	}
}

// hoist makes a local variable a declaration of its function, where a name can be looked up that stands before it or
// outside its block.
func (b *Builder) hoist(name word) {
	value, isLocal := b.locals.find(name.text)
	if isLocal && b.inFunction() && b.file.Exprs[value].Op != facts.OpDecl {
		b.declareIn(b.parent, facts.KindVariable, name, value)
	}
}

// isUsedEarlier reports whether the innermost block has used a name before declaring it, as a closure may.
func (b *Builder) isUsedEarlier(name string) bool {
	index, isUsed := b.lastFree[name]
	return isUsed && index >= b.blockStart
}

// reassign records that a local variable, whose type is that of its first value, may now hold one of a subtype.
func (b *Builder) reassign(name string, value expr) {
	if index, isLocal := b.locals.latest[name]; isLocal && !b.locals.bindings[index].isFixed {
		b.mayAlsoHold(name, value)
	}
}
