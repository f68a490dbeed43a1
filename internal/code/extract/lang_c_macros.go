package extract

// This file reads the directives of C's family, and the macros that stand in its declarations.

import (
	"strings"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/tokens"
)

func cDirective(r *tokenReader, line phrase) {
	switch line.At(0).Text {
	case "include", "import", "include_next":
		r.takeAll(line)
		if path := line.From(1); path.At(0).Kind == tokens.Literal || path.At(0).Is("<") {
			r.imported(strings.Trim(r.source.Text[path[0].Start:path.Last().End], `"<>`))
		} else {
			r.expression(path)
		}
	case "define":
		r.cMacro(line[1:])
	case "if", "elif", "ifdef", "ifndef", "undef":
		r.expression(line[1:])
	case "error", "warning", "endif", "else":
		r.takeAll(line)
	}
}

// cMacro declares a macro, and reads its body as that of a function. It may be used in a method of any class.
func (r *tokenReader) cMacro(definition phrase) {
	if !isWord(definition.At(0)) {
		return
	}
	r.declare(facts.KindMacro, r.take(definition[0]), unknown)
	body := definition[1:]
	var parameters phrase
	if body.At(0).Is("(") && definition.Touches(1) {
		parameters, body = r.within(body[0]), body[1:]
	}
	r.takeAll(parameters)
	if len(body) == 0 || len(body) == 1 && body[0].Kind != tokens.Group && !isWord(body[0]) {
		return // Many macros are plain constants, which need no scope.
	}
	r.extension(body[0], unknown, func(declID) {
		r.localCode(body[0], func() {
			for _, name := range parameters {
				r.local(name, unknown)
			}
			r.statements(body)
		})
	})
}

// withoutMacros reads the macros that stand in some declarations, and returns the rest.
func (r *tokenReader) withoutMacros(list phrase) phrase {
	kept := list[:0]
	for i := 0; i < len(list); {
		end := i
		for end < len(list) && r.masked[list[end].Start] == ' ' {
			end++
		}
		r.expression(list[i:end])
		i = end
		if list.At(i).Is("template") { // Its parameters are masked too.
			end = list.AfterAngles(i+1) - 1
		}
		kept = append(kept, list.UpTo(end+1).From(i)...)
		i = end + 1
	}
	return kept
}

// cMacroFunction reads a function whose head is a macro. The body of "TEST_F(CartTest, Empties) {…}" is a method of
// CartTest, and that of any other may be a method of anything.
func (r *tokenReader) cMacroFunction(statement phrase) {
	macro := statement[0]
	r.use(r.take(macro), r.call(facts.OpCall, r.name(macro.Text), arguments{uncounted: true}))
	fixture := unknown
	names := r.within(statement[1])
	if strings.HasSuffix(macro.Text, "TEST_F") || strings.HasSuffix(macro.Text, "TEST_P") {
		fixture, _ = r.namedType(names)
	}
	if !names.Has("(") {
		r.take(names.Last()) // It names what the macro defines.
	}
	r.extension(macro, fixture, func(declID) { r.block(statement.Last()) })
}
