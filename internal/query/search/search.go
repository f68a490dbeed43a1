// Package search finds the code that answers a query, or that resembles a chunk.
//
// A search is one pipeline, whichever index it reads:
//
//  1. parse    parse.Text         the terms, names, paths and stack frames in the query
//  2. gather   gather.go          candidates, by keywords, by name, by file and by meaning
//  3. rank     rank.Model.Order   the best of them, in order
//  4. present  present.go         their texts and places
//
// The index is behind the interface in source.go. local.go implements it for a
// snapshot of the local index, and shared.go for a team's index on PostgreSQL.
// Filters apply inside each retriever, so they never starve the results.
package search

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/code/chunk"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/cite"
	"github.com/vidx/vidx/internal/query/parse"
	"github.com/vidx/vidx/internal/query/rank"
	"github.com/vidx/vidx/internal/query/target"
	"github.com/vidx/vidx/internal/tree/workspace"
)

// Search answers a query, which is plain text.
func Search(
	ctx context.Context, w *workspace.Workspace, index query.Index, text string, options api.SearchOptions,
) (api.Results, error) {
	if strings.TrimSpace(text) == "" {
		return api.Results{}, errors.New("the query is empty")
	}
	req, err := newRequest(w, options)
	if err != nil {
		return api.Results{}, err
	}
	extended := text
	if !req.shared {
		if extended, err = withHandler(ctx, w, index, text, options.Scope); err != nil {
			return api.Results{}, err
		}
	}
	q := parse.Text(extended)
	req.written = q.Terms
	results, err := searchFor(ctx, w, originOf(w, index, req), req, q)
	results.Query = text
	if q.Shortened {
		const warning = "the query is longer than %d KiB, so only its first and last %d KiB were read"
		results.Warnings = append(results.Warnings, fmt.Sprintf(warning, parse.MaxBytes>>10, parse.MaxBytes>>11))
	}
	return results, err
}

func searchFor(
	ctx context.Context, w *workspace.Workspace, from origin, req request, q parse.Query,
) (api.Results, error) {
	if req.mode == Keyword {
		return answer(ctx, from, req, func(source) (goal, error) { return goal{query: q, judged: true}, nil })
	}
	if req.mode == Semantic {
		q.Title = "" // Its score is one cosine.
	}
	// The query is embedded while the tree is scanned or the server is reached.
	embedding := startEmbedding(ctx, q, w.Settings, from.expectedModel)
	defer embedding.stop()
	return answer(ctx, from, req, func(src source) (goal, error) {
		vectors, err := embedding.waitFor(ctx, src)
		switch {
		case req.mode == Semantic:
			return goal{vectors: vectors}, err
		case err == nil || errors.As(err, new(noVectorsError)):
			return goal{query: q, vectors: vectors, judged: true}, nil
		default:
			return goal{query: q, judged: true, warning: fmt.Sprintf("searching by keywords alone: %v", err)}, nil
		}
	})
}

// Similar finds code like the chunk that a citation names. It compares that
// chunk's stored vector, and goes by its words if there is none.
func Similar(
	ctx context.Context, w *workspace.Workspace, index query.Index, citation string, options api.SearchOptions,
) (api.Results, error) {
	req, err := newRequest(w, options)
	if err != nil {
		return api.Results{}, err
	}
	id, text, err := resolve(ctx, w, index, citation, options.Scope)
	if err != nil {
		return api.Results{}, err
	}
	if text == "" {
		return api.Results{}, fmt.Errorf("%s was removed, and its text is no longer held", id)
	}
	results, err := answer(ctx, originOf(w, index, req), req, func(src source) (goal, error) {
		src.exclude(id)
		if req.mode == Keyword {
			return goal{query: parse.Text(text)}, nil
		}
		vector, err := src.vectorOf(id)
		switch {
		case err == nil:
			return goal{vectors: Vectors{Whole: vector}}, nil
		case req.mode == Semantic:
			return goal{}, err
		default:
			return goal{query: parse.Text(text)}, nil
		}
	})
	results.Query = citation
	return results, err
}

// resolve follows a citation in the commit that is searched or, if it means nothing there, in the working tree.
func resolve(
	ctx context.Context, w *workspace.Workspace, index query.Index, citation string, in api.Scope,
) (id chunk.ID, text string, err error) {
	id, text, err = cite.Chunk(ctx, w, index, citation, query.Need{NoSync: in.NoSync, Rev: in.Rev})
	if in.Rev == "" || !target.IsNotFound(err) {
		return id, text, err
	}
	return cite.Chunk(ctx, w, index, citation, query.Need{NoSync: in.NoSync})
}

// goal is what a search looks for. It has a query, vectors or both.
type goal struct {
	query   parse.Query
	vectors Vectors
	judged  bool   // The user wrote the query, and should hear if it has no good answer.
	warning string // It says why there are no vectors, if the user needs to know.
}

// answer runs the pipeline. The goal depends on the source, since a vector must come from the source's model.
func answer(ctx context.Context, from origin, req request, goalIn func(source) (goal, error)) (api.Results, error) {
	var results api.Results
	err := from.read(ctx, func(src source) error {
		g, err := goalIn(src)
		if err != nil {
			return err
		}
		found, err := gather(src, g, req.limit)
		if err != nil {
			return err
		}
		hits, reasonsFor := order(found.list, g, req.limit)
		results = present(src, found, hits, worthOfTerms(req.written, found.query))
		for i := 0; req.explain && i < len(hits); i++ {
			results.Results[i].Reasons = reasonsFor(hits[i])
		}
		if g.judged {
			results.Unknown = found.list.Unknown.Names
			results.Weak = rank.Fitted().IsWeak(found.list, hasFittedCosines(src))
		}
		if g.warning != "" {
			results.Warnings = append(results.Warnings, g.warning)
		}
		return nil
	})
	return results, err
}

// order returns the best n candidates, and a function that explains the score of any of them.
func order(list rank.List, g goal, n int) ([]rank.Hit, func(rank.Hit) []api.Reason) {
	if g.query.Text == "" {
		return rank.ByCosine(list, n), func(hit rank.Hit) []api.Reason {
			return []api.Reason{{Rule: "meaning", Score: hit.Score}}
		}
	}
	model := rank.Fitted()
	return model.Order(list, n), func(hit rank.Hit) []api.Reason { return model.Explain(list, hit) }
}

// hasFittedCosines reports whether a source's vectors are from the model that the weights were fitted with.
func hasFittedCosines(src source) bool {
	model, err := src.model()
	return err == nil && model.Name == embed.DefaultModel
}
