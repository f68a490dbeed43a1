package overview

// This file collects which names each file declares and uses.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query/filter"
)

// category is what a declaration is to a map.
type category uint8

const (
	field category = iota // It is not shown, but it keeps the uses of its name from being counted for others.
	value
	section
	function
	typeName
)

// declaration is a name that a file declares.
type declaration struct {
	in        *origin
	name      string
	owner     string // This is the type that it is a member of, if any.
	line      int
	category  category
	isPrivate bool // No other file can use it.
	lines     int  // This is about how many it has.
	entry     entry
	credit
}

// form says how a name is used.
type form uint8

const (
	fileName     form = iota // It stands alone, and is not imported.
	packageName              // It does so in a file that sees the others of its package.
	anyName                  // It stands alone, and may be from anywhere.
	moduleMember             // It follows the name of an import.
	valueMember              // It follows anything else.
	word                     // All that is known is that the file has this word.
)

// use is one way in which a file uses a name.
type use struct {
	in        *origin
	qualifier string
	form      form
	times     int32
}

// namesakes are the declarations and the uses of one name.
type namesakes struct {
	name         string
	declarations []*declaration
	uses         []use
}

// catalog collects the names of all files.
type catalog struct {
	byName  map[string]*namesakes
	inOrder []*namesakes
	onMap   []*declaration
}

func (c *catalog) add(file contents) {
	f, in := file.facts, file.in
	if f == nil {
		c.addWords(file)
		return
	}
	if declared := f.Names[f.Decls[0].Name]; declared != "" {
		in.modules = []string{declared[strings.LastIndexAny(declared, `.\`)+1:]}
	}
	c.addDeclarations(f, in)
	if in.standsFor > 0 {
		c.addUses(f, in)
	}
}

func (c *catalog) named(name string) *namesakes {
	same := c.byName[name]
	if same == nil {
		same = &namesakes{name: name}
		c.byName[name] = same
		c.inOrder = append(c.inOrder, same)
	}
	return same
}

func (c *catalog) declare(d *declaration) {
	if d.category != section {
		same := c.named(d.name)
		same.declarations = append(same.declarations, d)
	}
	if d.in.isOnMap && d.category != field {
		c.onMap = append(c.onMap, d)
	}
}

func (c *catalog) addDeclarations(f *facts.File, in *origin) {
	var own []*declaration
	for _, decl := range f.Decls {
		kind, isCounted := categoryOfKind(decl.Kind)
		if !isCounted {
			continue
		}
		d := declaration{in: in, name: f.Names[decl.Name], line: int(decl.Line), category: kind}
		d.isPrivate = decl.Flags.Has(facts.Private)
		if !d.placeIn(f, f.Decls[decl.Parent], decl.Parent == 0) {
			continue
		}
		d.entry = entryOf(&d, decl.Decorators)
		own = append(own, new(d))
		c.declare(own[len(own)-1])
	}
	if in.isOnMap {
		measure(f, own)
	}
}

// placeIn gives a declaration what follows from its parent. It reports false if no other code can use it.
func (d *declaration) placeIn(f *facts.File, parent facts.Decl, isAtTop bool) bool {
	switch parent.Kind {
	case facts.KindModule, facts.KindNamespace:
		isInTests := !isAtTop && filter.IsTest(d.in.Path, element.Module, f.Names[parent.Name])
		d.isPrivate = d.isPrivate || isInTests
	case facts.KindType, facts.KindInterface:
		d.owner = f.Names[parent.Name]
		if d.owner == "" && parent.Parent != 0 {
			return false // It is in an object that some code makes.
		}
	case facts.KindExtension:
		d.owner = f.Names[f.NameOf(parent.Value)]
		if parent.Bases != 0 {
			d.category = field // It only fills in what a trait asks for.
		}
	default:
		return false // Only the function around it can use it.
	}
	if d.owner != "" && d.category == value {
		d.category = field
	}
	return true
}

func categoryOfKind(kind facts.Kind) (c category, isCounted bool) {
	switch kind {
	case facts.KindType, facts.KindInterface, facts.KindTypeAlias:
		return typeName, true
	case facts.KindFunction, facts.KindConstructor, facts.KindMacro:
		return function, true
	default:
		return value, kind == facts.KindVariable
	}
}

func (c *catalog) addUses(f *facts.File, in *origin) {
	times := make([]int32, len(f.Exprs))
	countsEveryUse := listsExports(in.Path)
	for _, u := range f.Uses {
		if u.Role == facts.InCode || u.Role == facts.InUnreadCode || countsEveryUse {
			times[f.Named(u.Expr)]++
		}
	}
	imports := importsOf(f)
	byName := make([]*namesakes, len(f.Names)) // This spares most uses a look into the large map.
	for expr, n := range times {
		if n == 0 {
			continue
		}
		w, isOwn := imports.wayOf(facts.ExprID(expr))
		if !isOwn {
			continue
		}
		if byName[w.name] == nil {
			byName[w.name] = c.named(f.Names[w.name])
		}
		byName[w.name].addUse(use{in: in, qualifier: w.qualifier, form: w.form, times: n})
	}
}

// addUse joins a use with an equal one of the same file. The files come one after the other.
func (n *namesakes) addUse(u use) {
	for i := len(n.uses) - 1; i >= 0 && n.uses[i].in == u.in; i-- {
		if n.uses[i].form == u.form && n.uses[i].qualifier == u.qualifier {
			n.uses[i].times += u.times
			return
		}
	}
	n.uses = append(n.uses, u)
}

// addWords serves for a language whose uses of names are not stored: any word of its code may be one.
func (c *catalog) addWords(file contents) {
	for _, e := range file.elements {
		c.declare(&declaration{in: file.in, name: e.Name, line: e.Line, category: categoryOf(e.Kind)})
	}
	for _, name := range words.All(file.text) {
		c.named(name).addUse(use{in: file.in, form: word, times: 1})
	}
}

func categoryOf(kind string) category {
	switch element.ClassOf(kind) {
	case element.ClassTitle:
		return section
	case element.ClassValue:
		return value
	case element.ClassFunction, element.ClassPrototype:
		return function
	case element.ClassType, element.ClassModule:
		return typeName
	default:
		return field
	}
}
