// Package fit chooses the weights of the ranking. It gathers the candidates for questions whose answers are known, and
// finds the weights under which those answers are the likeliest.
package fit

import (
	"context"
	"slices"

	"github.com/vidx/vidx/bench/internal/questions"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/query/parse"
	"github.com/vidx/vidx/internal/query/rank"
	"github.com/vidx/vidx/internal/query/search"
	"github.com/vidx/vidx/internal/tree/settings"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// Example is a question with the candidates that a search gathers for it.
type Example struct {
	Set, Repo string
	Question  questions.Question // It has no answers if it is about another repository.
	List      rank.List
	// Unfair has the indexes of the candidates that the fit does not compare with the answer; see MarkDocumented.
	Unfair []int
}

// Hits returns the best n candidates under a model.
func (e Example) Hits(model rank.Model, n int) []questions.Hit {
	var hits []questions.Hit
	for _, hit := range model.Order(e.List, n) {
		hits = append(hits, hitOf(e.List.Candidates[hit.Index]))
	}
	return hits
}

func hitOf(c rank.Candidate) questions.Hit {
	return questions.Hit{Path: c.Path, Start: c.Start, End: c.End, Name: c.Name, Symbol: c.Symbol}
}

// checkoutOf returns the key of the checkout that a question is about.
func checkoutOf(q questions.Question) string {
	if q.Rev == "" {
		return workspace.MainCheckout
	}
	return storage.RevPrefix + q.Rev
}

// Gather searches an index for each question by keywords and, if its commit is embedded, once more as a hybrid search.
// It leaves out the questions whose commit is not indexed.
func Gather(
	ctx context.Context, snap *storage.Snapshot, set, repo string, asked []questions.Question,
) ([]Example, error) {
	var embedder embed.Embedder
	if snap.Dimension(snap.Model()) > 0 {
		var err error
		embedder, err = embed.Open(snap.Model(), settings.Settings{})
		if err != nil {
			return nil, err
		}
		defer embedder.Close()
	}
	indexed := snap.CheckoutKeys()
	var examples []Example
	for _, q := range asked {
		if !slices.Contains(indexed, checkoutOf(q)) {
			continue
		}
		lists, err := listsFor(ctx, snap, embedder, q)
		if err != nil {
			return nil, err
		}
		for _, list := range lists {
			examples = append(examples, Example{Set: set, Repo: repo, Question: q, List: list})
		}
	}
	return examples, nil
}

func listsFor(
	ctx context.Context, snap *storage.Snapshot, embedder embed.Embedder, q questions.Question,
) ([]rank.List, error) {
	parsed := parse.Text(q.Text)
	keyword, err := search.Candidates(snap, checkoutOf(q), parsed, search.Vectors{})
	if err != nil || embedder == nil {
		return []rank.List{keyword}, err
	}
	vectors, err := search.Embed(ctx, embedder, parsed)
	if err != nil {
		return nil, err
	}
	hybrid, err := search.Candidates(snap, checkoutOf(q), parsed, vectors)
	if !hybrid.AllEmbedded {
		return []rank.List{keyword}, err
	}
	return []rank.List{keyword, hybrid}, err
}
