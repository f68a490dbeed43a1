package chunk

// This file writes what a text consists of as lines. Those of the facts are, for a declaration and for a use,
//
//	LINE KIND PATH (PARAMETERS) : BASES = VALUE wraps FUNCTIONS [FLAGS] @DECORATORS is ELEMENT
//	LINE:COLUMN EXPRESSION [ROLE]
//
// An expression reads like code. "?" is unknown, "<Cart>" is a value of the type Cart, "#Cart.add" is a declaration
// of the file, and "'int" is built in. "n@Cart.add" is a name that is looked up from Cart.add and not from the top.

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/vidx/vidx/internal/code/facts"
)

func describeChunks(parsed Parsed) string {
	var lines strings.Builder
	for _, c := range parsed.Chunks {
		line := fmt.Sprintf("%d-%d %s %s %s  %s", c.Start, c.End, c.ID, c.Kind, c.Symbol, Doc(c.Kind, c.Text))
		fmt.Fprintln(&lines, strings.TrimRight(line, " "))
	}
	return lines.String()
}

func describeElements(parsed Parsed) string {
	var lines strings.Builder
	for _, e := range parsed.Elements {
		mark := ""
		if chunkAt(parsed.Chunks, e.ChunkStart).Symbol != e.Symbol {
			mark = " +"
		}
		fmt.Fprintf(&lines, "%d (%d-%d) %s %s%s\n", e.Line, e.Start, e.End, e.Kind, e.Symbol, mark)
	}
	return lines.String()
}

func describeFacts(t *testing.T, parsed Parsed) string {
	t.Helper()
	if parsed.Facts == nil {
		return ""
	}
	decoded, err := facts.Decode(parsed.Facts)
	if err != nil {
		t.Fatal(err)
	}
	linked := map[facts.DeclID]string{}
	for _, link := range decoded.Links {
		linked[link.Decl] += " is " + parsed.Elements[link.Element].Symbol
	}
	n := notation{decoded}
	var lines strings.Builder
	for id, d := range decoded.Decls {
		if id > 0 || d.Name != 0 {
			fmt.Fprintln(&lines, n.declaration(facts.DeclID(id))+linked[facts.DeclID(id)])
		}
	}
	for _, use := range decoded.Uses {
		role := []string{"", " [import]", " [unread]", " [key]", " [closing]"}[use.Role]
		fmt.Fprintf(&lines, "%d:%d %s%s\n", use.Line, use.Column, n.expression(use.Expr), role)
	}
	for id, e := range decoded.Exprs {
		if e.Op == facts.OpImport { // An #include has neither a declaration nor a use.
			fmt.Fprintln(&lines, n.expression(facts.ExprID(id)))
		}
	}
	return lines.String()
}

type notation struct{ *facts.File }

func (n notation) declaration(id facts.DeclID) string {
	kinds := strings.Fields("module namespace type interface typealias typeparam extension function constructor " +
		"variable alias wildcard macro")
	d := n.Decls[id]
	line := fmt.Sprintf("%d %s %s", d.Line, kinds[d.Kind], n.path(id))
	if d.Params != 0 {
		line += " (" + n.expression(d.Params) + ")"
	}
	if d.Bases != 0 {
		line += " : " + n.expression(d.Bases)
	}
	if d.Value != 0 {
		line += " = " + n.expression(d.Value)
	}
	if d.Wraps != 0 {
		line += " wraps " + n.expression(d.Wraps)
	}
	if d.Optional != 0 {
		line += fmt.Sprintf(" [%d optional]", d.Optional)
	}
	const flags = "variadic static getter private outward announced assigned literal explicit takesnull"
	for bit, name := range strings.Fields(flags) {
		if d.Flags.Has(1 << bit) {
			line += " [" + name + "]"
		}
	}
	for _, name := range d.Decorators {
		line += " @" + name
	}
	return line
}

// path returns the names of a declaration and of those around it. One without a name is "_" and its line.
func (n notation) path(id facts.DeclID) string {
	d := n.Decls[id]
	name := cmp.Or(n.Names[d.Name], fmt.Sprint("_", d.Line))
	if d.Parent == 0 {
		return name
	}
	return n.path(d.Parent) + "." + name
}

func (n notation) expression(id facts.ExprID) string {
	if id == 0 {
		return "?"
	}
	e := n.Exprs[id]
	form := forms[e.Op]
	switch {
	case e.Op == facts.OpList && e.Y == 0:
		form = "$X"
	case e.Op == facts.OpName && e.N == 0:
		form = "$Name"
	case n.IsCall(id) && e.N == 1:
		form = strings.Replace(form, "$Y", "…", 1)
	case n.IsCall(id) && e.Y == 0:
		form = strings.Replace(form, "$Y", "", 1)
	}
	return os.Expand(form, func(field string) string {
		switch field {
		case "X":
			return n.expression(e.X)
		case "Y":
			return n.expression(e.Y)
		case "Name":
			return n.Names[e.Name]
		case "Decl":
			return n.path(facts.DeclID(e.N))
		default:
			return fmt.Sprint(e.N)
		}
	})
}

var forms = [...]string{
	facts.OpNothing: "nothing", facts.OpList: "$X, $Y", facts.OpName: "$Name@$Decl", facts.OpDecl: "#$Decl",
	facts.OpImport: "import($Name)", facts.OpMember: "$X.$Name", facts.OpPath: "$X::$Name", facts.OpKey: "$X{$Name}",
	facts.OpCall: "$X($Y)", facts.OpNew: "new $X($Y)", facts.OpMacro: "$X!", facts.OpInstance: "<$X>",
	facts.OpGeneric: "$X[$Y]", facts.OpExact: "exact($X)", facts.OpBuiltin: "'$Name", facts.OpSelf: "self($Decl)",
	facts.OpSuper: "super($Decl)", facts.OpEither: "($X | $Y)", facts.OpItem: "item($X)", facts.OpIndex: "$X[…]",
	facts.OpPart: "part($X, $N)", facts.OpUnwrap: "unwrap($X)", facts.OpParameter: "parameter($X, $N)",
	facts.OpFixture: "fixture($X)", facts.OpPointee: "*$X", facts.OpLabel: "$Name: $X",
	facts.OpLocal: "($Name = $X)",
}
