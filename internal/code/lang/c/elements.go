package c

import (
	"context"
	"maps"
	"strings"

	cgrammar "github.com/tree-sitter/tree-sitter-c/bindings/go"
	cppgrammar "github.com/tree-sitter/tree-sitter-cpp/bindings/go"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/tokens"
)

// parser reads C or C++.
type parser struct {
	grammar *element.GrammarParser
	facts   lexical.RulesFor
}

func (p parser) Parse(ctx context.Context, f *element.File) []element.Element {
	source := withoutConditionals(f)
	return p.parsePlain(ctx, f, source, source.Text)
}

// parsePlain finds the elements in the plain C or C++ of a file, and the facts in all of its source.
func (p parser) parsePlain(ctx context.Context, f *element.File, source tokens.Source, plain string) []element.Element {
	masked := withoutMacros(plain)
	if f.Facts != nil {
		lexical.Read(f.Facts, f.Code(), source, masked, p.facts)
	}
	return p.grammar.ParsePrepared(ctx, f, masked)
}

func withoutConditionals(f *element.File) tokens.Source {
	return tokens.Source{Text: element.WithoutConditionals(f.Text, tokenSyntax()), Syntax: tokenSyntax()}
}

func cGrammar() *element.GrammarParser {
	return &element.GrammarParser{
		Grammar: cgrammar.Language,
		Elements: map[string]element.NodeRule{
			"function_definition":  {Kind: element.Function, Adjust: nameAfterArguments},
			"struct_specifier":     {Kind: "struct", When: element.HasBody, Adjust: markInTypedef},
			"union_specifier":      {Kind: element.Type, When: element.HasBody, Adjust: markInTypedef},
			"enum_specifier":       {Kind: element.Type, When: element.HasBody, Adjust: markInTypedef},
			"type_definition":      {Kind: element.Type, Names: element.InField("declarator")},
			"preproc_function_def": {Kind: "macro"},
			"preproc_include":      {Kind: element.Import},
		},
		Minor: map[string]element.NodeRule{
			"declaration":       {Kind: element.Variable, Names: element.InField("declarator"), Adjust: markPrototype},
			"field_declaration": {Kind: element.Field, Names: element.InField("declarator"), Adjust: markPrototype},
			"enumerator":        {Kind: element.Const},
			"preproc_def":       {Kind: "macro"},
		},
		Containers: []string{
			"declaration", "field_declaration", "declaration_list", "field_declaration_list", "enumerator_list",
			"linkage_specification",
		},
		NameFields: []string{"declarator"},
		NameWrappers: map[string]string{
			"parenthesized_declarator": element.FirstChild, "attributed_declarator": element.FirstChild,
		},
	}
}

// cppGrammar returns the rules of C with what C++ adds.
func cppGrammar() *element.GrammarParser {
	p := cGrammar()
	p.Grammar = cppgrammar.Language
	maps.Copy(p.Elements, map[string]element.NodeRule{
		"class_specifier":      {Kind: "class", When: element.HasBody},
		"namespace_definition": {Kind: element.Namespace},
		"alias_declaration":    {Kind: element.Type},
		"concept_definition":   {Kind: element.Type},
	})
	p.Annotations = []string{"template_parameter_list"}
	p.Containers = append(p.Containers, "template_declaration", "friend_declaration")
	p.NameWrappers["reference_declarator"] = element.FirstChild
	p.SplitName = splitName
	p.InnerTokens, p.Syntax = inner, tokenSyntax()
	return p
}

// markInTypedef keeps "typedef struct pool_s {…} pool_t" from giving the struct the symbol pool_t.pool_s.
func markInTypedef(e *element.Element, specifier node) {
	e.IsGuest = e.Name != "" && specifier.Parent().Is("type_definition")
}

// markPrototype tells "int *open(void);" from "int (*open)(void);", which is a variable.
func markPrototype(e *element.Element, declaration node) {
	declarator := declaration.Field("declarator")
	for declarator.Is("pointer_declarator", "reference_declarator") {
		declarator = declarator.Child("function_declarator", "pointer_declarator", "reference_declarator")
	}
	isFunction := declarator.Is("function_declarator", "operator_cast")
	if isFunction && !declarator.Field("declarator").Is("parenthesized_declarator") {
		e.Kind = element.Prototype
	}
}

// splitName is SplitOwner for a language in which "Cart::operator<" and "operator std::string() const" are names.
func splitName(qualified string) (owner, name string) {
	found := qualifiedOperator().FindStringSubmatch(qualified)
	if found == nil {
		return element.SplitOwner(qualified)
	}
	operator := found[2]
	if !strings.HasPrefix(operator, "(") {
		operator, _, _ = strings.Cut(operator, "(")
	}
	owner, _ = element.SplitOwner(found[1] + "operator")
	return owner, element.OperatorName(operator)
}

//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var qualifiedOperator = element.NewLazyRegexp(`(?s)^(.*?::\s*)??operator\b\s*(.+)`)

// inner finds a class inside a function, and its methods.
func inner(s element.Scope, rest phrase) (element.Element, int) {
	const longestHead = 40 // Without a limit, each line of a long table would look at all those after it.
	statement := rest.UpTo(longestHead).Through(";", "{")
	parameters := statement.Index("(")
	inCode := s.ParentKind == element.Function || s.ParentKind == element.Method || s.IsInner
	if !inCode || !statement.Last().Is("{") || statement.Has("~") {
		return element.Element{}, 0
	}
	switch {
	case rest[0].Is("class", "struct") && rest.At(1).IsWord() && rest.At(2).Is("{", ":", "final"):
		return s.Element(rest[0].Text, statement, rest[1]), len(statement)
	case element.IsType(s.ParentKind) && parameters < len(statement) && statement.At(parameters-1).IsWord():
		return s.Element(element.Function, statement, statement[parameters-1]), len(statement)
	}
	return element.Element{}, 0
}
