package extract

// This file records what a variable may pass its calls on to.

import "github.com/vidx/vidx/internal/code/facts"

// MayWrap reads the declaration of a variable with its value. If that is a call or a name, the variable may stand for
// any function that is named in it, as with "Gauge = memo(Dial)".
func (b *Builder) MayWrap(read func()) {
	if b.InFunction() {
		read() // Its variables are no declarations.
		return
	}
	firstDecl, firstUse := len(b.File.Decls), len(b.File.Uses)
	read()
	last := len(b.File.Decls) - 1
	if last < firstDecl || b.File.Decls[last].Kind != facts.KindVariable || !b.mayBeFunction(b.File.Decls[last].Value) {
		return
	}
	var wrapped []facts.ExprID
	for _, use := range b.File.Uses[firstUse:] {
		if use.Role == facts.InCode && b.isNamedHere(use.Expr) {
			wrapped = append(wrapped, use.Expr)
		}
	}
	b.File.Decls[last].Wraps = b.List(wrapped)
}

func (b *Builder) mayBeFunction(value facts.ExprID) bool {
	switch b.File.Exprs[value].Op {
	case facts.OpBuiltin, facts.OpGeneric, facts.OpNew, facts.OpNothing:
		return false
	default:
		return true
	}
}

// isNamedHere reports whether an expression is a dotted name that stands outside the lambdas and the objects of a
// value. What such a lambda imports counts too, as in "lazy(() => import('./Dial'))".
func (b *Builder) isNamedHere(id facts.ExprID) bool {
	e := b.File.Exprs[id]
	for e.Op == facts.OpMember {
		e = b.File.Exprs[e.X]
	}
	switch e.Op {
	case facts.OpName:
		return facts.DeclID(e.N) == b.Parent
	case facts.OpDecl: // A function that is named where it is passed has a scope of its own around it.
		return b.Decl(b.Decl(facts.DeclID(e.N)).Parent).Parent == b.Parent
	default:
		return e.Op == facts.OpImport
	}
}
