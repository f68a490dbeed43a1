package chunk

// Objective-C is read in two passes. Its tokens give the classes with their methods and properties. Those are then
// blanked, and the grammar of C++ reads the functions, types and variables that remain.

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/tokens"
)

func objectiveCLanguages() []language {
	plainC := cppParser()
	plainC.tokenFacts = sync.OnceValue(extract.ObjectiveC)
	return []language{{
		name:             "objective-c",
		aliases:          []string{"objc"},
		extensions:       []string{".m", ".mm"},
		sharedExtensions: map[string]lazyRegexp{".h": newLazyRegexp(`(?m)^(@interface|@protocol|#import)\b`)},
		parser:           objectiveCParser{plainC: plainC},
	}}
}

type objectiveCParser struct {
	plainC *grammarParser
}

func (p objectiveCParser) parse(ctx context.Context, f *file) []element {
	text := withoutConditionals(f.text, cSyntax())
	source := tokens.Source{Text: text, Syntax: cSyntax()}
	r := objectiveCReader{scope: tokenScope{file: f, source: source, lineBefore: -1}, rest: mask(text)}
	r.read(source.All())

	// Each of these has a replacement of the same length that C can read.
	asC := strings.NewReplacer("^", "*", "#import ", "#include", `@"`, ` "`,
		"_Nullable", "         ", "_Nonnull", "        ")
	rest := asC.Replace(string(r.rest))
	return withGuests(r.found, p.plainC.parsePrepared(ctx, f, withoutMacros(rest)))
}

// objectiveCReader goes through the tokens of a file once.
type objectiveCReader struct {
	scope tokenScope
	rest  mask // This is the text without what has been read.
	found []element
	// inClass says that the last element found is a class or a protocol whose @end has not come yet.
	inClass bool
}

func (r *objectiveCReader) read(list tokens.List) {
	for i := 0; i < len(list); {
		length := r.readStatement(list[i:], list.At(i-1))
		if length > 0 {
			length = min(length, len(list)-i)
			r.rest.blank(list[i].Start, list[i+length-1].End)
		}
		i += max(length, 1)
		r.scope.lineBefore = r.scope.file.lineAt(list[i-1].End - 1)
	}
}

// readStatement returns the number of tokens that it has read, which is 0 if they start with plain C.
func (r *objectiveCReader) readStatement(rest tokens.List, before tokens.Token) int {
	isMethodSign := rest[0].Is("-", "+") && (rest.At(1).Is("(") || rest[0].StartsLine) && !before.Is("=", ",")
	switch {
	case rest[0].Is("@") && rest.At(1).Kind == tokens.Word:
		return r.readDirective(rest)
	case isMethodSign && r.inClass:
		return r.readMethod(rest)
	case rest[0].Is("typedef") && isEnumMacro(rest.At(1)) && rest.At(3).Is("{"):
		return r.readEnum(rest)
	default:
		return 0
	}
}

func (r *objectiveCReader) readDirective(rest tokens.List) int {
	switch rest[1].Text {
	case "interface", "implementation", "protocol":
		if rest.At(3).Is(";", ",") {
			return len(rest.Through(";")) // It only mentions a protocol.
		}
		return r.readClassHead(rest)
	case "end":
		if r.inClass {
			_, r.found[len(r.found)-1].to = r.scope.file.linesOf(rest[0].Start, rest[1].End)
		}
		r.inClass = false
		return 2
	case "property":
		statement := rest.Through(";")
		r.add(r.variables(kindProperty, statement, statement.From(afterArguments(statement, 1)))...)
		return len(statement)
	case "class", "synthesize", "dynamic", "import", "compatibility_alias":
		return len(rest.Through(";"))
	default:
		return 2
	}
}

// readClassHead reads "@interface Cart<T> (Totals) : Box <Weighed> {…}", of which only the first name is required.
func (r *objectiveCReader) readClassHead(rest tokens.List) int {
	length := rest.AfterAngles(3)
	if rest.At(length).Is("(") {
		length++
	}
	if rest.At(length).Is(":") {
		length += 2
	}
	length = min(rest.AfterAngles(rest.AfterAngles(length)), len(rest))
	kinds := map[string]string{"interface": "interface", "implementation": "class", "protocol": "protocol"}
	class := r.scope.element(kinds[rest[1].Text], rest[:length], rest.At(2))
	r.found = append(r.found, class)
	r.inClass = true
	if !rest.At(length).Is("{") {
		return length
	}
	r.scope.lineBefore = r.scope.file.lineAt(rest[length].Start)
	for fields := r.scope.source.Inside(rest[length]); len(fields) > 0; {
		field := fields.Through(";")
		r.add(r.variables(kindField, field, field)...)
		r.scope.lineBefore = r.scope.file.lineAt(field.Last().End - 1)
		fields = fields[len(field):]
	}
	return length + 1
}

// variables returns the names in "NSString *a, *b DEPRECATED;" or in "void (^done)(BOOL);".
func (r *objectiveCReader) variables(kind string, statement, declaration tokens.List) []element {
	var names []tokens.Token
	for _, part := range declaration.SplitAtCommas() {
		names = append(names, r.variableName(withoutAngles(part)))
	}
	return shared(r.scope.values(kind, statement, names))
}

func (r *objectiveCReader) variableName(declarator tokens.List) tokens.Token {
	var name tokens.Token
	for i, t := range declarator[:declarator.Index(":")] {
		inner := r.scope.source.Inside(t)
		if t.Is("(") && inner.At(0).Is("^", "*") {
			return inner.Last()
		}
		isAttribute := isMacroName(t) && (strings.Contains(t.Text, "_") || declarator.At(i+1).Is("("))
		if t.Kind == tokens.Word && !isAttribute {
			name = t
		}
	}
	return name
}

// readMethod names "- (void)add:(Item *)item count:(int)n" add, and puts the whole of add:count: into its symbol.
func (r *objectiveCReader) readMethod(rest tokens.List) int {
	length := len(rest.Through(";", "{"))
	if rest[length-1].Is(";") && rest.At(length).Is("{") {
		length++
	}
	statement := rest[:length]
	selector := statement.From(afterArguments(statement, 0))
	e := r.scope.element(kindMethod, statement, selector.At(0))
	for i, t := range selector {
		if t.Is(":") {
			e.title += selector.At(i-1).Text + ":"
		}
	}
	if !statement.Last().Is("{") {
		e.kind = kindPrototype
		e.shares = true
	}
	r.add(e)
	return length
}

func isEnumMacro(t tokens.Token) bool {
	return strings.HasSuffix(t.Text, "_ENUM") || strings.HasSuffix(t.Text, "_OPTIONS")
}

// readEnum reads "typedef NS_ENUM(NSInteger, Size) {…};".
func (r *objectiveCReader) readEnum(rest tokens.List) int {
	statement := rest.Through(";")
	e := r.scope.element(kindType, statement, r.scope.source.Inside(rest[2]).Last())
	e.isGuest = true
	e.members = r.scope.inside(e, rest[3].Start).enumCases(r.scope.source.Inside(rest[3]))
	r.add(e)
	return len(statement)
}

// add puts elements into the class that is open, or else at the top level.
func (r *objectiveCReader) add(elements ...element) {
	if !r.inClass {
		r.found = append(r.found, elements...)
		return
	}
	class := &r.found[len(r.found)-1]
	for _, e := range elements {
		class.members = append(class.members, e)
		class.to = max(class.to, e.to)
	}
}

// withGuests merges the elements of plain C with the others. One that stands inside a class becomes its guest.
func withGuests(classes, plain []element) []element {
	byStart := func(a, b element) int { return cmp.Compare(a.from, b.from) }
	all := slices.Concat(classes, plain)
	slices.SortStableFunc(all, byStart)
	var merged []element
	for _, e := range all {
		last := len(merged) - 1
		if last < 0 || !isType(merged[last].kind) || e.to > merged[last].to {
			merged = append(merged, e)
			continue
		}
		e.isGuest = true
		merged[last].members = append(merged[last].members, e)
	}
	for _, e := range merged {
		slices.SortStableFunc(e.members, byStart)
	}
	return merged
}
