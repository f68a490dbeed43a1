package extract

// This file reads the declarations and types of Go. Its statements and expressions are in lang_go_code.go.

import (
	"go/ast"
	"go/token"
	"strconv"

	"github.com/vidx/vidx/internal/code/facts"
)

// ReadGo reads a file that Go's own parser has accepted.
func (b *Builder) ReadGo(code Code, tree *ast.File) {
	b.start(code)
	b.setPackage(tree.Name.Name)
	g := goReader{Builder: b, fileStart: tree.FileStart}
	for _, declaration := range tree.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			g.functionDeclaration(declaration)
		case *ast.GenDecl:
			g.generalDeclaration(declaration)
		}
	}
}

type goReader struct {
	*Builder
	fileStart token.Pos
}

func (g goReader) word(name *ast.Ident) word {
	return word{text: name.Name, offset: int(name.Pos() - g.fileStart)}
}

func (g goReader) nameless(n ast.Node) word {
	return word{offset: int(n.Pos() - g.fileStart)}
}

func (g goReader) generalDeclaration(declaration *ast.GenDecl) {
	var previous []expr // A constant without a value repeats the one before it.
	for _, spec := range declaration.Specs {
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			g.importSpec(spec)
		case *ast.TypeSpec:
			g.typeSpec(spec)
		case *ast.ValueSpec:
			if spec.Type != nil || len(spec.Values) > 0 {
				previous = g.valuesOfSpec(spec)
			}
			for i, name := range spec.Names {
				g.variable(g.word(name), at(previous, i), true)
			}
		}
	}
}

func (g goReader) valuesOfSpec(spec *ast.ValueSpec) []expr {
	values := g.values(spec.Values, len(spec.Names))
	if spec.Type != nil {
		declared := g.ofType(spec.Type)
		for i := range values {
			values[i] = declared
		}
	}
	return values
}

// importSpec declares an import. Where it has no name, the name is that of the package, which only the resolver knows.
func (g goReader) importSpec(spec *ast.ImportSpec) {
	path, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
	module := g.imported(path)
	switch {
	case spec.Name == nil:
		g.declare(facts.KindAlias, g.nameless(spec), module)
	case spec.Name.Name == ".":
		g.declare(facts.KindWildcard, g.nameless(spec), module)
	default:
		g.locals.declare(spec.Name.Name, module, true)
	}
}

func (g goReader) typeSpec(spec *ast.TypeSpec) {
	kind := facts.KindType
	if spec.Assign.IsValid() {
		kind = facts.KindTypeAlias
	}
	id := g.declare(kind, g.word(spec.Name), unknown)
	g.inside(id, func() {
		g.typeParameters(spec.TypeParams)
		g.definition(id, spec.Type)
	})
}

// definition reads what a type is defined as, from inside that type.
func (g goReader) definition(id declID, definition ast.Expr) {
	switch definition := definition.(type) {
	case *ast.StructType:
		g.decl(id).Kind = facts.KindType
		g.structFields(id, definition.Fields.List)
	case *ast.InterfaceType:
		g.decl(id).Kind = facts.KindInterface
		g.interfaceMethods(id, definition.Methods.List)
	default:
		value := g.ofType(definition)
		g.decl(id).Value = value
	}
}

func (g goReader) structFields(id declID, fields []*ast.Field) {
	var embedded []expr
	for _, field := range fields {
		value := g.ofType(field.Type)
		for _, name := range field.Names {
			g.declare(facts.KindVariable, g.word(name), value)
		}
		if len(field.Names) == 0 {
			embedded = append(embedded, value)
			g.declare(facts.KindVariable, g.embeddedName(field.Type), value)
		}
	}
	g.decl(id).Bases = g.list(embedded)
}

// embeddedName returns the name of the field that "*shop.Cart[T]" declares.
func (g goReader) embeddedName(fieldType ast.Expr) word {
	switch t := fieldType.(type) {
	case *ast.Ident:
		return g.word(t)
	case *ast.SelectorExpr:
		return g.word(t.Sel)
	case *ast.StarExpr:
		return g.embeddedName(t.X)
	case *ast.IndexExpr:
		return g.embeddedName(t.X)
	case *ast.IndexListExpr:
		return g.embeddedName(t.X)
	default:
		return g.nameless(t)
	}
}

func (g goReader) interfaceMethods(id declID, fields []*ast.Field) {
	var embedded []expr
	for _, field := range fields {
		signature, isMethod := field.Type.(*ast.FuncType)
		if isMethod && len(field.Names) > 0 {
			g.function(g.word(field.Names[0]), signature, nil)
		} else {
			embedded = append(embedded, g.ofType(field.Type))
		}
	}
	g.decl(id).Bases = g.list(embedded)
}

func (g goReader) typeParameters(list *ast.FieldList) {
	if list == nil {
		return
	}
	// A constraint may name any of the parameters, so all are declared first.
	var constraints []ast.Expr
	first := declID(len(g.file.Decls))
	for _, field := range list.List {
		for _, name := range field.Names {
			g.typeParameter(name)
			constraints = append(constraints, field.Type)
		}
	}
	for i, constraint := range constraints {
		bound := g.ofType(constraint)
		g.decl(first + declID(i)).Bases = g.list([]expr{bound})
	}
}

func (g goReader) typeParameter(name *ast.Ident) {
	id := g.declareIn(g.parent, facts.KindTypeParam, g.word(name), unknown)
	g.locals.declare(name.Name, g.ref(id), true)
}

// functionDeclaration reads a function, or a method, which extends the type of its receiver.
func (g goReader) functionDeclaration(declaration *ast.FuncDecl) {
	if declaration.Recv.NumFields() == 0 {
		g.function(g.word(declaration.Name), declaration.Type, declaration.Body)
		return
	}
	receiver := declaration.Recv.List[0]
	extension := g.declare(facts.KindExtension, g.nameless(receiver), unknown)
	g.inside(extension, func() {
		g.receiverParameters(receiver.Type)
		value := g.ofType(receiver.Type)
		g.decl(extension).Value = value
		for _, name := range receiver.Names {
			g.locals.declare(name.Name, value, true)
		}
		g.function(g.word(declaration.Name), declaration.Type, declaration.Body)
	})
}

// receiverParameters declares K and V for the receiver "*Table[K, V]".
func (g goReader) receiverParameters(receiver ast.Expr) {
	var parameters []ast.Expr
	switch t := receiver.(type) {
	case *ast.StarExpr:
		g.receiverParameters(t.X)
	case *ast.IndexExpr:
		parameters = []ast.Expr{t.Index}
	case *ast.IndexListExpr:
		parameters = t.Indices
	}
	for _, parameter := range parameters {
		if name, isName := parameter.(*ast.Ident); isName {
			g.typeParameter(name)
		}
	}
}

// function declares a function, a literal or a function type. The body may be nil.
func (g goReader) function(name word, signature *ast.FuncType, body *ast.BlockStmt) expr {
	id := g.declare(facts.KindFunction, name, unknown)
	g.inside(id, func() {
		g.typeParameters(signature.TypeParams)
		// The types are read before the names are declared, because of parameters such as "url *url.URL".
		parameters := g.fieldTypes(signature.Params)
		results := g.fieldTypes(signature.Results)
		g.declareFields(signature.Params, parameters)
		g.declareFields(signature.Results, results)

		result := at(results, 0)
		if len(results) != 1 {
			result = g.builtin(facts.Tuple, results...)
		}
		g.decl(id).Value = result
		g.decl(id).Params = g.list(parameters)
		if isVariadic(signature) {
			g.decl(id).Flags |= facts.Variadic
			g.decl(id).Optional = 1
		}
		if body != nil {
			g.statements(body.List)
		}
	})
	return g.ref(id)
}

func isVariadic(signature *ast.FuncType) bool {
	fields := signature.Params.List
	if len(fields) == 0 {
		return false
	}
	_, hasDots := fields[len(fields)-1].Type.(*ast.Ellipsis)
	return hasDots
}

// fieldTypes returns a value for each parameter or result of a list, which may be nil.
func (g goReader) fieldTypes(list *ast.FieldList) []expr {
	if list == nil {
		return nil
	}
	var values []expr
	for _, field := range list.List {
		value := g.ofType(field.Type)
		for range max(len(field.Names), 1) {
			values = append(values, value)
		}
	}
	return values
}

func (g goReader) declareFields(list *ast.FieldList, values []expr) {
	if list == nil {
		return
	}
	i := 0
	for _, field := range list.List {
		for _, name := range field.Names {
			g.locals.declare(name.Name, at(values, i), true)
			i++
		}
	}
}

// ofType returns a value of a type.
func (g goReader) ofType(t ast.Expr) expr {
	switch t := t.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return g.typeNamed(func() expr { return g.value(t) })
	case *ast.ParenExpr:
		return g.ofType(t.X)
	case *ast.StarExpr:
		return g.apply(facts.OpExact, g.ofType(t.X)) // A pointer is no interface.
	case *ast.IndexExpr:
		return g.generic(g.ofType(t.X), g.ofType(t.Index))
	case *ast.IndexListExpr:
		return g.generic(g.ofType(t.X), g.ofTypes(t.Indices)...)
	case *ast.BinaryExpr:
		return g.either(g.ofType(t.X), g.ofType(t.Y))
	case *ast.UnaryExpr:
		return g.ofType(t.X)
	default:
		return g.ofTypeLiteral(t)
	}
}

func (g goReader) ofTypes(types []ast.Expr) []expr {
	values := make([]expr, len(types))
	for i, t := range types {
		values[i] = g.ofType(t)
	}
	return values
}

// ofTypeLiteral returns a value of a type that has no name.
func (g goReader) ofTypeLiteral(t ast.Expr) expr {
	switch t := t.(type) {
	case *ast.ArrayType:
		g.value(t.Len)
		return g.builtin(facts.List, g.ofType(t.Elt))
	case *ast.Ellipsis:
		return g.builtin(facts.List, g.ofType(t.Elt))
	case *ast.ChanType:
		return g.builtin("chan", g.ofType(t.Value))
	case *ast.MapType:
		return g.builtin(facts.Map, g.ofType(t.Key), g.ofType(t.Value))
	case *ast.FuncType:
		return g.function(g.nameless(t), t, nil)
	case *ast.StructType, *ast.InterfaceType:
		id := g.declare(facts.KindType, g.nameless(t), unknown)
		g.inside(id, func() { g.definition(id, t) })
		return g.instance(g.ref(id))
	default:
		return unknown
	}
}
