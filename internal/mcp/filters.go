package mcp

// This file has the arguments with which several tools say what code they are about.

import (
	"cmp"

	"github.com/vidx/vidx/indexing"
)

// pathFilters are the arguments of every tool that lists code.
type pathFilters struct {
	worktreeArg
	Limit     int        `json:"limit,omitempty"`
	Path      stringList `json:"path,omitempty"`
	Exclude   stringList `json:"exclude,omitempty"`
	NoTests   bool       `json:"no_tests,omitempty"`
	OnlyTests bool       `json:"only_tests,omitempty"`
	Rev       string     `json:"rev,omitempty"`
}

func (f pathFilters) listOptions() indexing.ListOptions {
	return indexing.ListOptions{
		Limit: min(cmp.Or(f.Limit, defaultLines), maxLines), Paths: f.Path, Excludes: f.Exclude,
		NoTests: f.NoTests, OnlyTests: f.OnlyTests, Rev: f.Rev,
	}
}

// codeFilters are the arguments of the tools that look at all the code.
type codeFilters struct {
	pathFilters
	Lang    stringList `json:"lang,omitempty"`
	Kind    stringList `json:"kind,omitempty"`
	Changed string     `json:"changed,omitempty"`
}

func (f codeFilters) listOptions() indexing.ListOptions {
	options := f.pathFilters.listOptions()
	options.Languages, options.Kinds, options.Changed = f.Lang, f.Kind, f.Changed
	return options
}
