package oracle

import (
	"slices"
	"testing"
)

func TestJudge(t *testing.T) {
	t.Parallel()
	target := Target{Place{"lib", 1}, "open"}
	other := Target{Place{"lib", 9}, "open"}
	truth := NewTruth([]File{{Path: "a", Calls: []Call{
		{1, "open", true, &target, nil},
		{1, "open", true, &target, nil},
		{2, "alias", true, &target, nil},
		{3, "open", true, &target, nil},
		{4, "open", true, &other, nil},
		{5, "open", true, nil, nil},
		{6, "open", false, nil, nil},
		{7, "close", false, nil, nil},
	}}})
	score, misses := truth.Judge(target, []Listed{
		{Place{"a", 1}, true},
		{Place{"a", 1}, false},
		{Place{"a", 2}, false},
		{Place{"a", 4}, true},
		{Place{"a", 5}, true},
		{Place{"a", 6}, true},
		{Place{"a", 7}, true},
		{Place{"a", 8}, false},
		{Place{"not compiled", 1}, true},
		{Place{"not compiled", 2}, false},
	})
	want := Score{Targets: 1, True: 3, TrueCertain: 1, TruePossible: 1, WrongCertain: 3, Possible: 2, Unjudged: 2}
	if score != want {
		t.Errorf("got %+v, want %+v", score, want)
	}
	wantMisses := []Miss{
		{Possible, target, Place{"a", 2}},
		{Unlisted, target, Place{"a", 3}},
		{Wrong, target, Place{"a", 4}},
		{Wrong, target, Place{"a", 5}},
		{Wrong, target, Place{"a", 7}},
	}
	if !slices.Equal(misses, wantMisses) {
		t.Errorf("got %v, want %v", misses, wantMisses)
	}
}

func TestATraceJudgesOnlyTheLinesThatRan(t *testing.T) {
	t.Parallel()
	target := Target{Place{"lib", 1}, "open"}
	other := Target{Place{"lib", 9}, "open"}
	truth := NewTruth([]File{
		{Path: "", Traced: true, Calls: []Call{{0, "open", true, &target, nil}}},
		{Path: "a", Traced: true, Calls: []Call{
			{1, "open", true, &target, nil},
			{2, "open", true, &other, nil},
			{3, "open", true, &other, []Place{target.Place}},
		}},
	})
	listed := []Listed{{Place{"a", 1}, true}, {Place{"a", 2}, true}, {Place{"a", 3}, true}, {Place{"a", 4}, true}}
	score, misses := truth.Judge(target, listed)
	want := Score{Targets: 1, True: 1, TrueCertain: 1, WrongCertain: 1, Unjudged: 2}
	if score != want || !slices.Equal(misses, []Miss{{Wrong, target, Place{"a", 2}}}) {
		t.Errorf("got %+v and %v, want %+v and line 2", score, misses, want)
	}
}

func TestSampleTakesEvenSteps(t *testing.T) {
	t.Parallel()
	file := File{Path: "a"}
	for line := 6; line > 0; line-- {
		file.Calls = append(file.Calls, Call{line, "f", true, &Target{Place{"lib", line}, "f"}, nil})
	}
	for limit, want := range map[int][]int{3: {1, 3, 5}, 10: {1, 2, 3, 4, 5, 6}} {
		var lines []int
		for _, target := range NewTruth([]File{file}).Sample(limit) {
			lines = append(lines, target.Line)
		}
		if !slices.Equal(lines, want) {
			t.Errorf("at most %d: got %v, want %v", limit, lines, want)
		}
	}
}

func TestWithoutLeavesOutCallsInAFileAndIntoIt(t *testing.T) {
	t.Parallel()
	kept := Target{Place{"lib", 1}, "open"}
	generated := Target{Place{"generated", 1}, "parse"}
	files := []File{
		{Path: "a", Calls: []Call{{1, "open", true, &kept, nil}, {2, "parse", true, &generated, nil}}},
		{Path: "generated", Calls: []Call{{1, "open", true, &kept, nil}}},
	}
	truth := NewTruth(Without(files, func(path string) bool { return path == "generated" }))
	if targets := truth.Sample(10); !slices.Equal(targets, []Target{kept}) {
		t.Errorf("the targets are %v", targets)
	}
	if score, _ := truth.Judge(kept, nil); score.True != 1 {
		t.Errorf("there are %d true calls", score.True)
	}
}
