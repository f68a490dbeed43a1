package questions

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/vidx/vidx/internal/test/rig"
)

func TestMeasures(t *testing.T) {
	f, g, h := Hit{Path: "a", Symbol: "f"}, Hit{Path: "a", Symbol: "g"}, Hit{Path: "b", Symbol: "h"}
	hits := []Hit{f, f, g, h}
	tests := map[string]struct {
		measure Measure
		answers []Answer
		want    float64
	}{
		"overloads take one rank":        {Functions(2), []Answer{Answer(g)}, 1},
		"every answer is needed":         {Functions(2), []Answer{Answer(g), Answer(h)}, 0},
		"but no more than there is room": {Functions(1), []Answer{Answer(f), Answer(h)}, 1},
		"a file takes one rank":          {Files(2), []Answer{Answer(h)}, 1},
		"reciprocal rank":                {ReciprocalRank, []Answer{{Path: "b"}}, 0.25},
		"NDCG goes by files":             {NDCG, []Answer{Answer(h)}, 1 / math.Log2(3)},
		"one element is enough":          {AnyElement(2), []Answer{Answer(g), Answer(h)}, 1},
		"but not one further down":       {AnyElement(2), []Answer{Answer(h)}, 0},
	}
	for name, test := range tests {
		if got := test.measure(Question{Answers: test.answers}, hits); math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
}

func TestFromCommits(t *testing.T) {
	repo := rig.Tree{Dir: t.TempDir(), Env: rig.Environ(os.TempDir(), t.TempDir())}
	const history = `
		git init -q
		commit() { git add -A; git commit -qm "$1"; }
		printf 'def keep(): 1\n\ndef fix(): 1\n' | tee a.py > test_a.py; commit 'Start the whole project'
		printf 'def new(): 1\n\ndef keep(): 1\n\ndef fix(): 2\n' | tee a.py > test_a.py
		commit "$(printf 'Count from two now\n\nSigned-off-by: A <a@example.invalid>')"
		echo 'x = 1' >> a.py; commit 'Change no function at all'
		printf 'def new(): 2\n' > a.py; commit 'Too short'
		git rev-parse HEAD~3 | tr -d '\n'`
	first, err := repo.Run("sh", "-ec", history)
	if err != nil {
		t.Fatal(err)
	}
	asked, err := FromCommits(t.Context(), repo, 10)
	if err != nil || len(asked) != 1 {
		t.Fatalf("the questions are %+v, and the error is %v", asked, err)
	}
	q := asked[0]
	want := []Answer{{Path: "a.py", Symbol: "fix"}}
	if q.Text != "Count from two now" || q.Rev != first || !slices.Equal(q.Answers, want) {
		t.Errorf("the question is %+v", q)
	}
}

func newRepo(t *testing.T, script string) rig.Tree {
	t.Helper()
	repo := rig.Tree{Dir: t.TempDir(), Env: rig.Environ(os.TempDir(), t.TempDir())}
	if _, err := repo.Run("sh", "-ec", "git init -q\n"+script); err != nil {
		t.Fatal(err)
	}
	return repo
}

func TestFromIssues(t *testing.T) {
	repo := newRepo(t, `
		commit() { git add -A; git commit -qm "$1"; git tag "$1"; }
		printf 'package a\n\nvar limit = 1\n\nfunc keep() {}\n' > a.go
		echo '<p>Old</p>' > page.html; echo one > CHANGES; echo 'x = 1' > b.py; commit start
		printf 'package a\n\nvar limit = 2\n\nfunc keep() {}\n' > a.go
		echo '<p>New</p>' > page.html; echo two > CHANGES; commit fix
		echo 'x = 2' > b.py; commit python`)
	issues := []Report{{Text: "too low", Fix: "fix"}, {Text: "in Python", Fix: "python"}, {Text: "lost", Fix: "absent"}}
	asked, err := FromIssues(t.Context(), repo, issues, 10)
	if err != nil || len(asked) != 1 {
		t.Fatalf("the questions are %+v, and the error is %v", asked, err)
	}
	want := []Answer{{Path: "a.go", Symbol: "limit"}, {Path: "page.html", Start: 1, End: 1}}
	if q := asked[0]; q.Text != "too low" || !slices.Equal(q.Answers, want) {
		t.Errorf("the question is %+v", q)
	}
}

func TestTakeDocComments(t *testing.T) {
	tree := rig.Tree{Dir: t.TempDir()}
	files := map[string][2]string{
		"a.go": {"package a\n\n// Drain closes all idle sockets.\nfunc Drain() {}\n", "package a\n\nfunc Drain() {}\n"},
		"b.py": {
			"class Pool:\n    \"\"\"Holds the open sockets.\n\n    More.\"\"\"\n    x = 1\n",
			"class Pool:\n    x = 1\n",
		},
		"c.rb": {"# Too short.\ndef stay; end\n", "# Too short.\ndef stay; end\n"},
	}
	for path, texts := range files {
		if err := tree.Write(path, texts[0]); err != nil {
			t.Fatal(err)
		}
	}
	asked, err := TakeDocComments(t.Context(), tree, slices.Sorted(maps.Keys(files)), 5, 5)
	want := Documented{
		Functions: []Question{
			{Text: "closes all idle sockets.", Language: "go", Answers: []Answer{{Path: "a.go", Symbol: "Drain"}}},
		},
		Types: []Question{
			{Text: "Holds the open sockets.", Language: "python", Answers: []Answer{{Path: "b.py", Symbol: "Pool"}}},
		},
	}
	if err != nil || !reflect.DeepEqual(asked, want) {
		t.Errorf("the questions are %+v, and the error is %v", asked, err)
	}
	for path, texts := range files {
		if left, _ := os.ReadFile(filepath.Join(tree.Dir, path)); string(left) != texts[1] {
			t.Errorf("%s is now %q", path, left)
		}
	}
}
