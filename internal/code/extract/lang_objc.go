package extract

// This file reads Objective-C. An @interface declares a class, and an @implementation or a category extends it. A
// method has the first word of its selector as its name, and the other words are the labels of its parameters.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

// ObjectiveC returns the rules of Objective-C.
func ObjectiveC() *TokenRules {
	rules := C()
	rules.keywords = wordSet(cKeywords + "super in nil YES NO nullable nonnull oneway IBOutlet")
	rules.self, rules.hasLabels = "self", true
	rules.file, rules.statement, rules.operand, rules.typeOf = objcFile, objcStatement, objcOperand, objcType
	return rules
}

// objcFile reads the classes of a file, and hands the plain C between and inside them to its reader.
func objcFile(r *tokenReader, list phrase) {
	masked := r.masked
	var class declID
	plainStart := 0
	for i := 0; i < len(list); {
		rest := list[i:]
		isDirective := rest[0].Is("@") && isWord(rest.At(1))
		isMethod := class != 0 && rest[0].Is("-", "+") && rest.At(1).Is("(") && !list.At(i-1).Is("=", ",")
		isEnum := rest[0].Is("typedef") && looksLikeMacro(rest.At(1)) && rest.At(2).Is("(") && rest.At(3).Is("{")
		if !isDirective && !isMethod && !isEnum {
			i++
			continue
		}
		r.declarations(list[plainStart:i])
		r.masked = "" // All of this is masked.
		i += r.objcDeclaration(rest, &class)
		r.masked, plainStart = masked, i
	}
	r.declarations(list.From(plainStart))
}

// objcDeclaration reads something that C does not have, and keeps track of the class that is open.
func (r *tokenReader) objcDeclaration(rest phrase, class *declID) (length int) {
	keyword := rest[1]
	switch {
	case rest[0].Is("typedef"):
		r.take(keyword)
		r.typeOf(r.within(rest[2]).UpTo(1))
		r.declare(facts.KindType, r.take(r.within(rest[2]).Last()), unknown)
		r.cEnumerators(rest[3])
		return 4
	case !rest[0].Is("@"):
		r.asMember(*class, func() { length = r.objcMethod(rest) })
		return length
	}
	r.take(keyword)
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
	r.asMember(*class, func() {
		if keyword.Is("property") {
			r.objcProperty(statement)
		} else {
			r.expression(statement)
		}
	})
	return len(statement) + 2
}

// objcClass reads "@interface Cart<T> (Totals) : Box <Weighed> {…}", of which only the first name is required.
func (r *tokenReader) objcClass(rest phrase) (id declID, length int) {
	name := rest.At(2)
	var parameters, bases phrase
	length = 3
	if end := rest.AfterAngles(3); end > 3 && rest.At(end).Is("(", ":") {
		parameters, length = rest[4:end-1], end
	}
	switch {
	case rest.At(length).Is("("), rest[1].Is("implementation"):
		extended, _ := r.namedType(phrase{name})
		id = r.declare(facts.KindExtension, word{offset: name.Start}, extended)
	case rest[1].Is("protocol"):
		id = r.declare(facts.KindInterface, r.take(name), unknown)
	default:
		id = r.declare(facts.KindType, r.take(name), unknown)
	}
	if rest.At(length).Is("(") {
		r.takeAll(r.within(rest[length]))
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
		r.asMember(id, func() { r.declarations(r.within(rest[length])) })
		length++
	}
	return id, length
}

func (r *tokenReader) objcBases(id declID, parameters, bases phrase) {
	for _, parameter := range parameters.SplitAtCommas() {
		name, _ := cut(parameter, ":")
		r.declareIn(id, facts.KindTypeParam, r.take(name.Last()), unknown)
	}
	var values []expr
	for _, t := range bases {
		if base, length := r.namedType(phrase{t}); length > 0 {
			values = append(values, base)
		}
	}
	r.decl(id).Bases = r.list(values)
}

// objcProperty declares a property, and its variable as another name for it.
func (r *tokenReader) objcProperty(statement phrase) {
	if statement.At(0).Is("(") {
		r.takeAll(r.within(statement[0]))
		statement = statement[1:]
	}
	statement = r.withoutAttributes(statement)
	first := len(r.file.Decls)
	r.cVariables(statement, r.typeOf(r.declarator(statement).specifiers))
	for i, declared := range r.file.Decls[first:] {
		if declared.Kind == facts.KindVariable {
			variable := word{text: "_" + r.file.Names[declared.Name], offset: statement[0].Start}
			r.declare(facts.KindAlias, variable, r.ref(declID(first+i)))
		}
	}
}

// withoutAttributes reads the macros at the end of a declaration, and returns the rest.
func (r *tokenReader) withoutAttributes(statement phrase) phrase {
	for i := 2; i < len(statement); i++ {
		isAttribute := looksLikeMacro(statement[i]) || statement[i].Is("__attribute__", "__deprecated")
		if isAttribute && !statement[i-1].Is("*") {
			r.expression(statement[i:])
			return statement[:i]
		}
	}
	return statement
}

func (r *tokenReader) objcMethod(rest phrase) int {
	length := rest.Index(";", "{")
	head := rest[:length].From(2)
	if rest.At(length).Is(";") && rest.At(length+1).Is("{") {
		length++
	}
	f := routine{kind: facts.KindFunction, name: r.take(head.At(0)), result: r.typed(r.within(rest[1]))}
	end := 1
	for i, t := range head {
		if !t.Is(":") {
			continue
		}
		p := input{name: head.At(i + 1)}
		if p.name.Is("(") {
			p.name, p.value = head.At(i+2), r.typed(r.within(p.name))
		}
		if i > 1 {
			p.label = r.take(head[i-1]).text
		}
		f.parameters, end = append(f.parameters, p), i+3
	}
	r.expression(head.From(end))
	if head.Has("...") {
		f.parameters = append(f.parameters, input{isVariadic: true})
	}
	if len(f.parameters) == 0 {
		f.flags = facts.Getter
	}
	if body := rest.At(length); body.Is("{") {
		f.body = func() { r.statements(r.within(body)) }
	}
	r.routine(f)
	return length + 1
}

func objcStatement(r *tokenReader, rest phrase) int {
	if !rest[0].Is("@") || !rest.At(1).Is("try", "catch", "finally", "synchronized", "autoreleasepool", "throw") {
		return cStatement(r, rest)
	}
	r.take(rest[1])
	if rest.At(2).Is("(") && rest.At(3).Is("{") {
		return 1 + r.controlled(rest[1:], r.cSimple)
	}
	return 2
}

func objcType(r *tokenReader, written phrase) expr {
	angle := written.Index("<")
	switch base := written.At(angle - 1); {
	case written.Has("instancetype"):
		r.takeAll(written)
		return r.builtin("Self")
	case angle == len(written), base.Is("NSArray", "NSMutableArray", "NSSet", "NSDictionary", "NSMutableDictionary"):
		return cType(r, written)
	}
	// The value has a class and some protocols.
	var values []expr
	for _, t := range written {
		if r.isName(t) && !isCQualifier(t) && !t.Is("id") {
			value, _ := r.namedType(phrase{t})
			values = append(values, value)
		} else {
			r.take(t)
		}
	}
	if written.Has("(") {
		return unknown
	}
	return r.either(values...)
}

func objcOperand(r *tokenReader, rest phrase) (expr, int) {
	first, second := rest[0], rest.At(1)
	switch {
	case first.Is("["):
		if list := r.within(first); selectorStart(list) < len(list) {
			return r.objcMessage(list), 1
		}
	case first.Is("@") && second.Is("selector") && rest.At(2).Is("("):
		r.take(second)
		r.objcSend(unknown, r.within(rest[2]))
		return unknown, 3
	case first.Is("@") && second.Kind == tokens.Group:
		r.listed(r.within(second))
		return unknown, 2
	case first.Is("^"):
		const longestHead = 8
		head := rest[:rest.UpTo(longestHead).Index("{", ";", ",", ":")]
		if body := rest.At(len(head)); body.Is("{") {
			r.typeOf(head[1:head.Index("(")])
			r.lambda(first, r.cParameters(head.At(head.Index("("))), func() { r.block(body) })
			return unknown, len(head) + 1
		}
	}
	return cOperand(r, rest)
}

// selectorStart returns the index of the first word of a message's selector, or the length if this is no message.
func selectorStart(list phrase) int {
	for i := 1; i < len(list); i++ {
		if isWord(list[i]) && list[i-1].Kind != tokens.Mark && (i == len(list)-1 || list[i+1].Is(":")) {
			return i
		}
	}
	return len(list)
}

func (r *tokenReader) objcMessage(list phrase) expr {
	start := selectorStart(list)
	// A class gets the messages of its subclasses too, so it is treated like one of its instances.
	if start == 1 && startsWithCapital(list[0]) && !r.isLocal(list[0]) && list[0].Text[0] != '_' {
		class, _ := r.namedType(list[:1])
		return r.objcSend(class, list[1:])
	}
	return r.objcSend(r.expression(list[:start]), list[start:])
}

// objcSend reads a selector with any arguments in it, and returns the result.
func (r *tokenReader) objcSend(receiver expr, selector phrase) expr {
	if !isWord(selector.At(0)) {
		return unknown
	}
	c := chain{value: receiver}
	r.selecting(&c, selector[0])
	method := c.value
	passed := r.objcArguments(selector)
	r.calling(&c, passed)
	switch name := selector[0]; {
	case name.Is("alloc", "new", "class", "init"), strings.HasPrefix(name.Text, "initWith"):
		return r.withoutSuper(receiver)
	case len(passed.values) == 0:
		return method // It is a property, or a method that acts like one.
	default:
		return c.value
	}
}

// withoutSuper returns a value, or the receiver in place of "super".
func (r *tokenReader) withoutSuper(value expr) expr {
	if e := r.file.Exprs[value]; e.Op == facts.OpSuper {
		return r.self(declID(e.N))
	}
	return value
}

func (r *tokenReader) objcArguments(selector phrase) arguments {
	var passed arguments
	label, conditions, start := "", 0, 2
	for i := start; i <= len(selector); i++ {
		isKeyword := isWord(selector.At(i)) && selector.At(i+1).Is(":") && conditions == 0
		switch {
		case isKeyword || i == len(selector):
			r.listed(selector[min(start, i):i])
			passed.values = append(passed.values, r.labelled(label, unknown))
			label, start = r.take(selector.At(i)).text, i+2
		case selector[i].Is("?"):
			conditions++
		case selector[i].Is(":") && conditions > 0:
			conditions--
		}
	}
	return passed
}
