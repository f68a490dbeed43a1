package search

// Opening the local index for a search: catching up, and deciding which chunks are inside the filters.

import (
	"cmp"
	"context"
	"slices"

	"github.com/vidx/vidx/internal/disk/num"
	"github.com/vidx/vidx/internal/model/embed"
	"github.com/vidx/vidx/internal/query"
	"github.com/vidx/vidx/internal/query/filter"
	"github.com/vidx/vidx/internal/query/parse"
	"github.com/vidx/vidx/internal/query/rank"
	"github.com/vidx/vidx/internal/tree/workspace"
	"github.com/vidx/vidx/storage"
)

type localOrigin struct {
	workspace *workspace.Workspace
	index     query.Index
	request   request
}

func (o localOrigin) expectedModel() (embed.Model, error) {
	reader, err := o.index.Reader()
	if err != nil {
		return embed.Model{}, err
	}
	var model embed.Model
	var unusable error
	err = reader.View(func(v storage.View) error {
		model, unusable = modelWithVectors(v)
		return nil
	})
	return model, cmp.Or(err, unusable)
}

// modelWithVectors returns the model in use, provided that it has embedded something.
func modelWithVectors(v storage.View) (embed.Model, error) {
	model := v.Model()
	if model.Name == embed.NoModel {
		return model, errNoModel
	}
	if v.Dimension(model) == 0 {
		return model, errNotEmbedded
	}
	return model, nil
}

func (o localOrigin) read(ctx context.Context, use func(source) error) error {
	need := query.Need{Rev: o.request.rev, Under: o.request.filter.Roots(), NoSync: o.request.noSync, NoCitations: true}
	caughtUp := startCatchUp(ctx, o.index, need)
	isOrdinary := !need.NoSync && need.Rev == "" && o.request.changedSince == ""
	if isOrdinary && o.readEarly(ctx, caughtUp, use) {
		return nil
	}
	state, err := caughtUp()
	if err != nil {
		return err
	}
	base, err := query.IndexMergeBase(ctx, o.workspace, o.index, o.request.changedSince, state)
	if err != nil {
		return err
	}
	return query.ReadSnapshot(ctx, o.index, state, func(snap *storage.Snapshot) error {
		return use(newLocalSource(snap, state, base, o.request))
	})
}

// scope is what a search may return.
type scope struct {
	chunks   *num.ChunkSet
	docs     *num.DocSet
	warnings []string
}

// scopeOf returns what is live in a checkout and inside a filter, less the files at stale paths.
func scopeOf(v storage.View, state query.State, live storage.Live, wanted filter.Filter) scope {
	in := scope{chunks: live.Chunks, docs: live.Docs}
	limitsFiles := wanted.LimitsFiles() || len(state.Stale) > 0
	limitsKinds := len(wanted.Kinds) > 0
	if limitsFiles {
		matcher := wanted.Matcher()
		in.docs = new(num.DocSet)
		files := v.Files(state.Checkout, "")
		for _, f := range files {
			matcher.See(f.Path)
		}
		for _, f := range files {
			if live.Docs.Contains(f.Doc) && matcher.Keep(f.Path, f.Language) && !state.Stale[f.Path] {
				in.docs.Add(f.Doc)
			}
		}
		in.warnings = matcher.Warnings()
	}
	if limitsFiles || limitsKinds {
		in.chunks = v.ChunksOf(in.docs.Slice(), wanted.Kinds...)
	}
	if limitsKinds && in.chunks.IsEmpty() && !in.docs.IsEmpty() {
		in.warnings = append(in.warnings, wanted.KindWarning())
	}
	return in
}

// localSource is a source over a snapshot. Its keys are the numbers of chunks.
type localSource struct {
	snap     *storage.Snapshot
	state    query.State
	checkout storage.Checkout
	live     storage.Live // These count for how rare a term is.
	in       scope
	request  request

	// lookUp sets these.
	chunks postings[num.Chunk]
	files  map[fileField]postings[num.Doc]
	// definitionScores is computed for the first name that has too many definitions, and serves the others too.
	definitionScores []float32
}

// newLocalSource leaves out the chunks that the checkout base has, if base is not empty.
func newLocalSource(snap *storage.Snapshot, state query.State, base string, req request) *localSource {
	s := &localSource{snap: snap, state: state, checkout: snap.Checkout(state.Checkout), request: req}
	s.live = s.checkout.Live
	if req.withGenerated {
		s.live = s.checkout.All()
	}
	s.in = scopeOf(snap.View, state, s.live, req.filter)
	if s.in.docs.IsEmpty() && req.filter.LimitsFiles() { // A filter that only generated files pass asks for them.
		s.live = s.checkout.All()
		s.in = scopeOf(snap.View, state, s.live, req.filter)
	}
	if base != "" {
		s.in.chunks = s.in.chunks.AndNot(snap.Checkout(base).All().Chunks)
	}
	return s
}

func (s *localSource) pending() int {
	return s.snap.Backlog(s.checkout, s.snap.Model(), s.state.Describing).Chunks().Len()
}

func (s *localSource) standing() standing {
	pending := s.pending()
	return standing{
		fresh:    s.state.Checked && len(s.state.Stale) == 0 && pending == 0,
		pending:  pending,
		warnings: slices.Concat(s.state.Warnings, s.in.warnings),
	}
}

// Candidates returns what a default search of a checkout would put in order. The vectors may be empty.
// It serves the benchmarks, which order the same candidates in many ways.
func Candidates(snap *storage.Snapshot, checkout string, q parse.Query, vectors Vectors) (rank.List, error) {
	src := newLocalSource(snap, query.State{Checkout: checkout}, "", request{method: storage.Auto})
	found, err := gather(src, goal{query: q, vectors: vectors}, defaultLimit)
	return found.list, err
}
