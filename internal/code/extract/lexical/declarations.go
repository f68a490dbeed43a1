package lexical

// This file declares functions, types and variables, once a language has found their parts among the tokens.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// Function has the parts of a function.
type Function struct {
	Kind           facts.Kind
	Flags          facts.Flags
	Name           extract.Word
	TypeParameters func() // It declares the type parameters, and may be nil.
	Parameters     []Parameter
	Result         func() facts.ExprID // It may be nil.
	Body           func()              // It is nil if the function is only announced.
}

// Parameter has the parts of a parameter.
type Parameter struct {
	Name                   tokens.Token
	Label                  string
	Value                  func() facts.ExprID // It reads the type.
	Initial                tokens.List
	IsOptional, IsVariadic bool
}

// Function declares a function and reads it.
func (r *Reader) Function(f Function) facts.DeclID {
	id := r.Declare(f.Kind, f.Name, unknown)
	if f.Body == nil {
		f.Flags |= facts.Announced
	}
	r.Flag(id, f.Flags)
	r.Inside(id, func() {
		if f.TypeParameters != nil {
			f.TypeParameters()
		}
		r.parameters(id, f.Parameters)
		if f.Result != nil {
			result := f.Result()
			r.Decl(id).Value = result
		}
		if f.Body != nil {
			r.unmasked(func() { r.Scoped(f.Body) })
		}
	})
	return id
}

// Flag adds flags to a declaration. In private code, such as a namespace without a name, it also adds Private.
func (r *Reader) Flag(id facts.DeclID, flags facts.Flags) {
	if r.IsPrivate {
		flags |= facts.Private
	}
	r.Decl(id).Flags |= flags
}

// parameters declares the parameters of a function.
func (r *Reader) parameters(id facts.DeclID, parameters []Parameter) {
	var values []facts.ExprID
	for _, p := range parameters {
		values = append(values, r.Labelled(p.Label, r.Parameter(p)))
		if p.IsVariadic {
			r.Decl(id).Flags |= facts.Variadic
		}
		if p.IsOptional || p.IsVariadic || len(p.Initial) > 0 {
			r.Decl(id).Optional++
		}
	}
	r.Decl(id).Params = r.List(values)
}

// LocalParameters declares those that no declaration lists, such as those of a lambda or of a function's type.
func (r *Reader) LocalParameters(parameters []Parameter) {
	for _, p := range parameters {
		r.Parameter(p)
	}
}

// Parameter declares a parameter, and returns a value of its type.
func (r *Reader) Parameter(p Parameter) facts.ExprID {
	value := unknown
	if p.Value != nil {
		value = p.Value()
	}
	r.Expression(p.Initial)
	if p.IsVariadic {
		r.DeclareLocal(p.Name, unknown)
	} else {
		r.DeclareLocal(p.Name, value)
	}
	return value
}

// ReadingType returns a function that reads a type.
func (r *Reader) ReadingType(written tokens.List) func() facts.ExprID {
	return func() facts.ExprID { return r.OfType(written) }
}

// DeclareLocal starts a local variable. One that is declared twice in a scope, under conditions, has either value.
func (r *Reader) DeclareLocal(name tokens.Token, value facts.ExprID) {
	if !name.IsWord() {
		return
	}
	text := r.Take(name).Text
	if before, exists := r.Locals.FindInScope(text); exists {
		value = r.Either(before, value)
	}
	r.Locals.Declare(text, value, true)
}

// Rebind gives a name a value, whatever it has held before.
func (r *Reader) Rebind(name tokens.Token, value facts.ExprID) {
	r.Locals.Declare(r.Take(name).Text, value, true)
}

// DeclareVariable declares a variable, a field or a constant.
func (r *Reader) DeclareVariable(name tokens.Token, value facts.ExprID, flags facts.Flags) {
	switch {
	case r.InFunction():
		r.DeclareLocal(name, value)
	case name.IsWord():
		r.Flag(r.Declare(facts.KindVariable, r.Take(name), value), flags)
	}
}

// LocalCode reads a lambda, a block or the like in a scope of its own. Outside a function, it becomes one.
func (r *Reader) LocalCode(start tokens.Token, read func()) {
	if r.InFunction() {
		r.Scoped(read)
		return
	}
	id := r.Declare(facts.KindFunction, extract.Word{Text: extract.UnnamedCode, Offset: start.Start}, unknown)
	r.Inside(id, func() { r.unmasked(read) })
}

// unmasked reads the inside of a function, where the mask hides everything and so tells nothing.
func (r *Reader) unmasked(read func()) {
	masked := r.Masked
	r.Masked = ""
	read()
	r.Masked = masked
}

// Block reads the statements in a pair of braces.
func (r *Reader) Block(braces tokens.Token) {
	r.LocalCode(braces, func() { r.Statements(r.Within(braces)) })
}

// Lambda reads a function without a name.
func (r *Reader) Lambda(start tokens.Token, parameters []Parameter, body func()) {
	r.LocalCode(start, func() {
		r.LocalParameters(parameters)
		r.Scoped(body)
	})
}

// Class declares a type or an extension, and reads its inside, in which the receiver and "super" have their meanings.
func (r *Reader) Class(kind facts.Kind, name extract.Word, value facts.ExprID, read func(facts.DeclID)) facts.DeclID {
	id := r.Declare(kind, name, value)
	r.Flag(id, 0)
	r.AsMember(id, func() { read(id) })
	return id
}

// AsMember reads something that belongs to a type or an extension.
func (r *Reader) AsMember(id facts.DeclID, read func()) {
	r.Inside(id, func() {
		r.Locals.Declare(r.rules.Self, r.Self(id), true)
		if r.keywords["super"] {
			r.Locals.Declare("super", r.Super(id), true)
		}
		read()
	})
}

// Extension reads code that adds to a type.
func (r *Reader) Extension(start tokens.Token, extended facts.ExprID, read func(id facts.DeclID)) {
	r.Class(facts.KindExtension, extract.Word{Offset: start.Start}, extended, read)
}

// SetBases reads the bases of a type, which have commas between them.
func (r *Reader) SetBases(id facts.DeclID, list tokens.List) {
	bases := r.List(r.TypeArguments(list))
	r.Decl(id).Bases = bases
}

// TypeParameters declares the type parameters in a list. A word or a mark stands between each and its bound.
func (r *Reader) TypeParameters(list tokens.List, beforeBound string) {
	for _, item := range list.SplitAtCommas() {
		name, bound := item.Cut(beforeBound)
		id := r.Declare(facts.KindTypeParam, r.Take(name.Last()), unknown)
		r.SetBases(id, bound)
	}
}

// Modifiers reads the annotations before a declaration, and passes over the rest.
func (r *Reader) Modifiers(list tokens.List) {
	for i := 0; i < len(list); i++ {
		if list[i].Is("@") {
			end := list.AfterAnnotation(i)
			r.Expression(list.UpTo(end)[i+1:])
			i = end - 1
		} else {
			r.Take(list[i])
			r.TakeAll(r.Within(list[i]))
		}
	}
}

// Decorated reads a declaration, which gets the annotations among some modifiers.
func (r *Reader) Decorated(modifiers tokens.List, read func()) {
	first := len(r.File.Decls)
	read()
	r.Decorate(first, extract.Annotations(r.Source.Text, modifiers))
}

// BindAll declares the variables of a pattern. Those are the names that cannot be a type, a member or a label.
func (r *Reader) BindAll(pattern tokens.List) {
	for i, t := range pattern {
		next := pattern.At(i + 1)
		isLabel := next.Is(":") && r.rules.LabelEnd == ":"
		isUse := t.StartsWithCapital() || pattern.At(i-1).Is(".") || next.Is(".", "(") || strings.HasPrefix(t.Text, "`")
		switch {
		case t.Kind == tokens.Group:
			r.Nested(func() { r.BindAll(r.Within(t)) })
		case r.IsName(t) && !isLabel && !isUse:
			r.DeclareVariable(t, unknown, 0)
		}
	}
}

// TypeAlias declares another name for a type. The function typeParameters may be nil.
func (r *Reader) TypeAlias(name tokens.Token, typeParameters func(), definition func() facts.ExprID) {
	r.DeclareTypeAlias(r.Take(name), func() facts.ExprID {
		if typeParameters != nil {
			typeParameters()
		}
		return definition()
	})
}
