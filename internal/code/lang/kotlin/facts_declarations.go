package kotlin

// This file reads the declarations of Kotlin.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/tree"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func (r *reader) declarationRules() map[string]tree.Rule {
	return tree.Table(map[string]tree.Rule{
		"source_file":                 r.sourceFile,
		"package_header":              r.packageHeader,
		"import":                      r.importDirective,
		"property_declaration":        r.property,
		"type_alias":                  r.aliasDeclaration,
		"enum_entry":                  r.enumEntry,
		"anonymous_initializer":       r.initializer,
		"constructor_delegation_call": r.constructorCall,

		"function_declaration anonymous_function secondary_constructor":        r.functionDeclaration,
		"class_declaration object_declaration companion_object object_literal": r.classDeclaration,
	})
}

// sourceFile reads a statement of a script like the body of a function.
func (r *reader) sourceFile(n node) expr {
	for _, part := range tree.Parts(n) {
		isDeclaration := part.Is("type_alias") || strings.HasSuffix(part.Type(), "_declaration")
		if isDeclaration || part.Is("package_header", "import", "ERROR") {
			r.Value(part)
			continue
		}
		r.Function(tree.Function{Kind: facts.KindFunction, Name: r.Nameless(part), Start: func() {
			r.ReparseAfter("", part, func(root node) expr { return r.ReadChildren(root) })
		}})
	}
	return unknown
}

func (r *reader) packageHeader(n node) expr {
	r.SetPackage(n.First().Text())
	return unknown
}

func (r *reader) importDirective(n node) expr {
	names := n.Child("qualified_identifier").Children("identifier")
	if len(names) == 0 {
		return unknown
	}
	read := func() expr {
		path := r.Imported(names[0].Text())
		for _, name := range names[1:] {
			path = r.UseMember(path, r.Word(name))
		}
		return path
	}
	var id facts.DeclID
	if n.Child("*").Exists() {
		id = r.Declare(facts.KindWildcard, r.Nameless(n), r.Importing(read))
	} else {
		id = r.ImportAs(r.Word(cmp.Or(n.Child("identifier"), names[len(names)-1])), read)
	}
	r.Decl(id).Flags = facts.Private
	return unknown
}

// hasModifier looks in the text, because the grammar is not shown the modifiers of types.
func (r *reader) hasModifier(n node, keywords ...string) bool {
	const longest = 100 // No modifiers take more room.
	before, _ := r.TextAround(n)
	before = before[max(len(before)-longest, 0):]
	onLine := before[strings.LastIndexAny(before, "\n{};(,")+1:]
	modifiers := strings.Fields(onLine + " " + n.Child("modifiers").Text())
	return slices.ContainsFunc(keywords, func(keyword string) bool { return slices.Contains(modifiers, keyword) })
}

// annotations looks in the text between a declaration and the one before it, because the grammar is not shown them.
func (r *reader) annotations(n node) []string {
	name := cmp.Or(n.Field("name"), n.Child("variable_declaration", "constructor"))
	if !name.Exists() || r.Reparses > 0 {
		return nil
	}
	previous := n.Previous()
	for previous.IsComment() {
		previous = previous.Previous()
	}
	_, start := previous.Offsets()
	source := tokens.Source{Text: r.Code.Text, Syntax: tokenSyntax()}
	return extract.Annotations(source.Text, source.Between(start, r.Word(name).Offset))
}

func (r *reader) flags(n node) facts.Flags {
	r.Value(n.Child("modifiers"))
	r.Value(n.Child("type_constraints"))
	if r.hasModifier(n, "private") {
		return facts.Private
	}
	return 0
}

func typeParameterParts(n node) (name node, bounds []node) {
	return n.Child("identifier"), typesIn(n)
}

// parameterParts also reads a type that stands alone, as in a function type. The grammar leaves the modifiers and the
// default value of a function's parameter beside it in the list, so that signature has to look for them.
func parameterParts(n node) tree.Parameter {
	if n.Is("parameter", "class_parameter") {
		return tree.Parameter{Pattern: n.Child("identifier"), DeclaredType: typeIn(n)}
	}
	return tree.Parameter{DeclaredType: n}
}

// signature declares the parameters of the function that is being read, after its receiver if it has one.
func (r *reader) signature(receiver, list node) {
	id := r.Parent
	var values []expr
	if receiver.Exists() {
		values = append(values, r.OfType(receiver))
		r.DeclareReceiver(receiver, values[0])
		r.Locals.Declare("this@"+r.ParentName(), values[0], true)
	}
	isVariadic := false
	for _, n := range tree.Parts(list) {
		modifiers := cmp.Or(n.Child("modifiers"), n)
		if modifiers.Is("modifiers", "parameter_modifiers") {
			r.Value(modifiers)
			isVariadic = slices.Contains(strings.Fields(modifiers.Text()), "vararg")
		}
		if n.Is("parameter", "class_parameter") {
			values = append(values, r.declareParameter(n, isVariadic))
			isVariadic = false
		}
		if n.Child("=").Exists() && n.Is("class_parameter") {
			r.defaultValue(tree.PartAt(n, -1))
		} else if !n.Is("parameter", "class_parameter", "parameter_modifiers") {
			r.defaultValue(n)
		}
	}
	r.Decl(id).Params = r.List(values)
}

func (r *reader) defaultValue(value node) {
	r.Decl(r.Parent).Optional++
	r.Value(value)
}

func (r *reader) declareParameter(n node, isVariadic bool) expr {
	stated := r.OfType(typeIn(n))
	value := stated
	if isVariadic {
		r.Decl(r.Parent).Flags |= facts.Variadic
		r.Decl(r.Parent).Optional++
		value = r.Builtin(facts.List, stated)
	}
	r.Locals.Declare(n.Child("identifier").Text(), value, true)
	return stated
}

// typesAround returns the types that stand before and after the part of a declaration that follows its name.
func typesAround(n, middle node) (receiver, result node) {
	position, _ := middle.Offsets()
	for _, stated := range typesIn(n) {
		if start, _ := stated.Offsets(); start < position {
			receiver = stated
		} else {
			result = stated
		}
	}
	return receiver, result
}

func (r *reader) functionDeclaration(n node) expr {
	list, body := n.Child("function_value_parameters"), n.Child("function_body", "block")
	receiver, result := typesAround(n, list)
	f := r.FunctionParts(n)
	f.Flags, f.TypeParameters, f.Result = r.flags(n), n.Child("type_parameters"), result
	if n.Is("secondary_constructor") {
		f.Kind, f.Name = facts.KindConstructor, r.Word(n.Child("constructor"))
	}
	f.Start = func() {
		r.signature(receiver, list)
		r.Value(n.Child("constructor_delegation_call"))
		value := r.hiddenCode(body)
		r.Returned = []expr{r.inferred(value)}
	}
	id := r.Function(f)
	if body.Exists() {
		r.Decl(id).Flags &^= facts.Announced
	}
	if r.hasModifier(n, "override") { // It has the default values of its base, and may not repeat them.
		r.Decl(id).Optional = int32(len(list.Children("parameter")))
	}
	return r.Ref(id)
}

// inferred returns the type that a declaration takes from its value. An override or an assignment may give a
// subtype of what is constructed there.
func (r *reader) inferred(value expr) expr {
	call := r.File.Exprs[value]
	name := r.NameOf(value)
	if call.Op != facts.OpCall || strings.IndexFunc(name, unicode.IsUpper) != 0 {
		return value
	}
	return r.Either(value, r.Instance(r.File.Named(value)))
}

func (r *reader) constructorCall(n node) expr {
	return r.constructed(r.ReadingDelegate(n.Child("super", "this")), n.Child("value_arguments"))
}

// initialValue reads what follows the "=" or the "by" of a property. Of all delegates only "lazy" is known.
func (r *reader) initialValue(property node) expr {
	if delegate := property.Child("property_delegate"); delegate.Exists() {
		call := r.File.Exprs[r.hiddenCode(tree.PartAt(delegate, 0))]
		passed := r.File.Items(call.Y)
		if call.Op != facts.OpCall || r.NameOf(call.X) != "lazy" || len(passed) == 0 {
			return unknown
		}
		return r.Call(facts.OpCall, passed[len(passed)-1], extract.Arguments{})
	}
	parts := slices.DeleteFunc(tree.Parts(property), func(n node) bool { return n.Is("getter", "setter") })
	if !property.Child("=").Exists() || len(parts) == 0 {
		return unknown
	}
	return r.hiddenCode(parts[len(parts)-1])
}

// property declares a local variable, or else a function that is called by naming it.
func (r *reader) property(n node) expr {
	variable := n.Child("variable_declaration", "multi_variable_declaration")
	flags := r.flags(n)
	if r.InFunction() {
		r.localVariable(variable, r.initialValue(n))
		return unknown
	}
	receiver, _ := typesAround(n, variable)
	f := tree.Function{
		Kind: facts.KindFunction, Flags: flags | facts.Getter, Name: r.Word(variable.Child("identifier")),
		TypeParameters: n.Child("type_parameters"), Result: typeIn(variable),
	}
	f.Start = func() {
		r.signature(receiver, nil)
		var value expr
		r.initializing(func() { value = r.initialValue(n) })
		r.Locals.Declare("field", cmp.Or(r.Decl(r.Parent).Value, value), true)
		value = cmp.Or(r.hiddenCode(n.Child("getter").Child("function_body")), value)
		r.Locals.Declare(n.Child("setter").Child("identifier").Text(), r.Decl(r.Parent).Value, true)
		r.hiddenCode(n.Child("setter").Child("function_body"))
		r.Returned = []expr{r.inferred(value)}
	}
	r.Decl(r.Function(f)).Flags &^= facts.Announced
	return unknown
}

// initializing reads code that sees the parameters of its class's primary constructor, which a method does not.
func (r *reader) initializing(read func()) {
	r.Scoped(func() {
		for _, parameter := range r.plainParameters[r.EnclosingType()] {
			r.Locals.Declare(parameter.name, parameter.value, true)
		}
		read()
	})
}

func (r *reader) initializer(n node) expr {
	r.Function(tree.Function{Kind: facts.KindFunction, Name: r.Nameless(n), Start: func() {
		r.initializing(func() { r.hiddenCode(n.Child("block")) })
	}})
	return unknown
}

func (r *reader) aliasDeclaration(n node) expr {
	r.TypeAlias(n.Field("type"), n.Child("type_parameters"), typeIn(n))
	return unknown
}

func (r *reader) enumEntry(n node) expr {
	name := r.Word(n.Child("identifier"))
	enum := r.Instance(r.Ref(r.Parent))
	r.Declare(facts.KindVariable, name, enum)
	r.constructed(func() expr { return r.Use(name, enum) }, n.Child("value_arguments"))
	return r.AnonymousSubclass(enum, n.Child("class_body"), unknown)
}

// classDeclaration reads a class or an object, and returns a value of it. One that is expected and its actual ones
// are the parts of one type.
func (r *reader) classDeclaration(n node) expr {
	flags := r.flags(n)
	isInPart := r.InType() && r.Decl(r.Parent).Flags.Has(facts.Announced) // There, "expect" goes without saying.
	if isInPart || r.hasModifier(n, "expect", "actual") {
		flags |= facts.Announced
	}
	c := tree.Class{Kind: facts.KindType, Name: r.DeclaredName(n), TypeParameters: n.Child("type_parameters")}
	if n.Is("companion_object") && !n.Field("name").Exists() {
		c.Name = extract.Word{Text: facts.Companion, Offset: r.Word(n.Child("companion")).Offset}
	}
	if n.Child("interface").Exists() {
		c.Kind = facts.KindInterface
	}
	c.Body = func(id facts.DeclID) {
		r.Decl(id).Flags = flags
		r.Locals.Declare("this@"+c.Name.Text, r.Self(id), true)
		r.primaryConstructor(c.Name, n.Child("primary_constructor"))
		r.initializing(func() { r.bases(n.Child("delegation_specifiers")) })
		if n.Is("object_declaration") {
			r.Declare(facts.KindVariable, extract.Word{Text: "INSTANCE", Offset: c.Name.Offset}, r.Self(id))
		}
		r.ReadChildren(n.Child("class_body", "enum_class_body"))
	}
	made := r.Instance(r.Ref(r.Class(c)))
	if n.Is("companion_object") && c.Name.Text != facts.Companion {
		r.Declare(facts.KindVariable, extract.Word{Text: facts.Companion, Offset: c.Name.Offset}, made)
	}
	return made
}

// primaryConstructor declares the constructor in the head of a class, and the properties among its parameters.
func (r *reader) primaryConstructor(name extract.Word, n node) {
	if !n.Exists() {
		return
	}
	class, list := r.Parent, n.Child("class_parameters")
	r.Function(tree.Function{Kind: facts.KindConstructor, Name: name, Start: func() {
		r.signature(nil, list)
		for _, p := range list.Children("class_parameter") {
			name := r.Word(p.Child("identifier"))
			value, _ := r.Locals.Find(name.Text)
			if p.Child("val", "var").Exists() {
				r.Decl(r.DeclareIn(class, facts.KindFunction, name, value)).Flags = facts.Getter
			} else {
				r.plainParameters[class] = append(r.plainParameters[class], plainParameter{name.Text, value})
			}
		}
	}})
}

// bases reads those of the class that is being read.
func (r *reader) bases(list node) {
	var bases []expr
	for _, specifier := range tree.Parts(list) {
		base := tree.PartAt(specifier, -1)
		if base.Is("explicit_delegation") {
			r.hiddenCode(tree.PartAt(base, -1))
			base = base.First()
		}
		bases = append(bases, r.Value(base))
	}
	r.Decl(r.Parent).Bases = r.List(bases)
}
