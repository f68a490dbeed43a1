package broken

// This file judges the arguments of a call.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/calls"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/resolve"
)

// judgeArguments is about a call that leads to a declaration.
func (t *trial) judgeArguments(use resolve.Use, was earlier, now resolve.Lead) {
	i := slices.IndexFunc(was.Decls, func(d resolve.Decl) bool { return t.isSuspect[d] && isFunction(d) })
	isNew := was.File == nil && now.IsCertain && now.Misfit.File != nil && t.isChanged[now.Misfit.File.Path]
	if i < 0 && !isNew || was.Misfit.File != nil {
		return
	}
	functions := slices.DeleteFunc(slices.Clone(now.Decls), func(d resolve.Decl) bool { return !isFunction(d) })
	isCertain := func(function resolve.Decl) bool {
		isWrapped := len(follow.ActiveDecorators(function)) > 0 && function.IsScripted()
		return was.IsCertain && now.IsCertain && function.ChecksArguments(use) && !isWrapped
	}
	switch {
	case now.Misfit.File != nil:
		t.addMisfit(use, now.Misfit, isCertain(now.Misfit))
	case len(functions) == 0:
	case t.lacksKeyword(use, was.Decls[i], functions):
		t.addMisfit(use, functions[0], isCertain(functions[0]))
	case t.mayNotFit(use, was, functions):
		t.addMisfit(use, cmp.Or(t.successorOf(was.Decls[i]), functions[0]), false)
	}
}

func isFunction(d resolve.Decl) bool { return d.Is(facts.KindFunction, facts.KindConstructor) }

func (t *trial) addMisfit(use resolve.Use, function resolve.Decl, isCertain bool) {
	head := function.Name()
	if isFunction(function) {
		head = strings.Join(strings.Fields(headOf(t.after, function)), " ")
	}
	t.add(Problem{
		Found: t.found(use), Sort: api.Arguments, Message: "the arguments do not fit " + head,
		Cause: t.after.ElementOf(function).Place(), IsCertain: isCertain,
	})
}

// listIn returns what stands between the brackets of a call, or of a function's head.
func listIn(text string) []calls.Arg {
	if written := calls.Parse(text, calls.Syntax{}).Calls; len(written) > 0 {
		return written[0].Args
	}
	return nil
}

func (t *trial) textOf(call resolve.Use) string {
	at := t.found(call)
	return at.File.Bracketed(at.Name, at.Line, at.Column)
}

// lacksKeyword reports whether a call names a parameter that a function had, and that none of some others has.
func (t *trial) lacksKeyword(call resolve.Use, old resolve.Decl, functions []resolve.Decl) bool {
	return slices.ContainsFunc(listIn(t.textOf(call)), func(argument calls.Arg) bool {
		takes := func(d resolve.Decl) bool {
			return d.Facts().Flags.Has(facts.Variadic) || len(follow.WholeWords(headOf(t.after, d), argument.Key.Text)) > 0
		}
		return len(follow.WholeWords(headOf(t.before, old), argument.Key.Text)) > 0 && !slices.ContainsFunc(functions, takes)
	})
}

// mayNotFit is about a call that passes as many arguments as some function takes. It reports whether the call is as it
// was, while the parameters that it fills have changed their positions, or only an overload with other types is left.
func (t *trial) mayNotFit(call resolve.Use, was earlier, functions []resolve.Decl) bool {
	text, old := t.textOf(call), t.before.Open(was.File.Path)
	if t.isChanged[call.File.Path] && !strings.Contains(old.Text(1, old.LastLine()), text) {
		return false
	}
	chosen, _ := t.before.Resolver().Meant(was.File, was.Use.Use)
	chosen = slices.DeleteFunc(chosen, func(d resolve.Decl) bool { return !isFunction(d) })
	if len(chosen) == 0 || slices.ContainsFunc(chosen, func(d resolve.Decl) bool { return !t.isSuspect[d] }) {
		return false
	}
	isLost := t.successorOf(chosen[0]).File == nil
	switch {
	case isLost && chosen[0].Is(facts.KindConstructor) && !chosen[0].InheritsConstructors():
		return true
	case isLost, len(functions) > 1, t.hadOverloads(was):
		return !t.after.Resolver().MayFitTypes(call)
	}
	positional := max(len(call.File.Items(call.File.Exprs[call.Expr].Y)), 1)
	if arguments := listIn(text); len(arguments) > 0 && !strings.Contains(text, "{") {
		positional = len(slices.DeleteFunc(arguments, func(argument calls.Arg) bool { return argument.Key.Text != "" }))
	} else if strings.HasSuffix(text, "()") {
		return false
	}
	olds, news := parametersIn(headOf(t.before, chosen[0])), parametersIn(headOf(t.after, functions[0]))
	if len(olds) > 0 && (olds[0] == "self" || olds[0] == "cls") && len(news) > 0 {
		olds, news = olds[1:], news[1:]
	}
	for i, parameter := range olds[:min(len(olds), positional)] {
		if position := slices.Index(news, parameter); position >= 0 && position != i {
			return true
		}
	}
	return false
}

func (t *trial) hadOverloads(was earlier) bool {
	return len(slices.DeleteFunc(slices.Clone(was.Decls), func(d resolve.Decl) bool { return !isFunction(d) })) > 1
}

// parametersIn returns the words of each parameter of a function's head.
func parametersIn(head string) []string {
	var parameters []string
	for _, parameter := range listIn(head) {
		text := parameter.Key.Text
		for _, token := range parameter.Value.Flat() {
			text += " " + token.Text
		}
		parameters = append(parameters, strings.TrimSpace(text))
	}
	return parameters
}
