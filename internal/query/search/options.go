package search

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/vidx/vidx/api"
	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/query/parse"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

// The modes of a search.
const (
	Hybrid   = "hybrid"
	Semantic = "semantic"
	Keyword  = "keyword"
)

const (
	defaultLimit = 10
	maxLimit     = 1 << 20
)

// request is the options after they have been checked and their defaults filled in.
type request struct {
	limit   int
	mode    string
	method  storage.Method
	filter  filter.Filter
	explain bool
	// written has the terms of the query, which the excerpts should show. A search for similar code has none.
	written []parse.Term

	// These apply to the local index.
	rev, changedSince     string
	noSync, withGenerated bool

	// These apply to the shared index.
	shared bool
	repos  []string
}

func newRequest(w *workspace.Workspace, o api.SearchOptions) (request, error) {
	req := request{
		limit:         min(cmp.Or(o.Limit, defaultLimit), maxLimit),
		mode:          cmp.Or(o.Mode, Hybrid),
		method:        cmp.Or(storage.Method(o.Vectors), storage.Auto),
		explain:       o.Explain,
		rev:           o.Rev,
		changedSince:  o.Changed,
		noSync:        o.NoSync,
		withGenerated: o.Generated,
		shared:        o.Shared || len(o.Repos) > 0,
		repos:         o.Repos,
	}
	if err := req.check(); err != nil {
		return req, err
	}
	resolve := w.Resolve
	if req.shared {
		resolve = filter.FromRoot
	}
	var err error
	req.filter, err = filter.New(o.Filter, resolve)
	return req, err
}

func (r request) check() error {
	switch {
	case r.limit < 0:
		return errors.New("the number of results must be 1 or more")
	case !slices.Contains([]string{Hybrid, Semantic, Keyword}, r.mode):
		return fmt.Errorf("the mode is hybrid, semantic or keyword, not %q", r.mode)
	case !slices.Contains([]storage.Method{storage.Auto, storage.Graph, storage.Exact}, r.method):
		return fmt.Errorf("vectors are searched by auto, graph or exact, not %q", r.method)
	case r.shared && (r.rev != "" || r.changedSince != ""):
		return errors.New("the shared index holds one commit of each repository, " +
			"so it cannot be searched at a revision")
	}
	return nil
}
