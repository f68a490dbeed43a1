package csharp

// This file reads the declarations of C#.

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
)

func (r *reader) declarationRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"compilation_unit":                  r.compilationUnit,
		"using_directive":                   r.using,
		"namespace_declaration":             r.namespace,
		"file_scoped_namespace_declaration": r.namespace,
		"delegate_declaration":              r.delegate,
		"enum_member_declaration":           r.enumMember,
		"constructor_initializer":           r.constructorCall,
		"accessor_declaration":              r.accessor,
		"explicit_interface_specifier":      r.LastType,

		"preproc_pragma extern_alias_directive":                               r.Skip,
		"property_declaration indexer_declaration event_declaration":          r.property,
		"method_declaration local_function_statement constructor_declaration": r.method,
		"destructor_declaration operator_declaration":                         r.method,
		"conversion_operator_declaration":                                     r.method,
		"class_declaration struct_declaration record_declaration":             r.classDeclaration,
		"interface_declaration enum_declaration":                              r.classDeclaration,
	})
}

// compilationUnit reads the statements at the top level as the body of one function.
func (r *reader) compilationUnit(n node) expr {
	statements := n.Children("global_statement")
	for _, part := range tree.Parts(n) {
		switch {
		case !part.Is("global_statement"):
			r.Value(part)
		case part == statements[0]:
			read := func() { r.Values(statements) }
			r.Function(tree.Function{Kind: facts.KindFunction, Name: r.Nameless(part), Start: read})
		}
	}
	r.Parent = 0
	return unknown
}

// namespace declares "Shop.Carts" as one namespace inside another. Without a body, it has the rest of the file.
func (r *reader) namespace(n node) expr {
	outer := r.Parent
	for name := range extract.NamesIn(r.Word(n.Field("name"))) {
		r.Parent = r.Declare(facts.KindNamespace, name, unknown)
	}
	if n.Is("namespace_declaration") {
		r.Value(n.Field("body"))
		r.Parent = outer
	}
	return unknown
}

func (r *reader) using(n node) expr {
	path := tree.PartAt(n, -1)
	imported := r.Importing(func() expr { return r.usingPath(path) })
	var id facts.DeclID
	if alias := n.Field("name"); alias.Exists() && alias != path {
		id = r.Declare(facts.KindAlias, r.Word(alias), r.File.Named(imported))
	} else {
		id = r.Declare(facts.KindWildcard, r.Nameless(n), imported)
	}
	if !n.Child("global").Exists() {
		r.Decl(id).Flags = facts.Private
	}
	return unknown
}

// usingPath reads what a using names, which no other using has a say in.
func (r *reader) usingPath(path node) expr {
	switch path.Type() {
	case "qualified_name":
		return r.memberOf(r.usingPath(path.Field("qualifier")), path.Field("name"))
	case "alias_qualified_name":
		return r.Imported(path.Field("name").Text())
	case "identifier":
		if path.Parent().Child("static", "=").Exists() {
			return r.UseMember(r.Imported(""), r.Word(path))
		}
		return r.Imported(path.Text())
	default:
		return r.OfType(path)
	}
}

func (r *reader) attributes(n node) {
	r.Values(n.Children("attribute_list"))
}

func hasModifier(n node, keyword string) bool {
	return slices.ContainsFunc(n.Children("modifier"), func(modifier node) bool { return modifier.Text() == keyword })
}

// parameterParts also reads "params Item[] items", whose type and name the grammar leaves loose in the list.
func parameterParts(n node) tree.Parameter {
	switch {
	case n.Is("implicit_parameter"):
		return tree.Parameter{Pattern: n}
	case n.Is("parameter"):
		p := tree.Parameter{Pattern: n.Field("name"), DeclaredType: n.Field("type")}
		if n.Child("=").Exists() {
			p.Initial = tree.PartAt(n, -1)
		}
		return p
	case n == n.Parent().Field("name"):
		array := n.Parent().Field("type")
		if array.Is("nullable_type") {
			array = array.Field("type")
		}
		item := cmp.Or(array.Field("type"), array.Child("type_argument_list").First()) // It may be a span or a list.
		return tree.Parameter{Pattern: n, DeclaredType: item, IsVariadic: true}
	default:
		return tree.Parameter{}
	}
}

// typeParameterParts takes the bounds from the "where" of the declaration.
func typeParameterParts(n node) (name node, bounds []node) {
	name = n.Field("name")
	for _, clause := range n.Parent().Parent().Children("type_parameter_constraints_clause") {
		for _, bound := range clause.Children("type_parameter_constraint") {
			if clause.First().Text() == name.Text() && bound.Field("type").Exists() {
				bounds = append(bounds, bound)
			}
		}
	}
	return name, bounds
}

// memberParts returns the parts that all sorts of members have.
func (r *reader) memberParts(n node) tree.Function {
	r.attributes(n)
	r.Value(n.Child("explicit_interface_specifier"))
	f := r.FunctionParts(n)
	f.Result = cmp.Or(n.Field("returns"), n.Field("type"))
	for _, p := range f.Parameters {
		r.attributes(p)
	}
	if n.Child("explicit_interface_specifier").Exists() {
		f.Flags |= facts.Explicit
	}
	if hasModifier(n, "static") {
		f.Flags |= facts.Static
	}
	inPartialType := r.EnclosingAnnounced() != 0
	if hasModifier(n, "private") && !inPartialType {
		f.Flags |= facts.Private
	}
	return f
}

func (r *reader) method(n node) expr {
	f := r.memberParts(n)
	switch {
	case n.Is("constructor_declaration") && !f.Flags.Has(facts.Static):
		f.Kind = facts.KindConstructor
	case n.Is("constructor_declaration", "destructor_declaration"):
		f.Name = r.Nameless(n.Field("name"))
	case n.Child("implicit").Exists():
		f.Name = r.Word(n.Child("implicit"))
	}
	f.Start = func() {
		if len(f.Parameters) > 0 && hasModifier(f.Parameters[0], "this") {
			r.DeclareReceiver(f.Parameters[0], extract.At(r.File.Items(r.Decl(r.Parent).Params), 0))
		}
		r.Value(n.Child("constructor_initializer"))
	}
	r.Function(f)
	return unknown
}

func (r *reader) constructorCall(n node) expr {
	return r.calledWith(facts.OpNew, r.ReadingDelegate(n.Child("base", "this")), n.Child("argument_list"))
}

// property declares a property as a function that is called by naming it.
func (r *reader) property(n node) expr {
	f := r.memberParts(n)
	f.Flags |= facts.Getter
	f.Body = n.Field("accessors")
	f.Start = func() { r.ValueAs(n.Field("value"), r.Decl(r.Parent).Value) }
	id := r.Function(f)
	r.Decl(id).Flags &^= facts.Announced
	r.Locals.Declare("."+f.Name.Text, r.Decl(id).Value, true)
	return unknown
}

func (r *reader) accessor(n node) expr {
	r.attributes(n)
	r.Scoped(func() {
		if !n.Field("name").Is("get") {
			r.Locals.Declare("value", r.Decl(r.Parent).Value, true)
		}
		r.Value(n.Field("body"))
	})
	return unknown
}

// delegate declares a delegate as another name for the type of a function.
func (r *reader) delegate(n node) expr {
	f := r.memberParts(n)
	r.DeclareTypeAlias(f.Name, func() expr {
		r.TypeParameters(f.TypeParameters)
		f.Name, f.TypeParameters = r.Nameless(n), nil
		return r.Ref(r.Function(f))
	})
	return unknown
}

func (r *reader) enumMember(n node) expr {
	r.attributes(n)
	r.Declare(facts.KindVariable, r.Word(n.Field("name")), r.Instance(r.Ref(r.Parent)))
	return r.Value(n.Field("value"))
}

func (r *reader) classDeclaration(n node) expr {
	r.attributes(n)
	c := tree.Class{Kind: facts.KindType, Name: r.Word(n.Field("name")), TypeParameters: n.Child("type_parameter_list")}
	if n.Is("interface_declaration") {
		c.Kind = facts.KindInterface
	}
	c.Body = func(id facts.DeclID) {
		if hasModifier(n, "partial") {
			r.Decl(id).Flags |= facts.Announced
		}
		r.Locals.Declare("this", r.Self(id), true)
		r.Locals.Declare("base", r.Super(id), true)
		r.primaryConstructor(c.Name, n.Child("parameter_list"))
		bases := r.bases(n.Child("base_list"))
		if !n.Is("enum_declaration") {
			r.Decl(id).Bases = r.List(bases)
		}
		r.Value(n.Field("body"))
	}
	r.Class(c)
	return unknown
}

// primaryConstructor declares the constructor in the head of a type, whose parameters all its members can use.
func (r *reader) primaryConstructor(name extract.Word, list node) {
	if !list.Exists() {
		return
	}
	owner := r.Parent
	r.Function(tree.Function{Kind: facts.KindConstructor, Name: name, Parameters: tree.Parts(list), Start: func() {
		for _, n := range tree.Parts(list) {
			r.attributes(n)
			if pattern := parameterParts(n).Pattern; pattern.Exists() {
				value, _ := r.Locals.Find(pattern.Text())
				r.DeclareIn(owner, facts.KindVariable, r.Word(pattern), value)
			}
		}
	}})
}

// bases reads the bases of a type, the first of which may have the arguments of its constructor.
func (r *reader) bases(list node) []expr {
	var bases []expr
	for i, base := range tree.Parts(list) {
		passed := cmp.Or(base.Child("argument_list"), list.Child("argument_list"))
		if base.Is("primary_constructor_base_type") {
			base = base.Field("type")
		}
		switch {
		case base.Is("argument_list"):
		case i == 0 && passed.Exists():
			made := r.calledWith(facts.OpNew, r.ReadingType(base), passed)
			bases = append(bases, r.File.Exprs[made].X)
		default:
			bases = append(bases, r.OfType(base))
		}
	}
	return bases
}

func attributeNames(n node) []string {
	var names []string
	for _, list := range n.Children("attribute_list") {
		names = append(names, tree.DecoratorNames(list.Children("attribute"))...)
	}
	return names
}
