package extract

// This file reads the declarations of C#.

import (
	"cmp"
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

func csharpItems() map[string]readFunc {
	return table(map[string]readFunc{
		"compilation_unit":                  csharpFile,
		"using_directive":                   csharpUsing,
		"namespace_declaration":             csharpNamespace,
		"file_scoped_namespace_declaration": csharpNamespace,
		"delegate_declaration":              csharpDelegate,
		"enum_member_declaration":           csharpEnumMember,
		"constructor_initializer":           csharpConstructorCall,
		"accessor_declaration":              csharpAccessor,
		"explicit_interface_specifier":      lastType,

		"preproc_pragma extern_alias_directive":                               skip,
		"property_declaration indexer_declaration event_declaration":          csharpProperty,
		"method_declaration local_function_statement constructor_declaration": csharpMethod,
		"destructor_declaration operator_declaration":                         csharpMethod,
		"conversion_operator_declaration":                                     csharpMethod,
		"class_declaration struct_declaration record_declaration":             csharpClass,
		"interface_declaration enum_declaration":                              csharpClass,
	})
}

// csharpFile reads the statements at the top level as the body of one function.
func csharpFile(r *treeReader, n node) expr {
	statements := n.Children("global_statement")
	for _, part := range partsOf(n) {
		switch {
		case !part.Is("global_statement"):
			r.value(part)
		case part == statements[0]:
			read := func() { r.values(statements) }
			r.function(function{kind: facts.KindFunction, name: r.nameless(part), start: read})
		}
	}
	r.parent = 0
	return unknown
}

// csharpNamespace declares "Shop.Carts" as one namespace inside another. Without a body, it has the rest of the file.
func csharpNamespace(r *treeReader, n node) expr {
	outer := r.parent
	for name := range namesIn(r.word(n.Field("name"))) {
		r.parent = r.declare(facts.KindNamespace, name, unknown)
	}
	if n.Is("namespace_declaration") {
		r.value(n.Field("body"))
		r.parent = outer
	}
	return unknown
}

func csharpUsing(r *treeReader, n node) expr {
	path := partAt(n, -1)
	imported := r.importing(func() expr { return r.csharpUsingPath(path) })
	var id declID
	if alias := n.Field("name"); alias.Exists() && alias != path {
		id = r.declare(facts.KindAlias, r.word(alias), r.file.Named(imported))
	} else {
		id = r.declare(facts.KindWildcard, r.nameless(n), imported)
	}
	if !n.Child("global").Exists() {
		r.decl(id).Flags = facts.Private
	}
	return unknown
}

// csharpUsingPath reads what a using names, which no other using has a say in.
func (r *treeReader) csharpUsingPath(path node) expr {
	switch path.Type() {
	case "qualified_name":
		return r.csharpMemberOf(r.csharpUsingPath(path.Field("qualifier")), path.Field("name"))
	case "alias_qualified_name":
		return r.imported(path.Field("name").Text())
	case "identifier":
		if path.Parent().Child("static", "=").Exists() {
			return r.useMember(r.imported(""), r.word(path))
		}
		return r.imported(path.Text())
	default:
		return r.ofType(path)
	}
}

func (r *treeReader) csharpAttributes(n node) {
	r.values(n.Children("attribute_list"))
}

func hasCSharpModifier(n node, keyword string) bool {
	return slices.ContainsFunc(n.Children("modifier"), func(modifier node) bool { return modifier.Text() == keyword })
}

// csharpParameter also reads "params Item[] items", whose type and name the grammar leaves loose in the list.
func csharpParameter(n node) parameter {
	switch {
	case n.Is("implicit_parameter"):
		return parameter{pattern: n}
	case n.Is("parameter"):
		p := parameter{pattern: n.Field("name"), declaredType: n.Field("type")}
		if n.Child("=").Exists() {
			p.initial = partAt(n, -1)
		}
		return p
	case n == n.Parent().Field("name"):
		array := n.Parent().Field("type")
		if array.Is("nullable_type") {
			array = array.Field("type")
		}
		return parameter{pattern: n, declaredType: array.Field("type"), isVariadic: true}
	default:
		return parameter{}
	}
}

// csharpTypeParameter takes the bounds from the "where" of the declaration.
func csharpTypeParameter(n node) (name node, bounds []node) {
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

// csharpFunction returns the parts that all sorts of members have.
func (r *treeReader) csharpFunction(n node) function {
	r.csharpAttributes(n)
	r.value(n.Child("explicit_interface_specifier"))
	f := r.functionParts(n)
	f.result = cmp.Or(n.Field("returns"), n.Field("type"))
	for _, p := range f.parameters {
		r.csharpAttributes(p)
	}
	if hasCSharpModifier(n, "static") {
		f.flags |= facts.Static
	}
	inPartialType := r.enclosingAnnounced() != 0
	if hasCSharpModifier(n, "private") && !inPartialType {
		f.flags |= facts.Private
	}
	return f
}

func csharpMethod(r *treeReader, n node) expr {
	f := r.csharpFunction(n)
	switch {
	case n.Is("constructor_declaration") && !f.flags.Has(facts.Static):
		f.kind = facts.KindConstructor
	case n.Is("constructor_declaration", "destructor_declaration"):
		f.name = r.nameless(n.Field("name"))
	case n.Child("implicit").Exists():
		f.name = r.word(n.Child("implicit"))
	}
	f.start = func() {
		if len(f.parameters) > 0 && hasCSharpModifier(f.parameters[0], "this") {
			r.declareReceiver(f.parameters[0], at(r.file.Items(r.decl(r.parent).Params), 0))
		}
		r.value(n.Child("constructor_initializer"))
	}
	r.function(f)
	return unknown
}

func csharpConstructorCall(r *treeReader, n node) expr {
	return r.csharpCalled(facts.OpNew, r.readingDelegate(n.Child("base", "this")), n.Child("argument_list"))
}

// csharpProperty declares a property as a function that is called by naming it.
func csharpProperty(r *treeReader, n node) expr {
	f := r.csharpFunction(n)
	f.flags |= facts.Getter
	f.body = n.Field("accessors")
	f.start = func() { r.valueAs(n.Field("value"), r.decl(r.parent).Value) }
	id := r.function(f)
	r.decl(id).Flags &^= facts.Announced
	r.locals.declare("."+f.name.text, r.decl(id).Value, true)
	return unknown
}

func csharpAccessor(r *treeReader, n node) expr {
	r.csharpAttributes(n)
	r.scoped(func() {
		if !n.Field("name").Is("get") {
			r.locals.declare("value", r.decl(r.parent).Value, true)
		}
		r.value(n.Field("body"))
	})
	return unknown
}

// csharpDelegate declares a delegate as another name for the type of a function.
func csharpDelegate(r *treeReader, n node) expr {
	f := r.csharpFunction(n)
	r.declareTypeAlias(f.name, func() expr {
		r.typeParameters(f.typeParameters)
		f.name, f.typeParameters = r.nameless(n), nil
		return r.ref(r.function(f))
	})
	return unknown
}

func csharpEnumMember(r *treeReader, n node) expr {
	r.csharpAttributes(n)
	r.declare(facts.KindVariable, r.word(n.Field("name")), r.instance(r.ref(r.parent)))
	return r.value(n.Field("value"))
}

func csharpClass(r *treeReader, n node) expr {
	r.csharpAttributes(n)
	c := class{kind: facts.KindType, name: r.word(n.Field("name")), typeParameters: n.Child("type_parameter_list")}
	if n.Is("interface_declaration") {
		c.kind = facts.KindInterface
	}
	c.body = func(id declID) {
		if hasCSharpModifier(n, "partial") {
			r.decl(id).Flags |= facts.Announced
		}
		r.locals.declare("this", r.self(id), true)
		r.locals.declare("base", r.super(id), true)
		r.csharpPrimaryConstructor(c.name, n.Child("parameter_list"))
		bases := r.csharpBases(n.Child("base_list"))
		if !n.Is("enum_declaration") {
			r.decl(id).Bases = r.list(bases)
		}
		r.value(n.Field("body"))
	}
	r.class(c)
	return unknown
}

// csharpPrimaryConstructor declares the constructor in the head of a type, whose parameters all its members can use.
func (r *treeReader) csharpPrimaryConstructor(name word, list node) {
	if !list.Exists() {
		return
	}
	owner := r.parent
	r.function(function{kind: facts.KindConstructor, name: name, parameters: partsOf(list), start: func() {
		for _, n := range partsOf(list) {
			r.csharpAttributes(n)
			if pattern := csharpParameter(n).pattern; pattern.Exists() {
				value, _ := r.locals.find(pattern.Text())
				r.declareIn(owner, facts.KindVariable, r.word(pattern), value)
			}
		}
	}})
}

// csharpBases reads the bases of a type, the first of which may have the arguments of its constructor.
func (r *treeReader) csharpBases(list node) []expr {
	var bases []expr
	for i, base := range partsOf(list) {
		passed := cmp.Or(base.Child("argument_list"), list.Child("argument_list"))
		if base.Is("primary_constructor_base_type") {
			base = base.Field("type")
		}
		switch {
		case base.Is("argument_list"):
		case i == 0 && passed.Exists():
			made := r.csharpCalled(facts.OpNew, r.readingType(base), passed)
			bases = append(bases, r.file.Exprs[made].X)
		default:
			bases = append(bases, r.ofType(base))
		}
	}
	return bases
}
