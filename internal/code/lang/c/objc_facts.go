package c

// This file reads Objective-C. An @interface declares a class, and an @implementation or a category extends it. A
// method has the first word of its selector as its name, and the other words are the labels of its parameters.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/extract/lexical"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func objcRules(shared *lexical.Reader) *lexical.Rules {
	r := &reader{Reader: shared}
	rules := r.commonRules()
	rules.Keywords = cKeywords + "super in nil YES NO nullable nonnull oneway IBOutlet"
	rules.Self, rules.HasLabels = "self", true
	rules.File, rules.Statement = r.objcFile, r.objcStatement
	rules.Operand, rules.OfType = r.objcOperand, r.objcType
	return rules
}

// objcFile reads the classes of a file, and hands the plain C between and inside them to its reader.
func (r *reader) objcFile(list phrase) {
	masked := r.Masked
	var class facts.DeclID
	plainStart := 0
	for i := 0; i < len(list); {
		rest := list[i:]
		isDirective := rest[0].Is("@") && rest.At(1).IsWord()
		isMethod := class != 0 && rest[0].Is("-", "+") && rest.At(1).Is("(") && !list.At(i-1).Is("=", ",")
		isEnum := rest[0].Is("typedef") && looksLikeMacro(rest.At(1)) && rest.At(2).Is("(") && rest.At(3).Is("{")
		if !isDirective && !isMethod && !isEnum {
			i++
			continue
		}
		r.Declarations(list[plainStart:i])
		r.Masked = "" // All of this is masked.
		i += r.objcDeclaration(rest, &class)
		r.Masked, plainStart = masked, i
	}
	r.Declarations(list.From(plainStart))
}

// objcDeclaration reads something that C does not have, and keeps track of the class that is open.
func (r *reader) objcDeclaration(rest phrase, class *facts.DeclID) (length int) {
	keyword := rest[1]
	switch {
	case rest[0].Is("typedef"):
		r.Take(keyword)
		r.OfType(r.Within(rest[2]).UpTo(1))
		r.Declare(facts.KindType, r.Take(r.Within(rest[2]).Last()), unknown)
		r.enumerators(rest[3])
		return 4
	case !rest[0].Is("@"):
		r.AsMember(*class, func() { length = r.objcMethod(rest) })
		return length
	}
	r.Take(keyword)
	switch {
	case keyword.Is("interface", "implementation", "protocol") && !rest.At(3).Is(";", ","):
		*class, length = r.objcClass(rest)
		return length
	case keyword.Is("end"):
		*class = 0
		return 2
	case keyword.Is("optional", "required"):
		return 2
	}
	statement := rest[:rest.Index(";")].From(2)
	r.AsMember(*class, func() {
		if keyword.Is("property") {
			r.objcProperty(statement)
		} else {
			r.Expression(statement)
		}
	})
	return len(statement) + 2
}

// objcClass reads "@interface Cart<T> (Totals) : Box <Weighed> {…}", of which only the first name is required.
func (r *reader) objcClass(rest phrase) (id facts.DeclID, length int) {
	name := rest.At(2)
	var parameters, bases phrase
	length = 3
	if end := rest.AfterAngles(3); end > 3 && rest.At(end).Is("(", ":") {
		parameters, length = rest[4:end-1], end
	}
	switch {
	case rest.At(length).Is("("), rest[1].Is("implementation"):
		extended, _ := r.NamedType(phrase{name})
		id = r.Declare(facts.KindExtension, extract.Word{Offset: name.Start}, extended)
	case rest[1].Is("protocol"):
		id = r.Declare(facts.KindInterface, r.Take(name), unknown)
	default:
		id = r.Declare(facts.KindType, r.Take(name), unknown)
	}
	if rest.At(length).Is("(") {
		r.TakeAll(r.Within(rest[length]))
		length++
	}
	headStart := length
	if rest.At(length).Is(":") {
		length += 2
	}
	length = rest.AfterAngles(rest.AfterAngles(length))
	bases = rest.UpTo(length).From(headStart)
	r.objcBases(id, parameters, bases)
	if rest.At(length).Is("{") {
		r.AsMember(id, func() { r.Declarations(r.Within(rest[length])) })
		length++
	}
	return id, length
}

func (r *reader) objcBases(id facts.DeclID, parameters, bases phrase) {
	for _, parameter := range parameters.SplitAtCommas() {
		name, _ := parameter.Cut(":")
		r.DeclareIn(id, facts.KindTypeParam, r.Take(name.Last()), unknown)
	}
	var values []expr
	for _, t := range bases {
		if base, length := r.NamedType(phrase{t}); length > 0 {
			values = append(values, base)
		}
	}
	r.Decl(id).Bases = r.List(values)
}

// objcProperty declares a property, and its variable as another name for it.
func (r *reader) objcProperty(statement phrase) {
	if statement.At(0).Is("(") {
		r.TakeAll(r.Within(statement[0]))
		statement = statement[1:]
	}
	statement = r.withoutAttributes(statement)
	first := len(r.File.Decls)
	r.variables(statement, r.OfType(r.declarator(statement).specifiers))
	for i, declared := range r.File.Decls[first:] {
		if declared.Kind == facts.KindVariable {
			variable := extract.Word{Text: "_" + r.File.Names[declared.Name], Offset: statement[0].Start}
			r.Declare(facts.KindAlias, variable, r.Ref(facts.DeclID(first+i)))
		}
	}
}

// withoutAttributes reads the macros at the end of a declaration, and returns the rest.
func (r *reader) withoutAttributes(statement phrase) phrase {
	for i := 2; i < len(statement); i++ {
		isAttribute := looksLikeMacro(statement[i]) || statement[i].Is("__attribute__", "__deprecated")
		if isAttribute && !statement[i-1].Is("*") {
			r.Expression(statement[i:])
			return statement[:i]
		}
	}
	return statement
}

func (r *reader) objcMethod(rest phrase) int {
	length := rest.Index(";", "{")
	head := rest[:length].From(2)
	if rest.At(length).Is(";") && rest.At(length+1).Is("{") {
		length++
	}
	f := lexical.Function{Kind: facts.KindFunction, Name: r.Take(head.At(0)), Result: r.ReadingType(r.Within(rest[1]))}
	end := 1
	for i, t := range head {
		if !t.Is(":") {
			continue
		}
		p := lexical.Parameter{Name: head.At(i + 1)}
		if p.Name.Is("(") {
			p.Name, p.Value = head.At(i+2), r.ReadingType(r.Within(p.Name))
		}
		if i > 1 {
			p.Label = r.Take(head[i-1]).Text
		}
		f.Parameters, end = append(f.Parameters, p), i+3
	}
	r.Expression(head.From(end))
	if head.Has("...") {
		f.Parameters = append(f.Parameters, lexical.Parameter{IsVariadic: true})
	}
	if len(f.Parameters) == 0 {
		f.Flags = facts.Getter
	}
	if body := rest.At(length); body.Is("{") {
		f.Body = func() { r.Statements(r.Within(body)) }
	}
	r.Function(f)
	return length + 1
}

func (r *reader) objcStatement(rest phrase) int {
	if !rest[0].Is("@") || !rest.At(1).Is("try", "catch", "finally", "synchronized", "autoreleasepool", "throw") {
		return r.statement(rest)
	}
	r.Take(rest[1])
	if rest.At(2).Is("(") && rest.At(3).Is("{") {
		return 1 + r.Controlled(rest[1:], r.simple)
	}
	return 2
}

func (r *reader) objcType(written phrase) expr {
	angle := written.Index("<")
	switch base := written.At(angle - 1); {
	case written.Has("instancetype"):
		r.TakeAll(written)
		return r.Builtin("Self")
	case angle == len(written), base.Is("NSArray", "NSMutableArray", "NSSet", "NSDictionary", "NSMutableDictionary"):
		return r.writtenType(written)
	}
	// The value has a class and some protocols.
	var values []expr
	for _, t := range written {
		if r.IsName(t) && !isQualifier(t) && !t.Is("id") {
			value, _ := r.NamedType(phrase{t})
			values = append(values, value)
		} else {
			r.Take(t)
		}
	}
	if written.Has("(") {
		return unknown
	}
	return r.Either(values...)
}

func (r *reader) objcOperand(rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("["):
		if list := r.Within(first); selectorStart(list) < len(list) {
			return r.objcMessage(list), 1
		}
	case first.Is("@") && second.Is("selector") && rest.At(2).Is("("):
		r.Take(second)
		r.objcSend(unknown, r.Within(rest[2]))
		return unknown, 3
	case first.Is("@") && second.Kind == tokens.Group:
		r.Listed(r.Within(second))
		return unknown, 2
	case first.Is("^"):
		const longestHead = 8
		head := rest[:rest.UpTo(longestHead).Index("{", ";", ",", ":")]
		if body := rest.At(len(head)); body.Is("{") {
			r.OfType(head[1:head.Index("(")])
			r.Lambda(first, r.parameters(head.At(head.Index("("))), func() { r.Block(body) })
			return unknown, len(head) + 1
		}
	}
	return r.ownOperand(rest)
}

// selectorStart returns the index of the first word of a message's selector, or the length if this is no message.
func selectorStart(list phrase) int {
	for i := 1; i < len(list); i++ {
		if list[i].IsWord() && list[i-1].Kind != tokens.Mark && (i == len(list)-1 || list[i+1].Is(":")) {
			return i
		}
	}
	return len(list)
}

func (r *reader) objcMessage(list phrase) expr {
	start := selectorStart(list)
	// A class gets the messages of its subclasses too, so it is treated like one of its instances.
	if start == 1 && list[0].StartsWithCapital() && !r.IsLocal(list[0]) && list[0].Text[0] != '_' {
		class, _ := r.NamedType(list[:1])
		return r.objcSend(class, list[1:])
	}
	return r.objcSend(r.Expression(list[:start]), list[start:])
}

// objcSend reads a selector with any arguments in it, and returns the result.
func (r *reader) objcSend(receiver expr, selector phrase) expr {
	if !selector.At(0).IsWord() {
		return unknown
	}
	c := lexical.Chain{Value: receiver}
	r.Selecting(&c, selector[0])
	method := c.Value
	passed := r.objcArguments(selector)
	r.Calling(&c, passed)
	switch name := selector[0]; {
	case name.Is("alloc", "new", "class", "init"), strings.HasPrefix(name.Text, "initWith"):
		return r.withoutSuper(receiver)
	case len(passed.Values) == 0:
		return method // It is a property, or a method that acts like one.
	default:
		return c.Value
	}
}

// withoutSuper returns a value, or the receiver in place of "super".
func (r *reader) withoutSuper(value expr) expr {
	if e := r.File.Exprs[value]; e.Op == facts.OpSuper {
		return r.Self(facts.DeclID(e.N))
	}
	return value
}

func (r *reader) objcArguments(selector phrase) extract.Arguments {
	var passed extract.Arguments
	label, conditions, start := "", 0, 2
	for i := start; i <= len(selector); i++ {
		isKeyword := selector.At(i).IsWord() && selector.At(i+1).Is(":") && conditions == 0
		switch {
		case isKeyword || i == len(selector):
			r.Listed(selector[min(start, i):i])
			passed.Values = append(passed.Values, r.Labelled(label, unknown))
			label, start = r.Take(selector.At(i)).Text, i+2
		case selector[i].Is("?"):
			conditions++
		case selector[i].Is(":") && conditions > 0:
			conditions--
		}
	}
	return passed
}
