package broken

// This file has the reasons for which a use may be sound although it seems to lead to nothing.

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/vidx/vidx/internal/code/element"
	"github.com/vidx/vidx/internal/code/facts"
	"github.com/vidx/vidx/internal/code/words"
	"github.com/vidx/vidx/internal/query/follow"
	"github.com/vidx/vidx/internal/query/past"
	"github.com/vidx/vidx/internal/query/resolve"
	"github.com/vidx/vidx/internal/tree/source"
)

// guard matches code that asks whether something exists, or expects an error.
//
//nolint:gochecknoglobals // It never changes, and is compiled on first use.
var guard = element.NewLazyRegexp(`(?i)\btry:|hasattr|raises|expect-error|ts-ignore|ts-nocheck|type: ignore|` +
	`typeof |defined\b|respond_to|_exists\(|#\s*if|cfg\(|\bas any\b`)

// mayBeIntended reports whether a line may be meant not to work.
func mayBeIntended(at follow.Found) bool {
	const linesAbove = 2
	return source.RoleOf(at.File.Path) == source.Data || guard().MatchString(at.File.Text(at.Line-linesAbove, at.Line))
}

// isOverride reports whether a member only replaced that of a base.
func (t *trial) isOverride(old resolve.Decl) bool {
	text := strings.ToLower(t.before.ElementOf(old).Text())
	callsBase := func(base string) bool { return strings.Contains(text, base+strings.ToLower(old.Name())) }
	return hasWord(text, "override") ||
		slices.ContainsFunc([]string{"super.", "super().", "base.", "parent::"}, callsBase)
}

// isNotInherited reports whether the outside bases of a type, which are as they were, must lack a member that it had.
func (t *trial) isNotInherited(old resolve.Decl) bool {
	owner := t.successorOf(old.Parent())
	if !old.IsMember() || owner.File == nil || old.IsUniversal() || t.isOverride(old) {
		return false
	}
	bases := spell(old.File, old.Parent().Facts().Bases)
	isCase := strings.Contains(bases, "Enum") && old.Name() == strings.ToUpper(old.Name())
	isRenamed := t.movedTo(old.File.Path, t.placeOf(old).Symbol) != nil
	isNamedApart := isRenamed || isDistinctive(old.Name())
	return bases == spell(owner.File, owner.Facts().Bases) && (isCase || old.MarksOverrides() && isNamedApart)
}

// mayBeHidden reports whether the later side may declare what is gone in a way that the facts do not show.
func (t *trial) mayBeHidden(ctx context.Context, old resolve.Decl) bool {
	mayHide, isKnown := t.mayHide[old]
	if !isKnown {
		// The method of a trait may now be derived, and a variable of a script may be set from anywhere.
		mayHide = isInImplementation(old) || old.MayBeAssignedElsewhere() || t.mayBeGenerated(old) ||
			t.isNewlyWritten() || !old.IsMember() && t.mayBringCode() || t.isInSubtype(ctx, old)
		t.mayHide[old] = mayHide
	}
	return mayHide
}

// isInSubtype reports whether a subtype of a member's type declares its name, since a value may really be of that.
func (t *trial) isInSubtype(ctx context.Context, old resolve.Decl) bool {
	if !old.IsMember() || !old.IsScripted() {
		return false
	}
	owner := t.successorOf(old.Parent())
	hasName := func(sub resolve.Decl) bool { return declares(sub, old.Name()) }
	return owner.File != nil && slices.ContainsFunc(t.after.Subtypes(ctx, owner), hasName)
}

// declares reports whether a name is declared right inside a type.
func declares(owner resolve.Decl, name string) bool {
	return slices.ContainsFunc(owner.File.DeclsNamed(name), func(d resolve.Decl) bool { return d.Parent() == owner })
}

// isInImplementation reports whether a member stands in an extension that states a base, as "impl Trait for" does.
func isInImplementation(member resolve.Decl) bool {
	return member.Parent().Is(facts.KindExtension) && member.Parent().Facts().Bases != 0
}

// mayBeGenerated reports whether a member's type has gained a decorator, or has one and the member was an accessor.
func (s *search) mayBeGenerated(old resolve.Decl) bool {
	if !old.IsMember() {
		return false
	}
	decorators := func(f *resolve.File) (all []string) {
		for d := range declsOf(f) {
			if !d.Is(facts.KindFunction) {
				all = append(all, follow.ActiveDecorators(d)...)
			}
		}
		return all
	}
	now := decorators(s.after.Resolver().File(s.newPath(old.File.Path)))
	isAccessor := regexp.MustCompile(`^(?:get|set|is|with)[A-Z]|^builder$`).MatchString(old.Name())
	return len(now) > len(decorators(old.File)) || len(now) > 0 && isAccessor
}

// isNewlyWritten reports whether the change has put the name where it is neither used nor declared, as far as the facts
// tell. That is what the argument of a macro looks like, or a string that some code makes a name of.
func (t *trial) isNewlyWritten() bool {
	return slices.ContainsFunc(t.pairs, func(p past.Pair) bool {
		isRelated := t.after.Resolver().AreRelated(t.language, p.New.Language) && strings.Contains(p.New.Text, t.name)
		return isRelated && t.hasNewUnexplained(p)
	})
}

// hasNewUnexplained reports whether a new line has the name more often than it uses or declares it.
func (t *trial) hasNewUnexplained(p past.Pair) bool {
	parsed, number := t.after.Resolver().File(p.New.Path), 0
	for line := range strings.Lines(p.New.Text) {
		number++
		line = strings.TrimSpace(line)
		count := len(words.Whole(line, t.name))
		startsLine := func(mark string) bool { return strings.HasPrefix(line, mark) }
		isComment := slices.ContainsFunc([]string{"//", "* ", "# "}, startsLine)
		if count == 0 || isComment || strings.Contains(p.Old.Text, line) {
			continue
		}
		if parsed == nil || count > countExplained(parsed, number, t.name) {
			return true
		}
	}
	return false
}

func countExplained(file *resolve.File, line int, name string) int {
	count := 0
	for _, use := range file.UsesOn(line) {
		if use.Role != facts.InUnreadCode && file.LastName(use.Expr) == name {
			count++
		}
	}
	for _, d := range file.DeclsOn(line) {
		if d.Name() == name {
			count++
		}
	}
	return count
}

// mayBringCode reports whether the change may have brought code that is not read: a dependency, or a skipped file.
func (s *search) mayBringCode() bool {
	const manifests = "go.mod go.work package.json tsconfig.json pyproject.toml setup.py setup.cfg requirements.txt " +
		"Cargo.toml pom.xml build.gradle build.gradle.kts Gemfile composer.json CMakeLists.txt Package.swift " +
		"pubspec.yaml build.sbt .gitignore .gitmodules"
	return slices.ContainsFunc(s.pairs, func(p past.Pair) bool {
		name := path.Base(p.Path())
		isManifest := slices.Contains(strings.Fields(manifests), name) || strings.HasSuffix(name, "proj")
		isUnread := !p.New.Gone && !p.New.Indexed && p.New.Note != source.Binary
		return isManifest && !p.New.Gone || isUnread
	})
}

// hasNewWildcard reports whether a file now imports all the names of something that it did not.
func (t *trial) hasNewWildcard(file *resolve.File) bool {
	had := map[string]bool{}
	for d := range declsOf(t.before.Resolver().File(t.oldPath(file.Path))) {
		if d.Is(facts.KindWildcard) {
			had[spell(d.File, d.Facts().Value)] = true
		}
	}
	for d := range declsOf(file) {
		if d.Is(facts.KindWildcard) && !had[spell(file, d.Facts().Value)] {
			return true
		}
	}
	return false
}
