package chunk

import (
	"strings"
	"sync"

	kotlin "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/tokens"
)

func kotlinLanguages() []language {
	return []language{{
		name:       "kotlin",
		extensions: []string{".kt", ".kts"},
		parser: &grammarParser{
			grammar:          kotlin.Language,
			facts:            sync.OnceValue(extract.Kotlin),
			prepare:          simplifyKotlin,
			hidesAnnotations: true,
			elements: map[string]nodeRule{
				"function_declaration":  {kind: kindFunction, adjust: ownByReceiver},
				"secondary_constructor": {kind: kindMethod, names: ofType("constructor")},
				"anonymous_initializer": {kind: kindMethod, names: ofType("init")},
				"property_declaration": {
					kind: kindVariable, when: hasAccessor, names: kotlinVariables, adjust: ownByReceiver,
				},
				"class_declaration":  {kind: "class", adjust: kindByKeyword},
				"object_declaration": {kind: "object"},
				"companion_object":   {kind: "object", when: hasName},
				"enum_entry":         {kind: "object", when: hasClassBody, names: ofType("identifier")},
				"type_alias":         {kind: kindType, names: inField("type")},
				"import":             {kind: kindImport},
			},
			minor: map[string]nodeRule{
				"property_declaration": {kind: kindVariable, names: kotlinVariables, adjust: ownByReceiver},
				"class_parameter":      {kind: kindProperty, when: isKotlinProperty, names: ofType("identifier")},
				"companion_object":     {kind: "object", adjust: nameCompanion},
				"enum_entry":           {kind: kindConst, names: ofType("identifier")},
			},
			containers: []string{
				"class_body", "enum_class_body", "companion_object", "primary_constructor", "class_parameters",
			},
		},
	}}
}

func hasName(n node) bool {
	return n.Field("name").Exists()
}

// nameCompanion gives a companion the name that it has by default. Its members are used as those of its class.
func nameCompanion(e *element, _ node) {
	e.name = "Companion"
}

func hasClassBody(entry node) bool {
	return entry.Child("class_body").Exists()
}

func hasAccessor(property node) bool {
	return property.Child("getter", "setter").Exists()
}

func isKotlinProperty(parameter node) bool {
	return parameter.Child("val", "var").Exists()
}

func kotlinVariables(property node) []node {
	var names []node
	several := property.Child("multi_variable_declaration").Children("variable_declaration")
	for _, variable := range append(several, property.Children("variable_declaration")...) {
		names = append(names, variable.Child("identifier"))
	}
	return names
}

// kindByKeyword tells interfaces and enums from classes, which the grammar does not.
func kindByKeyword(e *element, class node) {
	switch {
	case class.Child("interface").Exists():
		e.kind = "interface"
	case class.Child("enum_class_body").Exists():
		e.kind = "enum"
	}
}

// ownByReceiver gives "fun List<T>?.pooled()" the owner List.
func ownByReceiver(e *element, declaration node) {
	first := declaration.Child("user_type", "nullable_type", "function_value_parameters", "variable_declaration")
	if first.Is("user_type", "nullable_type") {
		e.owner = strings.TrimRight(withoutTypeArguments(first.Text()), "?")
	}
}

// simplifyKotlin hides what makes the grammar lose whole classes. It takes "@Json annotation class Id" for an
// expression, it ends a class at a "constructor" on the line after its name, and it fails on code with a variable named
// "by" or "final". So annotations, the modifiers of types and the bodies of functions are hidden.
func simplifyKotlin(text string) string {
	syntax := tokens.Syntax{NestedComments: true, TripleQuotes: true, Interpolation: "${", Raw: tokens.RawKotlin}
	k := kotlinSimplifier{source: tokens.Source{Text: text, Syntax: syntax}, mask: mask(text)}
	k.simplify(k.source.All(), 0)
	return string(k.mask)
}

type kotlinSimplifier struct {
	source tokens.Source
	mask   mask
}

// simplify handles the top level of a file, or the body of a type.
func (k kotlinSimplifier) simplify(list tokens.List, nesting int) {
	inCode := false // The next braces are not those of a type or of an enum's entry.
	for i, t := range list {
		switch {
		case t.Is("class", "interface", "object") && !list.At(i-1).Is(":"):
			inCode = false
			k.hideModifiers(list[:i+1])
			k.joinConstructor(list.From(list.AfterAngles(i+2) - 1))
		case t.Is("fun", "val", "var", "init"):
			inCode = true
		case t.Is("@") && !list.Touches(i): // In "this@Cart" it starts a label.
			k.mask.blank(t.Start, list[min(afterAnnotation(list, i), len(list))-1].End)
		case t.Is("{") && !inCode && nesting < maxNesting:
			k.simplify(k.source.Inside(t), nesting+1)
			inCode = !list.At(i + 1).Is(",")
		default:
			k.mask.blankBraces(t)
		}
	}
}

// hideModifiers hides those that stand on the same line before the keyword with which a list ends.
func (k kotlinSimplifier) hideModifiers(list tokens.List) {
	for i := len(list) - 1; !list[i].StartsLine && extract.IsKotlinTypeModifier(list[i-1].Text); i-- {
		k.mask.blank(list[i-1].Start, list[i-1].End)
	}
}

// joinConstructor puts a primary constructor on the line of its class, whose name or type parameters end with the
// list's first token.
func (k kotlinSimplifier) joinConstructor(list tokens.List) {
	i := 1
	for list.At(i).Is("@") || extract.IsKotlinTypeModifier(list.At(i).Text) {
		i = max(afterAnnotation(list, i), i+1)
	}
	if !list.At(i).Is("constructor") {
		return
	}
	for offset := list[0].End; offset < list[i].Start; offset++ {
		k.mask[offset] = ' '
	}
}
