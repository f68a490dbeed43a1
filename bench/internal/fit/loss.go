package fit

// The loss of one example. The candidates' scores are turned into probabilities by a softmax, and the loss is the
// negative logarithm of the probability of the right answer.

import (
	"math"
	"slices"

	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/query/rank"
)

// contest is an example, prepared for computing its loss many times.
type contest struct {
	weight  float64
	blend   rank.Weight
	values  [][]float32 // This is by candidate, and then by signal.
	bonuses []float64   // These are the parts of the scores that are not fitted.
	// groups are the candidates that compete as one. Where the answers are whole files, a group is a file, and scores
	// what its best element does. Otherwise each candidate is a group.
	groups [][]int
	// answers has the groups that are right, for each answer that is among the candidates. wrong has all others.
	answers [][]int
	wrong   []int
}

func newContest(e Example, weight float64) contest {
	candidates := e.List.Candidates
	first := e.Question.Answers[0]
	byFile := first == questions.Answer{Path: first.Path}
	c := contest{weight: weight, blend: e.List.Blend(), groups: groupsOf(candidates, byFile)}
	for _, candidate := range candidates {
		c.values = append(c.values, candidate.Values)
		c.bonuses = append(c.bonuses, candidate.Definition)
	}
	for _, answer := range e.Question.Answers {
		right := c.groupsWith(func(i int) bool {
			return answer.Accepts(hitOf(candidates[i])) && (!byFile || !isImport(candidates[i]))
		})
		if len(right) > 0 {
			c.answers = append(c.answers, right)
		}
	}
	allRight := slices.Concat(c.answers...)
	for group, members := range c.groups {
		if !slices.Contains(allRight, group) && !slices.Contains(e.Unfair, members[0]) {
			c.wrong = append(c.wrong, group)
		}
	}
	return c
}

func groupsOf(candidates []rank.Candidate, byFile bool) [][]int {
	var groups [][]int
	groupOfFile := map[string]int{}
	for i, candidate := range candidates {
		if !byFile || isImport(candidate) {
			groups = append(groups, []int{i})
			continue
		}
		group, known := groupOfFile[candidate.Path]
		if !known {
			group = len(groups)
			groupOfFile[candidate.Path] = group
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], i)
	}
	return groups
}

// groupsWith returns the groups that have a candidate which passes a test.
func (c contest) groupsWith(passes func(candidate int) bool) []int {
	var found []int
	for group, members := range c.groups {
		if slices.ContainsFunc(members, passes) {
			found = append(found, group)
		}
	}
	return found
}

// isImport is for the labels that name a file. Its list of imports is not what the labeller had in mind.
func isImport(c rank.Candidate) bool { return c.Kind == "import" }

// sharpness makes the smooth maximum of a group's scores close to the true one, which has no gradient.
const sharpness = 4

// hopeless is added to an answer's probability. Some answers have nothing in common with their question, and without
// this the weights would be bent to lift those from rank 200 to rank 100.
const hopeless = 0.002

// loss returns the loss under some weights, one for each signal, and adds its gradient to gradient.
func (c contest) loss(weights, gradient []float64) float64 {
	scores := slices.Clone(c.bonuses)
	for i, values := range c.values {
		for signal, value := range values {
			scores[i] += weights[signal] * float64(value)
		}
	}
	odds, shares := c.groupOdds(scores)
	wrongOdds := sumAt(odds, c.wrong)

	loss := 0.0
	pull := make([]float64, len(c.groups)) // This is the derivative of the loss by each group's score.
	weight := c.weight / float64(len(c.answers))
	for _, right := range c.answers {
		// An answer competes with the wrong candidates, and not with the other answers.
		rightOdds := sumAt(odds, right)
		total := rightOdds + wrongOdds
		probability := rightOdds / total
		loss -= weight * math.Log(probability+hopeless)
		scale := weight / (probability + hopeless) / total
		for _, group := range right {
			pull[group] -= scale * odds[group] * (1 - probability)
		}
		for _, group := range c.wrong {
			pull[group] += scale * odds[group] * probability
		}
	}
	for group, members := range c.groups {
		for _, i := range members {
			addScaled(gradient, pull[group]*shares[i], c.values[i])
		}
	}
	return loss
}

func addScaled(gradient []float64, factor float64, values []float32) {
	const negligible = 1e-6 // Most candidates have less, and leaving them out saves much of the time.
	if math.Abs(factor) < negligible {
		return
	}
	for signal, value := range values {
		gradient[signal] += factor * float64(value)
	}
}

// groupOdds returns the exponential of each group's score, and each candidate's share in its group's score.
func (c contest) groupOdds(scores []float64) (odds, shares []float64) {
	const lowest = -150 // A lower score would round to no odds at all.
	highest := slices.Max(scores)
	odds = make([]float64, len(c.groups))
	shares = make([]float64, len(scores))
	for group, members := range c.groups {
		if len(members) == 1 {
			shares[members[0]] = 1
			odds[group] = math.Exp(max(scores[members[0]]-highest, lowest))
			continue
		}
		for _, i := range members {
			shares[i] = math.Exp(sharpness * max(scores[i]-highest, lowest))
		}
		sum := sumAt(shares, members)
		for _, i := range members {
			shares[i] /= sum
		}
		odds[group] = math.Pow(sum, 1.0/sharpness)
	}
	return odds, shares
}

func sumAt(values []float64, indexes []int) float64 {
	sum := 0.0
	for _, i := range indexes {
		sum += values[i]
	}
	return sum
}
