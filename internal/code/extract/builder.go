// Package extract builds the facts of a file: what it declares, what it imports and which names it uses. Every language
// writes them through one Builder, which also keeps track of local variables. The packages below this one have the
// walks that languages share: tree for a tree-sitter syntax tree, and lexical for tokens.
//
// A reader may leave anything unknown, and the use is then reported as possible. What it must not do is overlook a
// use, or state a type that is wrong, because a use that is known to refer to something else is left out.
package extract

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

const unknown facts.ExprID = 0

// Builder collects the facts of one file, whose code may come in several parts.
type Builder struct {
	File  facts.File
	names map[string]facts.NameID
	exprs map[facts.Expr]facts.ExprID
	// unlinked has the declarations that have been made since Link was last called.
	unlinked []position

	Code   Code
	starts []int        // This has the offset of each line of the code.
	Parent facts.DeclID // This is the declaration whose inside is being read.
	Locals Locals
	// blockStart is the index of the first use in the innermost block.
	blockStart int
	// lastFree has, for each name, the index of its last use that no local variable explained.
	lastFree map[string]int
}

// Code is a text, or a part of one such as a script or a cell.
type Code struct {
	Text string
	// Line returns the line of the file, counted from 1, for a line of the text, counted from 0.
	Line func(int) int
	// Indent is the number of bytes that stand before the text on its first line.
	Indent int
	// Offset is the number of bytes that stand before the text in the file or the cell.
	Offset int
}

// NewBuilder returns a Builder that has read nothing.
func NewBuilder() *Builder {
	return &Builder{
		File:   facts.File{Names: []string{""}, Decls: make([]facts.Decl, 1), Exprs: make([]facts.Expr, 1)},
		names:  map[string]facts.NameID{"": 0},
		exprs:  map[facts.Expr]facts.ExprID{{}: unknown},
		Locals: Locals{latest: map[string]int{}, everBound: map[string]bool{}},

		lastFree: map[string]int{},
	}
}

// Finish returns the facts. It returns nil if the Builder has read nothing.
func (b *Builder) Finish() *facts.File {
	if b.starts == nil {
		return nil
	}
	byPosition := func(x, y facts.Use) int {
		return cmp.Or(cmp.Compare(x.Line, y.Line), cmp.Compare(x.Column, y.Column))
	}
	slices.SortStableFunc(b.File.Uses, byPosition)
	// The inside of a macro may have been read twice, and the first reading is the better one.
	isRepeat := func(x, y facts.Use) bool {
		isShorthand := (x.Role == facts.AsKey) != (y.Role == facts.AsKey) // In "{size}", one word is two uses.
		return byPosition(x, y) == 0 && !isShorthand && b.File.NameOf(x.Expr) == b.File.NameOf(y.Expr)
	}
	b.File.Uses = slices.CompactFunc(b.File.Uses, isRepeat)
	b.File.Locals = " " + strings.Join(slices.Sorted(maps.Keys(b.Locals.everBound)), " ") + " "
	return &b.File
}

// Start prepares for reading a part of the file.
func (b *Builder) Start(code Code) {
	b.Code = code
	b.starts = append(b.starts[:0], 0)
	offset := 0
	for line := range strings.Lines(code.Text) {
		offset += len(line)
		if offset < len(code.Text) {
			b.starts = append(b.starts, offset)
		}
	}
}

// Word is a name with the offset at which it stands in the code.
type Word struct {
	Text   string
	Offset int
}

// Position returns the line and the column that an offset of the code has in the file.
func (b *Builder) Position(offset int) (line, column int32) {
	index := sort.SearchInts(b.starts, offset+1) - 1
	before := offset - b.starts[index]
	if index == 0 {
		before += b.Code.Indent
	}
	return int32(b.Code.Line(index)), int32(before + 1)
}

// NameID returns the number of a name.
func (b *Builder) NameID(text string) facts.NameID {
	id, isKnown := b.names[text]
	if !isKnown {
		id = facts.NameID(len(b.File.Names))
		b.names[text] = id
		b.File.Names = append(b.File.Names, strings.ReplaceAll(text, "\x00", ""))
	}
	return id
}

// SetPackage records the package that the file says it belongs to.
func (b *Builder) SetPackage(name string) {
	b.File.Decls[0].Name = b.NameID(name)
}

// Decl returns a declaration for changing it. The pointer is valid until something else is declared.
func (b *Builder) Decl(id facts.DeclID) *facts.Decl {
	return &b.File.Decls[id]
}

// Declare adds a declaration to the one that is being read. The name may be empty.
func (b *Builder) Declare(kind facts.Kind, name Word, value facts.ExprID) facts.DeclID {
	id := b.DeclareIn(b.Parent, kind, name, value)
	if b.InFunction() && name.Text != "" {
		b.Locals.Declare(name.Text, b.Ref(id), true)
	}
	return id
}

// DeclareIn adds a declaration to any other.
func (b *Builder) DeclareIn(parent facts.DeclID, kind facts.Kind, name Word, value facts.ExprID) facts.DeclID {
	line, _ := b.Position(name.Offset)
	declared := facts.Decl{Kind: kind, Name: b.NameID(name.Text), Line: line, Parent: parent, Value: value}
	b.File.Decls = append(b.File.Decls, declared)
	id := facts.DeclID(len(b.File.Decls) - 1)
	b.unlinked = append(b.unlinked, position{id: id, offset: b.Code.Offset + name.Offset})
	return id
}

// Variable declares a variable, which in a function is only remembered until its scope ends. One that has a declared
// type keeps it, whatever is assigned later.
func (b *Builder) Variable(name Word, value facts.ExprID, isTyped bool) {
	if b.InFunction() {
		b.Locals.Declare(name.Text, value, isTyped)
		return
	}
	b.Declare(facts.KindVariable, name, value)
}

// Inside reads what is inside a declaration, in a scope of its own.
func (b *Builder) Inside(id facts.DeclID, read func()) {
	outer := b.Parent
	b.Parent = id
	b.Scoped(read)
	b.Parent = outer
}

// DeclareTypeAlias declares another name for a type. The function reads its type parameters and its definition.
func (b *Builder) DeclareTypeAlias(name Word, read func() facts.ExprID) {
	id := b.Declare(facts.KindTypeAlias, name, unknown)
	b.Inside(id, func() {
		value := read()
		b.Decl(id).Value = value
	})
}

// Use records that a name stands in the code, and returns the expression.
func (b *Builder) Use(name Word, e facts.ExprID) facts.ExprID {
	line, column := b.Position(name.Offset)
	b.File.Uses = append(b.File.Uses, facts.Use{Line: line, Column: column, Expr: e})
	return e
}

// UseName records the use of a name that stands alone, and returns what it refers to.
func (b *Builder) UseName(name Word) facts.ExprID {
	value, isLocal := b.Locals.Find(name.Text)
	if !isLocal {
		b.lastFree[name.Text] = len(b.File.Uses)
		return b.UseNonLocal(name)
	}
	isDeclaration := b.File.Exprs[value].Op == facts.OpDecl
	if isDeclaration && b.NameOf(value) == name.Text {
		b.Use(name, value)
	}
	return value
}

// UseCallee is UseName for a name that is called. A local variable that has got its value from a call or a module is
// mostly named like the function that it holds, so that is recorded too.
func (b *Builder) UseCallee(name Word) facts.ExprID {
	value, _ := b.Locals.Find(name.Text)
	switch b.File.Exprs[value].Op {
	case facts.OpCall, facts.OpUnwrap, facts.OpImport:
		return b.Use(name, b.Add(facts.Expr{Op: facts.OpLocal, Name: b.NameID(name.Text), X: value}))
	default:
		return b.UseName(name)
	}
}

// UseNonLocal records the use of a name that no local variable can hide, and returns what it refers to.
func (b *Builder) UseNonLocal(name Word) facts.ExprID {
	return b.Use(name, b.Name(name.Text))
}

// UseTopLevel is UseNonLocal for a name that is looked up from the top level of the file.
func (b *Builder) UseTopLevel(name Word) facts.ExprID {
	return b.Use(name, b.NameIn(0, name.Text))
}

// UseMember records the use of x.name, and returns that expression.
func (b *Builder) UseMember(x facts.ExprID, name Word) facts.ExprID {
	return b.Use(name, b.Member(x, name.Text))
}

// UseUnread records a name in code that could not be parsed.
func (b *Builder) UseUnread(name Word) {
	b.UseMember(unknown, name)
	b.File.Uses[len(b.File.Uses)-1].Role = facts.InUnreadCode
}

// UseKey records a key that sets a member of an expected value, and returns that member.
func (b *Builder) UseKey(expected facts.ExprID, name Word) facts.ExprID {
	return b.InRole(facts.AsKey, func() facts.ExprID { return b.UseMember(expected, name) })
}

// Importing reads what an import names, and marks the uses in it.
func (b *Builder) Importing(read func() facts.ExprID) facts.ExprID {
	return b.InRole(facts.InImport, read)
}

// InRole reads some code, and gives the uses in it a role.
func (b *Builder) InRole(role facts.Role, read func() facts.ExprID) facts.ExprID {
	first := len(b.File.Uses)
	value := read()
	for i := first; i < len(b.File.Uses); i++ {
		b.File.Uses[i].Role = role
	}
	return value
}

// ImportAs reads what an import names, and declares a name for it.
func (b *Builder) ImportAs(alias Word, read func() facts.ExprID) facts.DeclID {
	return b.Declare(facts.KindAlias, alias, b.Importing(read))
}

// Wrapping reads an expression, and wraps it in another, such as a call. The use of its last name becomes a use of the
// whole. The function wrap may read more code, such as arguments.
func (b *Builder) Wrapping(read func() facts.ExprID, wrap func(inner facts.ExprID) facts.ExprID) facts.ExprID {
	first := len(b.File.Uses)
	inner := read()
	named := b.File.Named(inner)
	index := len(b.File.Uses) - 1
	for index >= first && b.File.Named(b.File.Uses[index].Expr) != named {
		index--
	}
	whole := wrap(inner)
	if index >= first && !b.File.IsCall(inner) && b.File.Named(whole) == named {
		b.File.Uses[index].Expr = whole
	}
	return whole
}

// TypeNamed reads the name of a type, and returns a value of that type.
func (b *Builder) TypeNamed(read func() facts.ExprID) facts.ExprID {
	return b.Wrapping(read, b.Instance)
}

// UnnamedCode names a function that is linked to no element, because its uses do not have the element's name.
const UnnamedCode = "{…}"

// AssignField records that code gives a field a value. If it is one of the method's own receiver, that may be all that
// declares it.
func (b *Builder) AssignField(receiver facts.ExprID, name Word, value facts.ExprID) {
	if self := b.File.Exprs[receiver]; self.Op == facts.OpSelf {
		id := b.DeclareIn(facts.DeclID(self.N), facts.KindVariable, name, value)
		b.Decl(id).Flags = facts.Assigned
	} else if b.File.Exprs[value].Op != facts.OpNothing {
		b.Add(facts.Expr{Op: facts.OpStore, Name: b.NameID(name.Text)})
	}
}

// AssignGlobal records that code gives a variable of the file's top level another value.
func (b *Builder) AssignGlobal(name Word, value facts.ExprID) {
	id := b.DeclareIn(0, facts.KindVariable, name, value)
	b.Decl(id).Flags = facts.Assigned
}

// UseBase records a call of the base class's constructor, as by "super(…)", as a use of that class.
func (b *Builder) UseBase(keyword Word) facts.ExprID {
	bases := b.File.Items(b.Decl(b.EnclosingType()).Bases)
	if len(bases) == 0 {
		return unknown
	}
	return b.Use(keyword, bases[0])
}
