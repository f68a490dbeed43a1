package golang

import (
	"cmp"
	"context"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
)

// parser finds elements with the standard library's parser, which is several times as fast as tree-sitter.
type parser struct {
	fallback element.Parser // It serves for files with syntax errors.
}

func newParser() parser {
	// The standard parser gives up on a broken file. In formatted Go, indentation finds the same elements.
	fallback := &element.IndentParser{Patterns: []element.Pattern{
		element.Declares(element.Method, `func \((?:\w+ )?\*?(?P<owner>[\pL\w]+)[^)]*\) (?P<name>[\pL\w]+)`),
		element.Declares(element.Function, `func (?P<name>[\pL\w]+)`),
		element.Declares(element.Import, `import[ (]`),
		element.Declares(element.KindFromGroup, `(?P<kind>type|const|var|package) (?:(?P<name>[\pL\w]+)|\()`),
	}}
	return parser{fallback: fallback}
}

func (p parser) Parse(ctx context.Context, f *element.File) []element.Element {
	const mode = goparser.ParseComments | goparser.SkipObjectResolution
	tree, err := goparser.ParseFile(token.NewFileSet(), "", f.Text, mode)
	if err != nil {
		return p.fallback.Parse(ctx, f)
	}
	if f.Facts != nil {
		readFacts(f.Facts, f.Code(), tree)
	}
	g := finder{file: f, start: tree.FileStart}
	elements := []element.Element{g.element(tree.Doc, tree.Name, element.Package, tree.Name)}
	for _, declaration := range tree.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			elements = append(elements, g.function(declaration))
		case *ast.GenDecl:
			elements = append(elements, g.general(declaration))
		}
	}
	return elements
}

type comment = *ast.CommentGroup

// finder turns the nodes of a parsed Go file into elements.
type finder struct {
	file  *element.File
	start token.Pos
}

// function returns the element of a function or a method.
func (g finder) function(declaration *ast.FuncDecl) element.Element {
	e := g.element(declaration.Doc, declaration, element.Function, declaration.Name)
	if declaration.Body != nil {
		e.Members = g.inner(declaration.Body)
	}
	if declaration.Recv.NumFields() == 0 {
		return e
	}
	e.Kind = element.Method
	e.Owner = firstName(declaration.Recv.List[0].Type)
	return e
}

// firstName returns the name of a receiver's type, which stands before any type parameters.
func firstName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

// general returns the element of an import, const, var or type declaration, whose keyword is its kind. Constants and
// variables share a chunk, which is named after the first. A group of types has no name, and each type is a member.
func (g finder) general(declaration *ast.GenDecl) element.Element {
	kind := declaration.Tok.String()
	group := g.element(declaration.Doc, declaration, kind, nil)
	group.IsGroup = true
	inParentheses := declaration.Lparen.IsValid()
	for _, spec := range declaration.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			group.Name = cmp.Or(group.Name, spec.Names[0].Name)
			if !inParentheses {
				group.Members = g.variables(declaration.Doc, declaration, kind, spec)
				return group
			}
			group.Members = append(group.Members, g.variables(spec.Doc, spec, kind, spec)...)
		case *ast.TypeSpec:
			if !inParentheses {
				return g.typeElement(declaration.Doc, declaration, spec)
			}
			group.Members = append(group.Members, g.typeElement(spec.Doc, spec, spec))
		}
	}
	return group
}

// typeElement returns the element of a type, with the fields of a struct or the methods of an interface.
func (g finder) typeElement(doc comment, whole ast.Node, spec *ast.TypeSpec) element.Element {
	e := g.element(doc, whole, element.Type, spec.Name)
	e.Members = g.membersOf(spec.Type)
	return e
}

// membersOf returns the fields or the methods that a type spells out, as "[]struct{…}" does too.
func (g finder) membersOf(written ast.Expr) []element.Element {
	switch t := written.(type) {
	case *ast.StructType:
		return g.fields(t.Fields, element.Field)
	case *ast.InterfaceType:
		return g.fields(t.Methods, element.Method)
	case *ast.StarExpr:
		return g.membersOf(t.X)
	case *ast.ArrayType:
		return g.membersOf(t.Elt)
	case *ast.MapType:
		return g.membersOf(t.Value)
	default:
		return nil
	}
}

// variables returns the names of a spec at the top level. The first has the elements in the type and the values.
func (g finder) variables(doc comment, whole ast.Node, kind string, spec *ast.ValueSpec) []element.Element {
	elements := g.sharing(doc, whole, kind, spec.Names)
	first := &elements[0]
	first.Members = g.membersOf(spec.Type)
	for _, value := range spec.Values {
		if literal, isLiteral := value.(*ast.CompositeLit); isLiteral {
			first.Members = append(first.Members, g.membersOf(literal.Type)...)
		}
		first.Members = append(first.Members, g.inner(value)...)
	}
	first.IsGroup = first.Name == "_" // So its members have no underscore in their symbols.
	return elements
}

// inner returns the types and the functions that some code gives a name, and the blocks of Ginkgo.
func (g finder) inner(code ast.Node) []element.Element {
	var found []element.Element
	ast.Inspect(code, func(n ast.Node) bool {
		e, isElement := g.innerElement(n)
		if isElement {
			found = append(found, e)
		}
		return !isElement
	})
	return element.Shared(found)
}

func (g finder) innerElement(n ast.Node) (e element.Element, isElement bool) {
	if spec, isType := n.(*ast.TypeSpec); isType {
		return g.typeElement(spec.Doc, spec, spec), true
	}
	if name, function := namedFunction(n); function != nil {
		e = g.element(nil, n, element.Function, name)
		e.Members = g.inner(function.Body)
		return e, true
	}
	if call, isCall := n.(*ast.CallExpr); isCall && len(call.Args) >= 2 {
		return g.titled(call)
	}
	return e, false
}

// titled returns the element of a call such as `It("adds", func() {…})`.
func (g finder) titled(call *ast.CallExpr) (e element.Element, isElement bool) {
	callee, isName := call.Fun.(*ast.Ident)
	title, hasTitle := call.Args[0].(*ast.BasicLit)
	block, hasBlock := call.Args[len(call.Args)-1].(*ast.FuncLit)
	if !isName || !hasTitle || !hasBlock {
		return e, false
	}
	kind := element.TitledKind(strings.ToLower(callee.Name))
	if kind == "" {
		return e, false
	}
	e = g.element(nil, call, kind, callee)
	e.Entitle(kind, title.Value)
	e.Members = g.inner(block.Body)
	return e, true
}

// namedFunction takes "name := func…" and "var name = func…" apart. The function is nil for any other node.
func namedFunction(n ast.Node) (name *ast.Ident, function *ast.FuncLit) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		if n.Tok == token.DEFINE && len(n.Lhs) == 1 {
			name, _ = n.Lhs[0].(*ast.Ident)
			function, _ = n.Rhs[0].(*ast.FuncLit)
		}
	case *ast.ValueSpec:
		if len(n.Names) == 1 && len(n.Values) == 1 && n.Type == nil {
			name = n.Names[0]
			function, _ = n.Values[0].(*ast.FuncLit)
		}
	}
	if name == nil {
		return nil, nil
	}
	return name, function
}

func (g finder) fields(list *ast.FieldList, kind string) []element.Element {
	var elements []element.Element
	for _, field := range list.List {
		named := g.sharing(field.Doc, field, kind, field.Names)
		if len(named) > 0 {
			named[0].Members = g.membersOf(field.Type)
		}
		elements = append(elements, named...)
	}
	return elements
}

// sharing returns an element without a chunk of its own for each name that a node declares.
func (g finder) sharing(doc comment, declaration ast.Node, kind string, names []*ast.Ident) []element.Element {
	var elements []element.Element
	for _, name := range names {
		elements = append(elements, g.element(doc, declaration, kind, name))
	}
	return element.Shared(elements)
}

// element returns an element that has the lines of a declaration and of its doc comment. The comment and the name may
// be nil.
func (g finder) element(doc comment, declaration ast.Node, kind string, name *ast.Ident) element.Element {
	firstLine := g.lineAt(declaration.Pos())
	e := element.Element{From: firstLine, To: g.lineAt(declaration.End()-1) + 1, Line: firstLine, Kind: kind}
	if doc != nil {
		e.From = g.lineAt(doc.Pos())
	}
	if name != nil {
		e.Name = name.Name
		e.Line = g.lineAt(name.Pos())
		e.NameAt = g.file.Range(int(name.Pos()-g.start), int(name.End()-g.start))
	}
	return e
}

// lineAt goes by the offset of a position, because //line comments change the lines that a token.FileSet reports.
func (g finder) lineAt(position token.Pos) int {
	return g.file.LineAt(int(position - g.start))
}
