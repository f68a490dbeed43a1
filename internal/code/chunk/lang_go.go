package chunk

import (
	"cmp"
	"context"
	"go/ast"
	goparser "go/parser"
	"go/token"
)

func goLanguages() []language {
	// The standard parser gives up on a broken file. In formatted Go, indentation finds the same elements.
	fallback := &indentParser{patterns: []pattern{
		declares(kindMethod, `func \((?:\w+ )?\*?(?P<owner>[\pL\w]+)[^)]*\) (?P<name>[\pL\w]+)`),
		declares(kindFunction, `func (?P<name>[\pL\w]+)`),
		declares(kindImport, `import[ (]`),
		declares(kindFromGroup, `(?P<kind>type|const|var|package) (?:(?P<name>[\pL\w]+)|\()`),
	}}
	return []language{{
		name:       "go",
		aliases:    []string{"golang"},
		extensions: []string{".go"},
		parser:     goParser{fallback: fallback},
	}}
}

// goParser finds elements with the standard library's parser, which is several times as fast as tree-sitter.
type goParser struct {
	fallback parser // It serves for files with syntax errors.
}

func (p goParser) parse(ctx context.Context, f *file) []element {
	const mode = goparser.ParseComments | goparser.SkipObjectResolution
	tree, err := goparser.ParseFile(token.NewFileSet(), "", f.text, mode)
	if err != nil {
		return p.fallback.parse(ctx, f)
	}
	if f.facts != nil {
		f.facts.ReadGo(f.code(), tree)
	}
	g := goFile{file: f, start: tree.FileStart}
	elements := []element{g.element(tree.Doc, tree.Name, kindPackage, tree.Name)}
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

// goFile turns the nodes of a parsed Go file into elements.
type goFile struct {
	file  *file
	start token.Pos
}

// function returns the element of a function or a method.
func (g goFile) function(declaration *ast.FuncDecl) element {
	e := g.element(declaration.Doc, declaration, kindFunction, declaration.Name)
	if declaration.Recv.NumFields() == 0 {
		return e
	}
	e.kind = kindMethod
	e.owner = firstName(declaration.Recv.List[0].Type)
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
func (g goFile) general(declaration *ast.GenDecl) element {
	kind := declaration.Tok.String()
	group := g.element(declaration.Doc, declaration, kind, nil)
	group.isGroup = true
	inParentheses := declaration.Lparen.IsValid()
	for _, spec := range declaration.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			group.name = cmp.Or(group.name, spec.Names[0].Name)
			if !inParentheses {
				group.members = g.sharing(declaration.Doc, declaration, kind, spec.Names)
				return group
			}
			group.members = append(group.members, g.sharing(spec.Doc, spec, kind, spec.Names)...)
		case *ast.TypeSpec:
			if !inParentheses {
				return g.typeElement(declaration.Doc, declaration, spec)
			}
			group.members = append(group.members, g.typeElement(spec.Doc, spec, spec))
		}
	}
	return group
}

// typeElement returns the element of a type, with the fields of a struct or the methods of an interface.
func (g goFile) typeElement(doc *ast.CommentGroup, whole ast.Node, spec *ast.TypeSpec) element {
	e := g.element(doc, whole, kindType, spec.Name)
	switch definition := spec.Type.(type) {
	case *ast.StructType:
		e.members = g.fields(definition.Fields, kindField)
	case *ast.InterfaceType:
		e.members = g.fields(definition.Methods, kindMethod)
	}
	return e
}

func (g goFile) fields(list *ast.FieldList, kind string) []element {
	var elements []element
	for _, field := range list.List {
		elements = append(elements, g.sharing(field.Doc, field, kind, field.Names)...)
	}
	return elements
}

// sharing returns an element without a chunk of its own for each name that a node declares.
func (g goFile) sharing(doc *ast.CommentGroup, declaration ast.Node, kind string, names []*ast.Ident) []element {
	var elements []element
	for _, name := range names {
		elements = append(elements, g.element(doc, declaration, kind, name))
	}
	return shared(elements)
}

// element returns an element that has the lines of a declaration and of its doc comment. The comment and the name may
// be nil.
func (g goFile) element(doc *ast.CommentGroup, declaration ast.Node, kind string, name *ast.Ident) element {
	firstLine := g.lineAt(declaration.Pos())
	e := element{from: firstLine, to: g.lineAt(declaration.End()-1) + 1, line: firstLine, kind: kind}
	if doc != nil {
		e.from = g.lineAt(doc.Pos())
	}
	if name != nil {
		e.name = name.Name
		e.line = g.lineAt(name.Pos())
	}
	return e
}

// lineAt goes by the offset of a position, because //line comments change the lines that a token.FileSet reports.
func (g goFile) lineAt(position token.Pos) int {
	return g.file.lineAt(int(position - g.start))
}
