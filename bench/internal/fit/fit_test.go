package fit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/query/rank"
)

// randomExample has random values, except that the first signal is higher for the answer. Files have two candidates.
func randomExample(random *rand.Rand, repo string) Example {
	e := Example{Set: "set", Repo: repo, List: rank.List{Report: random.Float64()}}
	for i := range 12 {
		c := rank.Candidate{Span: chunk.Span{Symbol: fmt.Sprint("f", i)}, Key: rank.Key(i), Path: fmt.Sprint(i / 2)}
		for range rank.SignalNames() {
			c.Values = append(c.Values, random.Float32())
		}
		e.List.Candidates = append(e.List.Candidates, c)
	}
	answer := e.List.Candidates[random.IntN(12)]
	answer.Values[0] += 1.5
	e.Question.Answers = []questions.Answer{{Path: answer.Path, Symbol: answer.Symbol}}
	return e
}

func TestGradientAgreesWithTheLoss(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	byElement, byFiles := randomExample(random, "a"), randomExample(random, "a")
	byFiles.Question.Answers = []questions.Answer{{Path: "1"}, {Path: "4"}}
	var terms []term
	for _, e := range []Example{byElement, byFiles} {
		terms = append(terms, term{blend: e.List.Blend(), loss: newContest(e, 2).loss})
	}
	penalties := Penalties{Size: 0.1, Report: 0.2, Mode: 0.3}
	point := make([]float64, kinds*len(rank.SignalNames()))
	for i := range point {
		point[i] = random.NormFloat64() / 2
	}
	loss, gradient := totalLoss(terms, penalties, point)
	const step = 1e-6
	for i := range point {
		point[i] += step
		moved, _ := totalLoss(terms, penalties, point)
		point[i] -= step
		if slope := (moved - loss) / step; math.Abs(slope-gradient[i]) > 1e-3 {
			t.Errorf("the gradient at %d is %v, and the loss has a slope of %v", i, gradient[i], slope)
		}
	}
}

func TestUnfairCandidateDoesNotCompete(t *testing.T) {
	e := randomExample(rand.New(rand.NewPCG(3, 3)), "a")
	rival := newContest(e, 1).wrong[0]
	e.Unfair = []int{rival}
	weights := slices.Repeat([]float64{0.1}, len(rank.SignalNames()))
	gradient := make([]float64, len(weights))
	before := newContest(e, 1).loss(weights, gradient)
	e.List.Candidates[rival].Values[1] += 20
	if after := newContest(e, 1).loss(weights, gradient); math.Abs(after-before) > 1e-9 {
		t.Errorf("the loss went from %v to %v", before, after)
	}
}

func TestLeftOutRepositoryIsAnsweredByWhatTheOthersTeach(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var examples []Example
	for i := range 200 {
		examples = append(examples, randomExample(random, fmt.Sprint("repo", i%folds)))
	}
	fitter := Fitter{
		Sets:      map[string]Set{"set": {Weight: 1, Measure: questions.Functions(1)}},
		Penalties: Penalties{Size: 0.3, Report: 0.3, Mode: 1},
	}
	share := func() float64 {
		models, err := fitter.LeaveOut(examples, rank.Model{})
		if err != nil {
			t.Fatal(err)
		}
		right := 0.0
		for _, e := range examples {
			right += questions.Functions(1)(e.Question, e.Hits(models[e.Repo], 1))
		}
		return right / float64(len(examples))
	}
	if got := share(); got < 0.95 {
		t.Errorf("%v of the questions are answered", got)
	}
	// What is left is noise. A fit that had seen the scored repository would learn some of it by heart.
	fitter.Without = rank.SignalNames()[:1]
	if got := share(); got > 0.17 {
		t.Errorf("without the one useful signal, %v of the questions are answered", got)
	}
}
