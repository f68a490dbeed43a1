package c

// This file reads the directives of C's family, and the macros that stand in its declarations.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/extract"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func (r *reader) directive(line phrase) {
	switch line.At(0).Text {
	case "include", "import", "include_next":
		r.TakeAll(line)
		if path := line.From(1); path.At(0).Kind == tokens.Literal || path.At(0).Is("<") {
			r.Imported(strings.Trim(r.Source.Text[path[0].Start:path.Last().End], `"<>`))
		} else {
			r.Expression(path)
		}
	case "define":
		r.macro(line[1:])
	case "if", "elif", "ifdef", "ifndef", "undef":
		r.Expression(line[1:])
	case "error", "warning", "endif", "else":
		r.TakeAll(line)
	}
}

// macro declares a macro, and reads its body as that of a function. It may be used in a method of any class.
func (r *reader) macro(definition phrase) {
	if !definition.At(0).IsWord() {
		return
	}
	r.Declare(facts.KindMacro, r.Take(definition[0]), unknown)
	body := definition[1:]
	var parameters phrase
	if body.At(0).Is("(") && definition.Touches(1) {
		parameters, body = r.Within(body[0]), body[1:]
	}
	r.TakeAll(parameters)
	if len(body) == 0 || len(body) == 1 && body[0].Kind != tokens.Group && !body[0].IsWord() {
		return // Many macros are plain constants, which need no scope.
	}
	r.Extension(body[0], unknown, func(facts.DeclID) {
		r.LocalCode(body[0], func() {
			for _, name := range parameters {
				r.DeclareLocal(name, unknown)
			}
			r.Statements(body)
		})
	})
}

// withoutMacros reads the macros that stand in some declarations, and returns the rest.
func (r *reader) withoutMacros(list phrase) phrase {
	kept := list[:0]
	for i := 0; i < len(list); {
		end := i
		for end < len(list) && r.Masked[list[end].Start] == ' ' {
			end++
		}
		r.Expression(list[i:end])
		i = end
		if list.At(i).Is("template") { // Its parameters are masked too.
			end = list.AfterAngles(i+1) - 1
		}
		kept = append(kept, list.UpTo(end+1).From(i)...)
		i = end + 1
	}
	return kept
}

// macroFunction reads a function whose head is a macro. The body of "TEST_F(CartTest, Empties) {…}" is a method of
// CartTest, and that of any other may be a method of anything.
func (r *reader) macroFunction(statement phrase) {
	macro := statement[0]
	r.Use(r.Take(macro), r.Call(facts.OpCall, r.Name(macro.Text), extract.Arguments{Uncounted: true}))
	fixture := unknown
	names := r.Within(statement[1])
	if strings.HasSuffix(macro.Text, "TEST_F") || strings.HasSuffix(macro.Text, "TEST_P") {
		fixture, _ = r.NamedType(names)
	}
	if !names.Has("(") {
		r.Take(names.Last()) // It names what the macro defines.
	}
	r.Extension(macro, fixture, func(facts.DeclID) { r.Block(statement.Last()) })
}
