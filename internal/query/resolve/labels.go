package resolve

// This file tells functions of one name apart by the labels of their arguments, as in Swift and Objective-C.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
)

// labelsOf returns the label of each of some arguments or parameters. It is empty for one that has none.
func labelsOf(f *File, items []facts.ExprID) []string {
	labels := make([]string, len(items))
	for i, item := range items {
		if e := f.Exprs[item]; e.Op == facts.OpLabel {
			labels[i] = f.Names[e.Name]
		}
	}
	return labels
}

func (d Decl) labels() []string {
	return labelsOf(d.File, d.statedParameters())
}

func haveSameLabels(a, b Decl) bool {
	return !a.File.language.hasLabels || slices.Equal(a.labels(), b.labels())
}

// takesLabels reports whether a function has the labels of a call, in their order.
func takesLabels(function Decl, c call) bool {
	if !function.File.language.hasLabels || !c.isCounted {
		return true
	}
	rest := function.labels()
	for _, label := range labelsOf(c.file, c.arguments) {
		i := slices.Index(rest, label)
		switch {
		case label == facts.AnyLabel, label == "" && function.has(facts.Variadic):
		case i < 0:
			return false
		default:
			rest = rest[i+1:]
		}
	}
	return true
}

// byLabels chooses between the functions and the properties of one name. A call means a function if it fits one.
func byLabels(callees, functions meaning, c call) meaning {
	if !c.file.language.hasLabels || !c.isCounted {
		return callees
	}
	isOther := func(v value) bool { return v.isProperty() || v.sort == outside }
	fits := slices.ContainsFunc(functions, func(v value) bool { return takesCount(v.decl, c) })
	switch {
	case fits && len(c.arguments) > 0:
		return callees.where(func(v value) bool { return !v.isProperty() })
	case !fits && slices.ContainsFunc(callees, isOther):
		return callees.where(func(v value) bool { return !slices.ContainsFunc(functions, v.isLike) })
	default:
		return callees
	}
}
