package follow

// This file finds what elements call.

import (
	"slices"

	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/resolve"
)

func (f *Finder) callees(targets []query.Element) []Found {
	var found []Found
	for i, e := range targets {
		isAround := func(other query.Element) bool {
			return other.File == e.File && other.Start <= e.Start && e.End <= other.End
		}
		file := f.resolver.File(e.File.Path)
		switch {
		case slices.ContainsFunc(targets[:i], isAround): // Its calls have been listed with those of its class.
		case file == nil:
			found = append(found, f.textCallees(e)...)
		default:
			found = append(found, f.calleesIn(file, e)...)
		}
	}
	return found
}

func (f *Finder) calleesIn(file *resolve.File, e query.Element) []Found {
	var found []Found
	for _, use := range file.Uses {
		if int(use.Line) < e.Start || int(use.Line) > e.End || use.Role == facts.InImport {
			continue
		}
		for _, callee := range withoutAnnouncements(f.resolver.Callees(file, use)) {
			one := f.foundAt(file, use, reasonFor(callee.Doubt))
			switch {
			case callee.IsOutside:
				one.Reason = Outside
			case callee.Decl.File != nil:
				one.Target = f.elementOf(callee.Decl)
			default:
				one.Target = f.onlyCandidate(file, use)
			}
			found = append(found, one)
		}
	}
	return found
}

// withoutAnnouncements leaves out the prototypes and signatures of a function whose definition is there too.
func withoutAnnouncements(callees []resolve.Callee) []resolve.Callee {
	isAnnounced := func(c resolve.Callee) bool {
		return c.Decl.File != nil && c.Decl.Facts().Flags.Has(facts.Announced)
	}
	defined := slices.DeleteFunc(slices.Clone(callees), isAnnounced)
	if len(defined) == 0 {
		return callees
	}
	return defined
}

// onlyCandidate returns the one element that a call may mean by its name. It is zero if there are none or several.
func (f *Finder) onlyCandidate(file *resolve.File, use facts.Use) query.Element {
	const mostFiles = 10 // Among so many, it would be chance if all but one were ruled out.
	name := file.Names[file.NameOf(use.Expr)]
	if len(f.files.Declaring(name)) > mostFiles {
		return query.Element{}
	}
	var candidates []resolve.Decl
	for _, function := range f.functionsNamed(name, f.files.Language(file.Path)) {
		candidates = append(candidates, f.declarationsOf(function)...)
	}
	if _, meant := f.resolver.Judge(file, use, candidates); len(meant) == 1 {
		return f.elementOf(meant[0])
	}
	return query.Element{}
}
