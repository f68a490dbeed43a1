package mcp

// This file has the tools search and similar, which share their filters and the form of their answer.

import (
	"context"

	"github.com/vidx/vidx/indexing"
	"github.com/vidx/vidx/internal/answer"
)

// filters are the arguments that search and similar share.
type filters struct {
	codeFilters
	Full bool `json:"full,omitempty"`
}

func (f filters) options() indexing.SearchOptions {
	return indexing.SearchOptions{
		Limit:     min(f.Limit, maxResults),
		Paths:     f.Path,
		Excludes:  f.Exclude,
		Languages: f.Lang,
		Kinds:     f.Kind,
		NoTests:   f.NoTests,
		OnlyTests: f.OnlyTests,
		Rev:       f.Rev,
		Changed:   f.Changed,
	}
}

type searchInput struct {
	Query string `json:"query"`
	filters
	Mode   string     `json:"mode,omitempty"`
	Shared bool       `json:"shared,omitempty"`
	Repo   stringList `json:"repo,omitempty"`
}

func searchDoc() toolDoc {
	return toolDoc{
		name: "search",
		description: `Find code by what it does ("where are idle connections closed"), or by a name, ` +
			`an error message, a stack trace or a whole bug report. Gives the best elements and their key lines.`,
		// The other tools that have these filters do not describe them again.
		arguments: fieldDocs{
			"query":   "plain text of any length",
			"limit":   "10 by default",
			"path":    "files, folders or globs",
			"kind":    "function, method, class, type, section, ...",
			"rev":     "read this commit, not the working tree",
			"changed": "only code changed since the merge base with this branch",
			"full":    "whole chunks, not excerpts",
			"mode":    "hybrid, semantic or keyword",
			"shared":  "search the team's shared index",
			"repo":    "only these repositories of it",
		},
		answer: resultsDocs(),
	}
}

func search(ctx context.Context, ix *indexing.Index, in searchInput) (results, error) {
	options := in.options()
	options.Mode = in.Mode
	options.Shared = in.Shared
	options.Repos = in.Repo
	found, err := ix.Search(ctx, in.Query, options)
	if err != nil {
		return results{}, err
	}
	return newResults(found, answer.Terms(in.Query), in.Full), nil
}

type similarInput struct {
	ID string `json:"id"`
	filters
}

func similarDoc() toolDoc {
	return toolDoc{
		name:        "similar",
		description: "Find code that resembles an element, such as duplicates. Filters as in search.",
		arguments:   fieldDocs{"id": targetDoc},
		answer:      resultsDocs(),
	}
}

func similar(ctx context.Context, ix *indexing.Index, in similarInput) (results, error) {
	found, err := ix.Similar(ctx, in.ID, in.options())
	if hint := hintFor(err); hint != "" {
		return results{Results: []hit{}, Notes: []string{hint}}, nil
	}
	if err != nil {
		return results{}, err
	}
	return newResults(found, nil, in.Full), nil
}
