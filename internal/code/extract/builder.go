// Package extract finds the facts of a file: what it declares, what it imports and which names it uses. It is handed
// the syntax trees that package chunk has made, so nothing is parsed twice.
//
// Each language is read in a file lang_NAME.go. Go has a reader of its own. A language with a tree-sitter grammar is a
// table of Rules, which says for each type of node what it is (tree.go). C, C++, Objective-C, Swift, Dart and Scala are
// read from their tokens, by TokenRules (token_reader.go). All readers write through one Builder, which also keeps
// track of local variables.
//
// A reader may leave anything unknown, and the use is then reported as possible. What it must not do is overlook a
// use, or state a type that is wrong, because a use that is known to refer to something else is left out.
package extract

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
)

type (
	expr   = facts.ExprID
	declID = facts.DeclID
)

const unknown expr = 0

// Builder collects the facts of one file, whose code may come in several parts.
type Builder struct {
	file  facts.File
	names map[string]facts.NameID
	exprs map[facts.Expr]expr

	code   Code
	starts []int  // This has the offset of each line of the code.
	parent declID // This is the declaration whose inside is being read.
	locals locals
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
}

// NewBuilder returns a Builder that has read nothing.
func NewBuilder() *Builder {
	return &Builder{
		file:   facts.File{Names: []string{""}, Decls: make([]facts.Decl, 1), Exprs: make([]facts.Expr, 1)},
		names:  map[string]facts.NameID{"": 0},
		exprs:  map[facts.Expr]expr{{}: unknown},
		locals: locals{latest: map[string]int{}},

		lastFree: map[string]int{},
	}
}

// Finish returns the facts. It returns nil if the Builder is nil or has read nothing.
func (b *Builder) Finish() *facts.File {
	if b == nil || b.starts == nil {
		return nil
	}
	byPosition := func(x, y facts.Use) int {
		return cmp.Or(cmp.Compare(x.Line, y.Line), cmp.Compare(x.Column, y.Column))
	}
	slices.SortStableFunc(b.file.Uses, byPosition)
	// The inside of a macro may have been read twice, and the first reading is the better one.
	isRepeat := func(x, y facts.Use) bool {
		return byPosition(x, y) == 0 && b.file.NameOf(x.Expr) == b.file.NameOf(y.Expr)
	}
	b.file.Uses = slices.CompactFunc(b.file.Uses, isRepeat)
	return &b.file
}

// start prepares for reading a part of the file.
func (b *Builder) start(code Code) {
	b.code = code
	b.starts = append(b.starts[:0], 0)
	offset := 0
	for line := range strings.Lines(code.Text) {
		offset += len(line)
		if offset < len(code.Text) {
			b.starts = append(b.starts, offset)
		}
	}
}

// word is a name with the offset at which it stands in the code.
type word struct {
	text   string
	offset int
}

func (b *Builder) position(offset int) (line, column int32) {
	index := sort.SearchInts(b.starts, offset+1) - 1
	before := offset - b.starts[index]
	if index == 0 {
		before += b.code.Indent
	}
	return int32(b.code.Line(index)), int32(before + 1)
}

func (b *Builder) nameID(text string) facts.NameID {
	id, isKnown := b.names[text]
	if !isKnown {
		id = facts.NameID(len(b.file.Names))
		b.names[text] = id
		b.file.Names = append(b.file.Names, strings.ReplaceAll(text, "\x00", ""))
	}
	return id
}

// setPackage records the package that the file says it belongs to.
func (b *Builder) setPackage(name string) {
	b.file.Decls[0].Name = b.nameID(name)
}

// decl returns a declaration for changing it. The pointer is valid until something else is declared.
func (b *Builder) decl(id declID) *facts.Decl {
	return &b.file.Decls[id]
}

// declare adds a declaration to the one that is being read. The name may be empty.
func (b *Builder) declare(kind facts.Kind, name word, value expr) declID {
	id := b.declareIn(b.parent, kind, name, value)
	if b.inFunction() && name.text != "" {
		b.locals.declare(name.text, b.ref(id), true)
	}
	return id
}

func (b *Builder) declareIn(parent declID, kind facts.Kind, name word, value expr) declID {
	line, _ := b.position(name.offset)
	declared := facts.Decl{Kind: kind, Name: b.nameID(name.text), Line: line, Parent: parent, Value: value}
	b.file.Decls = append(b.file.Decls, declared)
	return declID(len(b.file.Decls) - 1)
}

// variable declares a variable, which in a function is only remembered until its scope ends. One that has a declared
// type keeps it, whatever is assigned later.
func (b *Builder) variable(name word, value expr, isTyped bool) {
	if b.inFunction() {
		b.locals.declare(name.text, value, isTyped)
		return
	}
	b.declare(facts.KindVariable, name, value)
}

// inside reads what is inside a declaration, in a scope of its own.
func (b *Builder) inside(id declID, read func()) {
	outer := b.parent
	b.parent = id
	b.scoped(read)
	b.parent = outer
}

// declareTypeAlias declares another name for a type. The function reads its type parameters and its definition.
func (b *Builder) declareTypeAlias(name word, read func() expr) {
	id := b.declare(facts.KindTypeAlias, name, unknown)
	b.inside(id, func() {
		value := read()
		b.decl(id).Value = value
	})
}

// use records that a name stands in the code, and returns the expression.
func (b *Builder) use(name word, e expr) expr {
	line, column := b.position(name.offset)
	b.file.Uses = append(b.file.Uses, facts.Use{Line: line, Column: column, Expr: e})
	return e
}

// useName records the use of a name that stands alone, and returns what it refers to.
func (b *Builder) useName(name word) expr {
	value, isLocal := b.locals.find(name.text)
	if !isLocal {
		b.lastFree[name.text] = len(b.file.Uses)
		return b.useNonLocal(name)
	}
	isDeclaration := b.file.Exprs[value].Op == facts.OpDecl
	if isDeclaration && b.nameOf(value) == name.text {
		b.use(name, value)
	}
	return value
}

// useNonLocal records the use of a name that no local variable can hide, and returns what it refers to.
func (b *Builder) useNonLocal(name word) expr {
	return b.use(name, b.name(name.text))
}

// useTopLevel is useNonLocal for a name that is looked up from the top level of the file.
func (b *Builder) useTopLevel(name word) expr {
	return b.use(name, b.nameIn(0, name.text))
}

// useMember records the use of x.name, and returns that expression.
func (b *Builder) useMember(x expr, name word) expr {
	return b.use(name, b.member(x, name.text))
}

// useUnread records a name in code that could not be parsed.
func (b *Builder) useUnread(name word) {
	b.useMember(unknown, name)
	b.file.Uses[len(b.file.Uses)-1].Role = facts.InUnreadCode
}

// importing reads what an import names, and marks the uses in it.
func (b *Builder) importing(read func() expr) expr {
	first := len(b.file.Uses)
	imported := read()
	for i := first; i < len(b.file.Uses); i++ {
		b.file.Uses[i].Role = facts.InImport
	}
	return imported
}

// importAs reads what an import names, and declares a name for it.
func (b *Builder) importAs(alias word, read func() expr) declID {
	return b.declare(facts.KindAlias, alias, b.importing(read))
}

// wrapping reads an expression, and wraps it in another, such as a call. The use of its last name becomes a use of the
// whole. The function wrap may read more code, such as arguments.
func (b *Builder) wrapping(read func() expr, wrap func(inner expr) expr) expr {
	first := len(b.file.Uses)
	inner := read()
	named := b.file.Named(inner)
	index := len(b.file.Uses) - 1
	for index >= first && b.file.Named(b.file.Uses[index].Expr) != named {
		index--
	}
	whole := wrap(inner)
	if index >= first && !b.file.IsCall(inner) && b.file.Named(whole) == named {
		b.file.Uses[index].Expr = whole
	}
	return whole
}

// typeNamed reads the name of a type, and returns a value of that type.
func (b *Builder) typeNamed(read func() expr) expr {
	return b.wrapping(read, b.instance)
}
