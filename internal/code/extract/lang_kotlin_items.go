package extract

// This file reads the declarations of Kotlin.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/vidx/vidx/internal/code/facts"
)

func kotlinItems() map[string]readFunc {
	return table(map[string]readFunc{
		"source_file":                 kotlinFile,
		"package_header":              kotlinPackage,
		"import":                      kotlinImport,
		"property_declaration":        kotlinProperty,
		"type_alias":                  kotlinTypeAlias,
		"enum_entry":                  kotlinEnumEntry,
		"anonymous_initializer":       kotlinInitializer,
		"constructor_delegation_call": kotlinConstructorCall,

		"function_declaration anonymous_function secondary_constructor":        kotlinFunction,
		"class_declaration object_declaration companion_object object_literal": kotlinClass,
	})
}

// kotlinFile reads a statement of a script like the body of a function.
func kotlinFile(r *treeReader, n node) expr {
	for _, part := range partsOf(n) {
		isDeclaration := part.Is("type_alias") || strings.HasSuffix(part.Type(), "_declaration")
		if isDeclaration || part.Is("package_header", "import", "ERROR") {
			r.value(part)
			continue
		}
		r.function(function{kind: facts.KindFunction, name: r.nameless(part), start: func() {
			r.reparseAfter("", part, func(root node) expr { return readChildren(r, root) })
		}})
	}
	return unknown
}

func kotlinPackage(r *treeReader, n node) expr {
	r.setPackage(n.First().Text())
	return unknown
}

func kotlinImport(r *treeReader, n node) expr {
	names := n.Child("qualified_identifier").Children("identifier")
	if len(names) == 0 {
		return unknown
	}
	read := func() expr {
		path := r.imported(names[0].Text())
		for _, name := range names[1:] {
			path = r.useMember(path, r.word(name))
		}
		return path
	}
	var id declID
	if n.Child("*").Exists() {
		id = r.declare(facts.KindWildcard, r.nameless(n), r.importing(read))
	} else {
		id = r.importAs(r.word(cmp.Or(n.Child("identifier"), names[len(names)-1])), read)
	}
	r.decl(id).Flags = facts.Private
	return unknown
}

// hasKotlinModifier looks in the text, because the grammar is not shown the modifiers of types.
func (r *treeReader) hasKotlinModifier(n node, keywords ...string) bool {
	const longest = 100 // No modifiers take more room.
	before, _ := r.textAround(n)
	before = before[max(len(before)-longest, 0):]
	onLine := before[strings.LastIndexAny(before, "\n{};(,")+1:]
	modifiers := strings.Fields(onLine + " " + n.Child("modifiers").Text())
	return slices.ContainsFunc(keywords, func(keyword string) bool { return slices.Contains(modifiers, keyword) })
}

func (r *treeReader) kotlinFlags(n node) facts.Flags {
	r.value(n.Child("modifiers"))
	r.value(n.Child("type_constraints"))
	if r.hasKotlinModifier(n, "private") {
		return facts.Private
	}
	return 0
}

func kotlinTypeParameter(n node) (name node, bounds []node) {
	return n.Child("identifier"), kotlinTypes(n)
}

// kotlinParameter also reads a type that stands alone, as in a function type. The grammar leaves the modifiers and the
// default value of a function's parameter beside it in the list, so that kotlinSignature has to look for them.
func kotlinParameter(n node) parameter {
	if n.Is("parameter", "class_parameter") {
		return parameter{pattern: n.Child("identifier"), declaredType: kotlinTypeIn(n)}
	}
	return parameter{declaredType: n}
}

// kotlinSignature declares the parameters of the function that is being read, after its receiver if it has one.
func (r *treeReader) kotlinSignature(receiver, list node) {
	id := r.parent
	var values []expr
	if receiver.Exists() {
		values = append(values, r.ofType(receiver))
		r.declareReceiver(receiver, values[0])
		r.locals.declare("this@"+r.parentName(), values[0], true)
	}
	isVariadic := false
	for _, n := range partsOf(list) {
		modifiers := cmp.Or(n.Child("modifiers"), n)
		if modifiers.Is("modifiers", "parameter_modifiers") {
			r.value(modifiers)
			isVariadic = slices.Contains(strings.Fields(modifiers.Text()), "vararg")
		}
		if n.Is("parameter", "class_parameter") {
			values = append(values, r.kotlinDeclareParameter(n, isVariadic))
			isVariadic = false
		}
		if n.Child("=").Exists() && n.Is("class_parameter") {
			r.kotlinDefault(partAt(n, -1))
		} else if !n.Is("parameter", "class_parameter", "parameter_modifiers") {
			r.kotlinDefault(n)
		}
	}
	r.decl(id).Params = r.list(values)
}

func (r *treeReader) kotlinDefault(value node) {
	r.decl(r.parent).Optional++
	r.value(value)
}

func (r *treeReader) kotlinDeclareParameter(n node, isVariadic bool) expr {
	stated := r.ofType(kotlinTypeIn(n))
	value := stated
	if isVariadic {
		r.decl(r.parent).Flags |= facts.Variadic
		r.decl(r.parent).Optional++
		value = r.builtin(facts.List, stated)
	}
	r.locals.declare(n.Child("identifier").Text(), value, true)
	return stated
}

// kotlinHead returns the types that stand before and after the part of a declaration that follows its name.
func kotlinHead(n, middle node) (receiver, result node) {
	position, _ := middle.Offsets()
	for _, stated := range kotlinTypes(n) {
		if start, _ := stated.Offsets(); start < position {
			receiver = stated
		} else {
			result = stated
		}
	}
	return receiver, result
}

func kotlinFunction(r *treeReader, n node) expr {
	list, body := n.Child("function_value_parameters"), n.Child("function_body", "block")
	receiver, result := kotlinHead(n, list)
	f := r.functionParts(n)
	f.flags, f.typeParameters, f.result = r.kotlinFlags(n), n.Child("type_parameters"), result
	if n.Is("secondary_constructor") {
		f.kind, f.name = facts.KindConstructor, r.word(n.Child("constructor"))
	}
	f.start = func() {
		r.kotlinSignature(receiver, list)
		r.value(n.Child("constructor_delegation_call"))
		value := r.kotlinCode(body)
		r.returned = []expr{r.kotlinInferred(value)}
	}
	id := r.function(f)
	if body.Exists() {
		r.decl(id).Flags &^= facts.Announced
	}
	return r.ref(id)
}

// kotlinInferred returns the type that a declaration takes from its value. An override or an assignment may give a
// subtype of what is constructed there.
func (r *treeReader) kotlinInferred(value expr) expr {
	call := r.file.Exprs[value]
	name := r.nameOf(value)
	if call.Op != facts.OpCall || strings.IndexFunc(name, unicode.IsUpper) != 0 {
		return value
	}
	return r.either(value, r.instance(r.file.Named(value)))
}

func kotlinConstructorCall(r *treeReader, n node) expr {
	return r.kotlinConstructed(r.readingDelegate(n.Child("super", "this")), n.Child("value_arguments"))
}

// kotlinInitialValue reads what follows the "=" or the "by" of a property. Of all delegates only "lazy" is known.
func (r *treeReader) kotlinInitialValue(property node) expr {
	if delegate := property.Child("property_delegate"); delegate.Exists() {
		call := r.file.Exprs[r.kotlinCode(partAt(delegate, 0))]
		passed := r.file.Items(call.Y)
		if call.Op != facts.OpCall || r.nameOf(call.X) != "lazy" || len(passed) == 0 {
			return unknown
		}
		return r.call(facts.OpCall, passed[len(passed)-1], arguments{})
	}
	parts := slices.DeleteFunc(partsOf(property), func(n node) bool { return n.Is("getter", "setter") })
	if !property.Child("=").Exists() || len(parts) == 0 {
		return unknown
	}
	return r.kotlinCode(parts[len(parts)-1])
}

// kotlinProperty declares a local variable, or else a function that is called by naming it.
func kotlinProperty(r *treeReader, n node) expr {
	variable := n.Child("variable_declaration", "multi_variable_declaration")
	flags := r.kotlinFlags(n)
	if r.inFunction() {
		r.kotlinVariable(variable, r.kotlinInitialValue(n))
		return unknown
	}
	receiver, _ := kotlinHead(n, variable)
	f := function{
		kind: facts.KindFunction, flags: flags | facts.Getter, name: r.word(variable.Child("identifier")),
		typeParameters: n.Child("type_parameters"), result: kotlinTypeIn(variable),
	}
	f.start = func() {
		r.kotlinSignature(receiver, nil)
		var value expr
		r.initializing(func() { value = r.kotlinInitialValue(n) })
		r.locals.declare("field", cmp.Or(r.decl(r.parent).Value, value), true)
		value = cmp.Or(r.kotlinCode(n.Child("getter").Child("function_body")), value)
		r.locals.declare(n.Child("setter").Child("identifier").Text(), r.decl(r.parent).Value, true)
		r.kotlinCode(n.Child("setter").Child("function_body"))
		r.returned = []expr{r.kotlinInferred(value)}
	}
	r.decl(r.function(f)).Flags &^= facts.Announced
	return unknown
}

// initializing reads code that sees the parameters of its class's primary constructor, which a method does not.
func (r *treeReader) initializing(read func()) {
	r.scoped(func() {
		for _, parameter := range r.kotlinParameters[r.enclosingType()] {
			r.locals.declare(parameter.name, parameter.value, true)
		}
		read()
	})
}

func kotlinInitializer(r *treeReader, n node) expr {
	r.function(function{kind: facts.KindFunction, name: r.nameless(n), start: func() {
		r.initializing(func() { r.kotlinCode(n.Child("block")) })
	}})
	return unknown
}

func kotlinTypeAlias(r *treeReader, n node) expr {
	r.typeAlias(n.Field("type"), n.Child("type_parameters"), kotlinTypeIn(n))
	return unknown
}

func kotlinEnumEntry(r *treeReader, n node) expr {
	name := r.word(n.Child("identifier"))
	enum := r.instance(r.ref(r.parent))
	r.declare(facts.KindVariable, name, enum)
	r.kotlinConstructed(func() expr { return r.use(name, enum) }, n.Child("value_arguments"))
	return r.anonymousSubclass(enum, n.Child("class_body"), unknown)
}

// kotlinClass reads a class or an object, and returns a value of it. One that is expected and its actual ones are the
// parts of one type.
func kotlinClass(r *treeReader, n node) expr {
	flags := r.kotlinFlags(n)
	isInPart := r.inType() && r.decl(r.parent).Flags.Has(facts.Announced) // There, "expect" goes without saying.
	if isInPart || r.hasKotlinModifier(n, "expect", "actual") {
		flags |= facts.Announced
	}
	c := class{kind: facts.KindType, name: r.declaredName(n), typeParameters: n.Child("type_parameters")}
	if n.Is("companion_object") && !n.Field("name").Exists() {
		c.name = word{text: facts.Companion, offset: r.word(n.Child("companion")).offset}
	}
	if n.Child("interface").Exists() {
		c.kind = facts.KindInterface
	}
	c.body = func(id declID) {
		r.decl(id).Flags = flags
		r.locals.declare("this@"+c.name.text, r.self(id), true)
		r.kotlinPrimaryConstructor(c.name, n.Child("primary_constructor"))
		r.initializing(func() { r.kotlinBases(n.Child("delegation_specifiers")) })
		if n.Is("object_declaration") {
			r.declare(facts.KindVariable, word{text: "INSTANCE", offset: c.name.offset}, r.self(id))
		}
		readChildren(r, n.Child("class_body", "enum_class_body"))
	}
	made := r.instance(r.ref(r.class(c)))
	if n.Is("companion_object") && c.name.text != facts.Companion {
		r.declare(facts.KindVariable, word{text: facts.Companion, offset: c.name.offset}, made)
	}
	return made
}

// kotlinPrimaryConstructor declares the constructor in the head of a class, and the properties among its parameters.
func (r *treeReader) kotlinPrimaryConstructor(name word, n node) {
	if !n.Exists() {
		return
	}
	if r.kotlinParameters == nil {
		r.kotlinParameters = map[declID][]binding{}
	}
	class, list := r.parent, n.Child("class_parameters")
	r.function(function{kind: facts.KindConstructor, name: name, start: func() {
		r.kotlinSignature(nil, list)
		for _, p := range list.Children("class_parameter") {
			name := r.word(p.Child("identifier"))
			value, _ := r.locals.find(name.text)
			if p.Child("val", "var").Exists() {
				r.decl(r.declareIn(class, facts.KindFunction, name, value)).Flags = facts.Getter
			} else {
				r.kotlinParameters[class] = append(r.kotlinParameters[class], binding{name: name.text, value: value})
			}
		}
	}})
}

// kotlinBases reads those of the class that is being read.
func (r *treeReader) kotlinBases(list node) {
	var bases []expr
	for _, specifier := range partsOf(list) {
		base := partAt(specifier, -1)
		if base.Is("explicit_delegation") {
			r.kotlinCode(partAt(base, -1))
			base = base.First()
		}
		bases = append(bases, r.value(base))
	}
	r.decl(r.parent).Bases = r.list(bases)
}
