package main

// The ranking suite measures the ranking on every set, each repository with weights that were fitted without it.
// The fit suite does the same, and then writes the weights that are fitted on all of them.

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/vidx/vidx/bench/internal/fit"
	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/query/rank"
)

const weightsFile = "internal/query/rank/weights.go"

// newFitter says what an example of each set counts for. The small sets of real queries count most. Titles and commit
// messages often do not say enough to find their answer, and the remaining sets are made by a program. A set of no
// weight is only measured.
func newFitter() fit.Fitter {
	anyInTopTen := func(weight float64, written bool) fit.Set {
		return fit.Set{Weight: weight, Measure: questions.AnyElement(10), MeasureName: "element@10", Written: written}
	}
	inTopTen := func(weight float64, written bool) fit.Set {
		return fit.Set{Weight: weight, Measure: questions.Functions(10), MeasureName: "function@10", Written: written}
	}
	byRank := func(weight float64) fit.Set {
		return fit.Set{Weight: weight, Measure: questions.ReciprocalRank, MeasureName: "MRR@10"}
	}
	return fit.Fitter{
		Penalties: fit.Penalties{Size: 0.3, Report: 0.3, Mode: 2},
		Sets: map[string]fit.Set{
			relevanceSet:   {Weight: 6, Measure: questions.NDCG, MeasureName: "NDCG@10", Written: true},
			reportSet:      inTopTen(3, true),
			wholeSet:       inTopTen(0, true),
			titleSet:       inTopTen(0.3, true),
			issueSet:       anyInTopTen(1.2, true),
			issueTitleSet:  anyInTopTen(0.3, true),
			applicationSet: anyInTopTen(0.7, false),
			commitSet:      inTopTen(0.5, false),
			functionSet:    byRank(0.25),
			typeSet:        byRank(0.2),
			namelessSet:    byRank(0.2),
			nameSet:        byRank(0.5),
			quotationSet:   byRank(1),
			messageSet:     byRank(0.5),
			traceSet:       byRank(0.5),
		},
	}
}

func (b *bench) ranking(ctx context.Context) error {
	_, err := b.measureRanking(ctx)
	return err
}

func (b *bench) fit(ctx context.Context) error {
	if !exists(weightsFile) {
		return fmt.Errorf("there is no %s; run this from the root of vidx's repository", weightsFile)
	}
	model, err := b.measureRanking(ctx)
	if err != nil {
		return err
	}
	source, err := fit.Source(model)
	if err != nil {
		return err
	}
	fmt.Println("writing", weightsFile)
	return os.WriteFile(weightsFile, source, 0o666)
}

// measureRanking prints the figures, and returns the model that is fitted on everything.
func (b *bench) measureRanking(ctx context.Context) (rank.Model, error) {
	examples, err := b.keptExamples(ctx)
	if err != nil {
		return rank.Model{}, err
	}
	fitter := newFitter()
	fitter.Without = b.without
	model, err := fitter.Fit(examples, rank.Fitted())
	if err != nil {
		return model, err
	}
	withoutOwn, err := fitter.LeaveOut(examples, model)
	if err != nil {
		return model, err
	}
	printRanking(fitter, examples, withoutOwn)
	return model, nil
}

// rankingRow has the figures of one set in one mode.
type rankingRow struct {
	set string
	figures
	// judged counts the questions that were answered well or have no answer, and weak those of them that are called so.
	judged, weak float64
}

func printRanking(fitter fit.Fitter, examples []fit.Example, modelFor map[string]rank.Model) {
	rows := map[string]*rankingRow{}
	for _, e := range examples {
		for _, name := range rowNames(e) {
			rows[name] = cmp.Or(rows[name], &rankingRow{set: e.Set})
			rows[name].addExample(e, modelFor[e.Repo], fitter.Sets[e.Set])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		row := rows[name]
		fmt.Printf("%-52s weak %5.1f", name, 100*row.weak/max(row.judged, 1))
		if row.count > 0 {
			fmt.Printf("  %s", row.line(fitter.Sets[row.set].MeasureName))
		}
		fmt.Println()
	}
}

// rowNames returns the row of an example's set and, for two sets, that of its language.
func rowNames(e fit.Example) []string {
	name := e.Set + ", keywords"
	if e.List.Hybrid {
		name = e.Set + ", hybrid"
	}
	if e.Set == issueSet || e.Set == functionSet {
		return []string{name, name + ", " + e.Question.Language}
	}
	return []string{name}
}

func (r *rankingRow) addExample(e fit.Example, model rank.Model, set fit.Set) {
	if !e.IsForeign() {
		r.add(e.Question, e.Hits(model, fit.JudgedHits), set.Measure)
	}
	if !e.IsForeign() && !e.IsAnsweredWell(model) {
		return
	}
	r.judged++
	if model.IsWeak(e.List, true) {
		r.weak++
	}
}
