package main

// This file gathers the candidates for the questions of every set.

import (
	"context"
	"slices"

	"github.com/vidx/vidx/bench/internal/fit"
	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/storage"
)

const (
	copiedPerRepo  = 20 // This is for each kind of question that is copied from the text.
	foreignPerRepo = 20
)

func (b *bench) examples(ctx context.Context) ([]fit.Example, error) {
	groups, err := b.allGroups(ctx)
	if err != nil {
		return nil, err
	}
	for _, group := range groups {
		if err := b.syncGroup(group); err != nil {
			return nil, err
		}
	}
	var all []fit.Example
	for _, group := range groups {
		examples, err := examplesOf(ctx, group)
		if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	return all, nil
}

func (b *bench) allGroups(ctx context.Context) ([]questionGroup, error) {
	relevance, err := b.relevanceGroups()
	if err != nil {
		return nil, err
	}
	reports, err := b.reportGroups(ctx)
	if err != nil {
		return nil, err
	}
	commits, err := b.commitGroups(ctx)
	if err != nil {
		return nil, err
	}
	functions, err := b.functionGroups()
	if err != nil {
		return nil, err
	}
	plainReports := slices.DeleteFunc(slices.Clone(reports), func(g questionGroup) bool { return g.set != reportSet })
	return slices.Concat(
		reports, commits, relevance, functions,
		foreignGroups(foreignSet, relevance, foreignPerRepo),
		foreignGroups(foreignReport, plainReports, foreignPerRepo/2),
	), nil
}

func examplesOf(ctx context.Context, g questionGroup) ([]fit.Example, error) {
	store, err := storage.Open(indexOf(g.tree))
	if err != nil {
		return nil, err
	}
	defer store.Close()
	var examples []fit.Example
	err = store.Snapshot(func(snap *storage.Snapshot) error {
		for _, group := range withCopied(snap.View, g) {
			gathered, err := fit.Gather(ctx, snap, group.set, group.repo(), group.questions)
			if err != nil {
				return err
			}
			examples = append(examples, gathered...)
		}
		return nil
	})
	return examples, err
}

// withCopied returns a group and, if it is of commits, the questions that are copied from the text of its latest one.
func withCopied(v storage.View, g questionGroup) []questionGroup {
	groups := []questionGroup{g}
	if g.set != commitSet || len(g.questions) == 0 {
		return groups
	}
	latest := g.questions[0]
	chunks := fit.ChunksOf(v, fit.CheckoutOf(latest))
	add := func(set string, copier questions.Copier) {
		groups = append(groups, questionGroup{set, g.tree, questions.Copied(copier, latest.Rev, chunks, copiedPerRepo)})
	}
	add(nameSet, questions.Name)
	add(quotationSet, questions.Quotation)
	add(messageSet, questions.Message)
	add(traceSet, questions.Trace)
	return groups
}
