package main

// The commits suite measures the ranking on any repository, with no labels but its own history. A commit's message is
// the query, and the functions that it changed are the answer.

import (
	"context"
	"fmt"

	"github.com/vidx/vidx/bench/internal/questions"
)

func (b *bench) commits(ctx context.Context) error {
	groups, err := b.commitGroups(ctx)
	if err != nil {
		return err
	}
	if err := b.syncGroups(groups); err != nil {
		return err
	}
	for _, group := range groups {
		var total figures
		for _, q := range group.questions {
			hits, err := searchHits(group.tree, q.Text, "--no-sync", "--rev="+q.Rev, "-n", "30")
			if err != nil {
				return err
			}
			total.add(q, hits, questions.Functions(10))
		}
		fmt.Printf("%-20s %s\n", group.repo(), total.line("function@10"))
	}
	return nil
}

// figures adds up how well some questions were answered.
type figures struct {
	count                float64
	main, first, inFiles float64
}

func (f *figures) add(q questions.Question, hits []questions.Hit, main questions.Measure) {
	f.count++
	f.main += main(q, hits)
	f.first += questions.Functions(1)(q, hits)
	f.inFiles += questions.Files(5)(q, hits)
}

// line gives the means, in percent.
func (f figures) line(mainName string) string {
	percent := 100 / max(f.count, 1)
	return fmt.Sprintf("%4.0f questions  %11s %5.1f  first %5.1f  file@5 %5.1f",
		f.count, mainName, f.main*percent, f.first*percent, f.inFiles*percent)
}
