package broken

import (
	"context"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query/resolve"

	"github.com/vidx/vidx/internal/query/follow"
)

// This file finds the methods that are marked as overrides, and that a change has left without a base.

// findLostOverrides takes a method that a file has lost, and those that it has gained.
func (s *search) findLostOverrides(ctx context.Context, lost resolve.Decl, gained []resolve.Decl) {
	var overrides []resolve.Decl
	if isMarked(s.before, lost) {
		isAnother := func(d resolve.Decl) bool { return !s.isRewritten(lost, d) }
		overrides = slices.DeleteFunc(slices.Clone(gained), isAnother)
	}
	if lost.Parent().IsNominal() {
		for _, sub := range s.before.Subtypes(ctx, lost.Parent()) {
			for _, override := range s.before.Resolver().Overrides(sub, lost) {
				overrides = append(overrides, s.successorOf(override))
			}
		}
	}
	for _, method := range overrides {
		if method.File != nil && isMarked(s.after, method) && !s.after.Resolver().OverridesAny(method) {
			message := method.Name() + " no longer overrides " + onOneLine(headOf(s.before, lost))
			cause := s.before.ElementOf(lost).Place()
			s.add(Problem{Found: lineOf(s.after, method), Sort: api.Gone, Message: message, Cause: cause})
		}
	}
}

func isMarked(side *follow.Finder, method resolve.Decl) bool {
	return slices.Contains(method.Facts().Decorators, "Override") || says(side, method, "override")
}

// isRewritten reports whether a method has become one with another name or another number of parameters.
func (s *search) isRewritten(old, now resolve.Decl) bool {
	if keyOf(old.Parent()) != keyOf(now.Parent()) {
		return false
	}
	if old.Name() == now.Name() {
		return s.successorOf(old) == now && countParameters(old) != countParameters(now)
	}
	successor := s.successors[[2]string{old.File.Path, s.before.ElementOf(old).Symbol}]
	return successor != nil && successor.Name == now.Name()
}
