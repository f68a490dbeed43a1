package golang

// This file reads the statements and expressions of Go.

import (
	"go/ast"
	"go/token"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
)

func (r reader) statements(list []ast.Stmt) {
	for _, statement := range list {
		r.statement(statement)
	}
}

func (r reader) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case nil, *ast.BranchStmt:
	case *ast.LabeledStmt:
		r.statement(s.Stmt)
	case *ast.DeclStmt:
		if declaration, isGeneral := s.Decl.(*ast.GenDecl); isGeneral {
			r.generalDeclaration(declaration)
		}
	case *ast.AssignStmt:
		r.assignment(s)
	case *ast.RangeStmt:
		r.Scoped(func() { r.rangeLoop(s) })
	case *ast.TypeSwitchStmt:
		r.Scoped(func() { r.typeSwitch(s) })
	default:
		r.Scoped(func() { r.parts(s) })
	}
}

// parts reads the statements and expressions that a node consists of.
func (r reader) parts(whole ast.Node) {
	ast.Inspect(whole, func(part ast.Node) bool {
		if part == whole {
			return true
		}
		switch part := part.(type) {
		case ast.Stmt:
			r.statement(part)
		case ast.Expr:
			r.value(part)
		}
		return false
	})
}

func (r reader) assignment(s *ast.AssignStmt) {
	if r.localFunction(s) {
		return
	}
	values := r.values(s.Rhs, len(s.Lhs))
	for i, left := range s.Lhs {
		r.bind(s.Tok, left, values[i])
	}
}

// localFunction reads "name := func…", and reports whether a node is that. The name is not in scope inside the
// function.
func (r reader) localFunction(n ast.Node) bool {
	name, literal := namedFunction(n)
	if literal == nil || !r.InFunction() {
		return false
	}
	function := r.function(extract.Word{Offset: r.word(name).Offset}, literal.Type, literal.Body)
	r.Decl(facts.DeclID(r.File.Exprs[function].N)).Name = r.NameID(name.Name)
	r.Locals.Declare(name.Name, function, true)
	return true
}

// bind declares the left side of ":=". Any other left side is only read, because a variable never changes its type.
func (r reader) bind(operator token.Token, left ast.Expr, value expr) {
	name, isName := left.(*ast.Ident)
	if operator != token.DEFINE || !isName {
		r.value(left)
		return
	}
	if _, exists := r.Locals.FindInScope(name.Name); !exists {
		r.Locals.Declare(name.Name, value, true)
	}
}

// values reads the right side of an assignment, and returns a value for each of the names on its left.
func (r reader) values(right []ast.Expr, count int) []expr {
	values := make([]expr, max(count, len(right)))
	for i, e := range right {
		values[i] = r.value(e)
	}
	if len(right) != 1 || count < 2 {
		return values
	}
	if _, isCall := ast.Unparen(right[0]).(*ast.CallExpr); isCall {
		results := values[0]
		for i := range values {
			values[i] = r.ApplyAt(facts.OpPart, results, i)
		}
	}
	return values
}

func (r reader) rangeLoop(s *ast.RangeStmt) {
	over := r.value(s.X)
	r.bind(s.Tok, s.Key, r.Apply(facts.OpItem, over))
	r.bind(s.Tok, s.Value, r.Apply(facts.OpIndex, over))
	r.statement(s.Body)
}

// typeSwitch gives the variable of "switch v := x.(type)" the type of each case that names exactly one.
func (r reader) typeSwitch(s *ast.TypeSwitchStmt) {
	r.statement(s.Init)
	var variable ast.Expr
	var subject expr
	if assignment, declares := s.Assign.(*ast.AssignStmt); declares {
		variable = assignment.Lhs[0]
		subject = r.value(assignment.Rhs[0])
	} else {
		r.statement(s.Assign)
	}
	for _, statement := range s.Body.List {
		clause, isClause := statement.(*ast.CaseClause)
		if !isClause {
			continue
		}
		r.Scoped(func() {
			value := subject
			if types := r.ofTypes(clause.List); len(types) == 1 {
				value = types[0]
			}
			r.bind(token.DEFINE, variable, value)
			r.statements(clause.Body)
		})
	}
}

// value reads an expression, which may be nil.
func (r reader) value(e ast.Expr) expr {
	switch e := e.(type) {
	case nil, *ast.BasicLit:
		return unknown
	case *ast.Ident:
		return r.identifier(e)
	case *ast.SelectorExpr:
		return r.UseMember(r.value(e.X), r.word(e.Sel))
	case *ast.CallExpr:
		return r.callExpression(e)
	case *ast.CompositeLit:
		return r.compositeLiteral(e, unknown)
	case *ast.FuncLit:
		return r.function(r.nameless(e), e.Type, e.Body)
	case *ast.TypeAssertExpr:
		subject := r.value(e.X)
		if e.Type == nil {
			return subject
		}
		return r.ofType(e.Type)
	default:
		return r.operation(e)
	}
}

// operation reads an expression whose value follows from that of its first operand.
func (r reader) operation(e ast.Expr) expr {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return r.value(e.X)
	case *ast.StarExpr:
		return r.value(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return r.Apply(facts.OpIndex, r.value(e.X))
		}
		return r.value(e.X)
	case *ast.BinaryExpr:
		return r.Either(r.value(e.X), r.value(e.Y))
	case *ast.IndexExpr:
		indexed := r.value(e.X)
		r.value(e.Index)
		return r.Apply(facts.OpIndex, indexed)
	case *ast.IndexListExpr:
		return r.Generic(r.value(e.X), r.ofTypes(e.Indices)...)
	case *ast.SliceExpr:
		sliced := r.value(e.X)
		r.values([]ast.Expr{e.Low, e.High, e.Max}, 0)
		return sliced
	default:
		return r.ofTypeLiteral(e)
	}
}

// identifier leaves out the commonest names of the language itself, which nobody asks for.
func (r reader) identifier(name *ast.Ident) expr {
	if _, isLocal := r.Locals.Find(name.Name); isLocal {
		return r.UseName(r.word(name))
	}
	switch name.Name {
	case "_", "nil", "true", "false", "iota":
		return unknown
	case "bool", "byte", "rune", "string", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16",
		"uint32", "uint64", "uintptr", "float32", "float64":
		return r.Builtin(name.Name)
	default:
		// Go's local declarations come before their uses, so every other name belongs to the file or its package.
		return r.UseTopLevel(r.word(name))
	}
}

func (r reader) callExpression(call *ast.CallExpr) expr {
	builtin := ""
	if name, isName := call.Fun.(*ast.Ident); isName && len(call.Args) > 0 {
		if _, isLocal := r.Locals.Find(name.Name); !isLocal {
			builtin = name.Name
		}
	}
	if builtin == "make" {
		r.values(call.Args[1:], 0)
		r.value(call.Fun)
		return r.ofType(call.Args[0])
	}
	var passed []expr
	result := r.Wrapping(func() expr { return r.value(call.Fun) }, func(callee expr) expr {
		passed = r.values(call.Args, 0)
		counted := extract.Arguments{Values: make([]expr, len(passed)), Uncounted: isUncounted(call)}
		return r.Call(facts.OpCall, callee, counted)
	})
	switch builtin {
	case "new":
		return r.Apply(facts.OpExact, r.Instance(passed[0]))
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
func (r reader) compositeLiteral(literal *ast.CompositeLit, implied expr) expr {
	value := implied
	if literal.Type != nil {
		construct := func(made expr) expr { return r.Call(facts.OpNew, made, extract.Arguments{Uncounted: true}) }
		value = r.Wrapping(func() expr { return r.ofType(literal.Type) }, construct)
	}
	for _, item := range literal.Elts {
		if pair, isPair := item.(*ast.KeyValueExpr); isPair {
			r.key(pair.Key, value)
			item = pair.Value
		}
		if inner, isLiteral := item.(*ast.CompositeLit); isLiteral && inner.Type == nil {
			r.compositeLiteral(inner, r.Apply(facts.OpIndex, value))
		} else {
			r.value(item)
		}
	}
	return value
}

func (r reader) key(key ast.Expr, literal expr) {
	switch key := key.(type) {
	case *ast.Ident:
		r.Use(r.word(key), r.Add(facts.Expr{Op: facts.OpKey, X: literal, Name: r.NameID(key.Name)}))
	case *ast.CompositeLit:
		r.compositeLiteral(key, r.Apply(facts.OpItem, literal))
	default:
		r.value(key)
	}
}
