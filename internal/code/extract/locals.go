package extract

// This file follows local variables through scopes and assignments, in the order of the text.

import "github.com/vidx/vidx/internal/code/facts"

// Locals has the variables that are in scope.
type Locals struct {
	bindings   []binding       // Those of inner scopes come last.
	latest     map[string]int  // This has the index of the binding that each name refers to.
	everBound  map[string]bool // This has the names of all the variables of the file.
	scopeStart int             // The bindings of the innermost scope start at this index.
}

type binding struct {
	name     string
	value    facts.ExprID
	isFixed  bool // An assignment tells nothing new, because the type is declared.
	outlives bool // It was assigned in its scope, and belongs to an outer one.
	shadowed int  // This is the index of the binding that the name had before, or -1.
}

// Find returns what a variable holds.
func (l *Locals) Find(name string) (value facts.ExprID, isLocal bool) {
	index, isLocal := l.latest[name]
	if !isLocal {
		return unknown, false
	}
	return l.bindings[index].value, true
}

// FindInScope is Find for a variable of the innermost scope.
func (l *Locals) FindInScope(name string) (value facts.ExprID, exists bool) {
	index, isLocal := l.latest[name]
	if !isLocal || index < l.scopeStart {
		return unknown, false
	}
	return l.bindings[index].value, true
}

// Declare starts a variable that ends with the innermost scope.
func (l *Locals) Declare(name string, value facts.ExprID, isFixed bool) {
	l.push(binding{name: name, value: value, isFixed: isFixed})
}

// Assign gives a variable a new value for the rest of the innermost scope. It starts the variable if there is none.
func (l *Locals) Assign(name string, value facts.ExprID) {
	index, isLocal := l.latest[name]
	switch {
	case isLocal && l.bindings[index].isFixed:
	case isLocal && index >= l.scopeStart:
		l.bindings[index].value = value
	default:
		l.push(binding{name: name, value: value, outlives: true})
	}
}

// Restore gives a variable a value that it has had before.
func (l *Locals) Restore(name string, value facts.ExprID) {
	if index, isLocal := l.latest[name]; isLocal {
		l.bindings[index].value = value
	}
}

func (l *Locals) push(b binding) {
	l.everBound[b.name] = true
	b.shadowed = -1
	if index, isLocal := l.latest[b.name]; isLocal {
		b.shadowed = index
	}
	l.latest[b.name] = len(l.bindings)
	l.bindings = append(l.bindings, b)
}

// within reads code in a new scope, and returns the bindings that outlive it.
func (l *Locals) within(read func()) []binding {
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

// BindLocal starts a variable whose type is not declared. It serves for the names of a pattern.
func (b *Builder) BindLocal(name Word, value facts.ExprID) {
	b.Locals.Declare(name.Text, value, false)
}

// AssignLocal is BindLocal for a pattern that may name variables which exist.
func (b *Builder) AssignLocal(name Word, value facts.ExprID) {
	b.Locals.Assign(name.Text, value)
}

// Scoped reads a block, which may or may not run. A variable that is assigned in it has either value afterwards.
func (b *Builder) Scoped(read func()) {
	outerStart := b.blockStart
	b.blockStart = len(b.File.Uses)
	outliving := b.Locals.within(read)
	b.blockStart = outerStart
	for _, assigned := range outliving {
		before, existed := b.Locals.Find(assigned.name)
		if existed {
			b.Locals.Assign(assigned.name, b.Either(before, assigned.value))
		} else {
			b.Locals.Assign(assigned.name, assigned.value)
		}
	}
}

// Isolated reads code whose assignments mean nothing outside it, as with the body of a function in Python.
func (b *Builder) Isolated(read func()) {
	b.Locals.within(read)
}

// Closure reads code whose new variables end with it, and which may assign to those around it.
func (b *Builder) Closure(read func()) {
	for _, assigned := range b.Locals.within(read) {
		b.MayAlsoHold(assigned.name, assigned.value)
	}
}

// Sealed reads code that cannot see the variables around it, as with the body of a method in Ruby.
func (b *Builder) Sealed(read func()) {
	outer := b.Locals
	b.Locals = Locals{latest: map[string]int{}, everBound: outer.everBound}
	read()
	b.Locals = outer
}

// MayAlsoHold records that a local variable may hold another value from here on, or that it has been tested for a type.
func (b *Builder) MayAlsoHold(name string, value facts.ExprID) {
	if index, isLocal := b.Locals.latest[name]; isLocal {
		variable := &b.Locals.bindings[index]
		variable.value = b.Either(variable.value, value)
	}
}

// Hoist makes a local variable a declaration of its function, where a name can be looked up that stands before it or
// outside its block.
func (b *Builder) Hoist(name Word) {
	value, isLocal := b.Locals.Find(name.Text)
	if isLocal && b.InFunction() && b.File.Exprs[value].Op != facts.OpDecl {
		b.DeclareIn(b.Parent, facts.KindVariable, name, value)
	}
}

// IsUsedEarlier reports whether the innermost block has used a name before declaring it, as a closure may.
func (b *Builder) IsUsedEarlier(name string) bool {
	index, isUsed := b.lastFree[name]
	return isUsed && index >= b.blockStart
}

// Reassign records that a local variable, whose type is that of its first value, may now hold one of a subtype.
func (b *Builder) Reassign(name string, value facts.ExprID) {
	if index, isLocal := b.Locals.latest[name]; isLocal && !b.Locals.bindings[index].isFixed {
		b.MayAlsoHold(name, value)
	}
}
