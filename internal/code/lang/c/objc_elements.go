package c

// Objective-C is read in two passes. Its tokens give the classes with their methods and properties. Those are then
// blanked, and the grammar of C++ reads the functions, types and variables that remain.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/tokens"
)

type objcParser struct {
	plainC parser
}

func (p objcParser) Parse(ctx context.Context, f *element.File) []element.Element {
	source := withoutConditionals(f)
	r := objcFinder{scope: element.Scope{File: f, Source: source, LineBefore: -1}, rest: element.Mask(source.Text)}
	r.read(source.All())

	// Each of these has a replacement of the same length that C can read.
	asC := strings.NewReplacer("^", "*", "#import ", "#include", `@"`, ` "`,
		"_Nullable", "         ", "_Nonnull", "        ")
	rest := asC.Replace(string(r.rest))
	return withGuests(r.found, p.plainC.parsePlain(ctx, f, source, rest))
}

// objcFinder goes through the tokens of a file once.
type objcFinder struct {
	scope element.Scope
	rest  element.Mask // This is the text without what has been read.
	found []element.Element
	// inClass says that the last element found is a class or a protocol whose @end has not come yet.
	inClass bool
}

func (r *objcFinder) read(list phrase) {
	for i := 0; i < len(list); {
		length := r.readStatement(list[i:], list.At(i-1))
		if length > 0 {
			length = min(length, len(list)-i)
			r.rest.Blank(list[i].Start, list[i+length-1].End)
		}
		i += max(length, 1)
		r.scope.LineBefore = r.scope.File.LineAt(list[i-1].End - 1)
	}
}

// readStatement returns the number of tokens that it has read, which is 0 if they start with plain C.
func (r *objcFinder) readStatement(rest phrase, before tokens.Token) int {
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

func (r *objcFinder) readDirective(rest phrase) int {
	switch rest[1].Text {
	case "interface", "implementation", "protocol":
		if rest.At(3).Is(";", ",") {
			return len(rest.Through(";")) // It only mentions a protocol.
		}
		return r.readClassHead(rest)
	case "end":
		if r.inClass {
			_, r.found[len(r.found)-1].To = r.scope.File.LinesOf(rest[0].Start, rest[1].End)
		}
		r.inClass = false
		return 2
	case "property":
		statement := rest.Through(";")
		r.add(r.variables(element.Property, statement, statement.From(statement.AfterArguments(1)))...)
		return len(statement)
	case "class", "synthesize", "dynamic", "import", "compatibility_alias":
		return len(rest.Through(";"))
	default:
		return 2
	}
}

// readClassHead reads "@interface Cart<T> (Totals) : Box <Weighed> {…}", of which only the first name is required.
func (r *objcFinder) readClassHead(rest phrase) int {
	length := rest.AfterAngles(3)
	if rest.At(length).Is("(") {
		length++
	}
	if rest.At(length).Is(":") {
		length += 2
	}
	length = min(rest.AfterAngles(rest.AfterAngles(length)), len(rest))
	kinds := map[string]string{"interface": "interface", "implementation": "class", "protocol": "protocol"}
	class := r.scope.Element(kinds[rest[1].Text], rest[:length], rest.At(2))
	r.found = append(r.found, class)
	r.inClass = true
	if !rest.At(length).Is("{") {
		return length
	}
	r.scope.LineBefore = r.scope.File.LineAt(rest[length].Start)
	for fields := r.scope.Source.Inside(rest[length]); len(fields) > 0; {
		field := fields.Through(";")
		r.add(r.variables(element.Field, field, field)...)
		r.scope.LineBefore = r.scope.File.LineAt(field.Last().End - 1)
		fields = fields[len(field):]
	}
	return length + 1
}

// variables returns the names in "NSString *a, *b DEPRECATED;" or in "void (^done)(BOOL);".
func (r *objcFinder) variables(kind string, statement, declaration phrase) []element.Element {
	var names []tokens.Token
	for _, part := range declaration.SplitAtCommas() {
		names = append(names, r.variableName(part.WithoutAngles()))
	}
	return element.Shared(r.scope.Values(kind, statement, names))
}

func (r *objcFinder) variableName(declarator phrase) tokens.Token {
	var name tokens.Token
	for i, t := range declarator[:declarator.Index(":")] {
		inner := r.scope.Source.Inside(t)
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
func (r *objcFinder) readMethod(rest phrase) int {
	length := len(rest.Through(";", "{"))
	if rest[length-1].Is(";") && rest.At(length).Is("{") {
		length++
	}
	statement := rest[:length]
	selector := statement.From(statement.AfterArguments(0))
	e := r.scope.Element(element.Method, statement, selector.At(0))
	for i, t := range selector {
		if t.Is(":") {
			e.Title += selector.At(i-1).Text + ":"
		}
	}
	if !statement.Last().Is("{") {
		e.Kind = element.Prototype
		e.Shares = true
	}
	r.add(e)
	return length
}

func isEnumMacro(t tokens.Token) bool {
	return strings.HasSuffix(t.Text, "_ENUM") || strings.HasSuffix(t.Text, "_OPTIONS")
}

// readEnum reads "typedef NS_ENUM(NSInteger, Size) {…};".
func (r *objcFinder) readEnum(rest phrase) int {
	statement := rest.Through(";")
	e := r.scope.Element(element.Type, statement, r.scope.Source.Inside(rest[2]).Last())
	e.IsGuest = true
	e.Members = r.scope.Inside(e, rest[3].Start).EnumCases(r.scope.Source.Inside(rest[3]))
	r.add(e)
	return len(statement)
}

// add puts elements into the class that is open, or else at the top level.
func (r *objcFinder) add(elements ...element.Element) {
	if !r.inClass {
		r.found = append(r.found, elements...)
		return
	}
	class := &r.found[len(r.found)-1]
	for _, e := range elements {
		class.Members = append(class.Members, e)
		class.To = max(class.To, e.To)
	}
}

// withGuests merges the elements of plain C with the others. One that stands inside a class becomes its guest.
func withGuests(classes, plain []element.Element) []element.Element {
	byStart := func(a, b element.Element) int { return cmp.Compare(a.From, b.From) }
	all := slices.Concat(classes, plain)
	slices.SortStableFunc(all, byStart)
	var merged []element.Element
	for _, e := range all {
		last := len(merged) - 1
		if last < 0 || !element.IsType(merged[last].Kind) || e.To > merged[last].To {
			merged = append(merged, e)
			continue
		}
		e.IsGuest = true
		merged[last].Members = append(merged[last].Members, e)
	}
	for _, e := range merged {
		slices.SortStableFunc(e.Members, byStart)
	}
	return merged
}
