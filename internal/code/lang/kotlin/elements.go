package kotlin

import (
	"strings"

	grammar "github.com/tree-sitter-grammars/tree-sitter-kotlin/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

func parser() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar:          grammar.Language,
		Facts:            factRules,
		Prepare:          simplified,
		HidesAnnotations: true,
		Elements: map[string]element.NodeRule{
			"function_declaration":  {Kind: element.Function, Adjust: ownByReceiver},
			"secondary_constructor": {Kind: element.Method, Names: element.OfType("constructor")},
			"anonymous_initializer": {Kind: element.Method, Names: element.OfType("init"), DeclaredAt: className},
			"property_declaration": {
				Kind: element.Variable, When: hasAccessor, Names: variableNames, Adjust: ownByReceiver,
			},
			"class_declaration":  {Kind: "class", Adjust: kindByKeyword},
			"object_declaration": {Kind: "object"},
			"companion_object":   {Kind: "object", When: hasName},
			"enum_entry":         {Kind: "object", When: hasClassBody, Names: element.OfType("identifier")},
			"type_alias":         {Kind: element.Type, Names: element.InField("type")},
			"import":             {Kind: element.Import},
		},
		Minor: map[string]element.NodeRule{
			"property_declaration": {Kind: element.Variable, Names: variableNames, Adjust: ownByReceiver},
			"class_parameter":      {Kind: element.Property, When: isProperty, Names: parameterName},
			"companion_object":     {Kind: "object", Adjust: nameCompanion, DeclaredAt: companionKeyword},
			"enum_entry":           {Kind: element.Const, Names: element.OfType("identifier")},
		},
		InnerTokens: inner,
		Syntax:      tokenSyntax(),
		Containers: []string{
			"class_body", "enum_class_body", "companion_object", "primary_constructor", "class_parameters",
		},
	}
}

func hasName(n node) bool {
	return n.Field("name").Exists()
}

// nameCompanion gives a companion the name that it has by default. Its members are used as those of its class.
func nameCompanion(e *element.Element, _ node) {
	e.Name = "Companion"
}

func companionKeyword(companion node) node {
	return companion.Child("companion")
}

// className serves for an init block, which runs when its class is constructed.
func className(initializer node) node {
	return initializer.Parent().Parent().Field("name")
}

func hasClassBody(entry node) bool {
	return entry.Child("class_body").Exists()
}

func hasAccessor(property node) bool {
	return property.Child("getter", "setter").Exists()
}

func isProperty(parameter node) bool {
	return parameter.Child("val", "var").Exists()
}

// parameterName leaves out a default value that is a name too.
func parameterName(parameter node) []node {
	return []node{parameter.Child("identifier")}
}

func variableNames(property node) []node {
	var names []node
	several := property.Child("multi_variable_declaration").Children("variable_declaration")
	for _, variable := range append(several, property.Children("variable_declaration")...) {
		names = append(names, variable.Child("identifier"))
	}
	return names
}

// kindByKeyword tells interfaces and enums from classes, which the grammar does not.
func kindByKeyword(e *element.Element, class node) {
	switch {
	case class.Child("interface").Exists():
		e.Kind = "interface"
	case class.Child("enum_class_body").Exists():
		e.Kind = "enum"
	}
}

// ownByReceiver gives "fun List<T>?.pooled()" the owner List.
func ownByReceiver(e *element.Element, declaration node) {
	first := declaration.Child("user_type", "nullable_type", "function_value_parameters", "variable_declaration")
	if first.Is("user_type", "nullable_type") {
		e.Owner = strings.TrimRight(element.WithoutTypeArguments(first.Text()), "?")
	}
}

// inner finds a function or a class inside code, and the blocks of Kotest.
func inner(s element.Scope, rest tokens.List) (element.Element, int) {
	i := rest.AfterAnnotations()
	for isTypeModifier(rest.At(i).Text) || rest.At(i).Is("override", "suspend", "tailrec", "operator", "infix") {
		i++
	}
	if !rest.At(i).Is("fun", "class") {
		return s.Titled(element.TitledKind(rest[0].Text), rest)
	}
	statement := rest[:statementLength(s, rest, i)]
	kind, name := "class", statement.At(i+1)
	if rest[i].Is("fun") {
		head := statement[i+1:].WithoutAngles()
		kind, name = element.Function, head.At(head.Index("(")-1)
	}
	if !name.IsWord() || statement.At(i+1).Is("interface") {
		return element.Element{}, 0
	}
	return s.Element(kind, statement, name), len(statement)
}

// statementLength ends a declaration, whose keyword has the given index, before a line that is indented no more deeply.
func statementLength(s element.Scope, rest tokens.List, keyword int) int {
	indent := s.File.Indent(s.File.LineAt(rest[keyword].Start))
	for i := keyword + 1; i < len(rest); i++ {
		if rest[i].Is(";") || rest[i].StartsLine && !rest[i].Is("{") && s.Column(rest[i]) <= indent {
			return i
		}
	}
	return len(rest)
}
