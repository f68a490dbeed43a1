package oracle

// This file checks a Go module and its tests with go/types. Dependencies are read from source without the bodies of
// their functions, which is many times faster than compiling them.

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/test/rig"
)

// goPackage is what "go list" says about a package.
type goPackage struct {
	ImportPath string
	Dir        string
	GoFiles    []string
	ImportMap  map[string]string // It leads a test's imports to the variants that were built for that test.
}

// goChecker checks packages, each after those that it imports.
type goChecker struct {
	root      string
	positions *token.FileSet
	checked   map[string]*types.Package
	listed    map[string]bool // A file is checked again for each test of its package, and listed once.
	find      goFinder
	files     []File
}

// goFinder lists the calls or the uses in a file.
type goFinder func(*goChecker, *ast.File, *types.Info) []Call

func askGo(find goFinder) func(rig.Tree, string) ([]File, error) {
	return func(checkout rig.Tree, project string) ([]File, error) { return checkGo(checkout, project, find) }
}

func checkGo(checkout rig.Tree, project string, find goFinder) ([]File, error) {
	const fields = "-json=ImportPath,Dir,GoFiles,ImportMap"
	output, err := checkout.With("CGO_ENABLED=0").Run("go", "list", "-C", project, "-deps", "-test", fields, "./...")
	if err != nil {
		return nil, err
	}
	packages, err := decodeAll[goPackage](output)
	if err != nil {
		return nil, err
	}
	checker := goChecker{
		root:      checkout.Dir,
		positions: token.NewFileSet(),
		checked:   map[string]*types.Package{"unsafe": types.Unsafe},
		listed:    map[string]bool{},
		find:      find,
	}
	for _, p := range packages {
		isTestProgram := strings.HasSuffix(p.ImportPath, ".test")
		if isTestProgram || p.ImportPath == "unsafe" {
			continue
		}
		if err := checker.check(p); err != nil {
			return nil, fmt.Errorf("checking %s: %w", p.ImportPath, err)
		}
	}
	return checker.files, nil
}

func (c *goChecker) check(p goPackage) error {
	var all []*ast.File
	unlisted := map[string]*ast.File{}
	for _, name := range p.GoFiles {
		fullPath := filepath.Join(p.Dir, name)
		file, err := parser.ParseFile(c.positions, fullPath, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		all = append(all, file)
		if path, inside := relative(c.root, fullPath); inside && !c.listed[path] {
			unlisted[path] = file
		}
	}

	config := types.Config{
		Importer:         goImporter{checked: c.checked, variants: p.ImportMap},
		IgnoreFuncBodies: len(unlisted) == 0,
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	importPath, _, _ := strings.Cut(p.ImportPath, " ") // A variant is called "fmt [fmt.test]".
	checked, err := config.Check(importPath, c.positions, all, info)
	if err != nil {
		return err
	}
	c.checked[p.ImportPath] = checked
	for path, file := range unlisted {
		c.listed[path] = true
		c.files = append(c.files, File{Path: path, Calls: c.find(c, file, info)})
	}
	return nil
}

func (c *goChecker) calls(file *ast.File, info *types.Info) []Call {
	var calls []Call
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		name := calledName(call.Fun)
		if name == nil {
			continue
		}
		object := info.Uses[name]
		line := c.positions.PositionFor(name.Pos(), false).Line
		calls = append(calls, Call{Line: line, Name: name.Name, Resolved: object != nil, Target: c.target(object)})
	}
	return calls
}

func (c *goChecker) uses(file *ast.File, info *types.Info) []Call {
	var uses []Call
	for node := range ast.Preorder(file) {
		name, ok := node.(*ast.Ident)
		if !ok || info.Uses[name] == nil {
			continue
		}
		use := Call{Line: c.positions.PositionFor(name.Pos(), false).Line, Name: name.Name, Resolved: true}
		if isNamedTypeOrItsField(info.Uses[name]) {
			use.Target = c.declaration(info.Uses[name])
		}
		uses = append(uses, use)
	}
	return uses
}

// isNamedTypeOrItsField counts only the types that a package declares outside its functions.
func isNamedTypeOrItsField(object types.Object) bool {
	if object.Pkg() == nil {
		return false
	}
	scope := object.Pkg().Scope()
	field, isVariable := object.(*types.Var)
	if !isVariable || !field.IsField() {
		_, isType := object.(*types.TypeName)
		return isType && object.Parent() == scope
	}
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		owner, isType := scope.Lookup(name).(*types.TypeName)
		if !isType {
			return false
		}
		fields, isStruct := owner.Type().Underlying().(*types.Struct)
		return isStruct && slices.Contains(slices.Collect(fields.Fields()), field.Origin())
	})
}

// calledName returns the f of f, x.f and f[T], or nil if what is called has no name.
func calledName(called ast.Expr) *ast.Ident {
	switch e := ast.Unparen(called).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return calledName(e.X)
	case *ast.IndexListExpr:
		return calledName(e.X)
	}
	return nil
}

func (c *goChecker) target(object types.Object) *Target {
	function, ok := object.(*types.Func)
	if !ok || function.Pkg() == nil || hasLocalReceiver(function) {
		return nil
	}
	return c.declaration(function)
}

// declaration returns nil for what is declared outside the repository.
func (c *goChecker) declaration(object types.Object) *Target {
	position := c.positions.PositionFor(object.Pos(), false)
	path, inside := relative(c.root, position.Filename)
	if !inside {
		return nil
	}
	return &Target{Place{path, position.Line}, object.Name()}
}

// hasLocalReceiver reports whether a method belongs to an interface that has no name or is declared in a function.
func hasLocalReceiver(function *types.Func) bool {
	receiver := function.Origin().Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) {
		return false
	}
	named, ok := receiver.Type().(*types.Named)
	return !ok || named.Obj().Parent() != function.Pkg().Scope()
}

type goImporter struct {
	checked  map[string]*types.Package
	variants map[string]string
}

func (i goImporter) Import(path string) (*types.Package, error) {
	if variant, ok := i.variants[path]; ok {
		path = variant
	}
	imported, ok := i.checked[path]
	if !ok {
		return nil, fmt.Errorf("go list has not listed %s", path)
	}
	return imported, nil
}
