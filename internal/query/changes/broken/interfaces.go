package broken

// This file finds the types that lack a method, because their interface has gained it or they have lost it.

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/resolve"
)

// promise is a type that has stood for a base on the earlier side.
type promise struct{ sub, base resolve.Decl }

func (s *search) findUnimplemented(ctx context.Context) {
	var promises []promise
	for _, p := range s.pairs {
		old, now := s.before.Resolver().File(p.Old.Path), s.after.Resolver().File(s.newPath(p.Old.Path))
		if old != nil && p.Old.Text != p.New.Text {
			s.findLostOverrides(ctx, old, now)
			promises = slices.Concat(promises, s.promisesOfBases(ctx, old, now), s.promisesOfTypes(ctx, old, now))
		}
	}
	seen := map[promise]bool{}
	for _, p := range promises {
		if !seen[p] && ctx.Err() == nil {
			seen[p] = true
			s.judgePromise(p)
		}
	}
}

// differing returns the methods of one version of a file that another lacks, or has in another shape.
func differing(side *follow.Finder, file *resolve.File, otherSide *follow.Finder, other *resolve.File) []resolve.Decl {
	has := map[string]int{}
	for d := range declsOf(other) {
		if d.IsMember() {
			has[shapeOf(otherSide, d)]++
		}
	}
	var methods []resolve.Decl
	for d := range declsOf(file) {
		if !d.Is(facts.KindFunction) || !d.IsMember() {
			continue
		}
		if has[shapeOf(side, d)]--; has[shapeOf(side, d)] < 0 {
			methods = append(methods, d)
		}
	}
	return methods
}

// promisesOfBases is about the types of a file that have gained a method without a body.
func (s *search) promisesOfBases(ctx context.Context, old, now *resolve.File) []promise {
	hasGained := map[string]bool{}
	for _, method := range differing(s.after, now, s.before, old) {
		if isRequired(s.after, method) {
			hasGained[keyOf(method.Parent())] = true
		}
	}
	var promises []promise
	for base := range declsOf(old) {
		if base.Is(facts.KindType, facts.KindInterface) && hasGained[keyOf(base)] {
			s.Names = append(s.Names, base.Name())
			for _, sub := range s.before.Implementors(ctx, base) {
				promises = append(promises, promise{sub: sub, base: base})
			}
		}
	}
	return promises
}

// promisesOfTypes is about the types that have lost a method in a file.
func (s *search) promisesOfTypes(ctx context.Context, old, now *resolve.File) []promise {
	var promises []promise
	resolver := s.before.Resolver()
	for _, method := range differing(s.before, old, s.after, now) {
		sub, hasOwner := resolver.Owner(method)
		if !hasOwner || isRequired(s.before, method) || ctx.Err() != nil {
			continue
		}
		bases := resolver.Sources(sub)
		if holder := method.Parent(); holder.Facts().Bases != 0 && holder.Is(facts.KindExtension) {
			sub = holder
			bases, _ = resolver.Bases(holder)
		}
		bases = slices.DeleteFunc(bases, func(base resolve.Decl) bool { return !base.IsNominal() })
		if !sub.IsNominal() {
			for _, base := range s.before.OwnersOf(method.Name(), s.before.Open(old.Path).Language) {
				bases = append(bases, s.satisfiedAmong(ctx, sub, base)...)
			}
		}
		for _, base := range bases {
			promises = append(promises, promise{sub: sub, base: base})
			for _, heir := range s.before.Subtypes(ctx, sub) { // They have lost the method too.
				promises = append(promises, promise{sub: heir, base: base})
			}
		}
	}
	return promises
}

// satisfiedAmong returns those of an interface and the interfaces that include it of which a type has all the methods.
func (s *search) satisfiedAmong(ctx context.Context, sub, base resolve.Decl) []resolve.Decl {
	if !base.IsStructural() {
		return nil
	}
	return slices.DeleteFunc(append(s.before.Subtypes(ctx, base), base), func(d resolve.Decl) bool {
		return !d.IsStructural() || s.before.Resolver().Satisfies(sub, d) == resolve.RuledOut
	})
}

// findLostOverrides lists the methods that are marked as overrides, and that a change has left without a base.
func (s *search) findLostOverrides(ctx context.Context, old, now *resolve.File) {
	isMarked := func(side *follow.Finder, d resolve.Decl) bool {
		line := side.Open(d.File.Path).Line(int(d.Facts().Line))
		return slices.Contains(d.Facts().Decorators, "Override") || len(follow.WholeWords(line, "override")) > 0
	}
	report := func(method, cause resolve.Decl) {
		at := follow.Found{File: s.after.Open(method.File.Path), Line: int(method.Facts().Line), Name: method.Name()}
		message := method.Name() + " no longer overrides " + strings.Join(strings.Fields(headOf(s.before, cause)), " ")
		s.add(Problem{Found: at, Sort: api.Gone, Message: message, Cause: s.before.ElementOf(cause).Place()})
	}
	gained := differing(s.after, now, s.before, old)
	for _, lost := range differing(s.before, old, s.after, now) {
		// The override itself has another name or more parameters now, and no base has.
		for _, method := range gained {
			isSuccessor := keyOf(method.Parent()) == keyOf(lost.Parent()) && isMarked(s.before, lost) && isMarked(s.after, method)
			if isSuccessor && s.isRewritten(lost, method) && !s.after.Resolver().OverridesAny(method) {
				report(method, lost)
			}
		}
		if !lost.Parent().IsNominal() || ctx.Err() != nil {
			continue
		}
		for _, sub := range s.before.Subtypes(ctx, lost.Parent()) {
			for _, override := range s.before.Resolver().Overrides(sub, lost) {
				method := s.successorOf(override)
				if method.File != nil && isMarked(s.after, method) && !s.after.Resolver().OverridesAny(method) {
					report(method, lost)
				}
			}
		}
	}
}

// isRewritten reports whether a method has become one with another name or another number of parameters.
func (s *search) isRewritten(old, now resolve.Decl) bool {
	if old.Name() == now.Name() {
		return s.successorOf(old) == now && len(old.File.Items(old.Facts().Params)) != len(now.File.Items(now.Facts().Params))
	}
	successor := s.successors[[2]string{old.File.Path, s.before.ElementOf(old).Symbol}]
	return successor != nil && successor.Name == now.Name()
}

// isRequired reports whether every type that stands for a method's own has to define it.
func isRequired(side *follow.Finder, method resolve.Decl) bool {
	if slices.ContainsFunc(method.Facts().Decorators, func(name string) bool { return strings.HasSuffix(name, "abstractmethod") }) {
		return true
	}
	if method.Parent().Is(facts.KindInterface) && !method.Parent().IsNominal() {
		return true
	}
	if !method.Facts().Flags.Has(facts.Announced) || method.Facts().Flags.Has(facts.Static) {
		return false
	}
	line := side.Open(method.File.Path).Line(int(method.Facts().Line))
	isOptional := strings.Contains(line, method.Name()+"?") || len(follow.WholeWords(line, "optional")) > 0
	isAbstract := len(follow.WholeWords(line, "abstract")) > 0 || strings.HasSuffix(strings.TrimSpace(line), "= 0;")
	return method.Parent().Is(facts.KindInterface) && !isOptional || isAbstract
}

func (s *search) judgePromise(p promise) {
	sub, base := s.successorOf(p.sub), s.successorOf(p.base)
	if sub.File == nil || base.File == nil {
		return
	}
	resolver := s.after.Resolver()
	stated, _ := resolver.Bases(sub)
	isStated := base.IsNominal() && slices.Contains(append(stated, resolver.Sources(sub)...), resolver.FirstPart(base))
	at := follow.Found{File: s.after.Open(sub.File.Path), Line: int(sub.Facts().Line), Name: sub.Name()}
	if !isStated && base.IsNominal() || sub.Is(facts.KindInterface) || len(follow.WholeWords(at.File.Line(at.Line), "abstract")) > 0 {
		return
	}
	s.Judged++
	lacked, _ := s.before.Resolver().Unimplemented(p.sub, p.base, func(d resolve.Decl) bool { return isRequired(s.before, d) })
	lacking, isKnown := resolver.Unimplemented(sub, base, func(d resolve.Decl) bool { return isRequired(s.after, d) })
	if len(lacked) > 0 {
		return // It was never whole, so it is abstract or gets methods in some other way.
	}
	var relying []follow.Found
	if len(lacking) > 0 && !base.IsNominal() {
		relying = s.linesRelyingOn(sub, base)
	}
	isReliedOn := slices.ContainsFunc(relying, func(line follow.Found) bool { return line.Reason == follow.Certain })
	for _, method := range lacking {
		cause := s.after.ElementOf(method).Place()
		owner, _ := resolver.TypeOf(sub)
		isCertain := isKnown && (isStated && sub.MustImplement() && len(follow.ActiveDecorators(sub)) == 0 || isReliedOn)
		name := at.Within().Name
		if owner.File != nil {
			name = owner.Name()
		}
		message := cmp.Or(name, "a type without a name") + " lacks " + cause.Symbol
		for _, line := range append(relying, at) {
			s.add(Problem{Found: line, Sort: api.Unimplemented, Message: message, Cause: cause,
				IsCertain: isCertain && line.Reason == follow.Certain})
		}
	}
}

// linesRelyingOn returns the lines on which a type that states no interface meets one, so that it may be used as that.
// Their reason is Certain where it is.
func (s *search) linesRelyingOn(sub, base resolve.Decl) []follow.Found {
	resolver := s.after.Resolver()
	var lines []follow.Found
	paths := slices.Concat(s.after.Mentioning(sub.Name()), resolve.InFolder(s.after.Paths(), path.Dir(sub.File.Path)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		file := resolver.File(name)
		if file == nil {
			continue
		}
		names := func(use facts.Use, d resolve.Decl) bool {
			return file.LastName(use.Expr) == d.Name() && slices.Contains(resolver.LeadOf(file, use).Decls, d)
		}
		for _, use := range file.Uses {
			isNamed := names(use, sub)
			if !isNamed && !resolver.Holds(resolve.Use{File: file, Use: use}, sub) {
				continue
			}
			at := s.after.FoundAt(file, use, follow.Name)
			before, onLine := at.File.Line(at.Line)[:at.Column-1], file.UsesOn(at.Line)
			meets := slices.ContainsFunc(onLine, func(other facts.Use) bool {
				one := resolve.Use{File: file, Use: other}
				return other.Column < use.Column && (names(other, base) || resolver.Holds(one, base) || resolver.Expects(one, base))
			})
			isReturned := strings.HasPrefix(strings.TrimSpace(before), "return ") && returns(at, base.Name())
			if isNamed && (meets && isStatedAs(before, base.Name()) || isReturned && len(strings.Fields(strings.TrimRight(before, "&"))) == 1) {
				at.Reason = follow.Certain
			}
			if meets && !strings.HasPrefix(before, "func ") || isReturned {
				lines = append(lines, at)
			}
		}
	}
	return lines
}

// returns reports whether the function around a line has an interface as its result.
func returns(at follow.Found, stated string) bool {
	head := at.File.Line(at.Within().Line)
	return strings.HasSuffix(head, stated+" {") || strings.Contains(head, stated+", error)")
}

// isStatedAs reports whether a text ends as "var _ Store = &" does.
func isStatedAs(before, stated string) bool {
	before = strings.TrimSuffix(strings.TrimRight(before, "(*& "), "new")
	return strings.HasSuffix(strings.Join(strings.Fields(before), " "), stated+" =")
}
