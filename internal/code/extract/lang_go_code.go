package extract

// This file reads the statements and expressions of Go.

import (
	"go/ast"
	"go/token"

	"github.com/vidx/vidx/internal/code/facts"
)

func (g goReader) statements(list []ast.Stmt) {
	for _, statement := range list {
		g.statement(statement)
	}
}

func (g goReader) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case nil, *ast.BranchStmt:
	case *ast.LabeledStmt:
		g.statement(s.Stmt)
	case *ast.DeclStmt:
		if declaration, isGeneral := s.Decl.(*ast.GenDecl); isGeneral {
			g.generalDeclaration(declaration)
		}
	case *ast.AssignStmt:
		g.assignment(s)
	case *ast.RangeStmt:
		g.scoped(func() { g.rangeLoop(s) })
	case *ast.TypeSwitchStmt:
		g.scoped(func() { g.typeSwitch(s) })
	default:
		g.scoped(func() { g.parts(s) })
	}
}

// parts reads the statements and expressions that a node consists of.
func (g goReader) parts(whole ast.Node) {
	ast.Inspect(whole, func(part ast.Node) bool {
		if part == whole {
			return true
		}
		switch part := part.(type) {
		case ast.Stmt:
			g.statement(part)
		case ast.Expr:
			g.value(part)
		}
		return false
	})
}

func (g goReader) assignment(s *ast.AssignStmt) {
	values := g.values(s.Rhs, len(s.Lhs))
	for i, left := range s.Lhs {
		g.bind(s.Tok, left, values[i])
	}
}

// bind declares the left side of ":=". Any other left side is only read, because a variable never changes its type.
func (g goReader) bind(operator token.Token, left ast.Expr, value expr) {
	name, isName := left.(*ast.Ident)
	if operator != token.DEFINE || !isName {
		g.value(left)
		return
	}
	if _, exists := g.locals.findInScope(name.Name); !exists {
		g.locals.declare(name.Name, value, true)
	}
}

// values reads the right side of an assignment, and returns a value for each of the names on its left.
func (g goReader) values(right []ast.Expr, count int) []expr {
	values := make([]expr, max(count, len(right)))
	for i, e := range right {
		values[i] = g.value(e)
	}
	if len(right) != 1 || count < 2 {
		return values
	}
	if _, isCall := ast.Unparen(right[0]).(*ast.CallExpr); isCall {
		results := values[0]
		for i := range values {
			values[i] = g.applyAt(facts.OpPart, results, i)
		}
	}
	return values
}

func (g goReader) rangeLoop(s *ast.RangeStmt) {
	over := g.value(s.X)
	g.bind(s.Tok, s.Key, g.apply(facts.OpItem, over))
	g.bind(s.Tok, s.Value, g.apply(facts.OpIndex, over))
	g.statement(s.Body)
}

// typeSwitch gives the variable of "switch v := x.(type)" the type of each case that names exactly one.
func (g goReader) typeSwitch(s *ast.TypeSwitchStmt) {
	g.statement(s.Init)
	var variable ast.Expr
	var subject expr
	if assignment, declares := s.Assign.(*ast.AssignStmt); declares {
		variable = assignment.Lhs[0]
		subject = g.value(assignment.Rhs[0])
	} else {
		g.statement(s.Assign)
	}
	for _, statement := range s.Body.List {
		clause, isClause := statement.(*ast.CaseClause)
		if !isClause {
			continue
		}
		g.scoped(func() {
			value := subject
			if types := g.ofTypes(clause.List); len(types) == 1 {
				value = types[0]
			}
			g.bind(token.DEFINE, variable, value)
			g.statements(clause.Body)
		})
	}
}

// value reads an expression, which may be nil.
func (g goReader) value(e ast.Expr) expr {
	switch e := e.(type) {
	case nil, *ast.BasicLit:
		return unknown
	case *ast.Ident:
		return g.identifier(e)
	case *ast.SelectorExpr:
		return g.useMember(g.value(e.X), g.word(e.Sel))
	case *ast.CallExpr:
		return g.callExpression(e)
	case *ast.CompositeLit:
		return g.compositeLiteral(e, unknown)
	case *ast.FuncLit:
		return g.function(g.nameless(e), e.Type, e.Body)
	case *ast.TypeAssertExpr:
		subject := g.value(e.X)
		if e.Type == nil {
			return subject
		}
		return g.ofType(e.Type)
	default:
		return g.operation(e)
	}
}

// operation reads an expression whose value follows from that of its first operand.
func (g goReader) operation(e ast.Expr) expr {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return g.value(e.X)
	case *ast.StarExpr:
		return g.value(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return g.apply(facts.OpIndex, g.value(e.X))
		}
		return g.value(e.X)
	case *ast.BinaryExpr:
		return g.either(g.value(e.X), g.value(e.Y))
	case *ast.IndexExpr:
		indexed := g.value(e.X)
		g.value(e.Index)
		return g.apply(facts.OpIndex, indexed)
	case *ast.IndexListExpr:
		return g.generic(g.value(e.X), g.ofTypes(e.Indices)...)
	case *ast.SliceExpr:
		sliced := g.value(e.X)
		g.values([]ast.Expr{e.Low, e.High, e.Max}, 0)
		return sliced
	default:
		return g.ofTypeLiteral(e)
	}
}

// identifier leaves out the commonest names of the language itself, which nobody asks for.
func (g goReader) identifier(name *ast.Ident) expr {
	if _, isLocal := g.locals.find(name.Name); isLocal {
		return g.useName(g.word(name))
	}
	switch name.Name {
	case "_", "nil", "true", "false", "iota":
		return unknown
	case "bool", "byte", "rune", "string", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16",
		"uint32", "uint64", "uintptr", "float32", "float64":
		return g.builtin(name.Name)
	default:
		// Go's local declarations come before their uses, so every other name belongs to the file or its package.
		return g.useTopLevel(g.word(name))
	}
}

func (g goReader) callExpression(call *ast.CallExpr) expr {
	builtin := ""
	if name, isName := call.Fun.(*ast.Ident); isName && len(call.Args) > 0 {
		if _, isLocal := g.locals.find(name.Name); !isLocal {
			builtin = name.Name
		}
	}
	if builtin == "make" {
		g.values(call.Args[1:], 0)
		g.value(call.Fun)
		return g.ofType(call.Args[0])
	}
	var passed []expr
	result := g.wrapping(func() expr { return g.value(call.Fun) }, func(callee expr) expr {
		passed = g.values(call.Args, 0)
		counted := arguments{values: make([]expr, len(passed)), uncounted: isUncounted(call)}
		return g.call(facts.OpCall, callee, counted)
	})
	switch builtin {
	case "new":
		return g.apply(facts.OpExact, g.instance(passed[0]))
	case "append":
		return passed[0]
	default:
		return result
	}
}

// isUncounted reports whether a call spreads a slice, or may pass on all the results of another call.
func isUncounted(call *ast.CallExpr) bool {
	if len(call.Args) != 1 {
		return call.Ellipsis.IsValid()
	}
	_, passesCall := call.Args[0].(*ast.CallExpr)
	return passesCall || call.Ellipsis.IsValid()
}

// compositeLiteral reads a literal. One that stands in another may leave its type out, and then has the implied one.
func (g goReader) compositeLiteral(literal *ast.CompositeLit, implied expr) expr {
	value := implied
	if literal.Type != nil {
		construct := func(made expr) expr { return g.call(facts.OpNew, made, arguments{uncounted: true}) }
		value = g.wrapping(func() expr { return g.ofType(literal.Type) }, construct)
	}
	for _, item := range literal.Elts {
		if pair, isPair := item.(*ast.KeyValueExpr); isPair {
			g.key(pair.Key, value)
			item = pair.Value
		}
		if inner, isLiteral := item.(*ast.CompositeLit); isLiteral && inner.Type == nil {
			g.compositeLiteral(inner, g.apply(facts.OpIndex, value))
		} else {
			g.value(item)
		}
	}
	return value
}

func (g goReader) key(key ast.Expr, literal expr) {
	switch key := key.(type) {
	case *ast.Ident:
		g.use(g.word(key), g.add(facts.Expr{Op: facts.OpKey, X: literal, Name: g.nameID(key.Name)}))
	case *ast.CompositeLit:
		g.compositeLiteral(key, g.apply(facts.OpItem, literal))
	default:
		g.value(key)
	}
}
