package oracle

// This file compares lists of callers with an oracle's answer. Calls are compared by path and line, so several calls of
// one target on one line count once.

import (
	"cmp"
	"maps"
	"slices"
)

// Truth is an oracle's answer, arranged for scoring.
type Truth struct {
	callers    map[Target]map[Place]bool
	compiled   map[string]bool
	unresolved map[namedPlace]bool
	ran        map[namedPlace][]Place // This has the bases of what each traced line called.
}

type namedPlace struct {
	Place
	name string
}

// NewTruth arranges the files of one repository.
func NewTruth(files []File) Truth {
	t := Truth{
		callers: map[Target]map[Place]bool{}, compiled: map[string]bool{},
		unresolved: map[namedPlace]bool{}, ran: map[namedPlace][]Place{},
	}
	for _, file := range files {
		t.compiled[file.Path] = !file.Traced
		for _, call := range file.Calls {
			t.add(file, call)
		}
	}
	return t
}

func (t Truth) add(file File, call Call) {
	at := namedPlace{Place{file.Path, call.Line}, call.Name}
	if file.Traced {
		t.ran[at] = append(t.ran[at], call.Bases...)
	}
	if !call.Resolved {
		t.unresolved[at] = true
	}
	if call.Target == nil {
		return
	}
	if t.callers[*call.Target] == nil {
		t.callers[*call.Target] = map[Place]bool{}
	}
	// Methods that a line makes at run time may call each other on that same line.
	isSpelled := !file.Traced || file.Path != "" && at.Place != call.Target.Place
	if isSpelled {
		t.callers[*call.Target][at.Place] = true
	}
}

// rulesOut reports whether the oracle knows that a line, which is no true call of a target, means something else.
func (t Truth) rulesOut(target Target, place Place) bool {
	at := namedPlace{place, target.Name}
	if bases, ran := t.ran[at]; ran {
		return !slices.Contains(bases, target.Place)
	}
	return t.compiled[place.Path] && !t.unresolved[at]
}

// Without leaves out some files, and takes the calls that lead into them for calls of something outside.
func Without(files []File, isLeftOut func(path string) bool) []File {
	var kept []File
	for _, file := range files {
		if isLeftOut(file.Path) {
			continue
		}
		file.Calls = slices.Clone(file.Calls)
		for i, call := range file.Calls {
			if call.Target != nil && isLeftOut(call.Target.Path) {
				file.Calls[i].Target = nil
			}
		}
		kept = append(kept, file)
	}
	return kept
}

// Sample returns at most limit targets that are called, at even steps through the repository.
func (t Truth) Sample(limit int) []Target {
	all := slices.SortedFunc(maps.Keys(t.callers), func(a, b Target) int {
		return cmp.Or(comparePlaces(a.Place, b.Place), cmp.Compare(a.Name, b.Name))
	})
	count := min(limit, len(all))
	sample := make([]Target, count)
	for i := range sample {
		sample[i] = all[i*len(all)/count]
	}
	return sample
}

func comparePlaces(a, b Place) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
}

// Listed is a caller that the measured tool has listed.
type Listed struct {
	Place
	Certain bool `json:"certain"`
}

// Score counts lines with calls.
type Score struct {
	Targets      int
	True         int // what the oracle found
	TrueCertain  int
	TruePossible int
	WrongCertain int
	Possible     int // in the files that the oracle compiled, whether true or not
	Unjudged     int // certain ones about which the oracle knows nothing
	Unused       int // targets of which the measured tool sees no use at all
}

// Add pools another score into this one.
func (s *Score) Add(other Score) {
	s.Targets += other.Targets
	s.True += other.True
	s.TrueCertain += other.TrueCertain
	s.TruePossible += other.TruePossible
	s.WrongCertain += other.WrongCertain
	s.Possible += other.Possible
	s.Unjudged += other.Unjudged
	s.Unused += other.Unused
}

// Miss is a line on which the measured tool falls short.
type Miss struct {
	Kind   string
	Target Target
	Place  Place
}

// These are the kinds of Miss.
const (
	Wrong    = "wrong"    // It is marked certain, and is no call of the target.
	Possible = "possible" // It is a call of the target, and is only marked possible.
	Unlisted = "unlisted" // It is a call of the target, and is not listed.
	Unused   = "unused"   // It is the target itself, which has no result, no mention and no word of a framework.
)

// Judge scores the callers that were listed for a target.
func (t Truth) Judge(target Target, listed []Listed) (Score, []Miss) {
	isCertain := map[Place]bool{}
	for _, caller := range listed {
		isCertain[caller.Place] = isCertain[caller.Place] || caller.Certain
	}
	isTrue := t.callers[target]
	score := Score{Targets: 1, True: len(isTrue)}
	var misses []Miss
	for place, certain := range isCertain {
		switch {
		case certain && isTrue[place]:
			score.TrueCertain++
		case isTrue[place]:
			score.Possible++
			score.TruePossible++
			misses = append(misses, Miss{Possible, target, place})
		case !certain && !t.compiled[place.Path]: // The true ones of such a file are not counted either.
		case !certain:
			score.Possible++
		case !t.rulesOut(target, place):
			score.Unjudged++
		default:
			score.WrongCertain++
			misses = append(misses, Miss{Wrong, target, place})
		}
	}
	for place := range isTrue {
		if _, ok := isCertain[place]; !ok {
			misses = append(misses, Miss{Unlisted, target, place})
		}
	}
	slices.SortFunc(misses, func(a, b Miss) int { return comparePlaces(a.Place, b.Place) })
	return score, misses
}
